// The weapon in the rider's hands, and what a swing does to the rest of him.
import { Group, Matrix4, Quaternion, Vector3, type Material, type Object3D } from 'three';
import { clamp, lerp, RADIANS_PER_DEGREE, smoothstep } from '../../../common/maths';
import { addPart } from '../../../render/shapes';
import { WEAPON_SHAPES } from '../../core';
import { addCord } from './cord';
import { ARM_METERS, chestOf, shoulderOf } from './rider-body';
import type { RiderLook, WeaponSwing } from './rider-look';
import { pairOf, type Pair, type Pose } from './rider-pose';
import { arrowShapes, DRAW_METERS, WEAPONS } from './weapons';

const EASE_IN_SECONDS = 0.1;
const EASE_OUT_SECONDS = 0.25;
/** The other hand must be this much nearer before it takes the weapon over. */
const SWAP_METERS = 0.2;
const MAX_BEND_RADIANS = 1.1;
const MAX_SHIFT_METERS = 0.22;

/** A swing in the space of the hips, so that it rides along while it fades out. */
interface HeldSwing {
  readonly grip: Vector3;
  readonly aim: Quaternion;
  readonly twistRadians: number;
}

export interface RiderWeapon {
  /** Gives the pose that holds the weapon. */
  wield(pose: Pose, weapon: RiderLook['weapon'], elapsedSeconds: number): Pose;
  /** Puts the weapon into the hands, once they are placed. */
  show(hands: Pair<Vector3>): void;
}

function hold({ grip, direction, up, twistDegrees }: WeaponSwing, { hips, facing }: Pose): HeldSwing {
  const toHips = facing.clone().invert();
  const aim = new Matrix4().lookAt(new Vector3().copy(direction), new Vector3(), new Vector3().copy(up));
  return {
    grip: new Vector3().subVectors(grip, hips).applyQuaternion(toHips),
    aim: new Quaternion().setFromRotationMatrix(aim).premultiply(toHips),
    twistRadians: -twistDegrees * RADIANS_PER_DEGREE,
  };
}

/** Bends from the waist, and then slides in the seat, until a shoulder is within an arm of the grip. */
function leanToward(pose: Pose, side: number, grip: Vector3, weight: number): void {
  const lacking = (): number => Math.max(shoulderOf(pose, side).distanceTo(grip) - 0.96 * ARM_METERS, 0) * weight;
  const toHips = pose.facing.clone().invert();
  for (let round = 0; round < 4; round++) {
    const way = grip
      .clone()
      .sub(shoulderOf(pose, side))
      .applyQuaternion(toHips)
      .setLength(1.5 * lacking());
    pose.bend.x = clamp(pose.bend.x + way.z, -MAX_BEND_RADIANS / 2, MAX_BEND_RADIANS);
    pose.bend.z = clamp(pose.bend.z - way.x, -MAX_BEND_RADIANS, MAX_BEND_RADIANS);
  }
  pose.hips.add(grip.clone().sub(shoulderOf(pose, side)).setLength(Math.min(lacking(), MAX_SHIFT_METERS)));
}

export function addRiderWeapon(world: Object3D, material: Material): RiderWeapon {
  const holder = new Group();
  const meshes = WEAPON_SHAPES.map((name) =>
    Object.assign(addPart(holder, material, [0, 0, 0], WEAPONS[name].shapes()), { name }),
  );
  const arrow = addPart(holder, material, [0, 0, 0], arrowShapes());
  const string = addCord(holder, 0xf2ebdc, 3);
  world.add(holder);
  let swing: HeldSwing | null = null;
  let isSwinging = false;
  let isBow = false;
  let swinging = 0;
  let hand = 1 as 0 | 1;

  function wield(pose: Pose, weapon: RiderLook['weapon'], elapsedSeconds: number): Pose {
    for (const mesh of meshes) mesh.visible = mesh.name === weapon?.shape;
    isSwinging = Boolean(weapon?.swing);
    isBow = weapon?.shape === 'Bow';
    swinging = clamp(swinging + elapsedSeconds / (isSwinging ? EASE_IN_SECONDS : -EASE_OUT_SECONDS), 0, 1);
    if (weapon?.swing) swing = hold(weapon.swing, pose);
    else if (swinging === 0 || !weapon) {
      swing = null;
      hand = 1;
    }
    if (!weapon) return pose;

    // At rest it is carried up and a little outward, clear of the animal's neck.
    const chest = chestOf(pose);
    holder.quaternion.copy(pose.facing);
    holder.rotateZ(0.25).rotateX(-WEAPONS[weapon.shape].restRadians * lerp(0.8, 1, pose.reins));
    // He wears no scabbard, so a weapon shrinks into the hand that puts it away.
    holder.scale.setScalar(isSwinging ? 1 : Math.max(1 - pose.stowed, 0.001));
    const carried = new Vector3(-0.06, 0.12, 0.2)
      .lerp({ x: -0.16, y: 0, z: 0 }, pose.reins)
      .multiplyScalar(1 - pose.stowed)
      .applyQuaternion(chest)
      .add(pose.hands[1]);
    const rest: Pose = {
      ...pose,
      hips: pose.hips.clone(),
      bend: pose.bend.clone(),
      gaze: pose.gaze.clone(),
      hands: [pose.hands[0], carried],
    };
    return swing ? swung(rest, swing) : rest;
  }

  function swung(pose: Pose, { grip: heldGrip, aim, twistRadians }: HeldSwing): Pose {
    const weight = smoothstep(0, 1, swinging);
    // The weapon is where the rules put it from the first frame; only the body eases in.
    const exactness = isSwinging ? 1 : weight;
    const grip = heldGrip.clone().applyQuaternion(pose.facing).add(pose.hips);
    holder.quaternion.slerp(pose.facing.clone().multiply(aim), exactness);
    pose.bend.y += weight * twistRadians;
    const meters = pairOf((side) => shoulderOf(pose, side).distanceTo(grip));
    if (isSwinging && meters[hand] > meters[hand ? 0 : 1] + SWAP_METERS) hand = hand ? 0 : 1;
    leanToward(pose, hand ? -1 : 1, grip, weight);
    const { x, z } = isBow ? new Vector3(0, 0, 1).applyQuaternion(aim) : heldGrip;
    pose.gaze.y +=
      weight * clamp((isBow ? 1 : 0.6) * Math.atan2(x, isBow ? z : Math.abs(z) + 0.3) - pose.bend.y, -1.2, 1.2);

    holder.position.copy(pose.hands[1]).lerp(grip, exactness);
    const nock = new Vector3(0, 0, -DRAW_METERS).applyQuaternion(holder.quaternion).add(grip);
    const hands = pairOf((_, index) =>
      index === hand
        ? pose.hands[index].clone().lerp(grip, exactness)
        : pose.hands[index].clone().lerp(nock, isBow ? weight : 0),
    );
    return { ...pose, hands, reins: isBow ? pose.reins * (1 - weight) : pose.reins };
  }

  function show(hands: Pair<Vector3>): void {
    if (!swing) holder.position.copy(hands[1]);
    arrow.visible = isBow && isSwinging;
    string.line.visible = isBow;
    if (isBow)
      string.show([
        new Vector3(0, 0.58, -0.17),
        new Vector3(0, 0, isSwinging ? -DRAW_METERS : -0.17),
        new Vector3(0, -0.58, -0.17),
      ]);
  }
  return { wield, show };
}
