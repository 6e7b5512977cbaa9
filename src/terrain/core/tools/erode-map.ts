// The steps of eroding a whole map. Each sector of the symmetry is eroded at several scales, and each scale in bands
// that workers can share. The bands depend only on the map, so the result is the same on any number of workers.
import { length, lerp, smoothstep } from '../../../common/maths';
import { fieldAt, sampleField, type Field } from '../field';
import { grownRect, type GridSize } from '../grid';
import { fillLayer, valueAt, type Layer } from '../layer';
import type { Terrain } from '../terrain';
import { softGround } from './ground-draft';
import { erodeHydraulically } from './hydraulic';
import {
  boundsOfImage,
  inverseOf,
  readThrough,
  transformsOf,
  type GridFunction,
  type Symmetry,
  type Transform,
} from './symmetry';
import { erodeThermally } from './thermal';

export interface Erosion {
  readonly kind: 'hydraulic' | 'thermal';
  /** From 0 to 1. */
  readonly strength: number;
  readonly talusDegrees: number;
  readonly seed: number;
  readonly symmetry: Symmetry;
}

/** A drop runs a few dozen samples, so valleys are cut on a coarse copy first, and gullies on finer ones after. */
const COARSEST_SAMPLES = 160;
const DROPS_PER_SAMPLE = 1.6;
const MAX_DROPS = 700_000;
const SLIDES = 60;
const MAX_SLIDE_SAMPLES = 2e8;
const ROUNDS = 20;
/** Rain falls strip by strip, which keeps the ground that it works on in the processor's cache. */
const STRIP_ROWS = 16;
const MIN_ROWS_TO_SPLIT = 400;
const MAX_BAND_ROWS = 550;
/** A band is eroded with this many rows of its neighbours. No slide or drop comes from further. */
const MARGIN_ROWS = 64;
/** Neighbours get the same rain but never quite agree, so one fades into the other over this many rows each way. */
const FADE_ROWS = 4;

/** The samples of one sector at one scale. */
export interface ErosionScale extends Omit<Field, 'values'> {
  readonly transform: Transform;
}

/** Rows of a scale's samples, margins included. */
export interface Band {
  readonly fromRow: number;
  readonly toRow: number;
}

/** From coarse to fine. */
export function erosionScalesOf(size: GridSize, transform: Transform): ErosionScale[] {
  const bounds = boundsOfImage(inverseOf(transform), size);
  const steps = [1];
  while (Math.max(bounds.columns, bounds.rows) / steps[0]! > 1.5 * COARSEST_SAMPLES) steps.unshift(2 * steps[0]!);
  return steps.map((step) => {
    const rect = grownRect(bounds, 2 * step);
    const samplesAlong = (vertices: number): number => Math.ceil((vertices - 1) / step) + 1;
    return { ...rect, columns: samplesAlong(rect.columns), rows: samplesAlong(rect.rows), step, transform };
  });
}

export function bandsOf({ rows }: ErosionScale): Band[] {
  // An even number keeps two workers busy to the end.
  const count = rows < MIN_ROWS_TO_SPLIT ? 1 : 2 * Math.ceil(rows / (2 * MAX_BAND_ROWS));
  const borderRow = (index: number): number => Math.round((index * rows) / count);
  return Array.from({ length: count }, (_, index) => ({
    fromRow: Math.max(borderRow(index) - MARGIN_ROWS, 0),
    toRow: Math.min(borderRow(index + 1) + MARGIN_ROWS, rows),
  }));
}

/** Each strip of the scale has its own random numbers, so bands that overlap get the same drops there. */
function rainOn(ground: Field, sampleMeters: number, erosion: Erosion, scale: ErosionScale, band: Band): void {
  // A drop on a coarser copy moves far more soil.
  const fullDrops = Math.min((DROPS_PER_SAMPLE * scale.columns * scale.rows) / Math.sqrt(scale.step), MAX_DROPS);
  const dropsPerStrip = (erosion.strength * fullDrops * STRIP_ROWS) / (scale.rows * ROUNDS);
  const seed = Math.imul(erosion.seed * 8191 + scale.step, 65_537);
  const strips = [];
  for (let row = band.fromRow - (band.fromRow % STRIP_ROWS); row < band.toRow; row += STRIP_ROWS)
    strips.push({ firstRow: row - band.fromRow, rows: STRIP_ROWS, random: { seed: seed + row } });
  for (let round = 0; round < ROUNDS; round++) {
    for (const strip of strips) erodeHydraulically(ground, sampleMeters, dropsPerStrip, strip.random, strip);
  }
}

