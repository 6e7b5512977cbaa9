import { clamp, smoothstep, type Place } from '../../../common/maths';
import { fractalGradientNoise } from '../../../common/noise';
import { cliffAt, cliffMetersOf } from '../cliffs';
import { blur, sampleField, type Field } from '../field';
import { clippedRect, grownRect, isEmptyRect, overlapOf, type Rect } from '../grid';
import { valueAt, type LayerDraft } from '../layer';
import { coated, isInMorePaint, type Material } from '../paint';
import { columnAt, DRY_METERS, groundAt, rowAt, type Terrain } from '../terrain';
import { changeDisc, liftDisc, rectOfDisc, shapeDisc, type Disc, type Shaping } from './disc';
import { editTerrain, softGround, type TerrainDraft } from './ground-draft';
import { erodeHydraulically } from './hydraulic';
import {
  boundsOfImage,
  inverseOf,
  readThrough,
  transformed,
  transformsOf,
  type GridFunction,
  type Symmetry,
  type Transform,
} from './symmetry';
import { erodeThermally } from './thermal';

export const BRUSHES = ['raise', 'lower', 'smooth', 'flatten', 'noise', 'terrace', 'hydraulic', 'thermal', 'paint', 'water'] as const; // prettier-ignore
export type Brush = (typeof BRUSHES)[number];

export interface Dab extends Place {
  readonly brush: Brush;
  readonly radiusMeters: number;
  /** 1 is a full dab. */
  readonly strength: number;
  /** The share of the radius over which the brush fades out. */
  readonly falloff: number;
  readonly symmetry?: Symmetry;
  /** Noise is turned over, paint wears off and water dries. */
  readonly isInverted?: boolean;
  /** What flatten levels to, less any cliff step, or the level of water. Without it, the ground at the dab's centre. */
  readonly targetMeters?: number;
  /** The width of a bump of noise, or the height of a terrace. Without it, a share of the radius. */
  readonly sizeMeters?: number;
  /** The steepest slope that thermal erosion leaves standing. */
  readonly talusDegrees?: number;
  readonly material?: Material;
  readonly seed?: number;
}

/** A full dab lifts its centre by this share of its radius, so a hill keeps its shape at any brush size. */
const LIFT_PER_RADIUS = 0.25;
/** A hard edge is a very short fade, since a fade of no width would divide by zero. */
const MIN_FALLOFF = 1e-9;
const NOISE_LIFT_PER_SIZE = 0.2;
/** The share of a terrace's height over which it rises to the next. */
const RISER_SHARE = 0.2;
const DROPS_PER_SAMPLE = 0.4;
const SLIDES_PER_DAB = 20;
const SHORE_STEPS = [[0, 0], [1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1], [2, 0], [-2, 0], [0, 2], [0, -2]] as const; // prettier-ignore
export const TALUS_DEGREES = 33;

/** The most samples from the centre to the rim. A wider brush works on a coarser copy of the ground. */
const SAMPLES = { smooth: 256, terrace: 512, noise: 192, erosion: 64 };

/**
 * One of a dab's copies under a symmetry. `ground` is turned or mirrored back, so that every copy is computed alike.
 */
interface DabImage {
  readonly terrain: Terrain;
  readonly dab: Dab;
  readonly ground: GridFunction;
  /** What the dab covers, where it would be without the symmetry. */
  readonly rect: Rect;
}

type Shape = Pick<Shaping, 'field' | 'isTarget' | 'amount'>;

function stepFor({ terrain, dab }: DabImage, samples: number): number {
  return Math.ceil(Math.min(dab.radiusMeters / terrain.cellMeters, Math.max(terrain.columns, terrain.rows)) / samples);
}

function eroding(image: DabImage, erode: (ground: Field, sampleMeters: number) => void): Shape {
  const step = stepFor(image, SAMPLES.erosion);
  const field = sampleField(grownRect(image.rect, 2 * step), step, image.ground);
  const before = field.values.slice();
  erode(field, step * image.terrain.cellMeters);
  for (let index = 0; index < before.length; index++) field.values[index]! -= before[index]!;
  return { field, isTarget: false, amount: 1 };
}

