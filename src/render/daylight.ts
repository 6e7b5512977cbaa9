import { DirectionalLight, HemisphereLight, Matrix4, Vector3, type Scene } from 'three';
import { axesOf, directionOf, type CameraPose } from '../common/camera';
import { clamp, pointAlong } from '../common/maths';
import { groundAt, type Terrain } from '../terrain/core';
import type { Preset } from './quality';

/** Toward an afternoon sun in the west-south-west. */
export const SUN_DIRECTION = new Vector3().copy(directionOf(245, 36));

const TO_WORLD = new Matrix4().lookAt(SUN_DIRECTION, new Vector3(), new Vector3(0, 1, 0));
const TO_SUN = TO_WORLD.clone().invert();

/** The sun's shadow map holds only things that stand or fly. The ground's own shadows are in its light map. */
export function addDaylight(scene: Scene): (camera: CameraPose, terrain: Terrain, preset: Preset) => void {
  const sun = new DirectionalLight(0xfff0d4, 3.1);
  sun.castShadow = true;
  sun.shadow.intensity = 0.9;
  scene.add(sun, sun.target, new HemisphereLight(0xb4d2ff, 0xa89c7c, 1.55));

  return (camera, terrain, { shadowTexels }) => {
    const altitudeMeters = camera.y - groundAt(terrain, camera);
    // Sized in steps and moved by whole texels, so that shadows do not crawl as the camera moves.
    const wantedMeters = clamp((14 + 4.5 * altitudeMeters) * Math.sqrt(shadowTexels / 1024), 20, 1500);
    const reachMeters = 1.5 ** Math.ceil(Math.log(wantedMeters) / Math.log(1.5));
    const texelMeters = (2 * reachMeters) / shadowTexels;
    const ahead = pointAlong(camera, axesOf(camera).forward, reachMeters * 0.75);
    const centre = sun.target.position.set(ahead.x, groundAt(terrain, camera), ahead.z);
    centre.applyMatrix4(TO_SUN).divideScalar(texelMeters).round().multiplyScalar(texelMeters).applyMatrix4(TO_WORLD);
    sun.position.copy(centre).addScaledVector(SUN_DIRECTION, 2 * reachMeters);

    const [right, top] = [reachMeters, reachMeters];
    Object.assign(sun.shadow.camera, { left: -right, right, top, bottom: -top, near: 0, far: 4 * reachMeters });
    sun.shadow.camera.updateProjectionMatrix();
    sun.shadow.normalBias = texelMeters * 0.3;
    if (sun.shadow.mapSize.x === shadowTexels) return;
    sun.shadow.mapSize.setScalar(shadowTexels);
    sun.shadow.dispose();
    sun.shadow.map = null;
  };
}
