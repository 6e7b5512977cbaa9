import {
  Box2,
  DataArrayTexture,
  DataTexture,
  FloatType,
  LinearFilter,
  RedFormat,
  Vector2,
  Vector3,
  Vector4,
  type IUniform,
  type TextureParameters,
  type WebGLRenderer,
} from 'three';
import {
  changedTiles,
  sameSize,
  TILE_SIDE,
  tileCount,
  tileRect,
  type GridSize,
  type Layer,
  type Tile,
} from '../terrain/core';

/** Every WebGL 2 device takes this. A larger layer is cut into equal pages, in an array texture. */
const MAX_PAGE_SIDE = 2048;

/** `pages` is a page's columns and rows, the pages across, and 0 for a layer that is one value all over. */
export const PAGES_GLSL = /* glsl */ `
  vec3 onPage(vec4 pages, vec2 texel) {
    vec2 at = texel * pages.w, page = floor((at + 0.5) / pages.xy);
    return vec3(at - page * pages.xy, page.x + page.y * pages.z);
  }
  #define valueIn(map, pages, texel) texelFetch(map, ivec3(onPage(pages, texel)), 0)
  #define blendIn(map, pages, texel) texture(map, (onPage(pages, texel) + vec3(0.5, 0.5, 0.0)) / vec3(pages.xy, 1.0))
`;

export interface LayerTexture {
  /** NAMEMap and NAMEPages. */
  readonly uniforms: Record<string, IUniform>;
  /** Uploads the tiles that changed. */
  sync(layer: Layer<Tile>): void;
  /** After a lost context. */
  forget(): void;
}

function pagesAlong(vertices: number): { count: number; side: number } {
  const count = Math.ceil(vertices / MAX_PAGE_SIDE);
  return { count, side: count === 1 ? vertices : Math.ceil(tileCount(vertices) / count) * TILE_SIDE };
}

function isOneValue({ tiles }: Layer<Tile>): boolean {
  const [first] = tiles as [Tile];
  return tiles.every((tile) => tile === first) && first.every((value) => value === first[0]);
}

/** Bytes are filtered. Floats are not, since some devices cannot. A sparse layer takes one texel until it is used. */
export function createLayerTexture(
  renderer: WebGLRenderer,
  name: string,
  kind: 'floats' | 'bytes',
  isSparse = true,
): LayerTexture {
  const format: TextureParameters =
    kind === 'floats' ? { format: RedFormat, type: FloatType } : { minFilter: LinearFilter, magFilter: LinearFilter };
  const map = { value: new DataArrayTexture() };
  const pages = new Vector4();
  // Never drawn, or three would copy from its stale GPU data.
  const staging = new DataTexture(null, TILE_SIDE, TILE_SIDE);
  staging.setValues(format);
  const used = new Box2(new Vector2(), new Vector2());
  const corner = new Vector3();
  let shown: Layer<Tile> | undefined;

  function reserve({ columns, rows }: GridSize, isWhole: boolean): void {
    const across = pagesAlong(columns);
    const up = pagesAlong(rows);
    map.value.dispose();
    map.value = new DataArrayTexture(null, across.side, up.side, across.count * up.count);
    map.value.setValues(format);
    // GPU memory only: the tiles are the sole copy on this side.
    map.value.source.dataReady = false;
    map.value.needsUpdate = true;
    pages.set(across.side, up.side, across.count, isWhole ? 1 : 0);
  }

  function upload(size: GridSize, tile: Tile, index: number): void {
    const { firstColumn, firstRow, columns, rows } = tileRect(size, index);
    const page = Math.floor(firstColumn / pages.x) + Math.floor(firstRow / pages.y) * pages.z;
    used.max.set(columns, rows);
    staging.image.data = kind === 'floats' ? tile : new Uint8Array(tile.buffer);
    renderer.copyTextureToTexture(
      staging,
      map.value,
      used,
      corner.set(firstColumn % pages.x, firstRow % pages.y, page),
    );
  }

  return {
    uniforms: { [`${name}Map`]: map, [`${name}Pages`]: { value: pages } },
    forget: () => (shown = undefined),
    sync(layer) {
      if (layer === shown) return;
      const before = shown && pages.w === 1 && sameSize(shown, layer) ? shown : undefined;
      shown = layer;
      const size = !before && isSparse && isOneValue(layer) ? { columns: 1, rows: 1 } : layer;
      if (!before) reserve(size, size === layer);
      for (const index of size === layer ? changedTiles(before, layer) : [0]) upload(size, layer.tiles[index]!, index);
    },
  };
}
