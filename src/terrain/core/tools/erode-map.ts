import { length, smoothstep } from '../../../common/maths';
import { fieldAt, sampleField, type Field } from '../field';
import { grownRect, type GridSize, type Rect } from '../grid';
import { fillLayer, valueAt, type Layer, type OnProgress } from '../layer';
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

function erodeScale(ground: Field, sampleMeters: number, erosion: Erosion, onProgress: OnProgress): void {
  const { kind, strength, talusDegrees } = erosion;
  const random = { seed: erosion.seed * 8191 + ground.step };
  const samples = ground.values.length;
  // A drop on a coarser copy moves far more soil.
  const drops = strength * Math.min((DROPS_PER_SAMPLE * samples) / Math.sqrt(ground.step), MAX_DROPS);
  const passes = Math.ceil(strength * Math.min(SLIDES, MAX_SLIDE_SAMPLES / samples));
  const rounds = kind === 'hydraulic' ? ROUNDS : passes;
  for (let round = 1; round <= rounds; round++) {
    if (kind === 'hydraulic') erodeHydraulically(ground, sampleMeters, drops / ROUNDS, random);
    else erodeThermally(ground, sampleMeters, talusDegrees, 1);
    onProgress(round / rounds);
  }
}

/** How much each vertex of a block rises. */
function erosionOf(
  ground: GridFunction,
  rect: Rect,
  cellMeters: number,
  erosion: Erosion,
  onProgress: OnProgress,
): Field {
  const steps = [1];
  while (Math.max(rect.columns, rect.rows) / steps[0]! > 1.5 * COARSEST_SAMPLES) steps.unshift(2 * steps[0]!);
  let rises: Field | undefined;
  for (const [index, step] of steps.entries()) {
    const coarser = rises;
    const field = sampleField(
      grownRect(rect, 2 * step),
      step,
      (column, row) => ground(column, row) + (coarser ? fieldAt(coarser, column, row) : 0),
    );
    erodeScale(field, step * cellMeters, erosion, (share) => onProgress((index + share) / steps.length));
    for (let row = 0; row < field.rows; row++) {
      for (let column = 0; column < field.columns; column++) {
        const before = ground(field.firstColumn + column * step, field.firstRow + row * step);
        field.values[row * field.columns + column]! -= Math.fround(before);
      }
    }
    rises = field;
  }
  return rises!;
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
export function erodeMap(terrain: Terrain, erosion: Erosion, onProgress?: OnProgress): Layer {
  const transforms = transformsOf(erosion.symmetry);
  const weightInSector = sectorWeight(terrain, transforms);
  const weights = transforms.map((transform) => readThrough(inverseOf(transform), terrain, weightInSector));
  return transforms.reduce((heights, transform, index) => {
    const back = inverseOf(transform);
    const ground = readThrough(transform, terrain, softGround(terrain));
    const rises = erosionOf(ground, boundsOfImage(back, terrain), terrain.cellMeters, erosion, (share) =>
      onProgress?.((index + share) / transforms.length),
    );
    const riseAt = readThrough(back, terrain, (column, row) => fieldAt(rises, column, row));
    return fillLayer(heights, (column, row) => {
      const weight = weights[index]!(column, row);
      let total = 0;
      if (weight > 0) for (const weightAt of weights) total += weightAt(column, row);
      return valueAt(heights, column, row) + (weight > 0 ? (riseAt(column, row) * weight) / total : 0);
    });
  }, terrain.heightMeters);
}
