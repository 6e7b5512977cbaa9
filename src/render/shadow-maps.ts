// The shadows of things that stand or fly. The ground's own shadows are in its light map.
import { DirectionalLight, Matrix4, Vector3, type Scene } from 'three';
import { axesOf, type CameraPose } from '../common/camera';
import { clamp, length, pointAlong } from '../common/maths';
import { groundAt, type Terrain } from '../terrain/core';
import type { Preset } from './quality';

const UP = new Vector3(0, 1, 0);
const NORTH = new Vector3(0, 0, -1);
/** How many times wider the far map and the overhead map are than the near one. */
const FAR_SCALE = 9;
const OVERHEAD_SCALE = 3;
/** How far contact shade spreads from what casts it. */
const CONTACT_METERS = 1.5;
const MAX_REACH_METERS = 1500;

export interface ShadowMaps {
  /** The one that gives light, and has the near map. */
  readonly sun: DirectionalLight;
  aim(camera: CameraPose, terrain: Terrain, preset: Preset): void;
}

/** Maps are sized in steps, so that shadows do not crawl as the camera climbs. */
function steppedReach(wantedMeters: number): number {
  return 1.5 ** Math.ceil(Math.log(clamp(wantedMeters, 20, MAX_REACH_METERS)) / Math.log(1.5));
}

/** Fits a light's map over the ground within `reachMeters` of a point. */
function cover(light: DirectionalLight, toLight: Vector3, centre: Vector3, reachMeters: number, texels: number): void {
  const { shadow } = light;
  const right = reachMeters;
  // A low sun sees the ground foreshortened, so its map needs less height, beyond some for hills and tall things.
  const top = reachMeters * Math.min(toLight.y + 0.4, 1);
  const texelMeters = new Vector3(right, top, right).multiplyScalar(2 / texels);
  shadow.camera.up.copy(toLight === UP ? NORTH : UP);
  const toWorld = new Matrix4().lookAt(toLight, new Vector3(), shadow.camera.up);
  const fromWorld = toWorld.clone().transpose();
  // It moves by whole texels, so that shadows do not crawl as the camera moves.
  light.target.position.copy(centre).applyMatrix4(fromWorld);
  light.target.position.divide(texelMeters).round().multiply(texelMeters).applyMatrix4(toWorld);
  light.position.copy(light.target.position).addScaledVector(toLight, 2 * reachMeters);

  Object.assign(shadow.camera, { left: -right, right, top, bottom: -top, near: 0, far: 4 * reachMeters });
  shadow.camera.updateProjectionMatrix();
  shadow.normalBias = texelMeters.x * 0.3;
  shadow.radius = toLight === UP ? Math.max(CONTACT_METERS / texelMeters.x, 1.5) : 1;
  if (shadow.mapSize.x === texels) return;
  shadow.mapSize.setScalar(texels);
  shadow.dispose();
  shadow.map = null;
}

/**
 * Low has one map. Above it there are three, in the order that SHADE_GLSL reads them: a sharp one near the camera, one
 * that reaches far, and one from overhead for contact shade. The last two belong to lights that give no light, so that
 * three draws every caster into them with its own depth material.
 */
export function addShadowMaps(scene: Scene, sunDirection: Vector3): ShadowMaps {
  const sun = new DirectionalLight();
  const far = new DirectionalLight(0, 0);
  const overhead = new DirectionalLight(0, 0);
  sun.shadow.intensity = 0.9;
  for (const light of [sun, far, overhead]) {
    light.castShadow = true;
    scene.add(light, light.target);
  }

  function aim(camera: CameraPose, terrain: Terrain, { shadowTexels, hasRichLight }: Preset): void {
    const groundMeters = groundAt(terrain, camera);
    const altitudeMeters = camera.y - groundMeters;
    const levelReachMeters = (length(terrain.columns, terrain.rows) * terrain.cellMeters) / 2;
    const sharpness = Math.sqrt(shadowTexels / 1024);
    function centreFor(reachMeters: number): Vector3 {
      const ahead = pointAlong(camera, axesOf(camera).forward, reachMeters * 0.75);
      return new Vector3(ahead.x, groundMeters, ahead.z);
    }
    /** A map that can hold the whole level stays on it. */
    function coverAhead(light: DirectionalLight, toLight: Vector3, wantedMeters: number, texels: number): void {
      const wholeMeters = Math.max(1.15 * levelReachMeters, 100);
      if (wantedMeters < wholeMeters) cover(light, toLight, centreFor(wantedMeters), wantedMeters, texels);
      else cover(light, toLight, new Vector3(0, groundAt(terrain, { x: 0, z: 0 }), 0), wholeMeters, texels);
    }

    far.visible = hasRichLight;
    overhead.visible = hasRichLight;
    if (!hasRichLight) {
      const reachMeters = steppedReach((14 + 4.5 * altitudeMeters) * sharpness);
      cover(sun, sunDirection, centreFor(reachMeters), reachMeters, shadowTexels);
      return;
    }
    const nearMeters = steppedReach((20 + 1.2 * altitudeMeters) * sharpness);
    coverAhead(sun, sunDirection, nearMeters, shadowTexels);
    coverAhead(far, sunDirection, Math.min(FAR_SCALE * nearMeters, 2 * MAX_REACH_METERS), shadowTexels);
    coverAhead(overhead, UP, Math.min(OVERHEAD_SCALE * nearMeters, MAX_REACH_METERS), shadowTexels / 2);
  }

  return { sun, aim };
}
