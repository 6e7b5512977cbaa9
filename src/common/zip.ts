// Zips that are read or written whole.
import { zipSync } from 'fflate';
import { byteReader, startsWithAscii, type NamedBytes } from './bytes';
import { InputError } from './errors';
import { failZip, LOCAL_BYTES, locateDirectory, locateMember, membersOf, TAIL_BYTES, unpackMember } from './zip-format';

export type Entries = ReadonlyMap<string, Uint8Array>;

const MAX_ENTRIES = 20_000;
/** Room for the largest terrain with all its layers, the largest opened map and the largest scenery together. */
export const MAX_UNPACKED_BYTES = 2 ** 30;

export function byteCountOf(entries: Entries): number {
  let byteCount = 0;
  for (const bytes of entries.values()) byteCount += bytes.length;
  return byteCount;
}

export function isZip(bytes: Uint8Array): boolean {
  return startsWithAscii(bytes, 'PK\x03\x04');
}

export function readZip(file: NamedBytes): Entries {
  const { name, bytes } = file;
  const reader = byteReader(file);
  const { startByte, byteCount, count } = locateDirectory(name, bytes.subarray(-TAIL_BYTES), bytes.length);
  const members = membersOf(name, reader.slice('its list of files', startByte, byteCount), count);
  const total = (key: 'size' | 'packedSize'): number => members.reduce((sum, member) => sum + member[key], 0);
  if (members.length > MAX_ENTRIES || total('size') > MAX_UNPACKED_BYTES)
    throw new InputError(`${name}: it unpacks to more than ${MAX_UNPACKED_BYTES >> 30} GiB or ${MAX_ENTRIES} files.`);
  if (total('packedSize') > bytes.length) failZip(name, 'its files claim more bytes than it has');
  return new Map(
    members.map((member) => {
      const dataByte = locateMember(name, member, reader.slice(member.path, member.headerByte, LOCAL_BYTES));
      return [member.path, unpackMember(name, member, reader.slice(member.path, dataByte, member.packedSize))];
    }),
  );
}

export function writeZip(entries: Entries): Uint8Array {
  // A fixed date makes equal levels equal files.
  return zipSync(Object.fromEntries(entries), { level: 1, mtime: '2000-01-01T12:00:00' });
}
