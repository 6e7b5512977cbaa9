// A solid's triangles, found through one three-mesh-bvh tree for each shape.
// Neither the tree nor these sums use a function whose last bits differ between engines, so replays stay exact.
import { BufferAttribute, BufferGeometry } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { clamp, type Place, type Point } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { pointInShape, type PropPose } from '../pose';
import type { PropShape } from '../shapes';
import { ROUNDING_METERS, type Solid } from './solids';

/** An upright, square column of space. */
export interface Column extends Place {
  readonly radiusMeters: number;
  readonly bottomMeters: number;
  readonly topMeters: number;
}

/** Built when something first comes within the shape's bounds. Building sorts the indices, so it takes a copy. */
export const treeOf = memoByIdentity(({ positions, indices }: PropShape): MeshBVH => {
  const geometry = new BufferGeometry();
  geometry.setAttribute('position', new BufferAttribute(positions, 3));
  geometry.setIndex(new BufferAttribute(indices.slice(), 1));
  return new MeshBVH(geometry);
});

function vertexInWorld(
  { origin, xAxis, yAxis, zAxis, scale }: PropPose,
  positions: Float32Array,
  vertex: number,
): Point {
  const x = scale * positions[3 * vertex]!;
  const y = scale * positions[3 * vertex + 1]!;
  const z = scale * positions[3 * vertex + 2]!;
  return {
    x: origin.x + x * xAxis.x + y * yAxis.x + z * zAxis.x,
    y: origin.y + x * xAxis.y + y * yAxis.y + z * zAxis.y,
    z: origin.z + x * xAxis.z + y * yAxis.z + z * zAxis.z,
  };
}

/** Visits every triangle that may lie in a column, and some beside it, with its corners in the world. */
export function forTrianglesIn(solid: Solid, column: Column, visit: (a: Point, b: Point, c: Point) => void): void {
  const { pose, shape } = solid;
  const bottomMeters = Math.max(column.bottomMeters, solid.min.y);
  const topMeters = Math.min(column.topMeters, solid.max.y);
  if (bottomMeters > topMeters) return;
  const centre = pointInShape(pose, column.x, (bottomMeters + topMeters) / 2, column.z);
  const halfAlong = ({ x, y, z }: Point): number =>
    (column.radiusMeters * (Math.abs(x) + Math.abs(z)) +
      ((topMeters - bottomMeters) / 2) * Math.abs(y) +
      ROUNDING_METERS) /
    pose.scale;
  const half = { x: halfAlong(pose.xAxis), y: halfAlong(pose.yAxis), z: halfAlong(pose.zAxis) };
  const intersectsBounds = ({ min, max }: { min: Point; max: Point }): boolean =>
    min.x <= centre.x + half.x &&
    max.x >= centre.x - half.x &&
    min.z <= centre.z + half.z &&
    max.z >= centre.z - half.z &&
    min.y <= centre.y + half.y &&
    max.y >= centre.y - half.y;
  if (!intersectsBounds({ min: shape.min, max: shape.max })) return;
  const tree = treeOf(shape);
  const indices = tree.geometry.index!.array;
  const { positions } = shape;
  tree.shapecast({
    intersectsBounds,
    intersectsRange(first, count) {
      for (let at = 3 * first; at < 3 * (first + count); at += 3) {
        visit(
          vertexInWorld(pose, positions, indices[at]!),
          vertexInWorld(pose, positions, indices[at + 1]!),
          vertexInWorld(pose, positions, indices[at + 2]!),
        );
      }
      return false;
    },
  });
}

/** Less than this, in square metres, is rounding: a wall seen from above has no inside. */
const NO_AREA = 1e-10;

/** The nearest point of a convex polygon, as seen from above. Inside it, that is the place itself. */
export function nearestInPlan(polygon: readonly Place[], place: Place): Place {
  let nearestX = 0;
  let nearestZ = 0;
  let leastSquared = Infinity;
  let turns = 0;
  let from = polygon[polygon.length - 1]!;
  for (const to of polygon) {
    const edgeX = to.x - from.x;
    const edgeZ = to.z - from.z;
    const offsetX = place.x - from.x;
    const offsetZ = place.z - from.z;
    const area = edgeX * offsetZ - edgeZ * offsetX;
    if (Math.abs(area) > NO_AREA) turns += Math.sign(area);
    const share = clamp((offsetX * edgeX + offsetZ * edgeZ) / (edgeX * edgeX + edgeZ * edgeZ || 1), 0, 1);
    const gapX = offsetX - share * edgeX;
    const gapZ = offsetZ - share * edgeZ;
    const squared = gapX * gapX + gapZ * gapZ;
    if (squared < leastSquared) {
      leastSquared = squared;
      nearestX = place.x - gapX;
      nearestZ = place.z - gapZ;
    }
    from = to;
  }
  return Math.abs(turns) === polygon.length ? place : { x: nearestX, z: nearestZ };
}