const SHAPES: Readonly<Record<Exclude<Brush, 'raise' | 'lower' | 'paint' | 'water'>, (image: DabImage) => Shape>> = {
  smooth(image) {
    const { terrain, dab, rect, ground } = image;
    const step = stepFor(image, SAMPLES.smooth);
    // A wider brush averages more widely, or it would take minutes to soften a hill.
    const reach = clamp(Math.round(dab.radiusMeters / terrain.cellMeters / 5 / step), 1, 64);
    const field = sampleField(grownRect(rect, (reach + 1) * step), step, ground);
    blur(field, reach);
    return { field, isTarget: true, amount: dab.strength };
  },
  flatten({ terrain, dab, rect }) {
    const targetMeters = dab.targetMeters ?? groundAt(terrain, dab) - cliffAt(terrain, dab);
    return {
      field: sampleField({ ...rect, columns: 1, rows: 1 }, 1, () => targetMeters),
      isTarget: true,
      amount: dab.strength,
    };
  },
  noise(image) {
    const { terrain, dab, rect } = image;
    const sizeMeters = dab.sizeMeters ?? dab.radiusMeters / 2;
    const perCell = terrain.cellMeters / sizeMeters;
    const field = sampleField(rect, stepFor(image, SAMPLES.noise), (column, row) =>
      fractalGradientNoise(column * perCell, row * perCell, dab.seed ?? 1, 3),
    );
    return {
      field,
      isTarget: false,
      amount: (dab.isInverted ? -1 : 1) * dab.strength * NOISE_LIFT_PER_SIZE * sizeMeters,
    };
  },
  terrace(image) {
    const { dab, rect, ground } = image;
    const stepMeters = dab.sizeMeters ?? dab.radiusMeters / 4;
    function onTerrace(column: number, row: number): number {
      const steps = ground(column, row) / stepMeters;
      return (
        stepMeters *
        (Math.floor(steps) + smoothstep(0.5 - RISER_SHARE / 2, 0.5 + RISER_SHARE / 2, steps - Math.floor(steps)))
      );
    }
    return {
      field: sampleField(rect, stepFor(image, SAMPLES.terrace), onTerrace),
      isTarget: true,
      amount: dab.strength,
    };
  },
  hydraulic: (image) =>
    eroding(image, (ground, sampleMeters) => {
      const drops = ground.values.length * DROPS_PER_SAMPLE * Math.min(image.dab.strength, 4);
      erodeHydraulically(ground, sampleMeters, drops, { seed: image.dab.seed ?? 1 });
    }),
  thermal: (image) =>
    eroding(image, (ground, sampleMeters) => {
      const passes = SLIDES_PER_DAB * Math.min(image.dab.strength, 4);
      erodeThermally(ground, sampleMeters, image.dab.talusDegrees ?? TALUS_DEGREES, passes);
    }),
};

function discOf(terrain: Terrain, dab: Dab, { x, z }: Place): Disc {
  const radius = dab.radiusMeters / terrain.cellMeters;
  return { column: columnAt(terrain, x), row: rowAt(terrain, z), radius, falloff: Math.max(dab.falloff, MIN_FALLOFF) };
}

/**
 * Ground just above a water level is drawn as sand, so water is stored only within two cells of ground that it covers.
 */
function isNearHollow({ heightMeters }: Terrain, column: number, row: number, levelMeters: number): boolean {
  return SHORE_STEPS.some(([east, north]) => valueAt(heightMeters, column + east, row + north) < levelMeters);
}

/**
 * Reads the ground now, and returns a function that makes the change, so that all of a dab's copies read the same
 * ground.
 */
function planImage(draft: TerrainDraft, dab: Dab, transform: Transform): () => void {
  const { terrain, heights, water } = draft;
  const disc = discOf(terrain, dab, transformed(transform, dab));
  const { brush, strength, isInverted } = dab;
  if (strength <= 0 || isEmptyRect(clippedRect(rectOfDisc(disc), terrain))) return () => undefined;
  if (brush === 'raise' || brush === 'lower') {
    const meters = (brush === 'raise' ? 1 : -1) * LIFT_PER_RADIUS * dab.radiusMeters * strength;
    return () => liftDisc(heights, disc, meters);
  }
  if (brush === 'paint') {
    const material = isInverted ? null : (dab.material ?? 'dirt');
    const isMore = material !== null && isInMorePaint(material);
    const coat = (layer: LayerDraft<Uint32Array>, laid: Material | null): void =>
      changeDisc(layer, disc, (coats, weight) => coated(coats, laid, Math.min(weight * strength, 1)));
    return () => {
      coat(draft.paint, isMore ? null : material);
      coat(draft.morePaint, isMore ? material : null);
    };
  }
  if (brush === 'water') {
    if (isInverted) return () => changeDisc(water, disc, () => DRY_METERS);
    const meters = dab.targetMeters ?? groundAt(terrain, dab);
    return () =>
      changeDisc(water, disc, (before, _, column, row) =>
        before !== DRY_METERS || isNearHollow(terrain, column, row, meters) ? meters : before,
      );
  }
  const back = inverseOf(transform);
  const ground = readThrough(transform, terrain, softGround(terrain, heights));
  const shape = SHAPES[brush]({
    terrain,
    dab,
    ground,
    rect: overlapOf(rectOfDisc(discOf(terrain, dab, dab)), boundsOfImage(back, terrain)),
  });
  return () => shapeDisc(heights, disc, { ...shape, back, cliffs: cliffMetersOf(terrain) });
}

/** Copies only the tiles under the dabs. Returns the same terrain if nothing moved. */
export function applyDabs(terrain: Terrain, dabs: readonly Dab[]): Terrain {
  return editTerrain(terrain, (draft) => {
    for (const dab of dabs) {
      for (const apply of transformsOf(dab.symmetry).map((transform) => planImage(draft, dab, transform))) apply();
    }
  });
}
