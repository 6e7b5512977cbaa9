// Only one level of water mirrors the land. This finds the one that fills most of the view.
import { Box3, Frustum, Matrix4, Triangle, Vector3, type Camera } from 'three';
import type { CrossSection } from './river-geometry';

/** A steeper river is too rough to mirror anything. */
const MAX_MIRRORING_GRADE = 0.08;

/** The water of one tile, or the stretch of one river, that lies at one level. */
export interface Pool {
  readonly levelMeters: number;
  readonly box: Box3;
  squareMeters: number;
}

function poolAt(pools: Map<number, Pool>, levelMeters: number): Pool {
  if (!pools.has(levelMeters)) pools.set(levelMeters, { levelMeters, box: new Box3(), squareMeters: 0 });
  return pools.get(levelMeters)!;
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
    const pool = poolAt(pools, a.y);
    pool.box.expandByPoint(a).expandByPoint(b).expandByPoint(c);
    pool.squareMeters += triangle.getArea();
  }
  return [...pools.values()];
}

/** Its calm stretches, each at the whole metre below it. */
export function poolsAlong(sections: readonly CrossSection[]): Pool[] {
  const pools = new Map<number, Pool>();
  for (const [index, section] of sections.entries()) {
    const next = sections[index + 1];
    if (!next || section.grade > MAX_MIRRORING_GRADE) continue;
    const pool = poolAt(pools, Math.floor(section.y));
    const middle = new Vector3().copy(section);
    pool.box.union(new Box3().setFromCenterAndSize(middle, new Vector3(section.widthMeters, 0, section.widthMeters)));
    pool.squareMeters += section.widthMeters * middle.distanceTo(next);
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
