// The ground's materials and colour at any place, without a GPU. The shader adds ragged borders and fine patterns.
import { clamp, length, lerp, smoothstep, type Place } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { pow } from '../../../common/portable-maths';
import { fractalNoise } from '../../../common/random';
import { coverAt, gradientAt, paintSharesAt } from '../cover';
import { valueAt } from '../layer';
import { MATERIALS, shareOf } from '../paint';
import { overviewColourAt } from '../picture/picture';
import { pictureTintsOf, tintByteOf, tintedByteOf } from '../picture/tint';
import { beneathPaths } from '../stack/stack';
import { columnAt, groundAt, placeOfVertex, rowAt, type Terrain } from '../terrain';
import { tileColoursOf } from '../warcraft/ground';
import { altitudeOf } from './limits';
import { linearOf, linearOfHex, type Rgb } from './linear-colour';
import type { GroundMaterial } from './material';
import { materialsOf } from './stock';
import { textureColourAt } from './texture';

/** How the colours drift over the level, which keeps wide ground from looking flat. */
export const TONE = {
  /** The widths of two repeats of `broadNoise`. They share no small multiple, so that their sum does not repeat. */
  nearCells: 130,
  farCells: 571,
  contrast: 2.2,
  /** How far red, green and blue rise in the lightest patches. Turf turns yellow there, and blue-green in the darkest. */
  turfSwing: [0.38, 0.23, 0.12],
  maxTurfTone: 0.5,
  otherSwing: [0.13, 0.12, 0.1],
  /** What turf is multiplied by as it dries, on rises and toward the heights. */
  dryTint: [1.65, 1.1, 1.3],
  /** It starts to dry, and is fully dry, at these sums of prominence and tone. */
  dryRange: [0.05, 1.15],
  uplandAltitudes: [0.28, 0.55],
} as const;

/** A vertex is compared with the mean height at these columns and rows from it. */
export const PROMINENCE = {
  offsets: [
    [14, 0],
    [-14, 0],
    [0, 14],
    [0, -14],
    [6, 6],
    [6, -6],
    [-6, 6],
    [-6, -6],
  ],
  /** At this height above that mean, prominence is a half. */
  halfwayCells: 0.35,
  /** How much it adds to turf's tone, so that hollows are lush and dark. */
  turfTone: 0.55,
} as const;

/** -1 in a hollow and 1 on a rise. */
export function prominenceAt({ heightMeters, cellMeters }: Terrain, column: number, row: number): number {
  let around = 0;
  for (const [east, north] of PROMINENCE.offsets) around += valueAt(heightMeters, column + east, row + north);
  const rise = valueAt(heightMeters, column, row) - around / PROMINENCE.offsets.length;
  return rise / (Math.abs(rise) + PROMINENCE.halfwayCells * cellMeters);
}

/** A road is dirt, paled by raising its linear colour to this power. */
export const ROAD_PALING = 0.62;

/** From 0 to 1. It repeats after 1 in both directions. */
export function broadNoise(u: number, v: number): number {
  return fractalNoise(8 * u, 8 * v, 10, 4, 8);
}

/** The same, with features a third as wide. */
export function middleNoise(u: number, v: number): number {
  return fractalNoise(24 * u, 24 * v, 20, 3, 24);
}

/** Dust is a little yellower than the earth under it. */
const DUST_TINT = [0.98, 1.05, 0.98];

const paledColourOf = memoByIdentity(
  ({ colour }: GroundMaterial) =>
    linearOfHex(colour).map((value, channel) => DUST_TINT[channel]! * pow(value, ROAD_PALING)) as Rgb,
);

/** A road's linear colour, before any pattern. The user's own texture for dirt is not paled. */
export function roadColourAt(dirt: GroundMaterial, place: Place, pixelMeters: number): Rgb {
  return dirt.texture ? textureColourAt(dirt.texture, place, pixelMeters) : paledColourOf(dirt);
}

/** From -1 in the darkest patches to 1 in the lightest. */
function toneAt({ cellMeters }: Terrain, { x, z }: Place): number {
  const u = (0.8 * x - 0.6 * z) / cellMeters;
  const v = (0.6 * x + 0.8 * z) / cellMeters;
  const near = broadNoise(u / TONE.nearCells, v / TONE.nearCells);
  const far = broadNoise(v / TONE.farCells, u / TONE.farCells);
  return clamp(TONE.contrast * (near + far - 1), -1, 1);
}

export interface GroundSample {
  /** In the order of MATERIALS. They add up to 1. */
  readonly shares: Float64Array;
  /** Linear red, green and blue, before any light. */
  readonly colour: Rgb;
}

const DIRT = MATERIALS.indexOf('dirt');
const ROCK = MATERIALS.indexOf('rock');
/** On a Warcraft map or a planet's level, green ground turns to rock at this steepness. */
export const STEEP_TILE = 0.24;

