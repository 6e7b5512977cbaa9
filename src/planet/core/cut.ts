// From planet to level, a terrain tile at a time so that the work can be spread over the cores.
import { InputError } from '../../common/errors';
import { length } from '../../common/maths';
import { atan2Degrees } from '../../common/portable-maths';
import {
  createTerrain,
  MAX_HEIGHT_METERS,
  TILE_SIDE,
  TILE_VALUES,
  tileCount,
  tileRect,
  type GridSize,
  type Terrain,
} from '../../terrain/core';
import type { Planet } from './planet';
import { samplerOf } from './sampler';
import { gridDirections, type Site } from './site';

export interface CutTile {
  readonly heightsMeters: Float32Array;
  readonly colours: Uint32Array;
}

export const cellMetersOf = ({ sizeMeters, vertices }: Site): number => sizeMeters / (vertices - 1);
export const tilesIn = ({ columns, rows }: GridSize): number => tileCount(columns) * tileCount(rows);
export const gridOf = ({ vertices }: Site): GridSize => ({ columns: vertices, rows: vertices });

export function checkedHeight(meters: number): number {
  if (Math.abs(meters) <= MAX_HEIGHT_METERS) return meters;
  throw new InputError(`Mountain Height reaches ${Math.round(meters)} m, and terrain holds ±${MAX_HEIGHT_METERS} m.`);
}

/** Heights keep every octave, so each vertex is what `planet sample` gives there. */
export function cutTile(planet: Planet, site: Site, tileIndex: number): CutTile {
  const rect = tileRect(gridOf(site), tileIndex);
  const cellMeters = cellMetersOf(site);
  const sampler = samplerOf(planet);
  // A ring around the tile gives its edge the same slopes as the next tile's.
  const columns = rect.columns + 2;
  const rows = rect.rows + 2;
  const eastMeters = (rect.firstColumn - 1) * cellMeters - site.sizeMeters / 2;
  const northMeters = (rect.firstRow - 1) * cellMeters - site.sizeMeters / 2;
  const directions = gridDirections(site, planet.radiusMeters, { eastMeters, northMeters, cellMeters, columns, rows });
  const heights = sampler.heights(directions);
  const slopesDegrees = heights.map((_, at) => {
    const rise = (step: number): number => (heights[at + step] ?? 0) - (heights[at - step] ?? 0);
    return atan2Degrees(length(rise(1), rise(columns)), 2 * cellMeters);
  });
  const bytes = sampler.colours({ directions, heightsMeters: heights, slopesDegrees, detailMeters: cellMeters });

  const tile = { heightsMeters: new Float32Array(TILE_VALUES), colours: new Uint32Array(TILE_VALUES) };
  for (let row = 0; row < rect.rows; row++) {
    for (let column = 0, at = (row + 1) * columns + 1; column < rect.columns; column++, at++) {
      tile.heightsMeters[row * TILE_SIDE + column] = checkedHeight(heights[at]!);
      tile.colours[row * TILE_SIDE + column] =
        bytes[3 * at]! | (bytes[3 * at + 1]! << 8) | (bytes[3 * at + 2]! << 16) | (255 << 24);
    }
  }
  return tile;
}

/** A level's y is the altitude, so its sea lies at 0. */
export function terrainOfCut(planet: Planet, site: Site, tiles: readonly CutTile[]): Terrain {
  const heights = { ...gridOf(site), tiles: tiles.map((tile) => tile.heightsMeters) };
  const terrain = createTerrain(heights, cellMetersOf(site), planet.ocean.isPresent ? { seaMeters: 0 } : {});
  return { ...terrain, colour: { ...gridOf(site), tiles: tiles.map((tile) => tile.colours) } };
}
