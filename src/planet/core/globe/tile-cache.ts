import { keyOf } from './cube-sphere';
import { bytesOf, type Tile } from './tile';

export interface TileCache {
  readonly get: (key: number) => Tile | undefined;
  /** A rough tile never replaces a fine one. */
  add(tile: Tile): void;
  /** Lets go of the tiles that are out of use, oldest first, until the rest fit. Those in use always stay. */
  trim(used: readonly Tile[], maxBytes: number): void;
  bytes(): number;
}

/** A trim frees a little more than it must, so that the next few tiles fit without another. */
const TRIMMED_SHARE = 0.95;

/** The tiles of one planet. */
export function createTileCache(): TileCache {
  // Oldest first. A trim makes those in use new again.
  const tiles = new Map<number, Tile>();
  let bytes = 0;

  function touch(key: number, tile: Tile): void {
    tiles.delete(key);
    tiles.set(key, tile);
  }

  return {
    get: (key) => tiles.get(key),
    add(tile) {
      const key = keyOf(tile.address);
      const old = tiles.get(key);
      if (old && old.texels >= tile.texels) return;
      bytes += bytesOf(tile) - (old ? bytesOf(old) : 0);
      touch(key, tile);
    },
    trim(used, maxBytes) {
      if (bytes <= maxBytes) return;
      const keys = used.map(({ address }) => keyOf(address)).filter((key) => tiles.has(key));
      for (const key of keys) touch(key, tiles.get(key)!);
      for (const [key, tile] of tiles) {
        if (bytes <= TRIMMED_SHARE * maxBytes || tiles.size <= keys.length) return;
        tiles.delete(key);
        bytes -= bytesOf(tile);
      }
    },
    bytes: () => bytes,
  };
}
