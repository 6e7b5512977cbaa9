// Bakes a map's texture, at a pixel for each elmo. It goes strip by strip, so that the whole is never in memory unpacked,
// and so that workers can share it.
import { concatBytes } from '../../../common/bytes';
import type { Place } from '../../../common/maths';
import {
  loadColourBaker,
  PICTURE_TILE_BYTES,
  PICTURE_TILE_PIXELS,
  picturePixelsOf,
  pictureTintsOf,
  valueAt,
  type Rect,
  type Terrain,
} from '../../../terrain/core';
import { ELMOS_PER_METER } from '../elmos';
import type { RgbPicture } from './dxt1';
import type { MapFrame } from './frame';
import { MARK_REACH_ELMOS, paintMarks, type GroundMark } from './marks';
import { SQUARES_PER_TILE } from './smf';
import { encodeTiles, type NewTiles } from './smt';

/** A strip is one row of blocks, and a block has this many tiles a side. */
const BLOCK_TILES = 8;
/** Neighbours this close are blended between. It is one step of DXT1's red and blue. */
const BLEND_TOLERANCE = 8;
/** How far from a painted vertex the picture may change: a road's edge lies past its last one. */
const PAINT_REACH_SQUARES = 3;

export interface TextureSource {
  readonly terrain: Terrain;
  readonly frame: MapFrame;
  readonly marks: readonly GroundMark[];
  /** Whether the terrain's picture is the map's, tile for tile. Then only the tiles that differ from it are wanted. */
  readonly keepsPicture: boolean;
}

export function stripCountOf({ squaresSouth }: MapFrame): number {
  return Math.ceil(squaresSouth / (SQUARES_PER_TILE * BLOCK_TILES));
}

const cornerOf = ({ firstColumn, firstRow }: Rect): Place => ({
  x: firstColumn * PICTURE_TILE_PIXELS,
  z: firstRow * PICTURE_TILE_PIXELS,
});

function marksOn({ marks }: TextureSource, block: Rect): GroundMark[] {
  const corner = cornerOf(block);
  const isNear = (elmos: number): boolean =>
    elmos > -MARK_REACH_ELMOS && elmos < BLOCK_TILES * PICTURE_TILE_PIXELS + MARK_REACH_ELMOS;
  return marks.filter(({ x, z }) => isNear(x - corner.x) && isNear(z - corner.z));
}

function isEditedUnder(terrain: Terrain, block: Rect): boolean {
  const { paint, morePaint } = terrain;
  const tints = pictureTintsOf(terrain)!;
  const west = block.firstColumn * SQUARES_PER_TILE;
  const north = terrain.rows - 1 - block.firstRow * SQUARES_PER_TILE;
  const end = BLOCK_TILES * SQUARES_PER_TILE + PAINT_REACH_SQUARES;
  for (let row = north - end; row <= north + PAINT_REACH_SQUARES; row++) {
    for (let column = west - PAINT_REACH_SQUARES; column <= west + end; column++) {
      if (valueAt(tints, column, row) !== 0 || valueAt(paint, column, row) !== 0) return true;
      if (morePaint && valueAt(morePaint, column, row) !== 0) return true;
    }
  }
  return false;
}

/** The block's tiles in which a pixel differs from the terrain's picture. */
function changedTilesOf({ picture }: Terrain, block: Rect, { width, height, data }: RgbPicture): number[] {
  const before = picturePixelsOf(picture!, 0, block).data;
  const changed = new Set<number>();
  for (let pixel = 0; pixel < width * height; pixel++) {
    const at = 3 * pixel;
    const old = 4 * pixel;
    if (data[at] === before[old] && data[at + 1] === before[old + 1] && data[at + 2] === before[old + 2]) continue;
    const row = Math.floor(pixel / width / PICTURE_TILE_PIXELS);
    changed.add(row * block.columns + Math.floor((pixel % width) / PICTURE_TILE_PIXELS));
  }
  return [...changed];
}

/** Gives the pixels of a block of tiles. */
export type BlockBaker = (block: Rect) => RgbPicture;

export async function blockBakerOf(source: TextureSource): Promise<BlockBaker> {
  const bakeColours = await loadColourBaker();
  // A map's own picture must come through pixel for pixel.
  const tolerance = source.terrain.picture ? -1 : BLEND_TOLERANCE;
  const { northWest } = source.frame;
  return (block) => {
    const corner = cornerOf(block);
    const width = block.columns * PICTURE_TILE_PIXELS;
    const height = block.rows * PICTURE_TILE_PIXELS;
    const grid = {
      width,
      height,
      west: northWest.x + (corner.x + 0.5) / ELMOS_PER_METER,
      north: northWest.z + (corner.z + 0.5) / ELMOS_PER_METER,
      pixelWidthMeters: 1 / ELMOS_PER_METER,
      pixelHeightMeters: 1 / ELMOS_PER_METER,
    };
    const picture = { width, height, data: bakeColours(source.terrain, grid, tolerance) };
    paintMarks(picture, corner, marksOn(source, block));
    return picture;
  };
}

export function tilesOfStrip(source: TextureSource, strip: number, bake: BlockBaker): NewTiles {
  const { terrain, frame, keepsPicture } = source;
  const columns = frame.squaresEast / SQUARES_PER_TILE;
  const firstRow = strip * BLOCK_TILES;
  const rows = Math.min(BLOCK_TILES, frame.squaresSouth / SQUARES_PER_TILE - firstRow);
  const places: number[] = [];
  const tiles: Uint8Array[] = [];
  for (let firstColumn = 0; firstColumn < columns; firstColumn += BLOCK_TILES) {
    const block = { firstColumn, firstRow, columns: Math.min(BLOCK_TILES, columns - firstColumn), rows };
    if (keepsPicture && marksOn(source, block).length === 0 && !isEditedUnder(terrain, block)) continue;
    const pixels = bake(block);
    const encoded = encodeTiles(pixels);
    for (const tile of keepsPicture ? changedTilesOf(terrain, block, pixels) : new Array(block.columns * rows).keys()) {
      places.push((firstRow + Math.floor(tile / block.columns)) * columns + firstColumn + (tile % block.columns));
      tiles.push(encoded.subarray(tile * PICTURE_TILE_BYTES, (tile + 1) * PICTURE_TILE_BYTES));
    }
  }
  return { places: Int32Array.from(places), bytes: concatBytes(tiles) };
}
