// The spheres at a mount's front: the snowplow, and its own attack.
import { distanceBetween, lerp, type Place, type Point, type Stance } from '../../../common/maths';
import { distanceInSpace } from '../../../common/vectors';
import { placeBeside } from '../../../common/stance';
import type { Terrain } from '../../../terrain/core';
import type { Animal } from '../tables/columns';
import { CENTIMETERS_PER_METER, type Tuning } from '../tables/tuning';
import { hurtDummy, pushDummy, sizeOfDummy, touchesDummy, type DummySim } from './dummies';

/** The share of its attack at which the mount's blow lands. */
export const MOUNT_BLOW_SHARE = 0.45;
const THROW_UP_SHARE = 0.5;

export interface Sphere extends Point {
  readonly radiusMeters: number;
}

/** A mount's stance, with the height of its feet. */
export type Stand = Stance & Point;

function sphereAhead(stand: Stand, animal: Animal, aheadCm: number, radiusCm: number): Sphere {
  const { x, z } = placeBeside(stand, 0, aheadCm / CENTIMETERS_PER_METER);
  return {
    x,
    z,
    y: stand.y + animal.SnowplowHeight / CENTIMETERS_PER_METER,
    radiusMeters: Math.abs(radiusCm) / CENTIMETERS_PER_METER,
  };
}

export function snowplowOf(stand: Stand, animal: Animal): Sphere {
  return sphereAhead(stand, animal, animal.SnowplowForward, animal.SnowplowRadius);
}

export function mountBlowOf(stand: Stand, animal: Animal): Sphere {
  return sphereAhead(stand, animal, animal.SnowplowForward + animal.AttackReach / 2, animal.AttackReach);
}

function heavyFromCmPerSecond({ topSpeed }: Tuning, animal: Animal): number {
  return lerp(topSpeed.Run, topSpeed.Sprint, animal.HeavyFromSprintShare);
}

function isInSphere(dummy: DummySim, terrain: Terrain, sphere: Sphere): boolean {
  if (distanceBetween(dummy, sphere) > sphere.radiusMeters + sizeOfDummy(dummy.home).radiusMeters) return false;
  const metersFrom = (point: Point): number => distanceInSpace(point, sphere) - sphere.radiusMeters;
  return touchesDummy(dummy, terrain, metersFrom);
}

/** Out to the side that the dummy is on, and somewhat ahead. */
function wayAside(stand: Stand, dummy: Place, asideShare: number): Place {
  const facing = { x: 0, z: 0, headingDegrees: stand.headingDegrees };
  const right = placeBeside(facing, 1, 0);
  const side = (dummy.x - stand.x) * right.x + (dummy.z - stand.z) * right.z < 0 ? -1 : 1;
  return placeBeside(facing, side * asideShare, 1 - asideShare);
}

function throwDummy(dummy: DummySim, stand: Stand, animal: Animal): void {
  const metersPerSecond = Math.abs(animal.HeavyKnockback) / CENTIMETERS_PER_METER;
  pushDummy(dummy, wayAside(stand, dummy, 0.4), metersPerSecond, THROW_UP_SHARE * metersPerSecond);
}

const canKnockBack = (dummy: DummySim, animal: Animal): boolean =>
  animal.KnockbackPower > sizeOfDummy(dummy.home).knockbackDefence;

export function tickSnowplow(
  dummies: readonly DummySim[],
  terrain: Terrain,
  stand: Stand,
  cmPerSecond: number,
  { animal, tuning }: { animal: Animal; tuning: Tuning },
): void {
  if (cmPerSecond <= 0 || dummies.length === 0) return;
  const sphere = snowplowOf(stand, animal);
  for (const dummy of dummies) {
    if (dummy.immuneSeconds > 0 || !isInSphere(dummy, terrain, sphere)) continue;
    dummy.immuneSeconds = Math.abs(animal.ImmunitySeconds);
    if (!canKnockBack(dummy, animal)) hurtDummy(dummy, 'Unmoved');
    else if (cmPerSecond > heavyFromCmPerSecond(tuning, animal)) {
      const damage = (animal.SnowplowDamage * animal.Strength * cmPerSecond) / CENTIMETERS_PER_METER;
      hurtDummy(dummy, 'Heavy', Math.abs(damage));
      throwDummy(dummy, stand, animal);
    } else {
      hurtDummy(dummy, 'Light');
      pushDummy(dummy, wayAside(stand, dummy, 0.7), Math.abs(animal.LightKnockback) / CENTIMETERS_PER_METER);
    }
  }
}

export function landMountBlow(dummies: readonly DummySim[], terrain: Terrain, stand: Stand, animal: Animal): void {
  for (const dummy of dummies.filter((one) => isInSphere(one, terrain, mountBlowOf(stand, animal)))) {
    hurtDummy(dummy, 'Mount', Math.abs(animal.AttackDamage));
    if (canKnockBack(dummy, animal)) throwDummy(dummy, stand, animal);
  }
}
