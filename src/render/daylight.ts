import {
  Color,
  DirectionalLight,
  HemisphereLight,
  Matrix4,
  SRGBColorSpace,
  Vector3,
  type IUniform,
  type Scene,
} from 'three';
import { axesOf, directionOf, type CameraPose } from '../common/camera';
import { clamp, pointAlong } from '../common/maths';
import { lightOf, type Light, type State } from '../store';
import { groundAt } from '../terrain/core';
import type { Preset } from './quality';

const SKY_COLOURS = ['horizon', 'middle', 'zenith', 'glow', 'cloudLit', 'cloudShaded'] as const;

/** The struct `daylight` of SKY_GLSL. Materials share this very object, so they follow the level's light. */
export interface Daylight extends Record<(typeof SKY_COLOURS)[number], Vector3> {
  /** Toward the sun or the moon. */
  readonly sunDirection: Vector3;
  /** For materials that the lights do not reach. */
  readonly skyTint: Vector3;
  readonly sunColour: Color;
  readonly ambientAbove: Color;
  readonly ambientBelow: Color;
  cloudCover: number;
  stars: number;
  hazePerMeter: number;
  /** Whether materials are compiled with RICH_LIGHT. */
  isRich: boolean;
}

export function createDaylight(): Daylight {
  return {
    sunDirection: new Vector3(),
    skyTint: new Vector3(1, 1, 1),
    sunColour: new Color(),
    ambientAbove: new Color(),
    ambientBelow: new Color(),
    horizon: new Vector3(),
    middle: new Vector3(),
    zenith: new Vector3(),
    glow: new Vector3(),
    cloudLit: new Vector3(),
    cloudShaded: new Vector3(),
    cloudCover: 0,
    stars: 0,
    hazePerMeter: 0,
    isRich: false,
  };
}

export function skyUniformsOf(daylight: Daylight): Record<string, IUniform> {
  return {
    daylight: { value: daylight },
    sunDirection: { value: daylight.sunDirection },
    skyTint: { value: daylight.skyTint },
  };
}

/** The sun's shadow map holds only things that stand or fly. The ground's own shadows are in its light map. */
export function addDaylight(
  scene: Scene,
  daylight: Daylight,
): (camera: CameraPose, state: State, preset: Preset) => void {
  const { sunDirection } = daylight;
  const sun = new DirectionalLight();
  const ambient = new HemisphereLight();
  const toWorld = new Matrix4();
  const toSun = new Matrix4();
  sun.castShadow = true;
  sun.shadow.intensity = 0.9;
  scene.add(sun, sun.target, ambient);

  function applyLight(light: Light): void {
    sunDirection.copy(directionOf(light.direction.yawDegrees, light.direction.pitchDegrees));
    toSun.copy(toWorld.lookAt(sunDirection, new Vector3(), new Vector3(0, 1, 0))).invert();
    sun.color.setRGB(...light.sun, SRGBColorSpace);
    sun.intensity = light.sunIntensity;
    ambient.color.setRGB(...light.ambientAbove, SRGBColorSpace);
    ambient.groundColor.setRGB(...light.ambientBelow, SRGBColorSpace);
    ambient.intensity = light.ambientIntensity;
    daylight.skyTint.set(...light.tint);
    daylight.sunColour.copy(sun.color).multiplyScalar(sun.intensity / Math.PI);
    daylight.ambientAbove.copy(ambient.color).multiplyScalar(ambient.intensity / Math.PI);
    daylight.ambientBelow.copy(ambient.groundColor).multiplyScalar(ambient.intensity / Math.PI);
    for (const name of SKY_COLOURS) daylight[name].set(...light[name]);
    daylight.cloudCover = light.cloudCover;
    daylight.stars = light.stars;
  }

  return (camera, state, { shadowTexels }) => {
    const { terrain } = state.level;
    applyLight(lightOf(state));
    daylight.isRich = shadowTexels > 1024;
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
