import { unzipSync, zipSync } from 'fflate';
import { MAX_FILE_BYTES, startsWithAscii, viewOf, type NamedBytes } from './bytes';
import { InputError, messageOf } from './errors';

export type Entries = ReadonlyMap<string, Uint8Array>;

const MAX_ENTRIES = 20_000;
export const DIRECTORY_RECORD = 0x02014b50;
export const DIRECTORY_END = 0x06054b50;

const CRC_TABLE = new Int32Array(256).map((_, byte) => {
  let crc = byte;
  for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? 0xedb88320 ^ (crc >>> 1) : crc >>> 1;
  return crc;
});

export function crc32(bytes: Uint8Array): number {
  let crc = -1;
  for (let index = 0; index < bytes.length; index++) crc = CRC_TABLE[(crc ^ bytes[index]!) & 0xff]! ^ (crc >>> 8);
  return ~crc;
}

/** In directory order. fflate neither checks nor reports them, and a flipped bit would pass for a height. */
function storedChecksums(bytes: Uint8Array): number[] {
  const view = viewOf(bytes);
  let end = bytes.length - 22;
  while (view.getUint32(end, true) !== DIRECTORY_END) end--;
  const checksums: number[] = [];
  for (let at = view.getUint32(end + 16, true); view.getUint32(at, true) === DIRECTORY_RECORD;) {
    checksums.push(view.getInt32(at + 16, true));
    at += 46 + view.getUint16(at + 28, true) + view.getUint16(at + 30, true) + view.getUint16(at + 32, true);
  }
  if (checksums.length !== view.getUint16(end + 10, true)) throw new Error('its list of files is broken');
  return checksums;
}

export function isZip(bytes: Uint8Array): boolean {
  return startsWithAscii(bytes, 'PK\x03\x04');
}

export function readZip({ name, bytes }: NamedBytes): Entries {
  try {
    const paths: string[] = [];
    let unpackedBytes = 0;
    unzipSync(bytes, {
      filter(entry) {
        unpackedBytes += entry.originalSize;
        if (paths.push(entry.name) > MAX_ENTRIES || unpackedBytes > MAX_FILE_BYTES) {
          throw new InputError(`${name}: it unpacks to more than ${MAX_FILE_BYTES >> 20} MiB or ${MAX_ENTRIES} files.`);
        }
        return false;
      },
    });
    const [contents, checksums] = [unzipSync(bytes), storedChecksums(bytes)];
    const damaged = paths.find((path, index) => crc32(contents[path]!) !== checksums[index]);
    if (damaged !== undefined) throw new Error(`${damaged} fails its checksum`);
    return new Map(Object.entries(contents));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`${name}: it is cut short or damaged (${messageOf(error)}). Try another copy.`);
  }
}

export function writeZip(entries: Entries): Uint8Array {
  // A fixed date makes equal levels equal files.
  return zipSync(Object.fromEntries(entries), { level: 1, mtime: '2000-01-01T12:00:00' });
}
