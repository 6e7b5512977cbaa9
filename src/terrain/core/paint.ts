// Paint is a byte for each material, packed into an integer. What they leave of 255 shows the automatic ground.
import { memoByIdentity } from '../../common/memo';
import type { GridSize } from './grid';
import { repeatedLayer, TILE_VALUES, type Layer } from './layer';

export const MATERIALS = ['grass', 'dirt', 'rock', 'sand'] as const;
export type Material = (typeof MATERIALS)[number];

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
  let [result, total] = [0, 0];
  const own = material ? MATERIALS.indexOf(material) : -1;
  for (let index = 0; index < MATERIALS.length; index++) {
    const byte = (paint >>> (8 * index)) & 0xff;
    // Rounding toward the goal lets faint coats add up.
    const next = index === own ? Math.ceil(byte + (255 - byte) * cover) : Math.floor(byte * (1 - cover));
    result |= next << (8 * index);
    total += next;
  }
  return (total > 255 ? result - ((total - 255) << (8 * own)) : result) >>> 0;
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
