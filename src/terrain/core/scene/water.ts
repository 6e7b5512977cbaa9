// The sea, the lakes and the rivers over one chunk, as one surface that reaches a little way under its banks.
import { lerp } from '../../../common/maths';
import { writePng } from '../../../common/png';
import { exp } from '../../../common/portable-maths';
import type { SceneMesh } from '../../../common/scene/description';
import { normalsOf } from '../../../common/scene/surface-frames';
import { grownRect } from '../grid';
import { readRect, valueAt } from '../layer';
import { displayedByteOf, type Rgb } from '../materials/linear-colour';
import { rangeUnder } from '../statistics';
import { DRY_METERS, type Terrain } from '../terrain';
import { chunkMeshOf, type PictureSize } from './chunk-mesh';
import { powerOfTwoNear, type Chunk } from './settings';
import { simplified } from './simplify';

const ERROR_CELLS = 0.01;
const ROUGHNESS = 0.12;
/** The view's water has the same linear colours. */
const SHALLOW: Rgb = [0.05, 0.44, 0.38];
const DEEP: Rgb = [0.008, 0.105, 0.2];
/** At these depths, 1/e is left of the shallows' colour, and of the bed's. */
const SHALLOW_METERS = 2.2;
const CLEAR_METERS = 0.85;
/** Even the shallowest water mirrors some of the sky. */
const MIN_OPACITY = 0.35;

/** The level of the water over a vertex, or DRY_METERS if there is none. */
function floodAt({ heightMeters, waterMeters, seaMeters }: Terrain, column: number, row: number): number {
  const meters = Math.max(valueAt(waterMeters, column, row), seaMeters);
  return meters > valueAt(heightMeters, column, row) ? meters : DRY_METERS;
}

/** Over a dry vertex it is the mean of the water around it, but never above the ground there. */
function surfaceAtVertex(terrain: Terrain, column: number, row: number): number {
  const own = floodAt(terrain, column, row);
  if (own !== DRY_METERS) return own;
  let sum = 0;
  let count = 0;
  for (let neighbour = 0; neighbour < 9; neighbour++) {
    const meters = floodAt(terrain, column + (neighbour % 3) - 1, row + Math.floor(neighbour / 3) - 1);
    if (meters === DRY_METERS) continue;
    sum += meters;
    count++;
  }
  return count === 0 ? DRY_METERS : Math.min(sum / count, valueAt(terrain.heightMeters, column, row));
}

export interface ChunkWater {
  /** For each of the chunk's vertices. It is DRY_METERS away from the water. */
  readonly surface: Float32Array;
  /** Whether a cell, by its south-west vertex, has at least this many corners under water. */
  readonly hasWetCorners: (vertex: number, count: number) => boolean;
}

export function waterOver(terrain: Terrain, chunk: Chunk, heights: Float32Array): ChunkWater | undefined {
  const { firstColumn, firstRow, columns } = chunk;
  const highest = Math.max(rangeUnder(terrain.waterMeters, grownRect(chunk, 1)).max, terrain.seaMeters);
  if (heights.every((meters) => meters >= highest)) return undefined;
  const surface = heights.map((_, vertex) =>
    surfaceAtVertex(terrain, firstColumn + (vertex % columns), firstRow + Math.floor(vertex / columns)),
  );
  const wet = (vertex: number): number => Number(surface[vertex]! > heights[vertex]!);
  return {
    surface,
    hasWetCorners: (vertex, count) =>
      wet(vertex) + wet(vertex + 1) + wet(vertex + columns) + wet(vertex + columns + 1) >= count,
  };
}

/** `ocean` is the linear colour of the open sea, for a level that was cut from a planet. */
function colourAt(depthMeters: number, ocean: Rgb | undefined): number[] {
  if (!ocean)
    return SHALLOW.map((shallow, channel) => lerp(shallow, DEEP[channel]!, 1 - exp(-depthMeters / SHALLOW_METERS)));
  return ocean.map((open, channel) => {
    const shelf = open * [1.4, 2.3, 1.8][channel]!;
    const shallows = Math.min(lerp(shelf, Math.sqrt(open) * [1.3, 2.3, 1.15][channel]!, 0.85), 1);
    return lerp(lerp(open, shelf, exp(-depthMeters / 130)), shallows, exp(-depthMeters / 5));
  });
}

/** Colour and opacity by depth. */
function pictureOf(chunk: Chunk, depths: Float32Array, size: PictureSize, ocean: Rgb | undefined): Uint8Array {
  const { columns, rows } = chunk;
  const { width, height } = size;
  const data = new Uint8Array(4 * width * height);
  // Depths are rounded to steps of about 2%, so that few colours need working out.
  const pixelByStep: number[][] = [];
  for (let pixel = 0; pixel < width * height; pixel++) {
    const column = Math.round(((pixel % width) * (columns - 1)) / (width - 1));
    const row = rows - 1 - Math.round((Math.floor(pixel / width) * (rows - 1)) / (height - 1));
    const step = Math.round(50 * Math.log1p(depths[row * columns + column]!));
    const depthMeters = Math.expm1(step / 50);
    const opacity = lerp(1, MIN_OPACITY, exp(-depthMeters / CLEAR_METERS));
    pixelByStep[step] ??= [...colourAt(depthMeters, ocean).map(displayedByteOf), Math.round(255 * opacity)];
    data.set(pixelByStep[step], 4 * pixel);
  }
  return writePng({ width, height, channels: 4, data }).slice();
}

/** Undefined if none of the chunk is under water. */
export function waterMeshOf(
  terrain: Terrain,
  chunk: Chunk,
  { surface, hasWetCorners }: ChunkWater,
  ocean: Rgb | undefined,
): SceneMesh | undefined {
  const depths = readRect(terrain.heightMeters, chunk).map((meters, vertex) => Math.max(surface[vertex]! - meters, 0));
  const heights = surface.map((meters) => (meters === DRY_METERS ? 0 : meters));
  const gridIndices = simplified(
    { ...chunk, heights },
    { errorMeters: ERROR_CELLS * terrain.cellMeters, hasCell: (vertex) => hasWetCorners(vertex, 1) },
  );
  if (gridIndices.length === 0) return undefined;
  const name = `Water ${chunk.label}`;
  const size = {
    width: Math.min(powerOfTwoNear(chunk.columns), chunk.width),
    height: Math.min(powerOfTwoNear(chunk.rows), chunk.height),
  };
  const colourPicture = { name, png: pictureOf(chunk, depths, size, ocean) };
  const material = { name, roughness: ROUGHNESS, alphaMode: 'BLEND', colourPicture } as const;
  const { indices, positions, uvs } = chunkMeshOf(terrain, chunk, heights, gridIndices, size);
  return { name, primitives: [{ material, indices, positions, uvs, normals: normalsOf(positions, indices) }] };
}
