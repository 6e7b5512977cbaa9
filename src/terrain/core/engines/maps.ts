// The pictures that say what the ground is made of. All have north at the top, and cover what the heightmap covers.
import { writeGreyExr } from '../../../common/pictures/write-exr';
import { writePng } from '../../../common/png';
import { bakeGround } from '../bake';
import { coverAt } from '../cover';
import type { GridSize } from '../grid';
import type { OnProgress } from '../layer';
import { TEXTURE_SIDE, type GroundMaterial } from '../materials/material';
import { MATERIALS } from '../paint';
import { scalesBetween } from '../reshape';
import { halfExtentOf, type Terrain } from '../terrain';
import { levelColumnOf, levelRowOf, type Fit } from './fit';

export type Files = [path: string, bytes: Uint8Array][];

/** A byte for each of MATERIALS at each pixel. A pixel's bytes add up to 255. */
export interface Cover extends GridSize {
  readonly bytes: Uint8Array;
  /** For each of MATERIALS, whether any pixel has some. */
  readonly isUsed: readonly boolean[];
}

/** The outermost pixels lie on the heightmap's edge, and each pixel has the cover of the vertex nearest to it. */
export function coverOn(terrain: Terrain, fit: Fit, size: GridSize, onProgress: OnProgress): Cover {
  const { columns, rows } = size;
  const bytes = new Uint8Array(columns * rows * MATERIALS.length);
  const isUsed = MATERIALS.map(() => false);
  const shares = new Float64Array(MATERIALS.length);
  const [across, up] = scalesBetween(fit, size);
  for (let row = rows - 1, at = 0; row >= 0; row--) {
    const levelRow = Math.round(levelRowOf(terrain, fit, row * up));
    for (let column = 0; column < columns; column++) {
      coverAt(terrain, Math.round(levelColumnOf(terrain, fit, column * across)), levelRow, shares);
      // Rounding the running total, rather than each share, makes the bytes add up exactly.
      let total = 0;
      let written = 0;
      for (let index = 0; index < shares.length; index++, at++) {
        total += shares[index]!;
        const byte = Math.round(255 * total) - written;
        bytes[at] = byte;
        written += byte;
        if (byte > 0) isUsed[index] = true;
      }
    }
    if (row % 64 === 0) onProgress(1 - row / rows);
  }
  return { columns, rows, bytes, isUsed };
}

/** Some of the eight channels as a PNG. `channelOf` has the channel that each material counts toward. */
export function maskOf(cover: Cover, channelOf: readonly number[], firstChannel: number, channels: number): Uint8Array {
  const { columns, rows, bytes, isUsed } = cover;
  const data = new Uint8Array(columns * rows * channels);
  for (const [material, channel] of channelOf.entries()) {
    if (!isUsed[material] || channel < firstChannel || channel >= firstChannel + channels) continue;
    for (let from = material, to = channel - firstChannel; to < data.length; from += MATERIALS.length, to += channels)
      data[to]! += bytes[from]!;
  }
  return writePng({ width: columns, height: rows, channels, data });
}

/** Where Terrain3D keeps each field in the 32 bits of a vertex. */
const CONTROL_SHIFTS = { base: 27, overlay: 22, blend: 14 };

/** Terrain3D blends two textures at a vertex, so this has the two strongest materials. It reads the bits as a float's. */
export function controlMapOf({ columns, rows, bytes }: Cover): Uint8Array {
  const bits = new Uint32Array(columns * rows);
  for (let pixel = 0; pixel < bits.length; pixel++) {
    const at = pixel * MATERIALS.length;
    let base = 0;
    for (let index = 1; index < MATERIALS.length; index++) if (bytes[at + index]! > bytes[at + base]!) base = index;
    let overlay = base;
    let overlayShare = 0;
    for (let index = 0; index < MATERIALS.length; index++) {
      if (index === base || bytes[at + index]! <= overlayShare) continue;
      overlay = index;
      overlayShare = bytes[at + index]!;
    }
    const blend = Math.round((255 * overlayShare) / (overlayShare + bytes[at + base]!));
    bits[pixel] = (base << CONTROL_SHIFTS.base) | (overlay << CONTROL_SHIFTS.overlay) | (blend << CONTROL_SHIFTS.blend);
  }
  return writeGreyExr({ width: columns, height: rows, values: new Float32Array(bits.buffer) }, {}, ['R']);
}

const BAKE_TILE_SIDE = 512;
/** Terrain3D reads a colour map's alpha as a change of roughness, and this is none. */
const NEUTRAL_ALPHA = 128;

/** The ground's colours before any light, a pixel for each sample. */
export function colourMapOf(terrain: Terrain, fit: Fit, onProgress: OnProgress): Uint8Array {
  const { columns, rows, spacingMeters } = fit;
  const half = halfExtentOf(terrain);
  const north = fit.firstRow === 'north' ? -half.z : half.z - (rows - 1) * spacingMeters;
  const data = new Uint8Array(4 * columns * rows).fill(NEUTRAL_ALPHA);
  for (let top = 0; top < rows; top += BAKE_TILE_SIDE) {
    const height = Math.min(BAKE_TILE_SIDE, rows - top);
    for (let left = 0; left < columns; left += BAKE_TILE_SIDE) {
      const width = Math.min(BAKE_TILE_SIDE, columns - left);
      const { colours } = bakeGround(terrain, {
        width,
        height,
        west: left * spacingMeters - half.x,
        north: north + top * spacingMeters,
        pixelWidthMeters: spacingMeters,
        pixelHeightMeters: spacingMeters,
      });
      for (let pixel = 0; pixel < width * height; pixel++) {
        const to = 4 * ((top + Math.floor(pixel / width)) * columns + left + (pixel % width));
        for (let channel = 0; channel < 3; channel++) data[to + channel] = colours[3 * pixel + channel]!;
      }
    }
    onProgress((top + height) / rows);
  }
  return writePng({ width: columns, height: rows, channels: 4, data });
}

const SWATCH_SIDE = 64;

/** The user's picture, or else the plain colour. It has no alpha, which Unity would read as smoothness. */
export function textureOf({ texture, colour }: GroundMaterial): Uint8Array {
  const side = texture ? TEXTURE_SIDE : SWATCH_SIDE;
  const data = new Uint8Array(3 * side * side).map((_, at) =>
    texture ? texture.pixels[at + Math.floor(at / 3)]! : (colour >> (16 - 8 * (at % 3))) & 0xff,
  );
  return writePng({ width: side, height: side, channels: 3, data });
}
