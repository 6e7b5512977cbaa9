// Paint is a byte for each material, packed four to an integer. What they leave of 255 shows the automatic ground.
import { memoByIdentity } from '../../common/memo';
import type { GridSize } from './grid';
import { repeatedLayer, TILE_VALUES, type Layer } from './layer';

/** The ids of a level's materials. Their names and looks are the user's to change. */
export const MATERIALS = ['grass', 'dirt', 'rock', 'sand', 'snow', 'extra1', 'extra2', 'extra3'] as const;
export type Material = (typeof MATERIALS)[number];

/** How many materials one layer of paint holds. */
export const CHANNEL_COUNT = 4;

const SHIFTS = { grass: 0, dirt: 8, rock: 16, sand: 24, snow: 0, extra1: 8, extra2: 16, extra3: 24 } as const;

/** Whether a material is in the terrain's `morePaint`, rather than its `paint`. */
export function isInMorePaint(material: Material): boolean {
  return MATERIALS.indexOf(material) >= CHANNEL_COUNT;
}

export type PaintLayer = Layer<Uint32Array>;

export function unpainted(size: GridSize): PaintLayer {
  return repeatedLayer(size, new Uint32Array(TILE_VALUES));
}

const isBlank = memoByIdentity((tile: Uint32Array) => tile.every((paint) => paint === 0));

export function isUnpainted({ tiles }: PaintLayer): boolean {
  return tiles.every(isBlank);
}

export function hasPaint({ paint, morePaint }: { paint: PaintLayer; morePaint?: PaintLayer }): boolean {
  return !isUnpainted(paint) || (morePaint !== undefined && !isUnpainted(morePaint));
}

/** From 0 to 1. */
export function shareOf(paint: number, channel: number): number {
  return ((paint >>> (8 * channel)) & 0xff) / 255;
}

/** Lays a coat over what is in the material's own layer. Without a material, it wears the paint off. */
export function coated(paint: number, material: Material | null, cover: number): number {
  const shift = material ? SHIFTS[material] : 0;
  const kept = 1 - cover;
  // The new material is rounded up and the others down, so that even the faintest coats add up.
  const added = material ? Math.ceil(((paint >>> shift) & 0xff) * kept + 255 * cover) : 0;
  const others = material ? paint & ~(0xff << shift) : paint;
  const first = ((others & 0xff) * kept) | 0;
  const second = (((others >>> 8) & 0xff) * kept) | 0;
  const third = (((others >>> 16) & 0xff) * kept) | 0;
  const fourth = ((others >>> 24) * kept) | 0;
  return (
    (first |
      (second << 8) |
      (third << 16) |
      (fourth << 24) |
      (Math.min(added, 255 - first - second - third - fourth) << shift)) >>>
    0
  );
}
