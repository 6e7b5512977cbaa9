// three's geometry for the land around a level, and for the sea over the parts of it that lie low.
import { BufferAttribute, BufferGeometry, Sphere } from 'three';
import type { Land, LandPlan } from './land';

/** Through this much water the bed no longer shows. */
const OPAQUE_METERS = 8;

/** The triangles that have a corner that passes a test. */
function trianglesWith(indices: Uint32Array, passes: (vertex: number) => boolean): BufferAttribute {
  const kept = new Uint32Array(indices.length);
  let count = 0;
  for (let at = 0; at < indices.length; at += 3) {
    if (!passes(indices[at]!) && !passes(indices[at + 1]!) && !passes(indices[at + 2]!)) continue;
    for (let corner = 0; corner < 3; corner++) kept[count++] = indices[at + corner]!;
  }
  return new BufferAttribute(kept.subarray(0, count), 1);
}

/** The skirt, whose faces come first, only fills gaps along the level's edge. */
const withoutSkirt = ({ indices, edgeCount }: LandPlan): Uint32Array => indices.subarray(6 * edgeCount);

export function landGeometryOf(
  plan: LandPlan,
  { positions, lookMeters, convexities }: Land,
  seaMeters: number,
): BufferGeometry {
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(positions, 3))
    .setAttribute('lookMeters', new BufferAttribute(lookMeters, 1))
    .setAttribute('convexity', new BufferAttribute(convexities, 1));
  geometry.setIndex(new BufferAttribute(withoutSkirt(plan), 1)).computeVertexNormals();
  // The skirt is shaded like the land above it.
  geometry.getAttribute('normal').array.copyWithin(0, 3 * plan.edgeCount, 6 * plan.edgeCount);
  geometry.boundingSphere = new Sphere();
  return geometry.setIndex(
    trianglesWith(plan.indices, (vertex) => positions[3 * vertex + 1]! > seaMeters - OPAQUE_METERS),
  );
}

export function seaGeometryOf(plan: LandPlan, { positions }: Land, seaMeters: number): BufferGeometry {
  const depths = Float32Array.from(plan.vertices, (_, vertex) => seaMeters - positions[3 * vertex + 1]!);
  const surface = positions.map((meters, at) => (at % 3 === 1 ? seaMeters : meters));
  const geometry = new BufferGeometry()
    .setAttribute('position', new BufferAttribute(surface, 3))
    .setAttribute('seaDepth', new BufferAttribute(depths, 1));
  geometry.boundingSphere = new Sphere();
  return geometry.setIndex(trianglesWith(withoutSkirt(plan), (vertex) => depths[vertex]! > 0));
}
