// A map that is made here carries its level, so that it opens again with its layers, paths and materials. The level
// counts only while the map's other files are as they were written, since whatever changed them must not be undone.
import { sameBytes } from '../../../common/bytes';
import { crc32 } from '../../../common/checksum';
import { encodeText } from '../../../common/text';
import type { MapFiles } from './map-level';

export const CARRIED_LEVEL_PATH = 'sandtable/level.sandtable';
const CHECKSUMS_PATH = 'sandtable/checksums.txt';

export function withoutCarriedLevel(files: MapFiles): MapFiles {
  return new Map([...files].filter(([path]) => path !== CARRIED_LEVEL_PATH && path !== CHECKSUMS_PATH));
}

function checksumsOf(files: MapFiles): Uint8Array {
  const lines = [...files].map(([path, bytes]) => `${path} ${crc32(bytes).toString(16)}\n`);
  return encodeText(lines.sort().join(''));
}

export function withCarriedLevel(files: MapFiles, levelFile: Uint8Array): MapFiles {
  return new Map([...files, [CARRIED_LEVEL_PATH, levelFile], [CHECKSUMS_PATH, checksumsOf(files)]]);
}

/** `files` are all of the map's. Undefined if it carries no level, or has been changed since. */
export function carriedLevelIn(files: MapFiles): Uint8Array | undefined {
  const checksums = files.get(CHECKSUMS_PATH);
  const isAsWritten = checksums && sameBytes(checksums, checksumsOf(withoutCarriedLevel(files)));
  return isAsWritten ? files.get(CARRIED_LEVEL_PATH) : undefined;
}
