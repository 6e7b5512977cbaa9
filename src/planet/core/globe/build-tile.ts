import { clamp } from '../../../common/maths';
import { atan2Degrees } from '../../../common/portable-maths';
import type { Planet } from '../planet';
import { samplerOf } from '../sampler';
import { buildMesh } from './build-mesh';
import { directionsOver, tileMetersAt, type TileAddress } from './cube-sphere';
import { FINE_TEXELS, type Tile } from './tile';

const OPEN_SEA_METERS = -40;

type Sky = Pick<Tile, 'clouds' | 'hasClouds'>;

/**
 * Returns an encoder of 16-bit floats. It clamps the magnitude to the normal range, so that a tiny height keeps its
 * sign.
 */
export function createHalfFloatEncoder(): (value: number) => number {
  const float = new Float32Array(1);
  const bits = new Uint32Array(float.buffer);
  return (value) => {
    if (value === 0) return 0;
    float[0] = clamp(Math.abs(value), 0.000062, 65_504);
    // Move the exponent's bias from 127 to 15, round, and drop 13 bits of the mantissa.
    return (value < 0 ? 0x8000 : 0) | ((bits[0]! - 0x38000000 + 0x1000) >> 13);
  };
}

function cloudsOf(planet: Planet, directions: Float64Array, detailMeters: number): Sky {
  const clouds = new Uint8Array((4 * directions.length) / 3);
  const hasClouds = planet.clouds.map((_, layer) => {
    const densities = samplerOf(planet).cloudDensities(layer, directions, detailMeters);
    for (let index = 0; index < densities.length; index++) clouds[4 * index + layer] = 255 * densities[index]! + 0.5;
    return densities.some((density) => density > 0);
  });
  return { clouds, hasClouds };
}

export function buildTile(planet: Planet, address: TileAddress, texels: number): Tile {
  const sampler = samplerOf(planet);
  const halfFloatOf = createHalfFloatEncoder();
  const side = texels + 1;
  const ringedSide = texels + 3;
  const texelMeters = tileMetersAt(address.level, planet.radiusMeters) / texels;
  // Features under a texel across would show as grit.
  const detailMeters = texelMeters;
  const directions = directionsOver(address, texels, 0);
  const ringed = directionsOver(address, texels, 1);
  const heights = sampler.heights(ringed, detailMeters);
  const heightsMeters = new Float64Array(side * side);
  const slopesDegrees = new Float64Array(side * side);
  const colours = new Uint8Array(4 * side * side);
  const relief = new Uint16Array(4 * side * side);
  const across = (at: number, step: number, axis: number): number =>
    (ringed[3 * (at + step) + axis]! - ringed[3 * (at - step) + axis]!) * planet.radiusMeters;

  for (let index = 0; index < side * side; index++) {
    const at = (Math.floor(index / side) + 1) * ringedSide + (index % side) + 1;
    const ux = across(at, 1, 0);
    const uy = across(at, 1, 1);
    const uz = across(at, 1, 2);
    const vx = across(at, ringedSide, 0);
    const vy = across(at, ringedSide, 1);
    const vz = across(at, ringedSide, 2);
    const uRise = heights[at + 1]! - heights[at - 1]!;
    const vRise = heights[at + ringedSide]! - heights[at - ringedSide]!;
    // Rows and columns do not meet at right angles, so the gradient is solved for in their skewed basis.
    const uu = ux * ux + uy * uy + uz * uz;
    const uv = ux * vx + uy * vy + uz * vz;
    const vv = vx * vx + vy * vy + vz * vz;
    const u = (uRise * vv - vRise * uv) / (uu * vv - uv * uv);
    const v = (vRise * uu - uRise * uv) / (uu * vv - uv * uv);
    relief[4 * index] = halfFloatOf(u * ux + v * vx);
    relief[4 * index + 1] = halfFloatOf(u * uy + v * vy);
    relief[4 * index + 2] = halfFloatOf(u * uz + v * vz);
    relief[4 * index + 3] = halfFloatOf(heights[at]!);
    heightsMeters[index] = heights[at]!;
    slopesDegrees[index] = atan2Degrees(Math.sqrt(Math.max(u * uRise + v * vRise, 0)), 1);
    const around = (heights[at + 1]! + heights[at - 1]! + heights[at + ringedSide]! + heights[at - ringedSide]!) / 4;
    colours[4 * index + 3] = 128.5 + 127 * clamp((4 * (heights[at]! - around)) / texelMeters, -1, 1);
  }

  const rgb = sampler.colours({ directions, heightsMeters, slopesDegrees, detailMeters });
  for (let at = 0; at < rgb.length; at++) colours[at + Math.floor(at / 3)] = rgb[at]!;
  const mesh = buildMesh(planet, address, texels < FINE_TEXELS ? 2 : 1);
  const isOpenSea =
    planet.ocean.isPresent && mesh.highMeters === 0 && heights.every((meters) => meters < OPEN_SEA_METERS);
  return { ...mesh, ...cloudsOf(planet, ringed, detailMeters), texels, colours, relief, isOpenSea };
}
