// Lines, handles and tags over the 3D view. They are SVG, so they stay crisp and keep their size at any distance.
import { Vector3, type PerspectiveCamera, type Vector2 } from 'three';
import { clamp, distanceBetween, type Place, type Point } from '../common/maths';
import { placeBetween } from '../common/route';
import { surfaceAt, type Terrain } from '../terrain/core';

/** Each call lasts for one frame. Class names are styled in sketch.css. */
export interface Sketch {
  line(points: readonly Point[], className: string): void;
  handle(point: Point, className: string): void;
  tag(point: Point, text: string, className?: string): void;
}

/** Far enough off the screen to be unseen, and near enough for the browser to draw dashes quickly. */
const MAX_PIXELS = 20_000;

export function onSurface(terrain: Terrain, { x, z }: Place): Point {
  return { x, y: surfaceAt(terrain, { x, z }), z };
}

/** A line through places that follows the ground between them. */
export function draped(terrain: Terrain, places: readonly Place[]): Point[] {
  return places.flatMap((to, index) => {
    const from = places[index - 1] ?? to;
    const steps = clamp(Math.ceil(distanceBetween(from, to) / terrain.cellMeters), 1, Math.ceil(400 / places.length));
    return Array.from({ length: steps }, (_, step) => onSurface(terrain, placeBetween(from, to, (step + 1) / steps)));
  });
}

export function createSketch(root: Element, camera: PerspectiveCamera, size: Vector2): Sketch & { finish(): void } {
  const pools = { path: [], rect: [], text: [] } as Record<'path' | 'rect' | 'text', Element[]>;
  const groups = Object.keys(pools).map(() => root.appendChild(document.createElementNS(root.namespaceURI, 'g')));
  let drawn = { path: 0, rect: 0, text: 0 };

  function put(tag: keyof typeof pools, attributes: Record<string, string>): Element {
    const shape = (pools[tag][drawn[tag]++] ??= groups[Object.keys(pools).indexOf(tag)]!.appendChild(
      document.createElementNS(root.namespaceURI, tag),
    ));
    for (const [name, value] of Object.entries(attributes))
      if (shape.getAttribute(name) !== value) shape.setAttribute(name, value);
    return shape;
  }
  const inView = (point: Point): Vector3 => new Vector3().copy(point).applyMatrix4(camera.matrixWorldInverse);
  const isAhead = ({ z }: Vector3): boolean => z <= -camera.near;
  function pixelOf(viewed: Vector3): string {
    const { x, y } = viewed.clone().applyMatrix4(camera.projectionMatrix);
    return [((1 + x) * size.x) / 2, ((1 - y) * size.y) / 2]
      .map((pixels) => clamp(pixels, -MAX_PIXELS, MAX_PIXELS).toFixed(1))
      .join(' ');
  }
  function putAt(tag: 'rect' | 'text', point: Point, className: string): Element | undefined {
    const viewed = inView(point);
    return isAhead(viewed) ? put(tag, { class: className, transform: `translate(${pixelOf(viewed)})` }) : undefined;
  }

  return {
    line(points, className) {
      const steps = points.map(inView).map((to, index, all) => {
        const from = all[index - 1] ?? to;
        if (isAhead(from) === isAhead(to)) return isAhead(to) ? `${index > 0 ? 'L' : 'M'}${pixelOf(to)}` : '';
        const crossing = pixelOf(from.clone().lerp(to, (from.z + camera.near) / (from.z - to.z)));
        return isAhead(to) ? `M${crossing}L${pixelOf(to)}` : `L${crossing}`;
      });
      for (const layer of ['casing', 'ink']) put('path', { class: `${className} ${layer}`, d: steps.join('') });
    },
    handle(point, className) {
      const shape = putAt('rect', point, `handle ${className}`);
      for (const [name, value] of Object.entries({ x: -5, y: -5, width: 10, height: 10 }))
        shape?.setAttribute(name, String(value));
    },
    tag(point, text, className = '') {
      const shape = putAt('text', point, className);
      shape?.setAttribute('y', '-12');
      if (shape && shape.textContent !== text) shape.textContent = text;
    },
    finish() {
      for (const tag of ['path', 'rect', 'text'] as const)
        for (const spare of pools[tag].splice(drawn[tag])) spare.remove();
      drawn = { path: 0, rect: 0, text: 0 };
    },
  };
}