/** The linear colour that a game's map or a planet gives a vertex, if the level is one of those. */
function tileColourAt(terrain: Terrain, column: number, row: number): Rgb | undefined {
  if (terrain.picture) {
    const bytes = overviewColourAt(terrain.picture, placeOfVertex(terrain, column, row));
    const tint = [0, 1, 2, 3].map((index) => tintByteOf(valueAt(pictureTintsOf(terrain)!, column, row), index));
    return [0, 1, 2].map((channel) => linearOf(tintedByteOf(bytes, tint, channel))) as Rgb;
  }
  const tiles = terrain.colour ?? tileColoursOf(terrain);
  if (!tiles) return undefined;
  const tile = valueAt(tiles, column, row);
  const red = linearOf(tile & 0xff);
  const green = linearOf((tile >> 8) & 0xff);
  const blue = linearOf((tile >> 16) & 0xff);
  const steepness = 1 - 1 / length(...gradientAt(terrain, column, row), 1);
  const canBeRock = terrain.colour ? green > 1.2 * Math.max(red, blue) : tile >>> 24 > 127;
  const isRock = canBeRock && steepness > STEEP_TILE;
  return isRock ? linearOfHex(materialsOf(terrain.shading)[ROCK]!.colour) : [red, green, blue];
}

/** What turf, and any other material, is multiplied by at a place. */
function shadesAt(terrain: Terrain, place: Place, column: number, row: number): { turf: Rgb; other: Rgb } {
  const tone = toneAt(terrain, place);
  const prominence = prominenceAt(terrain, Math.round(column), Math.round(row));
  const upland = smoothstep(...TONE.uplandAltitudes, altitudeOf(terrain.shading, groundAt(terrain, place)));
  const dryness = Math.max(upland, smoothstep(...TONE.dryRange, prominence + tone));
  const turfTone = Math.min(tone + PROMINENCE.turfTone * prominence, TONE.maxTurfTone);
  return {
    turf: TONE.turfSwing.map(
      (swing, channel) => (1 + turfTone * swing) * lerp(1, TONE.dryTint[channel]!, dryness),
    ) as Rgb,
    other: TONE.otherSwing.map((swing) => 1 + tone * swing) as Rgb,
  };
}

/** `pixelMeters` is the width of the ground that the colour stands for, over which a texture is averaged. */
export function sampleGround(terrain: Terrain, place: Place, pixelMeters = terrain.cellMeters): GroundSample {
  const materials = materialsOf(terrain.shading);
  const column = clamp(columnAt(terrain, place.x), 0, terrain.columns - 1);
  const row = clamp(rowAt(terrain, place.z), 0, terrain.rows - 1);
  const shades = shadesAt(terrain, place, column, row);
  const beneath = beneathPaths(terrain);
  const shares = new Float64Array(MATERIALS.length);
  const atVertex = new Float64Array(MATERIALS.length);
  /** The shares that show in the colour. On a map with colours of its own, those are only what is painted. */
  const shown = new Float64Array(MATERIALS.length);
  const colour: Rgb = [0, 0, 0];
  let roadShare = 0;

  function add(part: Rgb, share: number): void {
    for (let channel = 0; channel < 3; channel++) colour[channel]! += share * part[channel]!;
  }

  for (let corner = 0; corner < 4; corner++) {
    const x = Math.floor(column) + (corner & 1);
    const y = Math.floor(row) + (corner >> 1);
    const weight = (1 - Math.abs(column - x)) * (1 - Math.abs(row - y));
    if (weight === 0) continue;
    coverAt(terrain, x, y, atVertex);
    for (let index = 0; index < shares.length; index++) shares[index]! += weight * atVertex[index]!;
    const tile = tileColourAt(terrain, x, y);
    if (tile) add(tile, weight * (1 - paintSharesAt(terrain, x, y, atVertex)));
    for (let index = 0; index < shares.length; index++) shown[index]! += weight * atVertex[index]!;
    const addedDirt = shareOf(valueAt(terrain.paint, x, y), DIRT) - shareOf(valueAt(beneath.paint, x, y), DIRT);
    roadShare += weight * Math.max(addedDirt, 0);
  }

  for (const [index, { texture, pattern, colour: hex }] of materials.entries()) {
    if (shown[index] === 0) continue;
    const shade = !texture && pattern === 'turf' ? shades.turf : shades.other;
    const plain = texture ? textureColourAt(texture, place, pixelMeters) : linearOfHex(hex);
    const own = plain.map((value, channel) => value * shade[channel]!) as Rgb;
    const paledShare = index === DIRT && !texture ? roadShare : 0;
    add(own, shown[index]! - paledShare);
    if (paledShare > 0) add(own.map((value) => pow(value, ROAD_PALING)) as Rgb, paledShare);
  }
  return { shares, colour };
}
