import { Vector3 } from 'three';
import { clamp, lerp, smoothstep } from '../../common/maths';
import { gaitAt, type Gait, type MountPose } from '../core';
import type { HorseBody, Leg } from './horse-body';
import type { Rider } from './rider';

const TURN = 2 * Math.PI;

/** Where a hoof is, ahead of its resting place and above the ground. While it is down it moves back as fast as the ground does. */
function hoofAt({ strideMeters, duty }: Gait, phase: number, liftMeters: number): { ahead: number; up: number } {
  const [cycle, sweepMeters] = [phase - Math.floor(phase), strideMeters * duty];
  if (cycle < duty) return { ahead: sweepMeters * (0.5 - cycle / duty), up: 0 };
  const swing = (cycle - duty) / (1 - duty);
  return { ahead: sweepMeters * (smoothstep(0, 1, swing) - 0.5), up: liftMeters * Math.sin(Math.PI * swing) };
}

/** Bends a leg's two bones so that its hoof reaches a point of the barrel's space. */
function reach(leg: Leg, hoof: Vector3): void {
  const { upper, lower, upperMeters: a, lowerMeters: b } = leg;
  // Shoulder and hip swing with the leg, which is what gives a horse its long stride.
  const swing = hoof.z - leg.jointZ;
  upper.position.z = leg.jointZ + 0.2 * swing;
  upper.position.y = leg.jointY - 0.14 * swing * swing;
  const [ahead, down] = [hoof.z - upper.position.z, upper.position.y - hoof.y];
  const span = clamp(Math.hypot(ahead, down), 0.3, a + b - 1e-4);
  const bend = leg.isFore ? 1 : -1;
  upper.rotation.x = -Math.atan2(ahead, down) - bend * Math.acos((a * a + span * span - b * b) / (2 * a * span));
  lower.rotation.x = bend * (Math.PI - Math.acos((a * a + b * b - span * span) / (2 * a * b)));
}

export function poseHorse(
  { barrel, neck, head, tail, legs }: HorseBody,
  rider: Rider,
  pose: MountPose,
  seconds: number,
): void {
  const gait = gaitAt(pose.legMetersPerSecond);
  const speed = Math.abs(pose.legMetersPerSecond);
  const [moving, haste] = [smoothstep(0, 0.6, speed), smoothstep(1, 12, speed)];
  // The even gaits bounce twice a stride. Canter and gallop rock once, and are highest with no hoof down.
  const rock = Math.sin(TURN * (pose.strides - 0.68)) * gait.rocking;
  const bounce = -Math.cos(2 * TURN * (pose.strides - gait.duty / 2)) * (1 - gait.rocking) * moving;
  const nod = Math.sin(TURN * (pose.strides - 0.33)) * gait.rocking;
  const idle = 1 - moving;

  barrel.rotation.x = 0.075 * nod;
  barrel.position.set(
    0,
    0.06 * rock + lerp(0.01, 0.06, haste) * bounce - moving * lerp(0.03, 0.06, haste),
    -1.2 * barrel.rotation.x,
  );
  barrel.updateMatrix();
  const toBarrel = barrel.matrix.clone().invert();
  for (const [index, leg] of legs.entries()) {
    const { ahead, up } = hoofAt(gait, pose.strides - gait.touchdowns[index]!, lerp(0.14, 0.5, Math.sqrt(haste)));
    reach(leg, new Vector3(0, up * moving, leg.jointZ + ahead * moving).applyMatrix4(toBarrel));
  }

  const steer = clamp(-pose.turnDegreesPerSecond / 300, -0.4, 0.4);
  neck.rotation.set(0.42 * haste + 0.1 * nod + 0.04 * bounce + 0.05 * idle * Math.sin(0.7 * seconds), steer, 0, 'YXZ');
  head.rotation.x = -0.5 * haste - 0.05 * nod;
  tail.rotation.set(1.05 * Math.sqrt(haste) - 0.18 * rock, 0, 0.18 * idle * Math.sin(1.9 * seconds) + 0.08 * bounce);
  rider.torso.rotation.set(0.04 + 0.5 * haste - 0.11 * nod, 0.6 * steer, 0);
  rider.cloak.rotation.x = haste * (0.75 + 0.12 * Math.sin(17 * seconds));
}
