import { BufferGeometry, Group, Line, LineBasicMaterial, Vector3 } from 'three';
import { directionOf } from '../../common/camera';
import { clamp, pointAlong, RADIANS_PER_DEGREE } from '../../common/maths';
import { createStandingMaterial } from '../../render/materials';
import { yawOf } from '../../render/shapes';
import type { Stage, View } from '../../render/stage';
import { footingAt, mountPoseAt } from '../core';
import { addHorseBody } from './horse-body';
import { poseHorse } from './horse-pose';
import { addRider } from './rider';

export { addRideControls } from './ride-controls';

const HALF_WHEELBASE_METERS = 0.6;
const GRAVITY = 9.81;

export function createHorseView({ scene, terrainUniforms }: Stage): View {
  const [root, material] = [new Group(), createStandingMaterial(terrainUniforms)];
  const horse = addHorseBody(root, material);
  const rider = addRider(horse.barrel, material);
  const reins = new Line(new BufferGeometry(), new LineBasicMaterial({ color: 0x2b1a10 }));
  reins.frustumCulled = false;
  scene.add(root.add(reins));

  return ({ level: { terrain }, sim, blend, seconds }) => {
    const pose = mountPoseAt(sim.mount, blend);
    const footing = (meters: number): number =>
      footingAt(terrain, pointAlong({ ...pose, y: 0 }, directionOf(pose.headingDegrees, 0), meters));
    const [fore, hind] = [footing(HALF_WHEELBASE_METERS), footing(-HALF_WHEELBASE_METERS)];
    const pitch = Math.atan2(hind - fore, 2 * HALF_WHEELBASE_METERS);
    const lean = Math.atan((pose.legMetersPerSecond * pose.turnDegreesPerSecond * RADIANS_PER_DEGREE) / GRAVITY);
    root.position.set(pose.x, (fore + hind) / 2, pose.z);
    root.rotation.set(clamp(pitch, -0.8, 0.8), yawOf(pose.headingDegrees), clamp(lean * 0.45, -0.35, 0.35), 'YXZ');
    poseHorse(horse, rider, pose, seconds);

    const bit = (side: number): Vector3 => horse.head.localToWorld(new Vector3(side * 0.08, -0.33, 0.33));
    const hand = (side: number): Vector3 => rider.torso.localToWorld(new Vector3(side * 0.1, 0.17, 0.35));
    reins.geometry.setFromPoints([bit(1), hand(1), hand(-1), bit(-1)].map((point) => root.worldToLocal(point)));
  };
}
