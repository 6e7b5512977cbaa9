// Paint is a byte for each material, packed into an integer. What they leave of 255 shows the automatic ground.
import { memoByIdentity } from '../../common/memo';
import type { GridSize } from './grid';
import { repeatedLayer, TILE_VALUES, type Layer } from './layer';

export const MATERIALS = ['grass', 'dirt', 'rock', 'sand'] as const;
export type Material = (typeof MATERIALS)[number];

const SHIFTS = { grass: 0, dirt: 8, rock: 16, sand: 24 } as const;

export type PaintLayer = Layer<Uint32Array>;

export function unpainted(size: GridSize): PaintLayer {
  return repeatedLayer(size, new Uint32Array(TILE_VALUES));
}

const isBlank = memoByIdentity((tile: Uint32Array) => tile.every((paint) => paint === 0));

export function isUnpainted({ tiles }: PaintLayer): boolean {
  return tiles.every(isBlank);
}

/** From 0 to 1. */
export function shareOf(paint: number, materialIndex: number): number {
  return ((paint >>> (8 * materialIndex)) & 0xff) / 255;
}

/** Lays a coat over what is there. Without a material, it wears the paint off. */
export function coated(paint: number, material: Material | null, cover: number): number {
  const shift = material ? SHIFTS[material] : 0;
  const kept = 1 - cover;
  // The new material is rounded up and the others down, so that even the faintest coats add up.
  const added = material ? Math.ceil(((paint >>> shift) & 0xff) * kept + 255 * cover) : 0;
  const others = material ? paint & ~(0xff << shift) : paint;
  const grass = ((others & 0xff) * kept) | 0;
  const dirt = (((others >>> 8) & 0xff) * kept) | 0;
  const rock = (((others >>> 16) & 0xff) * kept) | 0;
  const sand = ((others >>> 24) * kept) | 0;
  return (
    (grass |
      (dirt << 8) |
      (rock << 16) |
      (sand << 24) |
      (Math.min(added, 255 - grass - dirt - rock - sand) << shift)) >>>
    0
  );
}

/** Where the automatic ground changes. Steepness is 1 less the normal's height; altitude runs from valley to summit. */
export const AUTOMATIC_GROUND = {
  shoreMeters: 0.7,
  rockSteepness: 0.225,
  rockAltitudes: [0.36, 0.66],
  rockByAltitude: 0.22,
  snowAltitude: 0.64,
  snowBySteepness: 0.28,
} as const;
