// A Warcraft terrain's corners, with the two layers that follow from them.
import { clamp } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { GROUND_LAYER, w3eOf, type W3eFile } from '../formats/w3e-file';
import { grownRect, wholeRect, type Rect } from '../grid';
import { changedRects, editLayer, editRect, fillLayer, uniformLayer, valueAt, type Layer } from '../layer';
import { unpainted } from '../paint';
import { WARCRAFT_UNITS_PER_METER, type Terrain } from '../terrain';
import {
  BLIGHT_FLAG,
  isCliffTile,
  isRampAt,
  layerOfCorner,
  TILE_BITS,
  TILE_CORNERS,
  type Corners,
  type Offset,
} from './corners';
import { cliffUnits, rampLiftUnits } from './ramp-lift';
import { BLIGHT_COLOUR, lightened, tileTypeOf, tileTypesFor, type TileType } from './tiles';

export interface WarcraftGround {
  readonly corners: Corners;
  readonly cliffMeters: Layer;
  /** Red, green and blue for each vertex, lowest byte first, and then the TILE_KINDS of the tile north-east of it. */
  readonly colours: Layer<Uint32Array>;
}

const TILE_KINDS = { plain: 0, ramp: 64, cliff: 255 };
/** Each cliff layer is this much paler than the one below, so that a plateau stands out from above. */
const PALING_PER_LAYER = 0.07;
const PALED_LAYERS = { min: 0, max: 5 };
/** How far a corner has a say in its neighbours' colours and heights, in vertices. */
const CORNER_REACH = 2;
const UNLISTED_TILE = tileTypeOf('');

const tileTypesIn = memoByIdentity((w3e: Uint8Array) => tileTypesFor(w3eOf(w3e).textures));

export function cornersIn(file: W3eFile): Corners {
  return fillLayer(unpainted(file), (column, row) => file.corner(row * file.columns + column));
}

function kindOfTile(corners: Corners, column: number, row: number): number {
  if (column === corners.columns - 1 || row === corners.rows - 1) return TILE_KINDS.plain;
  if (isCliffTile(corners, column, row)) return TILE_KINDS.cliff;
  const isLifted = ([east, north]: Offset): boolean => rampLiftUnits(corners, column + east, row + north) > 0;
  return isRampAt(corners, column, row) && TILE_CORNERS.some(isLifted) ? TILE_KINDS.ramp : TILE_KINDS.plain;
}

function refreshed(before: WarcraftGround, corners: Corners, w3e: Uint8Array, rects: readonly Rect[]): WarcraftGround {
  const types = tileTypesIn(w3e);
  function colourAt(_: number, column: number, row: number): number {
    const corner = valueAt(corners, column, row);
    const hex = corner & BLIGHT_FLAG ? BLIGHT_COLOUR : (types[corner & TILE_BITS] ?? UNLISTED_TILE).colour;
    const layer = clamp(layerOfCorner(corner), PALED_LAYERS.min, PALED_LAYERS.max);
    const paled = lightened(hex, 1 + PALING_PER_LAYER * (layer - GROUND_LAYER));
    return (paled >> 16) | (paled & 0xff00) | ((paled & 0xff) << 16) | (kindOfTile(corners, column, row) << 24);
  }
  const metersAt = (_: number, column: number, row: number): number =>
    cliffUnits(corners, column, row) / WARCRAFT_UNITS_PER_METER;
  return {
    corners,
    cliffMeters: editLayer(before.cliffMeters, (draft) => rects.forEach((rect) => editRect(draft, rect, metersAt))),
    colours: editLayer(before.colours, (draft) => rects.forEach((rect) => editRect(draft, rect, colourAt))),
  };
}

/** `w3e` gives the list of tiles that the corners count in. */
export function groundFrom(corners: Corners, w3e: Uint8Array): WarcraftGround {
  const blank = { corners, cliffMeters: uniformLayer(corners, 0), colours: unpainted(corners) };
  return refreshed(blank, corners, w3e, [wholeRect(corners)]);
}

/** Costs only what has changed. */
export function groundWith(before: WarcraftGround, corners: Corners, w3e: Uint8Array): WarcraftGround {
  const rects = changedRects(before.corners, corners).map((rect) => grownRect(rect, CORNER_REACH));
  return refreshed(before, corners, w3e, rects);
}

const openedGroundIn = memoByIdentity((w3e: Uint8Array) => groundFrom(cornersIn(w3eOf(w3e)), w3e));

/** Undefined for a terrain that is not Warcraft's. */
export function warcraftGroundOf({ origin, warcraft }: Terrain): WarcraftGround | undefined {
  return origin?.kind === 'w3e' ? (warcraft ?? openedGroundIn(origin.bytes)) : undefined;
}

/** For a terrain that is about to lose its origin, or to get another. Its heights stay. */
export function withOpenedCorners(terrain: Terrain): Terrain {
  const { warcraft, ...opened } = terrain;
  return warcraft ? opened : terrain;
}

export function cornersOf(terrain: Terrain): Corners | undefined {
  return warcraftGroundOf(terrain)?.corners;
}

export function tileColoursOf(terrain: Terrain): Layer<Uint32Array> | undefined {
  return warcraftGroundOf(terrain)?.colours;
}

const NO_TILES: readonly TileType[] = [];

/** The map's own ground tiles, in the order of its list. */
export function tileTypesOf({ origin }: Terrain): readonly TileType[] {
  return origin?.kind === 'w3e' ? tileTypesIn(origin.bytes) : NO_TILES;
}
