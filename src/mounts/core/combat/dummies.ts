// Target dummies: what a blow does to them, and how they fly, fall and come back.
import { TICK_SECONDS } from '../../../common/clock';
import {
  distanceBetween,
  length,
  lerp,
  pointAlong,
  unitVector,
  type Place,
  type Point,
  type Stance,
} from '../../../common/maths';
import { atan2Degrees } from '../../../common/portable-maths';
import { metersToSolid, solidsNear, solidsOf } from '../../../placement/core';
import { clampToLevel, groundAt, type Terrain } from '../../../terrain/core';
import { GRAVITY_METERS_PER_SECOND_SQUARED } from '../body';
import { footholdAt, NO_FLOOR, startingFloorAt, type BodySize, type Ground } from '../ride/footing';

export const MAX_DUMMIES = 200;
export const REPORT_SECONDS = 2.5;
const RETURN_SECONDS = 5;
const FRICTION_SHARE = 0.07;
const STEP_METERS = 0.45;
/** The height at which a wall stops it: that of a fence's middle rail. */
const HIP_METERS = 0.72;
const TUMBLE_DEGREES_PER_SECOND = 300;

export const DUMMY_SIZES = {
  man: { heightMeters: 1.8, radiusMeters: 0.35, knockbackDefence: 0 },
  giant: { heightMeters: 4.5, radiusMeters: 0.9, knockbackDefence: 100 },
};

export interface Dummy extends Stance {
  readonly isGiant: boolean;
}

export interface DummySim {
  readonly home: Dummy;
  x: number;
  z: number;
  /** The height of the prop's floor that it is on or over. */
  floorMeters: number;
  /** Above the ground, or that floor. */
  liftMeters: number;
  headingDegrees: number;
  tumbleDegrees: number;
  metersPerSecond: Point;
  isThrown: boolean;
  immuneSeconds: number;
  damageTaken: number;
  /** What last happened to it, and how long ago. */
  report: string;
  reportSeconds: number;
}

const STILL = { x: 0, y: 0, z: 0 };

export function sizeOfDummy({ isGiant }: Dummy): (typeof DUMMY_SIZES)['man'] {
  return DUMMY_SIZES[isGiant ? 'giant' : 'man'];
}

const bodySizeOf = (home: Dummy): BodySize => {
  const { heightMeters, radiusMeters } = sizeOfDummy(home);
  return {
    halfLengthMeters: radiusMeters,
    halfWidthMeters: radiusMeters,
    heightMeters,
    stepMeters: STEP_METERS,
    wadingMeters: Infinity,
  };
};

/** Puts it on whatever floor there is at its place. */
export function standDummy(dummy: DummySim, ground: Ground): void {
  dummy.floorMeters = startingFloorAt(ground, dummy, bodySizeOf(dummy.home));
}

export function footOfDummy(dummy: DummySim, terrain: Terrain): number {
  return Math.max(groundAt(terrain, dummy), dummy.floorMeters) + dummy.liftMeters;
}

export function dummyAt(home: Dummy, ground: Ground): DummySim {
  const { x, z, headingDegrees } = home;
  const unhurt = { immuneSeconds: 0, damageTaken: 0, report: '', reportSeconds: Infinity };
  return {
    home,
    x,
    z,
    headingDegrees,
    floorMeters: startingFloorAt(ground, home, bodySizeOf(home)),
    liftMeters: 0,
    tumbleDegrees: 0,
    metersPerSecond: STILL,
    isThrown: false,
    ...unhurt,
  };
}

/** Whether something touches it, given how far that is from any point. The dummy is a stack of spheres. */
export function touchesDummy(dummy: DummySim, terrain: Terrain, metersFrom: (point: Point) => number): boolean {
  const { heightMeters, radiusMeters } = sizeOfDummy(dummy.home);
  const foot = footOfDummy(dummy, terrain);
  const top = dummy.tumbleDegrees > 45 ? radiusMeters : heightMeters - radiusMeters;
  for (let share = 0; share <= 1; share += 0.125) {
    if (metersFrom({ x: dummy.x, y: foot + lerp(radiusMeters, top, share), z: dummy.z }) <= radiusMeters) return true;
  }
  return false;
}

export function hurtDummy(dummy: DummySim, cause: string, damage = 0): void {
  dummy.damageTaken += damage;
  dummy.report = damage > 0 ? `${cause} · ${Math.round(damage)}` : cause;
  dummy.reportSeconds = 0;
}

/** With an upward speed it is thrown, and lands on its back. */
export function pushDummy(dummy: DummySim, way: Place, metersPerSecond: number, upMetersPerSecond = 0): void {
  const scale = metersPerSecond / (length(way.x, way.z) || 1);
  dummy.metersPerSecond = { x: way.x * scale, y: upMetersPerSecond, z: way.z * scale };
  if (upMetersPerSecond > 0) Object.assign(dummy, { isThrown: true, headingDegrees: atan2Degrees(-way.x, way.z) });
}

/** A wall stops it, and it falls from the edge of a floor. */
function slideDummy(dummy: DummySim, ground: Ground, to: Place): void {
  const { terrain } = ground;
  const solids = solidsOf(ground);
  if (!solids) {
    Object.assign(dummy, to);
    return;
  }
  const bodySize = bodySizeOf(dummy.home);
  const footMeters = footOfDummy(dummy, terrain);
  const hip = { x: dummy.x, y: footMeters + HIP_METERS, z: dummy.z };
  const way = unitVector(hip, { ...to, y: hip.y });
  const front = pointAlong(hip, way, distanceBetween(dummy, to) + bodySize.halfWidthMeters);
  if (metersToSolid(solids, hip, front) < Infinity) {
    dummy.metersPerSecond = { ...STILL, y: dummy.metersPerSecond.y };
    return;
  }
  const near = solidsNear(solids, to, bodySize.halfWidthMeters);
  const { floorMeters, feetMeters } = footholdAt({ terrain, near, bodySize }, to, footMeters);
  const isOnProps = floorMeters !== NO_FLOOR || dummy.floorMeters !== NO_FLOOR;
  Object.assign(dummy, to, { floorMeters });
  if (isOnProps) dummy.liftMeters = Math.max(footMeters - feetMeters, 0);
}

export function tickDummy(dummy: DummySim, ground: Ground): void {
  if (dummy.reportSeconds === Infinity) return;
  dummy.reportSeconds += TICK_SECONDS;
  dummy.immuneSeconds = Math.max(dummy.immuneSeconds - TICK_SECONDS, 0);
  if (dummy.reportSeconds > RETURN_SECONDS && dummy.immuneSeconds === 0) {
    Object.assign(dummy, dummyAt(dummy.home, ground), { damageTaken: dummy.damageTaken });
    return;
  }
  const { x: east, z: south } = dummy.metersPerSecond;
  slideDummy(
    dummy,
    ground,
    clampToLevel(ground.terrain, { x: dummy.x + east * TICK_SECONDS, z: dummy.z + south * TICK_SECONDS }),
  );
  const { x, y, z } = dummy.metersPerSecond;
  dummy.liftMeters = Math.max(dummy.liftMeters + y * TICK_SECONDS, 0);
  const kept = 1 - FRICTION_SHARE;
  dummy.metersPerSecond =
    dummy.liftMeters > 0
      ? { x, y: y - GRAVITY_METERS_PER_SECOND_SQUARED * TICK_SECONDS, z }
      : { x: x * kept, y: 0, z: z * kept };
  if (dummy.isThrown)
    dummy.tumbleDegrees = Math.min(dummy.tumbleDegrees + TUMBLE_DEGREES_PER_SECOND * TICK_SECONDS, 90);
}
