// Tiles as the files of the terrain's section.
import { InputError } from '../../common/errors';
import { memoByIdentity } from '../../common/memo';
import type { SectionSource } from '../../common/section';
import { TILE_BYTES, type Tile } from './layer';
import { DRY_METERS } from './terrain';

/** The same bytes each time, by which autosave knows that it has stored them. */
export const bytesOfTile = memoByIdentity((tile: Tile) => new Uint8Array(tile.buffer));

export function readTileBuffer(source: SectionSource, path: string): ArrayBuffer {
  const { name, bytes } = source.file(path);
  if (bytes.length !== TILE_BYTES)
    throw new InputError(`${name}: a tile has ${TILE_BYTES} bytes, not ${bytes.length}.`);
  return new Uint8Array(bytes).buffer;
}

export function readMetersTile(
  source: SectionSource,
  path: string,
  limitMeters: number,
  mayBeDry = false,
): Float32Array {
  const tile = new Float32Array(readTileBuffer(source, path));
  const bad = tile.findIndex((meters) => !(Math.abs(meters) <= limitMeters || (mayBeDry && meters === DRY_METERS)));
  if (bad >= 0) throw new InputError(`${source.file(path).name}: value ${bad} is ${tile[bad]!}, which is no height.`);
  return tile;
}
