// Zips that are read or written whole.
import { zipSync, type ZippableFile } from 'fflate';
import { extensionOf, startsWithAscii, type NamedBytes } from './bytes';
import { InputError } from './errors';
import type { ZipEntry } from './zip-reader';

export type Entries = ReadonlyMap<string, Uint8Array>;

/** Such files are deflated already. */
const PACKED_EXTENSIONS = ['png', 'exr', 'sandtable'];
const MAX_ENTRIES = 20_000;
/** Room for the largest terrain with all its layers, the largest opened map and a level's models together. */
export const MAX_UNPACKED_BYTES = 2 ** 30;

export function byteCountOf(entries: Entries): number {
  let byteCount = 0;
  for (const bytes of entries.values()) byteCount += bytes.length;
  return byteCount;
}

export function isZip(bytes: Uint8Array): boolean {
  return startsWithAscii(bytes, 'PK\x03\x04');
}

export function checkUnpackedSize(name: string, fileCount: number, byteCount: number): void {
  if (fileCount > MAX_ENTRIES || byteCount > MAX_UNPACKED_BYTES)
    throw new InputError(`${name}: it unpacks to more than ${MAX_UNPACKED_BYTES >> 30} GiB or ${MAX_ENTRIES} files.`);
}

/** Refuses a zip that is past a limit by its list of files, before anything is unpacked. */
export async function readZip({ name, bytes }: NamedBytes): Promise<Entries> {
  const { damagedZipError, unpackEntry, zipEntries } = await import('./zip-reader');
  const slice = (start: number, end: number): Promise<Uint8Array> => Promise.resolve(bytes.subarray(start, end));
  const zip = { path: name, size: bytes.length, slice };
  const listed: ZipEntry[] = [];
  let unpackedBytes = 0;
  let packedBytes = 0;
  for await (const entry of zipEntries(zip)) {
    listed.push(entry);
    unpackedBytes += entry.size;
    packedBytes += entry.packedSize;
    checkUnpackedSize(name, listed.length, unpackedBytes);
  }
  if (packedBytes > bytes.length) throw damagedZipError(name, 'its files claim more bytes than it has');
  const entries = new Map<string, Uint8Array>();
  for (const entry of listed) entries.set(entry.path, await unpackEntry(zip, entry));
  return entries;
}

export function writeZip(entries: Entries): Uint8Array {
  const files = [...entries].map(([path, bytes]): [string, ZippableFile] => {
    const isPacked = PACKED_EXTENSIONS.includes(extensionOf(path));
    return [path, [bytes, { level: isPacked ? 0 : 1 }]];
  });
  // A fixed date makes equal levels equal files.
  return zipSync(Object.fromEntries(files), { mtime: '2000-01-01T12:00:00' });
}
