// Fits a map's picture to ground that has been sculpted since. The picture itself tells what colour this map gives each
// height and steepness. Where that differs between the old ground and the new, the picture takes the new colour and keeps
// its grain.
import { clamp, length, lerp, smoothstep } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { gradientAt } from '../cover';
import { clippedRect, grownRect } from '../grid';
import { changedRects, editLayer, editRect, repeatedLayer, TILE_VALUES, valueAt, type Layer } from '../layer';
import { layerStatistics } from '../statistics';
import { placeOfVertex, type Terrain } from '../terrain';
import { overviewColourAt, type GroundPicture } from './picture';

/**
 * A tint is four bytes. The last is the share of a pixel that gives way. In its place come the first three, as red, green
 * and blue, each times the pixel's lightness and divided by this. All is as displayed, and a tint of 0 changes nothing.
 */
export const TINT_UNIT = 64;

const HEIGHT_BANDS = 12;
const STEEPNESS_BANDS = 6;
/** The steepest band starts at 60°. */
const MAX_STEEPNESS = 0.5;
const MAX_SAMPLES_A_SIDE = 200;
/** A band with fewer samples than this takes mostly the colour of all ground that is as steep. */
const DOUBT_SAMPLES = 12;
/** On a map without cliffs, a new one is a warm grey, this many times as light as the rest. */
const CLIFF_SHADES = [0.95, 0.88, 0.8];
/** The picture starts to give way where a channel of the two colours differs by the first, and has wholly by the second. */
const GIVING_WAY_BYTES = [3, 24] as const;

type Survey = (ground: Terrain, column: number, row: number, channel: number) => number;

function steepnessBandAt(ground: Terrain, column: number, row: number): number {
  const steepness = 1 - 1 / length(...gradientAt(ground, column, row), 1);
  return Math.min(steepness / MAX_STEEPNESS, 1) * (STEEPNESS_BANDS - 1);
}

/** The mean of a sum of red, green, blue and a count, drawn toward `usual` where the count is small. */
function meanOf(sums: readonly number[], usual: readonly number[]): number[] {
  return usual.map((byte, channel) => (sums[channel]! + DOUBT_SAMPLES * byte) / (sums[3]! + DOUBT_SAMPLES));
}

function surveyOf(picture: GroundPicture, painted: Terrain): Survey {
  const { min, max } = layerStatistics(painted.heightMeters);
  const heightBandAt = ({ heightMeters }: Terrain, column: number, row: number): number =>
    clamp((valueAt(heightMeters, column, row) - min) / (max - min || 1), 0, 1) * (HEIGHT_BANDS - 1);
  const blankSums = (count: number): number[][] => Array.from({ length: count }, () => [0, 0, 0, 0]);
  const [total] = blankSums(1) as [number[]];
  const bySteepness = blankSums(STEEPNESS_BANDS);
  const byBoth = blankSums(STEEPNESS_BANDS * HEIGHT_BANDS);
  const step = Math.ceil(Math.max(painted.columns, painted.rows) / MAX_SAMPLES_A_SIDE);
  for (let row = 0; row < painted.rows; row += step) {
    for (let column = 0; column < painted.columns; column += step) {
      const colour = overviewColourAt(picture, placeOfVertex(painted, column, row));
      const steepness = Math.round(steepnessBandAt(painted, column, row));
      const band = steepness * HEIGHT_BANDS + Math.round(heightBandAt(painted, column, row));
      for (const sums of [total, bySteepness[steepness]!, byBoth[band]!])
        for (let channel = 0; channel < 4; channel++) sums[channel]! += colour[channel] ?? 1;
    }
  }
  const mean = total.slice(0, 3).map((sum) => sum / total[3]!);
  const grey = (mean[0]! + mean[1]! + mean[2]!) / 3;
  const colours = byBoth.map((sums, band) => {
    const steepness = Math.floor(band / HEIGHT_BANDS);
    const guess = mean.map((byte, channel) => lerp(byte, grey * CLIFF_SHADES[channel]!, smoothstep(1, 3, steepness)));
    return meanOf(sums, meanOf(bySteepness[steepness]!, guess));
  });

  return (ground, column, row, channel) => {
    const steepness = steepnessBandAt(ground, column, row);
    const height = heightBandAt(ground, column, row);
    const gentler = Math.min(Math.floor(steepness), STEEPNESS_BANDS - 2);
    const lower = Math.min(Math.floor(height), HEIGHT_BANDS - 2);
    const between = (band: number): number =>
      lerp(colours[band]![channel]!, colours[band + 1]![channel]!, height - lower);
    const band = gentler * HEIGHT_BANDS + lower;
    return lerp(between(band), between(band + HEIGHT_BANDS), steepness - gentler);
  };
}

interface Tinting {
  survey?: Survey;
  heights: Layer;
  tints: Layer<Uint32Array>;
}

/** The latest tints are kept, so that an edit costs what it touches. */
const tintingOf = memoByIdentity(({ groundMeters }: GroundPicture): Tinting => ({
  heights: groundMeters,
  tints: repeatedLayer(groundMeters, new Uint32Array(TILE_VALUES)),
}));

/** Of the four squares around a vertex. */
function lightnessAround(picture: GroundPicture, terrain: Terrain, column: number, row: number): number {
  let sum = 0;
  for (let corner = 0; corner < 4; corner++) {
    const place = placeOfVertex(terrain, column - 0.5 + (corner & 1), row - 0.5 + (corner >> 1));
    for (const byte of overviewColourAt(picture, place)) sum += byte;
  }
  return Math.max(sum / 12, 1);
}

/** Undefined for ground without a picture. */
export function pictureTintsOf(terrain: Terrain): Layer<Uint32Array> | undefined {
  const { picture, heightMeters } = terrain;
  if (!picture) return undefined;
  const tinting = tintingOf(picture);
  const painted = { ...terrain, heightMeters: picture.groundMeters };

  function tintAt(_: number, column: number, row: number): number {
    const survey = (tinting.survey ??= surveyOf(picture!, painted));
    const wanted = [0, 1, 2].map((channel) => survey(terrain, column, row, channel));
    const difference = Math.max(
      ...wanted.map((byte, channel) => Math.abs(byte - survey(painted, column, row, channel))),
    );
    const share = Math.round(255 * smoothstep(...GIVING_WAY_BYTES, difference));
    if (share === 0) return 0;
    const scale = (TINT_UNIT * share) / 255 / lightnessAround(picture!, terrain, column, row);
    return wanted.reduce(
      (tint, byte, channel) => tint | (Math.min(Math.round(scale * byte), 255) << (8 * channel)),
      share << 24,
    );
  }

  tinting.tints = editLayer(tinting.tints, (draft) => {
    for (const rect of changedRects(tinting.heights, heightMeters))
      editRect(draft, clippedRect(grownRect(rect, 1), terrain), tintAt);
  });
  tinting.heights = heightMeters;
  return tinting.tints;
}

export function tintByteOf(tint: number, index: number): number {
  return (tint >>> (8 * index)) & 0xff;
}

/** One channel of a displayed colour under the four bytes of a tint, as a whole byte. */
export function tintedByteOf(colour: ArrayLike<number>, tint: ArrayLike<number>, channel: number): number {
  const lightness = (colour[0]! + colour[1]! + colour[2]!) / 3;
  return Math.min(Math.round(colour[channel]! * (1 - tint[3]! / 255) + (lightness * tint[channel]!) / TINT_UNIT), 255);
}
