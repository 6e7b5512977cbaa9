import { DirectionalLight, HemisphereLight, Matrix4, Vector3, type Scene } from 'three';
import { axesOf, directionOf, type CameraPose } from '../common/camera';
import { clamp, pointAlong } from '../common/maths';
import { lightOf, type Light, type State } from '../store';
import { groundAt } from '../terrain/core';
import type { Preset } from './quality';

/** Materials share these very vectors as uniforms, so they follow the level's light. */
export interface Daylight {
  /** Toward the sun or the moon. */
  readonly sunDirection: Vector3;
  /** For materials that the lights do not reach. */
  readonly skyTint: Vector3;
}

/** The sun's shadow map holds only things that stand or fly. The ground's own shadows are in its light map. */
export function addDaylight(
  scene: Scene,
  { sunDirection, skyTint }: Daylight,
): (camera: CameraPose, state: State, preset: Preset) => void {
  const sun = new DirectionalLight();
  const ambient = new HemisphereLight();
  const toWorld = new Matrix4();
  const toSun = new Matrix4();
  sun.castShadow = true;
  sun.shadow.intensity = 0.9;
  scene.add(sun, sun.target, ambient);

  function applyLight(light: Light): void {
    sunDirection.copy(directionOf(light.sun.yawDegrees, light.sun.pitchDegrees));
    skyTint.set(...light.tint);
    toSun.copy(toWorld.lookAt(sunDirection, new Vector3(), new Vector3(0, 1, 0))).invert();
    sun.color.set(light.sun.colour);
    sun.intensity = light.sun.intensity;
    ambient.color.set(light.ambient.above);
    ambient.groundColor.set(light.ambient.below);
    ambient.intensity = light.ambient.intensity;
  }

  return (camera, state, { shadowTexels }) => {
    const { terrain } = state.level;
    applyLight(lightOf(state));
    const altitudeMeters = camera.y - groundAt(terrain, camera);
    // Sized in steps and moved by whole texels, so that shadows do not crawl as the camera moves.
    const wantedMeters = clamp((14 + 4.5 * altitudeMeters) * Math.sqrt(shadowTexels / 1024), 20, 1500);
    const reachMeters = 1.5 ** Math.ceil(Math.log(wantedMeters) / Math.log(1.5));
    const texelMeters = (2 * reachMeters) / shadowTexels;
    const ahead = pointAlong(camera, axesOf(camera).forward, reachMeters * 0.75);
    const centre = sun.target.position.set(ahead.x, groundAt(terrain, camera), ahead.z);
    centre.applyMatrix4(toSun).divideScalar(texelMeters).round().multiplyScalar(texelMeters).applyMatrix4(toWorld);
    sun.position.copy(centre).addScaledVector(sunDirection, 2 * reachMeters);

    const right = reachMeters;
    const top = reachMeters;
    Object.assign(sun.shadow.camera, { left: -right, right, top, bottom: -top, near: 0, far: 4 * reachMeters });
    sun.shadow.camera.updateProjectionMatrix();
    sun.shadow.normalBias = texelMeters * 0.3;
    if (sun.shadow.mapSize.x === shadowTexels) return;
    sun.shadow.mapSize.setScalar(shadowTexels);
    sun.shadow.dispose();
    sun.shadow.map = null;
  };
}
