import type { Planet } from '../planet';
import { samplerOf } from '../sampler';
import { directionIn, directionsOver, distanceApart, type TileAddress } from './cube-sphere';
import { TILE_CELLS, type TileMesh } from './tile';

/** The altitude of what one stands or floats on. */
export function surfaceOf(planet: Planet, groundMeters: number): number {
  // However deep a hollow is, it does not pass through the centre.
  return Math.max(groundMeters, planet.ocean.isPresent ? 0 : -0.95 * planet.radiusMeters);
}

/** Vertices have every octave, whatever the level, so tiles of any two levels agree wherever they share one. */
export function buildMesh(planet: Planet, address: TileAddress, step: TileMesh['step']): TileMesh {
  const side = TILE_CELLS / step + 1;
  const directions = directionsOver(address, TILE_CELLS / step, 0);
  const altitudes = samplerOf(planet)
    .heights(directions)
    .map((meters) => surfaceOf(planet, meters));
  const axis = directionIn(address, 0.5, 0.5);
  const middleMeters = planet.radiusMeters + altitudes[altitudes.length >> 1]!;
  const originMeters = [axis[0] * middleMeters, axis[1] * middleMeters, axis[2] * middleMeters] as const;
  const metersAlong = (sample: number, along: number): number =>
    directions[3 * sample + along]! * (planet.radiusMeters + altitudes[sample]!);

  const vertices = new Float32Array(4 * (TILE_CELLS + 1) * (TILE_CELLS + 1));
  for (let row = 0, at = 0; row <= TILE_CELLS; row++) {
    for (let column = 0; column <= TILE_CELLS; column++, at += 4) {
      const before = Math.floor(row / step) * side + Math.floor(column / step);
      const after = Math.ceil(row / step) * side + Math.ceil(column / step);
      for (let along = 0; along < 3; along++)
        vertices[at + along] = (metersAlong(before, along) + metersAlong(after, along)) / 2 - originMeters[along]!;
      vertices[at + 3] = (altitudes[before]! + altitudes[after]!) / 2;
    }
  }
  const spread = Math.max(...[0, 1, 2, 3].map((at) => distanceApart(axis, directionIn(address, at & 1, at >> 1))));
  const lowMeters = Math.min(...altitudes);
  const highMeters = Math.max(...altitudes);
  return { address, step, axis, spread, lowMeters, highMeters, originMeters, vertices };
}
