import { lerp } from '../../common/maths';
import type { Frame, Stage } from '../../render/stage';
import {
  feetMetersOf,
  gaitNameOf,
  activeSaddleOf,
  RIDER_SIZE,
  riderClipOf,
  rowOf,
  saddleKindOf,
  shownLegsOf,
  swingInHand,
  type Course,
  type DrawnMount,
  type WeaponShape,
} from '../core';
import { createAnimal, createRider, type Animal, type Rider, type RiderLook } from './figures';

function riderLookOf(mount: DrawnMount, { terrain, tables }: Course, blend: number): RiderLook {
  const { ride, legs, lastRider } = mount;
  const { rider, arms } = ride;
  const from = lastRider.phase === rider.phase ? lastRider : rider;
  const blended = (key: 'x' | 'z' | 'headingDegrees' | 'walkedMeters'): number => lerp(from[key], rider[key], blend);
  const weapon = arms.swap && arms.swap.share < 0.5 ? arms.swap.stowed : arms.weapon;
  const place = { x: blended('x'), z: blended('z') };
  return {
    ...riderClipOf(ride, gaitNameOf(legs), tables),
    ground: {
      ...place,
      y: feetMetersOf(terrain, { ...place, floorMeters: rider.floorMeters }, RIDER_SIZE),
      headingDegrees: blended('headingDegrees'),
      metersPerSecond: rider.metersPerSecond,
      walkedMeters: blended('walkedMeters'),
    },
    weapon:
      weapon === null
        ? null
        : {
            shape: rowOf(tables, 'weapons', weapon).Shape as WeaponShape,
            swing: swingInHand(mount, tables, blend) ?? null,
          },
  };
}

/** An animal and its rider. Their figures are made when they are first needed. */
export function createMountAndRiderView(
  stage: Stage,
  isGhost: boolean,
): (frame: Frame, mount: DrawnMount | undefined, course: Course) => void {
  let animal: Animal | undefined;
  let rider: Rider | undefined;
  return ({ blend, seconds }, mount, course) => {
    if (animal && animal.body !== mount?.legs.body) {
      animal.dispose();
      animal = undefined;
    }
    if (!mount) return;
    const { tables } = course;
    const { HideMane, HideTail } = rowOf(tables, 'saddles', tables.saddle);
    const { name } = activeSaddleOf(tables).saddle;
    animal ??= createAnimal(stage, mount.legs.body, isGhost);
    animal.show(shownLegsOf(mount, course), blend, seconds, {
      saddle: saddleKindOf(name) ?? 'Plain',
      hideMane: HideMane,
      hideTail: HideTail,
      attackShare: mount.ride.arms.mountAttackShare,
    });
    if (isGhost) return;
    rider ??= createRider(stage);
    rider.show(animal, riderLookOf(mount, course, blend), seconds);
  };
}
