// The outlines of a map's regions, draped over the ground. All of them are one draw call.
import { BufferAttribute, BufferGeometry, Color, LineBasicMaterial, LineSegments } from 'three';
import { clamp, distanceBetween, type Place } from '../../../common/maths';
import { placeBetween } from '../../../common/route';
import { surfaceAt, type MapArea, type MapRegion, type Terrain } from '../../../terrain/core';

/** However many regions there are, their outlines have about this many pieces at most. */
const MOST_SEGMENTS = 40_000;
/** A region's own colour may be black, which would not show. */
const WHITENESS = 0.3;

/** Clockwise, and back to the first. */
export function cornersOfArea({ northWest, southEast }: MapArea): Place[] {
  return [northWest, { x: southEast.x, z: northWest.z }, southEast, { x: northWest.x, z: southEast.z }, northWest];
}

export interface Outlines {
  readonly object: LineSegments;
  show(regions: readonly MapRegion[], terrain: Terrain): void;
}

export function createOutlines(): Outlines {
  const material = new LineBasicMaterial({ vertexColors: true, depthTest: false, transparent: true, fog: false });
  const object = new LineSegments(new BufferGeometry(), material);
  object.frustumCulled = false;
  object.renderOrder = 89;
  return {
    object,
    show(regions, terrain) {
      const mostSteps = Math.ceil(MOST_SEGMENTS / 4 / regions.length);
      const positions: number[] = [];
      const colours: number[] = [];
      for (const region of regions) {
        const { r, g, b } = new Color(region.colour).lerp(new Color('white'), WHITENESS);
        const corners = cornersOfArea(region);
        for (const [side, to] of corners.slice(1).entries()) {
          const from = corners[side]!;
          const steps = clamp(Math.ceil(distanceBetween(from, to) / terrain.cellMeters), 1, mostSteps);
          // Each piece has two ends, so every place but the first and the last comes twice.
          for (let end = 1; end <= 2 * steps; end++) {
            const place = placeBetween(from, to, (end >> 1) / steps);
            positions.push(place.x, surfaceAt(terrain, place), place.z);
            colours.push(r, g, b);
          }
        }
      }
      object.geometry.dispose();
      object.geometry = new BufferGeometry()
        .setAttribute('position', new BufferAttribute(new Float32Array(positions), 3))
        .setAttribute('color', new BufferAttribute(new Float32Array(colours), 3));
    },
  };
}
