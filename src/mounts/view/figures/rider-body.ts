// The rider, 1.8 m tall. Sections are [z, y, half width, half depth] in metres.
import {
  ConeGeometry,
  CylinderGeometry,
  Euler,
  IcosahedronGeometry,
  Quaternion,
  Vector3,
  type Material,
  type Object3D,
} from 'three';
import { addPart, onBothSides, painted } from '../../../render/shapes';
import { bendBones } from '../../core';
import { aimBone, ball, tube } from './kit';
import { pairOf, type Pair, type Pose } from './rider-pose';

const TUNIC = 0xe9dfc6;
const TROUSERS = 0x3f4a5e;
const BOOTS = 0x3a2619;
const SKIN = 0xe0a981;
const CLOAK = 0xc63a33;
const HAT = 0x6a4527;
const GOLD = 0xefc45a;
const THIGH_METERS = 0.44;
const SHIN_METERS = 0.43;
const UPPER_ARM_METERS = 0.29;
const FOREARM_METERS = 0.3;
export const ARM_METERS = UPPER_ARM_METERS + FOREARM_METERS;

export interface RiderBody {
  /** Gives where the hands ended up, in the world. `wind` is from 0 to 1. */
  show(pose: Pose, wind: number, seconds: number): Pair<Vector3>;
}

export function chestOf({ facing, bend }: Pose): Quaternion {
  return new Quaternion().setFromEuler(new Euler(bend.x, bend.y, bend.z, 'XZY')).premultiply(facing);
}

export function shoulderOf(pose: Pose, side: number): Vector3 {
  return new Vector3(side * 0.2, 0.46, 0).applyQuaternion(chestOf(pose)).add(pose.hips);
}

/** Places two bones, and gives where they end. */
function reach(bones: Pair<Object3D>, meters: Pair<number>, root: Vector3, target: Vector3, pole: Vector3): Vector3 {
  const { joint, end } = bendBones(root, target, ...meters, pole);
  const hinge = new Vector3().subVectors(root, target).cross(pole).normalize();
  aimBone(bones[0], root, joint, hinge);
  aimBone(bones[1], joint, end, hinge);
  return new Vector3().copy(end);
}

/** `world` must stay at the origin: the parts are placed in its space. */
// prettier-ignore
export function addRiderBody(world: Object3D, material: Material): RiderBody {
  const add = (...shapes: Parameters<typeof addPart>[3]): Object3D => addPart(world, material, [0, 0, 0], shapes);
  const pelvis = add(tube(TROUSERS, [[0, -0.1, 0.13, 0.1], [0, -0.03, 0.175, 0.125], [0, 0.06, 0.12, 0.08]]));
  const torso = add(
    tube(TUNIC, [[0, 0, 0.185, 0.135], [0, 0.18, 0.15, 0.11], [0, 0.42, 0.205, 0.13], [0, 0.54, 0.12, 0.08]]),
    tube(BOOTS, [[0, 0.09, 0.176, 0.13], [0, 0.15, 0.166, 0.123]]),
    ball(GOLD, 0.03, [0, 0.12, 0.12]),
    tube(CLOAK, [[0, 0.45, 0.235, 0.145], [0, 0.58, 0.085, 0.08]]),
  );
  const head = addPart(torso, material, [0, 0.57, 0.01], [
    painted(SKIN, new IcosahedronGeometry(0.115, 1).scale(0.92, 1.1, 1), [0, 0.11, 0.01]),
    ball(BOOTS, 0.108, [0, 0.12, -0.035]),
    ball(SKIN, 0.024, [0, 0.1, 0.125]),
    ...onBothSides((side) => [ball(BOOTS, 0.014, [side * 0.042, 0.135, 0.11])]),
    painted(HAT, new CylinderGeometry(0.19, 0.22, 0.025, 10), [0, 0.19, 0.01]),
    painted(HAT, new CylinderGeometry(0.09, 0.12, 0.11, 8), [0, 0.25, 0.01]),
    painted(GOLD, new ConeGeometry(0.028, 0.26, 4).rotateX(-0.9), [-0.11, 0.29, -0.08]),
  ]);
  const cape = addPart(torso, material, [0, 0.5, -0.13], [tube(CLOAK, [[0.02, 0.02, 0.17, 0.03], [0, -0.25, 0.23, 0.03]], 6)]);
  const hem = addPart(cape, material, [0, -0.24, 0], [tube(CLOAK, [[0, 0.01, 0.23, 0.03], [0, -0.24, 0.27, 0.015]], 6)]);
  const limbs = pairOf(() => ({
    arm: [
      add(ball(TUNIC, 0.072), tube(TUNIC, [[0, 0, 0.062, 0.066], [0, -UPPER_ARM_METERS, 0.05, 0.054]], 6)),
      add(ball(TUNIC, 0.056), tube(TUNIC, [[0, 0, 0.05, 0.054], [0, -0.16, 0.042, 0.044]], 6),
        tube(HAT, [[0, -0.15, 0.052, 0.054], [0, -0.27, 0.035, 0.037]], 6), ball(HAT, 0.055, [0, -FOREARM_METERS, 0])),
    ] as const,
    leg: [
      add(tube(TROUSERS, [[0, 0.05, 0.07, 0.08], [0, -0.06, 0.095, 0.105], [0, -THIGH_METERS, 0.064, 0.07]], 6)),
      add(ball(TROUSERS, 0.074), tube(BOOTS, [[0, -0.04, 0.072, 0.078], [0, -0.16, 0.06, 0.068], [0, -SHIN_METERS, 0.045, 0.052]], 6)),
    ] as const,
    boot: add(tube(BOOTS, [[-0.07, -0.025, 0.045, 0.055], [0.05, -0.025, 0.055, 0.06], [0.18, -0.052, 0.04, 0.028]], 6)),
  }));
  for (const { arm } of limbs) arm[1].name = 'forearm';

  return {
    show(pose, wind, seconds) {
      const chest = chestOf(pose);
      pelvis.position.copy(pose.hips);
      pelvis.quaternion.copy(pose.facing);
      torso.position.copy(pose.hips);
      torso.quaternion.copy(chest);
      head.rotation.set(pose.gaze.x, pose.gaze.y, pose.gaze.z, 'YXZ');
      // The wind lifts the cape toward level, and a back that is bent forward is part of the way there.
      const stoop = Math.max(-new Vector3(0, 0, 1).applyQuaternion(chest).y, 0);
      cape.rotation.x = 0.1 + wind * (1.1 - stoop + 0.08 * Math.sin(15 * seconds));
      hem.rotation.set(0.05 + wind * (0.2 + 0.3 * Math.sin(15 * seconds - 1.4)), 0.15 * wind * Math.sin(9 * seconds), 0);

      return pairOf((side, index) => {
        const { arm, leg, boot } = limbs[index];
        const hip = new Vector3(side * 0.095, -0.01, 0).applyQuaternion(pose.facing).add(pose.hips);
        const knee = new Vector3(side * pose.splay, 0.35, 1).applyQuaternion(pose.facing);
        boot.position.copy(reach(leg, [THIGH_METERS, SHIN_METERS], hip, pose.ankles[index], knee));
        // An ankle bends only so far from square with the shin.
        boot.quaternion.copy(leg[1].quaternion).rotateTowards(pose.facing, 0.6);
        const elbow = new Vector3(side * 0.55, -0.6, -0.7).applyQuaternion(chest);
        return reach(arm, [UPPER_ARM_METERS, FOREARM_METERS], shoulderOf(pose, side), pose.hands[index], elbow);
      });
    },
  };
}
