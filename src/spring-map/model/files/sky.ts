import { directionOf } from '../../../common/camera';
import { lightOf, type Level, type Registry } from '../../../store';
import { usualSceneSettings } from '../../../terrain/core';
import type { MapSky } from '../../core';

/** As an exported scene has them. A distance is null where the fog never gets that thick. */
interface FogNumbers {
  readonly colour: MapSky['sun'];
  readonly halfMeters: number | null;
  readonly endMeters: number | null;
  readonly farMeters: number;
}

async function fogOf(registry: Registry, level: Level): Promise<MapSky['fog']> {
  const source = registry.mechanics.find((mechanic) => 'lens' in mechanic)?.scene;
  const part = await source?.describe(level, {
    registry,
    ...usualSceneSettings(level.terrain),
    onProgress: () => undefined,
  });
  const fog = part?.nodes.map(({ extras }) => extras).find((extras) => extras && 'halfMeters' in extras);
  if (!fog) return undefined;
  const { colour, halfMeters, endMeters, farMeters } = fog as FogNumbers;
  const shareOf = (meters: number | null): number => (meters !== null && meters < farMeters ? meters / farMeters : 1);
  return { colour, halfShare: shareOf(halfMeters), endShare: shareOf(endMeters) };
}

export async function skyOf(registry: Registry, level: Level): Promise<MapSky> {
  const light = lightOf({ registry, level });
  const fog = await fogOf(registry, level);
  return {
    towardSun: directionOf(light.direction.yawDegrees, light.direction.pitchDegrees),
    sun: light.sun,
    sunIntensity: light.sunIntensity,
    ambient: light.ambientAbove,
    ambientIntensity: light.ambientIntensity,
    zenith: light.zenith,
    cloud: light.cloudLit,
    cloudCover: light.cloudCover,
    ...(fog && { fog }),
  };
}
