import { lerp } from '../../common/maths';
import type { Frame, Stage } from '../../render/stage';
import {
  footingAt,
  gaitNameOf,
  outfitOf,
  RIDER_BULK,
  riderClipOf,
  rowOf,
  saddleKindOf,
  shownLegsOf,
  swingInHand,
  type Course,
  type Steed,
  type WeaponShape,
} from '../core';
import { createAnimal, createRider, FIGURES, type Animal, type Rider, type RiderLook } from './figures';

function riderLookOf(steed: Steed, { terrain, tables }: Course, blend: number): RiderLook {
  const { ride, legs, lastRider } = steed;
  const { rider, arms } = ride;
  const from = lastRider.phase === rider.phase ? lastRider : rider;
  const blended = (key: 'x' | 'z' | 'headingDegrees' | 'walkedMeters'): number => lerp(from[key], rider[key], blend);
  const weapon = arms.swap && arms.swap.share < 0.5 ? arms.swap.stowed : arms.weapon;
  const place = { x: blended('x'), z: blended('z') };
  return {
    ...riderClipOf(ride, gaitNameOf(legs), tables),
    ground: {
      ...place,
      y: footingAt(terrain, place, RIDER_BULK),
      headingDegrees: blended('headingDegrees'),
      metersPerSecond: rider.metersPerSecond,
      walkedMeters: blended('walkedMeters'),
    },
    weapon:
      weapon === null
        ? null
        : {
            shape: rowOf(tables, 'weapons', weapon).Shape as WeaponShape,
            swing: swingInHand(steed, tables, blend) ?? null,
          },
  };
}

/** An animal and its rider. Their figures are made when they are first needed. */
export function createSteedView(
  stage: Stage,
  isGhost: boolean,
): (frame: Frame, steed: Steed | undefined, course: Course) => void {
  let animal: Animal | undefined;
  let rider: Rider | undefined;
  return ({ blend, seconds }, steed, course) => {
    if (animal && animal.body !== steed?.legs.body) {
      animal.dispose();
      animal = undefined;
    }
    if (!steed || !FIGURES.has(steed.legs.body)) return;
    const { tables } = course;
    const { HideMane, HideTail } = rowOf(tables, 'saddles', tables.saddle);
    const { name } = outfitOf(tables).saddle;
    animal ??= createAnimal(stage, steed.legs.body, isGhost);
    animal.show(shownLegsOf(steed, course), blend, seconds, {
      saddle: saddleKindOf(name) ?? 'Plain',
      hideMane: HideMane,
      hideTail: HideTail,
      attackShare: steed.ride.arms.mountAttackShare,
    });
    if (!isGhost) (rider ??= createRider(stage)).show(animal, riderLookOf(steed, course, blend), seconds);
  };
}
