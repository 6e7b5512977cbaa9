import { Quaternion, Vector3, type Material, type Object3D } from 'three';
import { clamp } from '../../../common/maths';
import { addPart, yawOf } from '../../../render/shapes';
import { solveLimb, type Hoof, type Limb } from '../../core';
import type { Figure } from './figure';
import { aimBone, keyed } from './kit';

const LEFT = new Vector3(1, 0, 0);
const UP = new Vector3(0, 1, 0);

/** Where a rearing animal holds a fore ankle: folded, then thrown out, the right a moment after the left. */
function pawAt(limb: Limb, attackShare: number): Vector3 {
  const strike = keyed(attackShare + 0.2 * limb.x, [0.28, 0], [0.44, 1], [0.7, 0.5]);
  return new Vector3(limb.x, limb.y - 0.52 + 0.05 * strike, limb.z + 0.25 + 0.88 * strike);
}

export type PoseLeg = (hoof: Hoof, pawing: number, attackShare: number) => void;

/** The body's world matrix must be up to date when the leg is posed. */
export function addLeg(body: Object3D, material: Material, figure: Figure, limb: Limb): PoseLeg {
  const shapes = figure.legShapes(limb);
  const add = (name: keyof typeof shapes): Object3D =>
    Object.assign(addPart(body, material, [0, 0, 0], shapes[name]), { name });
  const upper = add('upper');
  const lower = add('lower');
  const foot = add('foot');

  return (hoof, pawing, attackShare) => {
    const groundNormal = new Vector3(-hoof.slopeEast, 1, -hoof.slopeSouth).normalize();
    foot.quaternion
      .copy(body.quaternion)
      .invert()
      .multiply(new Quaternion().setFromUnitVectors(UP, groundNormal))
      .multiply(new Quaternion().setFromAxisAngle(UP, yawOf(hoof.headingDegrees)))
      .multiply(new Quaternion().setFromAxisAngle(LEFT, hoof.curl * figure.curlRadians));
    const ankle = new Vector3(0, limb.footMeters, 0).applyQuaternion(foot.quaternion);
    // A folded foot swings under its ankle. Turned about its sole, it would push the ankle down.
    ankle.y += hoof.curl * (limb.footMeters - ankle.y) * 0.6;
    ankle.add(body.worldToLocal(new Vector3().copy(hoof)));
    const striking = limb.z > 0 ? pawing : 0;
    if (striking > 0) ankle.lerp(pawAt(limb, attackShare), striking);

    const { socket, joint, end } = solveLimb(limb, ankle, clamp(1 - 2 * hoof.curl - striking, 0, 1));
    aimBone(upper, socket, joint, LEFT);
    aimBone(lower, joint, end, LEFT);
    foot.position.copy(end);
    foot.quaternion.slerp(lower.quaternion, striking);
  };
}
