import { Box2, DataTexture, FloatType, RedFormat, Vector2, type WebGLRenderer } from 'three';
import { changedTiles, sameSize, TILE_SIDE, tileRect, type GridSize, type Layer, type Rect } from '../terrain/core';

export interface LayerTexture {
  readonly uniform: { value: DataTexture };
  /** Uploads the tiles that changed, and returns their blocks. */
  sync(layer: Layer): Rect[];
  /** After a lost context. */
  forget(): void;
}

function reserve({ columns, rows }: GridSize): DataTexture {
  const texture = new DataTexture(null, columns, rows, RedFormat, FloatType);
  // GPU memory only: the tiles are the sole copy on this side.
  texture.source.dataReady = false;
  texture.needsUpdate = true;
  return texture;
}

export function createLayerTexture(renderer: WebGLRenderer): LayerTexture {
  const uniform = { value: reserve({ columns: 1, rows: 1 }) };
  // Never drawn, or three would copy from its stale GPU data.
  const staging = new DataTexture(null, TILE_SIDE, TILE_SIDE, RedFormat, FloatType);
  let shown: Layer | undefined;
  return {
    uniform,
    forget: () => (shown = undefined),
    sync(layer) {
      if (!shown || !sameSize(shown, layer)) {
        uniform.value.dispose();
        uniform.value = reserve(layer);
      }
      const rects = changedTiles(shown, layer).map((index) => {
        const rect = tileRect(layer, index);
        const used = new Box2(new Vector2(), new Vector2(rect.columns, rect.rows));
        staging.image.data = layer.tiles[index]!;
        renderer.copyTextureToTexture(staging, uniform.value, used, new Vector2(rect.firstColumn, rect.firstRow));
        return rect;
      });
      shown = layer;
      return rects;
    },
  };
}
