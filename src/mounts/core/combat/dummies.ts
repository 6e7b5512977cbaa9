// Target dummies: what a blow does to them, and how they fly, fall and come back.
import { TICK_SECONDS } from '../../../common/clock';
import { length, lerp, type Place, type Point, type Stance } from '../../../common/maths';
import { atan2Degrees } from '../../../common/portable-maths';
import { clampToLevel, groundAt, type Terrain } from '../../../terrain/core';
import { GRAVITY_METERS_PER_SECOND_SQUARED } from '../body';

export const MAX_DUMMIES = 200;
export const REPORT_SECONDS = 2.5;
const RETURN_SECONDS = 5;
const FRICTION_SHARE = 0.07;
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
  /** Above the ground. */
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

export function dummyAt(home: Dummy): DummySim {
  const { x, z, headingDegrees } = home;
  const unhurt = { immuneSeconds: 0, damageTaken: 0, report: '', reportSeconds: Infinity };
  return {
    home,
    x,
    z,
    headingDegrees,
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
  const foot = groundAt(terrain, dummy) + dummy.liftMeters;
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

export function tickDummy(dummy: DummySim, terrain: Terrain): void {
  if (dummy.reportSeconds === Infinity) return;
  dummy.reportSeconds += TICK_SECONDS;
  dummy.immuneSeconds = Math.max(dummy.immuneSeconds - TICK_SECONDS, 0);
  if (dummy.reportSeconds > RETURN_SECONDS && dummy.immuneSeconds === 0) {
    Object.assign(dummy, dummyAt(dummy.home), { damageTaken: dummy.damageTaken });
    return;
  }
  const { x, y, z } = dummy.metersPerSecond;
  Object.assign(dummy, clampToLevel(terrain, { x: dummy.x + x * TICK_SECONDS, z: dummy.z + z * TICK_SECONDS }));
  dummy.liftMeters = Math.max(dummy.liftMeters + y * TICK_SECONDS, 0);
  const kept = 1 - FRICTION_SHARE;
  dummy.metersPerSecond =
    dummy.liftMeters > 0
      ? { x, y: y - GRAVITY_METERS_PER_SECOND_SQUARED * TICK_SECONDS, z }
      : { x: x * kept, y: 0, z: z * kept };
  if (dummy.isThrown)
    dummy.tumbleDegrees = Math.min(dummy.tumbleDegrees + TUMBLE_DEGREES_PER_SECOND * TICK_SECONDS, 90);
}
