// The mapinfo.lua of a new map. Whatever it leaves out has the engine's default.
import { linearToSrgb, srgbToLinear } from '../../../common/colour';
import { clamp, type Place } from '../../../common/maths';
import type { LuaFields } from './lua-text';
import type { MapSky, Rgb } from './map-level';

export const MAP_INFO_PATH = 'mapinfo.lua';
export const MAP_VERSION = '1';
export const EXTRACTOR_RADIUS_ELMOS = 90;
/** The engine multiplies the ground's light by this. */
const GROUND_LIGHT_SHARE = 210 / 255;
/** The game's camera is high above the map, so fog that started sooner would hide the ground under it. */
const EARLIEST_FOG_SHARE = 0.5;

const rounded = (value: number): number => Number(value.toFixed(3));

export function teamsOf(starts: readonly Place[]): LuaFields {
  return Object.fromEntries(starts.map(({ x, z }, team) => [team, { startpos: { x: rounded(x), z: rounded(z) } }]));
}

/** The engine adds a version to the name, unless the name has it already. */
export function nameInGame(name: string, version: string): string {
  return name.includes(version) ? name : `${name} ${version}`;
}

/** Our lights add up in linear colour and the engine's as displayed. These agree in the shade and in full sun. */
function lightingOf({ towardSun, sun, sunIntensity, ambient, ambientIntensity }: MapSky): LuaFields {
  const shadeOf = (channel: number, sunShare: number): number =>
    linearToSrgb(
      (ambientIntensity * srgbToLinear(ambient[channel]!) + sunShare * sunIntensity * srgbToLinear(sun[channel]!)) /
        Math.PI,
    );
  const inShade = [0, 1, 2].map((channel) => shadeOf(channel, 0));
  const fromSun = inShade.map((shade, channel) => shadeOf(channel, 1) - shade);
  return {
    sunDir: [towardSun.x, towardSun.y, towardSun.z].map(rounded),
    groundAmbientColor: inShade.map((shade) => rounded(shade / GROUND_LIGHT_SHARE)),
    groundDiffuseColor: fromSun.map((shade) => rounded(shade / GROUND_LIGHT_SHARE)),
    groundSpecularColor: [0, 0, 0],
    unitAmbientColor: inShade.map(rounded),
    unitDiffuseColor: fromSun.map(rounded),
  };
}

function atmosphereOf({ fog, sun, zenith, cloud, cloudCover }: MapSky): LuaFields {
  const colour = (rgb: Rgb): number[] => rgb.map(rounded);
  const fogStart = clamp(fog?.halfShare ?? 1, EARLIEST_FOG_SHARE, 0.99);
  return {
    fogStart: rounded(fogStart),
    fogEnd: rounded(clamp(fog?.endShare ?? 1, Math.min(fogStart + 0.25, 1), 1)),
    fogColor: fog && colour(fog.colour),
    sunColor: colour(sun),
    skyColor: colour(zenith),
    cloudColor: colour(cloud),
    cloudDensity: rounded(cloudCover),
  };
}

export interface MapSettings {
  readonly name: string;
  readonly smfPath: string;
  readonly minElmos: number;
  readonly maxElmos: number;
  readonly maxMetal: number;
  /** In elmos. */
  readonly starts: readonly Place[];
  readonly sky: MapSky;
}

export function newMapInfo({ name, smfPath, minElmos, maxElmos, maxMetal, starts, sky }: MapSettings): LuaFields {
  return {
    name,
    shortname: name,
    description: name,
    version: MAP_VERSION,
    mapfile: smfPath,
    modtype: 3,
    depend: ['Map Helper v1'],
    tidalStrength: 20,
    maxMetal,
    extractorRadius: EXTRACTOR_RADIUS_ELMOS,
    smf: { minheight: minElmos, maxheight: maxElmos },
    teams: teamsOf(starts),
    // The sea floor's light is the base colour, less what each elmo of depth absorbs, and never under the minimum.
    water: {
      baseColor: [0.6, 0.85, 0.9],
      absorb: [0.014, 0.008, 0.004],
      minColor: [0.05, 0.2, 0.35],
      surfaceColor: [0.45, 0.68, 0.8],
      surfaceAlpha: 0.35,
    },
    lighting: lightingOf(sky),
    atmosphere: atmosphereOf(sky),
  };
}
