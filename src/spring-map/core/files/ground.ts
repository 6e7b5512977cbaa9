// The level's ground as a map has it: a vertex at each metre, with the water at height 0.
import { UINT16_MAX } from '../../../common/bytes';
import { clamp } from '../../../common/maths';
import {
  buildLayer,
  createTerrain,
  DRY_METERS,
  groundAt,
  halfExtentOf,
  layerStatistics,
  MAX_SIDE_VERTICES,
  MAX_VERTICES,
  reshapeTerrain,
  valueAt,
  type Terrain,
} from '../../../terrain/core';
import { ELMOS_PER_METER } from '../elmos';
import { paddingOf, type MapFrame } from './frame';

/** The height that becomes 0. Without a sea, no ground may lie below it. The Spring preset has the same rule. */
export function waterlineMetersOf({ seaMeters, heightMeters }: Terrain): number {
  return seaMeters === DRY_METERS ? Math.min(layerStatistics(heightMeters).min, 0) : seaMeters;
}

/** Past the level's edge, that edge repeats. */
export function groundInFrame(terrain: Terrain, { squaresEast, squaresSouth, northWest }: MapFrame): Terrain {
  const waterlineMeters = waterlineMetersOf(terrain);
  const heights = buildLayer(
    { columns: squaresEast + 1, rows: squaresSouth + 1 },
    (column, row) =>
      groundAt(terrain, { x: northWest.x + column, z: northWest.z + squaresSouth - row }) - waterlineMeters,
  );
  return createTerrain(heights, 1, { seaMeters: 0 });
}

/** The part of a frame that is not padding, in whole squares. */
export function frameWithoutPadding(terrain: Terrain, frame: MapFrame): MapFrame {
  const half = halfExtentOf(terrain);
  const within = (squares: number, halfMeters: number): number => clamp(Math.floor(2 * halfMeters), 1, squares);
  return {
    squaresEast: within(frame.squaresEast, half.x),
    squaresSouth: within(frame.squaresSouth, half.z),
    northWest: { x: Math.max(frame.northWest.x, -half.x), z: Math.max(frame.northWest.z, -half.z) },
  };
}

/** The engine divides by 65536, so the highest value stands for one step under `maxElmos`. */
export function heightValuesOf(ground: Terrain): { heights: Uint16Array; minElmos: number; maxElmos: number } {
  const { columns, rows, heightMeters } = ground;
  const { min, max } = layerStatistics(heightMeters);
  const minElmos = Math.floor(min * ELMOS_PER_METER);
  const spanElmos = max * ELMOS_PER_METER - minElmos;
  const maxElmos = minElmos + Math.max(Math.ceil(spanElmos + spanElmos / UINT16_MAX), 1);
  const valuesPerElmo = (UINT16_MAX + 1) / (maxElmos - minElmos);
  const heights = new Uint16Array(columns * rows).map((_, index) => {
    const meters = valueAt(heightMeters, index % columns, rows - 1 - Math.floor(index / columns));
    return Math.min(Math.round((meters * ELMOS_PER_METER - minElmos) * valuesPerElmo), UINT16_MAX);
  });
  return { heights, minElmos, maxElmos };
}

/**
 * The ground to bake. Its look depends on the size of its cells, so it keeps them. Padding is added evenly, which moves
 * nothing, so that the slopes there are the padding's own. A Warcraft map would lose its tiles by that.
 */
export function groundToBake(terrain: Terrain, frame: MapFrame): Terrain {
  const padding = paddingOf(terrain, frame);
  const cellsFor = (meters: number): number => (meters > 0 ? Math.ceil((meters / 2 + 1) / terrain.cellMeters) : 0);
  const east = cellsFor(padding.x);
  const south = cellsFor(padding.z);
  const columns = terrain.columns + 2 * east;
  const rows = terrain.rows + 2 * south;
  const isTooLarge = Math.max(columns, rows) > MAX_SIDE_VERTICES || columns * rows > MAX_VERTICES;
  if (east + south === 0 || isTooLarge || terrain.origin?.kind === 'w3e') return terrain;
  return reshapeTerrain(terrain, { kind: 'crop', margins: { west: -east, east: -east, south: -south, north: -south } });
}
