import { length, smoothstep } from '../../common/maths';
import { fractalGradientNoise, ridgedNoise } from '../../common/noise';
import type { Purpose } from '../../common/purpose';
import { madeFor } from './game-sizes';
import type { GridSize } from './grid';
import { buildLayer, uniformLayer, type Layer, type OnProgress } from './layer';
import { checkGridSize, createTerrain, type Climate, type Terrain } from './terrain';

export const LANDFORMS = { flat: 'Flat', hills: 'Hills', mountains: 'Mountains', island: 'Island' } as const;
export type Landform = keyof typeof LANDFORMS;

export interface Recipe extends GridSize {
  readonly cellMeters: number;
  readonly landform: Landform;
  readonly seed: number;
  /** About how far the summits stand above the lowland. */
  readonly reliefMeters: number;
  readonly climate: Climate;
  /** It is for any engine unless given. */
  readonly purpose?: Purpose;
}

/** x and y run from −1 to 1 along the longer side; `rim` is 1 at the middle of each edge. The result is 0 to about 1. */
type Shape = (x: number, y: number, rim: number, seed: number, octaves: number) => number;

function ranges(x: number, y: number, seed: number, octaves: number): number {
  const warp = 0.22 * fractalGradientNoise(1.3 * x, 1.3 * y, seed + 1, 2);
  return ridgedNoise(1.5 * x + warp, 1.5 * y - warp, seed, octaves);
}

const SHAPES: Readonly<Record<Exclude<Landform, 'flat'>, Shape>> = {
  hills: (x, y, _, seed, octaves) => 0.4 + 0.6 * fractalGradientNoise(1.7 * x, 1.7 * y, seed, octaves - 1),
  mountains(x, y, _, seed, octaves) {
    const mass = smoothstep(-0.55, 0.5, fractalGradientNoise(0.8 * x, 0.8 * y, seed + 2, 2));
    return (0.1 + 0.95 * mass) * ranges(x, y, seed, octaves);
  },
  island(x, y, rim, seed, octaves) {
    const inland = 1 - rim * (1.12 + 0.55 * fractalGradientNoise(1.6 * x, 1.6 * y, seed + 2, 5));
    const shelf = 0.3 * smoothstep(-0.3, 0.45, inland) - 0.2;
    return shelf + smoothstep(0.12, 0.95, inland) * ranges(1.2 * x, 1.2 * y, seed, octaves);
  },
};

/** Spring's water always stands at height 0, so its dry land starts this far up. */
const SPRING_LOWLAND_METERS = 12.5;

function heightsOf(recipe: Recipe, onProgress?: OnProgress): Layer {
  const { columns, rows, landform, seed, reliefMeters, purpose } = recipe;
  const lowlandMeters = purpose === 'spring' && landform !== 'island' ? SPRING_LOWLAND_METERS : 0;
  if (landform === 'flat') return uniformLayer(recipe, lowlandMeters);
  const halfColumns = (columns - 1) / 2;
  const halfRows = (rows - 1) / 2;
  const half = Math.max(halfColumns, halfRows);
  const shape = SHAPES[landform];
  const octaves = Math.max(30 - Math.clz32(half), 3);
  function heightAt(column: number, row: number): number {
    const rim = length(column / halfColumns - 1, row / halfRows - 1);
    return (
      lowlandMeters + reliefMeters * shape((column - halfColumns) / half, (row - halfRows) / half, rim, seed, octaves)
    );
  }
  return buildLayer(recipe, heightAt, onProgress);
}

/** The same seed gives the same land at any size; a larger grid adds finer detail. */
export function generateTerrain(recipe: Recipe, onProgress?: OnProgress): Terrain {
  const { cellMeters, landform, climate, purpose = 'any' } = recipe;
  checkGridSize('New terrain', recipe);
  const hasSea = landform === 'island' || purpose === 'spring';
  const terrain = createTerrain(heightsOf(recipe, onProgress), cellMeters, {
    climate,
    ...(hasSea && { seaMeters: 0 }),
  });
  return madeFor(terrain, purpose);
}
