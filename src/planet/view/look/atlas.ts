// The tiles on the GPU: a fixed grid of slots in four textures, so that the whole ground is one draw call.
import {
  DataTexture,
  FloatType,
  HalfFloatType,
  LinearFilter,
  Vector2,
  type IUniform,
  type TextureParameters,
  type WebGLRenderer,
} from 'three';
import { FINE_TEXELS, TILE_CELLS, type Tile } from '../../core';

export const SLOTS_ACROSS = 30;
export const SLOT_TEXELS = FINE_TEXELS + 3;

const SMOOTH = { minFilter: LinearFilter, magFilter: LinearFilter };

interface Sheet {
  readonly format: TextureParameters;
  readonly slotTexels: number;
  readonly dataOf: (tile: Tile) => Float32Array | Uint16Array | Uint8Array;
}

const SHEETS: Readonly<Record<string, Sheet>> = {
  vertexMap: { format: { type: FloatType }, slotTexels: TILE_CELLS + 1, dataOf: (tile) => tile.vertices },
  colourMap: { format: SMOOTH, slotTexels: SLOT_TEXELS, dataOf: (tile) => tile.colours },
  reliefMap: { format: { ...SMOOTH, type: HalfFloatType }, slotTexels: SLOT_TEXELS, dataOf: (tile) => tile.relief },
  cloudMap: { format: SMOOTH, slotTexels: SLOT_TEXELS, dataOf: (tile) => tile.clouds },
};

export interface Atlas {
  readonly uniforms: Record<string, IUniform>;
  /** Gives each tile's slot, and uploads those that have none over others that are not among them. */
  place(tiles: readonly Tile[]): number[];
  /** For when the GPU has lost its textures. */
  readonly forget: () => void;
}

export function createAtlas(renderer: WebGLRenderer): Atlas {
  const sheets = Object.entries(SHEETS).map(([name, sheet]) => {
    const side = SLOTS_ACROSS * sheet.slotTexels;
    // The staging texture is never drawn, or three would copy from its stale GPU data.
    const map = new DataTexture(null, side, side);
    const staging = new DataTexture();
    for (const texture of [map, staging]) texture.setValues(sheet.format);
    map.source.dataReady = false;
    map.needsUpdate = true;
    return { ...sheet, name, map, staging };
  });
  // Weak, so that a slot does not keep a tile that the cache has let go of.
  let slots = new WeakMap<Tile, { slot: number; stamp: number }>();
  const stamps = new Float64Array(SLOTS_ACROSS * SLOTS_ACROSS);
  let uploads = 0;
  let cursor = 0;

  function upload(tile: Tile, slot: number): void {
    for (const { map, staging, slotTexels, dataOf } of sheets) {
      const side = Math.sqrt(dataOf(tile).length / 4);
      staging.image = { data: dataOf(tile), width: side, height: side };
      const corner = new Vector2(slot % SLOTS_ACROSS, Math.floor(slot / SLOTS_ACROSS)).multiplyScalar(slotTexels);
      renderer.copyTextureToTexture(staging, map, null, corner);
    }
    slots.set(tile, { slot, stamp: (stamps[slot] = ++uploads) });
  }

  return {
    uniforms: Object.fromEntries(sheets.map(({ name, map }) => [name, { value: map }])),
    place(tiles) {
      const held = tiles
        .map((tile) => slots.get(tile))
        .map((at) => (at && stamps[at.slot] === at.stamp ? at.slot : -1));
      const taken = new Set(held);
      return held.map((slot, index) => {
        if (slot >= 0) return slot;
        do cursor = (cursor + 1) % stamps.length;
        while (taken.has(cursor));
        upload(tiles[index]!, cursor);
        return cursor;
      });
    },
    forget: () => (slots = new WeakMap()),
  };
}
