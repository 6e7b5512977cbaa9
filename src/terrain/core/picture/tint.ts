// Fits a map's picture to ground that has been sculpted since. The picture itself tells what colour this map gives each
// height and steepness. A vertex is tinted from the colour of its old ground to that of its new, and keeps its detail.
import { clamp, length, lerp, smoothstep } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { pow } from '../../../common/portable-maths';
import { gradientAt } from '../cover';
import { clippedRect, grownRect } from '../grid';
import { changedRects, editLayer, editRect, repeatedLayer, TILE_VALUES, valueAt, type Layer } from '../layer';
import { layerStatistics } from '../statistics';
import { placeOfVertex, type Terrain } from '../terrain';
import { overviewColourAt, type GroundPicture } from './picture';

/** A tint is a byte each for red, green and blue. It multiplies the displayed colour by `byte / PLAIN_TINT_BYTE`. */
export const PLAIN_TINT_BYTE = 64;
export const NO_TINT = PLAIN_TINT_BYTE * 0x010101;

const HEIGHT_BANDS = 12;
const STEEPNESS_BANDS = 6;
/** The steepest band starts at 60°. */
const MAX_STEEPNESS = 0.5;
const MAX_SAMPLES_A_SIDE = 200;
/** A band with fewer samples than this takes mostly the colour of all ground that is as steep. */
const DOUBT_SAMPLES = 12;
/** On a map without cliffs, a new one is a warm grey, this many times as light as the rest. */
const CLIFF_SHADES = [0.95, 0.88, 0.8];
/** Keeps a channel that is nearly black from being multiplied without bound. */
const DARKEST_BYTE = 12;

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
    return DARKEST_BYTE + lerp(between(band), between(band + HEIGHT_BANDS), steepness - gentler);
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
  tints: repeatedLayer(groundMeters, new Uint32Array(TILE_VALUES).fill(NO_TINT)),
}));

/** Undefined for ground without a picture. */
export function pictureTintsOf(terrain: Terrain): Layer<Uint32Array> | undefined {
  const { picture, heightMeters } = terrain;
  if (!picture) return undefined;
  const tinting = tintingOf(picture);
  const painted = { ...terrain, heightMeters: picture.groundMeters };

  function tintAt(_: number, column: number, row: number): number {
    const survey = (tinting.survey ??= surveyOf(picture!, painted));
    let tint = 0;
    for (let channel = 0; channel < 3; channel++) {
      const ratio = survey(terrain, column, row, channel) / survey(painted, column, row, channel);
      tint |= Math.min(Math.round(PLAIN_TINT_BYTE * ratio), 255) << (8 * channel);
    }
    return tint;
  }

  tinting.tints = editLayer(tinting.tints, (draft) => {
    for (const rect of changedRects(tinting.heights, heightMeters))
      editRect(draft, clippedRect(grownRect(rect, 1), terrain), tintAt);
  });
  tinting.heights = heightMeters;
  return tinting.tints;
}

/** What one channel of a tint multiplies a linear colour by. */
export function linearTintOf(tint: number, channel: number): number {
  const byte = (tint >> (8 * channel)) & 0xff;
  return byte === PLAIN_TINT_BYTE ? 1 : pow(byte / PLAIN_TINT_BYTE, 2.2);
}