/** How much each sample of a band has risen after this scale, given the rises after the scale before. */
export function erodeBand(
  terrain: Terrain,
  erosion: Erosion,
  scale: ErosionScale,
  band: Band,
  coarser: Field | undefined,
): Float32Array {
  const { step } = scale;
  const rect = {
    firstColumn: scale.firstColumn,
    firstRow: scale.firstRow + band.fromRow * step,
    columns: (scale.columns - 1) * step + 1,
    rows: (band.toRow - band.fromRow - 1) * step + 1,
  };
  const before = sampleField(rect, step, readThrough(scale.transform, terrain, softGround(terrain))).values;
  const ground = sampleField(rect, step, (column, row) => (coarser ? fieldAt(coarser, column, row) : 0));
  const { values } = ground;
  for (let at = 0; at < values.length; at++) values[at]! += before[at]!;

  const sampleMeters = step * terrain.cellMeters;
  if (erosion.kind === 'hydraulic') rainOn(ground, sampleMeters, erosion, scale, band);
  else {
    const passes = Math.ceil(erosion.strength * Math.min(SLIDES, MAX_SLIDE_SAMPLES / (scale.columns * scale.rows)));
    erodeThermally(ground, sampleMeters, erosion.talusDegrees, passes);
  }
  for (let at = 0; at < values.length; at++) values[at]! -= before[at]!;
  return values;
}

/** Takes what `erodeBand` gave for each of `bandsOf(scale)`. */
export function joinBands(scale: ErosionScale, risesOfBands: readonly Float32Array[]): Field {
  const { columns, rows } = scale;
  const values = new Float32Array(columns * rows);
  for (const [index, { fromRow }] of bandsOf(scale).entries()) {
    const rises = risesOfBands[index]!;
    const start = fromRow * columns;
    const fadeEndRow = index === 0 ? 0 : MARGIN_ROWS + FADE_ROWS;
    for (let row = Math.max(fadeEndRow - 2 * FADE_ROWS, 0); row < fadeEndRow; row++) {
      const share = smoothstep(-FADE_ROWS, FADE_ROWS, row + 0.5 - MARGIN_ROWS);
      for (let at = row * columns; at < (row + 1) * columns; at++)
        values[start + at] = lerp(values[start + at]!, rises[at]!, share);
    }
    values.set(rises.subarray(fadeEndRow * columns), start + fadeEndRow * columns);
  }
  return { ...scale, values };
}

/** 1 in the sector that the symmetry copies, fading to 0 just past its borders. */
function sectorWeight(size: GridSize, transforms: readonly Transform[]): GridFunction {
  // A direction that lies on no mirror line. The sector is all that is nearer to it than to any of its images.
  const east = 0.92;
  const north = 0.39;
  const borders = transforms.slice(1).map(([a, b, c, d]) => {
    const x = east - (a * east + b * north);
    const y = north - (c * east + d * north);
    return { x: x / length(x, y), y: y / length(x, y) };
  });
  return (column, row) => {
    let inside = Infinity;
    for (const { x, y } of borders) {
      inside = Math.min(inside, x * (column - (size.columns - 1) / 2) + y * (row - (size.rows - 1) / 2));
    }
    return smoothstep(-4, 4, inside);
  };
}

/** Each sector is eroded by the same rain, turned or mirrored with it, so symmetric ground stays symmetric. */
export function withSectorRisen(heights: Layer, symmetry: Symmetry, sector: number, rises: Field): Layer {
  const transforms = transformsOf(symmetry);
  const riseAt = readThrough(inverseOf(transforms[sector]!), heights, (column, row) => fieldAt(rises, column, row));
  if (transforms.length === 1)
    return fillLayer(heights, (column, row) => valueAt(heights, column, row) + riseAt(column, row));

  const weightInSector = sectorWeight(heights, transforms);
  const weights = transforms.map((transform) => readThrough(inverseOf(transform), heights, weightInSector));
  return fillLayer(heights, (column, row) => {
    const weight = weights[sector]!(column, row);
    let total = 0;
    if (weight > 0) for (const weightAt of weights) total += weightAt(column, row);
    return valueAt(heights, column, row) + (weight > 0 ? (riseAt(column, row) * weight) / total : 0);
  });
}
