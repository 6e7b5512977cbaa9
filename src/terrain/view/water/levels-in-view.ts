// Only one level of water mirrors the land. This finds the one that fills most of the view.
import { Box3, Frustum, Matrix4, Triangle, Vector3, type Camera } from 'three';

/** The water of one tile that lies at one level. */
export interface Pool {
  readonly levelMeters: number;
  readonly box: Box3;
  squareMeters: number;
}

/** `positions` lists triangles. Those that slope are left out. */
export function poolsOf(positions: readonly number[]): Pool[] {
  const pools = new Map<number, Pool>();
  const triangle = new Triangle();
  const { a, b, c } = triangle;
  for (let start = 0; start < positions.length; start += 9) {
    a.fromArray(positions, start);
    b.fromArray(positions, start + 3);
    c.fromArray(positions, start + 6);
    if (a.y !== b.y || a.y !== c.y) continue;
    const pool = pools.get(a.y) ?? { levelMeters: a.y, box: new Box3(), squareMeters: 0 };
    pools.set(a.y, pool);
    pool.box.expandByPoint(a).expandByPoint(b).expandByPoint(c);
    pool.squareMeters += triangle.getArea();
  }
  return [...pools.values()];
}

/** Undefined if no water is in view. It goes by solid angle, and does not ask what the hills hide. */
export function dominantLevelOf(pools: Iterable<Pool>, camera: Camera): number | undefined {
  const frustum = new Frustum().setFromProjectionMatrix(
    new Matrix4().multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse),
  );
  const centre = new Vector3();
  const solidAngles = new Map<number, number>();
  let dominant: number | undefined;
  for (const { levelMeters, box, squareMeters } of pools) {
    const aboveMeters = camera.position.y - levelMeters;
    if (aboveMeters <= 0 || !frustum.intersectsBox(box)) continue;
    const meters = (box.distanceToPoint(camera.position) + box.getCenter(centre).distanceTo(camera.position)) / 2;
    const solidAngle = (solidAngles.get(levelMeters) ?? 0) + (squareMeters * aboveMeters) / meters ** 3;
    solidAngles.set(levelMeters, solidAngle);
    if (dominant === undefined || solidAngle > solidAngles.get(dominant)!) dominant = levelMeters;
  }
  return dominant;
}
