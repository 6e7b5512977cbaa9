import { Color, HemisphereLight, SRGBColorSpace, Vector3, type IUniform, type Scene } from 'three';
import { directionOf, type CameraPose } from '../common/camera';
import { smoothstep } from '../common/maths';
import { lightOf, type Light, type State } from '../store';
import { groundAt } from '../terrain/core';
import type { Preset } from './quality';
import { addShadowMaps } from './shadow-maps';

const HAZE_METERS = 1600;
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
  /** How much more than a flat surface the ground catches of light that grazes it. */
  grazingGain: number;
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
    grazingGain: 0,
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

/** Returns what brings the lights and `daylight` in line with the level, once a frame. */
export function addDaylight(
  scene: Scene,
  daylight: Daylight,
): (camera: CameraPose, state: State, preset: Preset) => void {
  const { sunDirection } = daylight;
  const shadows = addShadowMaps(scene, sunDirection);
  const { sun } = shadows;
  const ambient = new HemisphereLight();
  scene.add(ambient);

  function applyLight(light: Light): void {
    sunDirection.copy(directionOf(light.direction.yawDegrees, light.direction.pitchDegrees));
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
    daylight.grazingGain = 2.6 * (1 - smoothstep(10, 36, light.direction.pitchDegrees));
  }

  return (camera, state, preset) => {
    const { terrain } = state.level;
    const light = lightOf(state);
    applyLight(light);
    daylight.isRich = preset.hasRichLight;
    // The haze thins as the camera climbs, so that a whole level seen from high up stays clear.
    const altitudeMeters = Math.max(camera.y - groundAt(terrain, camera), 0);
    daylight.hazePerMeter = state.ui.clearView ? light.haze / (HAZE_METERS + 10 * altitudeMeters) : 0;
    shadows.aim(camera, terrain, preset);
  };
}
