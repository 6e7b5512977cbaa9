// The kit that every model is built from: faceted shapes with a colour each. Models face +z.
import { BufferGeometry, Color, Float32BufferAttribute, Mesh, Vector2, type Material, type Object3D } from 'three';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { RADIANS_PER_DEGREE } from '../common/maths';

export type Triple = readonly [x: number, y: number, z: number];

/** An oval cross-section at a point of the side view. */
export type Section = readonly [z: number, y: number, halfWidth: number, halfDepth: number];

export function triangles(corners: readonly Triple[]): BufferGeometry {
  return new BufferGeometry().setAttribute('position', new Float32BufferAttribute(corners.flat(), 3));
}

/** A closed tube through sections that each stand square to the path: a body, a neck, a leg or a tail. */
export function loft(sections: readonly Section[], sides = 8): BufferGeometry {
  const rings = sections.map(([z, y, halfWidth, halfDepth], index) => {
    const before = sections[index - 1] ?? sections[0]!;
    const after = sections[index + 1] ?? sections[index]!;
    const along = new Vector2(after[0] - before[0], after[1] - before[1]).normalize();
    return Array.from({ length: sides }, (_, side): Triple => {
      const angle = ((side + 0.5) / sides) * 2 * Math.PI;
      const out = Math.sin(angle) * halfDepth;
      return [Math.cos(angle) * halfWidth, y + along.x * out, z - along.y * out];
    });
  });
  const cap = ([z, y]: Section): Triple[] => new Array<Triple>(sides).fill([0, y, z]);
  const closed = [cap(sections[0]!), ...rings, cap(sections.at(-1)!)];
  return triangles(
    closed.slice(1).flatMap((ring, index) =>
      ring.flatMap((corner, side) => {
        const back = closed[index]!;
        const next = (side + 1) % sides;
        return [back[side]!, back[next]!, ring[next]!, back[side]!, ring[next]!, corner];
      }),
    ),
  );
}

export function painted(colour: number, shape: BufferGeometry, at: Triple = [0, 0, 0]): BufferGeometry {
  const faceted = (shape.index ? shape.toNonIndexed() : shape).deleteAttribute('uv').translate(...at);
  faceted.computeVertexNormals();
  const colours = new Array<number[]>(faceted.getAttribute('position').count).fill(new Color(colour).toArray());
  return faceted.setAttribute('color', new Float32BufferAttribute(colours.flat(), 3));
}

export function onBothSides(shapeOn: (side: number) => BufferGeometry[]): BufferGeometry[] {
  return [1, -1].flatMap(shapeOn);
}

/** Adds a rigid part that pivots at a point of its parent. */
export function addPart(parent: Object3D, material: Material, pivot: Triple, shapes: BufferGeometry[]): Mesh {
  const part = new Mesh(mergeGeometries(shapes), material);
  part.position.set(...pivot);
  part.castShadow = true;
  parent.add(part);
  return part;
}

/** The turn about y that points a model along a compass heading. */
export function yawOf(headingDegrees: number): number {
  return Math.PI - headingDegrees * RADIANS_PER_DEGREE;
}

/** Takes an object out of the scene and frees its geometry. */
export function discard(object: Object3D): void {
  object.removeFromParent();
  object.traverse((part) => (part as Partial<Mesh>).geometry?.dispose());
}
