// The clouds around a level, as one picture that is finest overhead and reaches toward the horizon.
import { length, smoothstep } from '../../../common/maths';
import type { Planet } from '../planet';
import { samplerOf } from '../sampler';
import { axesAt, type Site } from '../site';

export const SKY_MAP_TEXELS = 256;
/** A layer thins out over this last stretch as the ground rises to it. */
export const CLOUD_CLEARANCE_METERS = 150;

/** A place at distance d from the level's middle lies d / (d + `scaleMeters`) of the way from the picture's middle to its edge. */
export interface SkyMap {
  readonly scaleMeters: number;
  /** Of four layers, row by row from the south-west. Beyond the level, they are 0 where the planet's ground is higher. */
  readonly densities: Uint8Array;
}

const FARTHEST_SHARE = 0.97;

export function buildSkyMap(planet: Planet, site: Site): SkyMap {
  const scaleMeters =
    site.sizeMeters / 2 + 2 * Math.max(1000, ...planet.clouds.map(({ altitudeMeters }) => altitudeMeters));
  const { east, north, up } = axesAt(site);
  const count = SKY_MAP_TEXELS * SKY_MAP_TEXELS;
  const directions = new Float64Array(3 * count);
  const isBeyond = new Uint8Array(count);
  const shareAt = (texel: number): number => (2 * texel + 1) / SKY_MAP_TEXELS - 1;
  for (let index = 0; index < count; index++) {
    const u = shareAt(index % SKY_MAP_TEXELS);
    const v = shareAt(Math.floor(index / SKY_MAP_TEXELS));
    const meters = scaleMeters / (1 - Math.min(length(u, v), FARTHEST_SHARE));
    const x = (u * meters) / planet.radiusMeters;
    const y = (v * meters) / planet.radiusMeters;
    for (let axis = 0; axis < 3; axis++)
      directions[3 * index + axis] = (up[axis]! + x * east[axis]! + y * north[axis]!) / length(x, y, 1);
    isBeyond[index] = Number(Math.max(Math.abs(u), Math.abs(v)) * meters > site.sizeMeters / 2);
  }

  const sampler = samplerOf(planet);
  const detailMeters = (3 * scaleMeters) / SKY_MAP_TEXELS;
  const densities = new Uint8Array(4 * count);
  const heights = sampler.heights(directions, 4 * detailMeters);
  planet.clouds.forEach(({ altitudeMeters }, layer) => {
    sampler.cloudDensities(layer, directions, detailMeters).forEach((density, index) => {
      const share = isBeyond[index] ? smoothstep(0, CLOUD_CLEARANCE_METERS, altitudeMeters - heights[index]!) : 1;
      densities[4 * index + layer] = 255 * density * share + 0.5;
    });
  });
  return { scaleMeters, densities };
}
