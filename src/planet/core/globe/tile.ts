import { clamp, lerp } from '../../../common/maths';
import type { TileAddress, Triple } from './cube-sphere';

/** Along a side of a tile's mesh. */
export const TILE_CELLS = 16;
/** Along a side of a tile's pictures. A rough tile takes about a tenth of the work, and stands in until the fine one comes. */
export const ROUGH_TEXELS = 16;
export const FINE_TEXELS = 64;

export interface TileMesh {
  readonly address: TileAddress;
  /** With 2, only every second vertex is worked out, and the others lie half way between those. */
  readonly step: 1 | 2;
  /** The unit direction of its middle, and the chord from there to its farthest corner. */
  readonly axis: Triple;
  readonly spread: number;
  /** The altitudes of its lowest and highest vertex. */
  readonly lowMeters: number;
  readonly highMeters: number;
  /** From the planet's centre. */
  readonly originMeters: Triple;
  /** x, y and z from the origin, where 32 bits are enough, and the altitude. Under the sea, they are the sea's. */
  readonly vertices: Float32Array;
}

/** Mesh and pictures have a sample on every corner of their cells, so neighbours share their edges. */
export interface Tile extends TileMesh {
  readonly texels: number;
  readonly isOpenSea: boolean;
  /** For each layer. */
  readonly hasClouds: readonly boolean[];
  /** sRGB, and then under 128 in a hollow and over it on a crest. */
  readonly colours: Uint8Array;
  /** Half floats: the ground's gradient in x, y and z, and its altitude. */
  readonly relief: Uint16Array;
  /** The density of each of four layers, with one more ring of samples all round. */
  readonly clouds: Uint8Array;
}

export const arraysOf = (tile: Tile): ArrayBufferView[] => [tile.vertices, tile.colours, tile.relief, tile.clouds];

export function bytesOf(tile: Tile): number {
  return arraysOf(tile).reduce((sum, array) => sum + array.byteLength, 0);
}

/** The mesh's altitude at a place on the tile. `across` and `up` run from 0 to 1. */
export function meshAltitudeAt({ vertices }: Tile, across: number, up: number): number {
  const x = across * TILE_CELLS;
  const y = up * TILE_CELLS;
  const column = clamp(Math.floor(x), 0, TILE_CELLS - 1);
  const row = clamp(Math.floor(y), 0, TILE_CELLS - 1);
  const at = (right: number, above: number): number =>
    vertices[4 * ((row + above) * (TILE_CELLS + 1) + column + right) + 3]!;
  return lerp(lerp(at(0, 0), at(1, 0), x - column), lerp(at(0, 1), at(1, 1), x - column), y - row);
}
