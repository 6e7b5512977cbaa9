// Zips and 7z archives, whose entries are read only when they are needed.
import { extensionOf, startsWithAscii, type NamedBytes } from './bytes';
import type { RunSevenZip } from './seven-zip-program';
import { checkUnpackedSize, type Entries } from './zip';

/** A file that is read only when it is needed. */
export interface LazyFile {
  /** With forward slashes, or a bare name. */
  readonly path: string;
  readonly size: number;
  read(): Promise<Uint8Array>;
}

export interface SliceableFile extends LazyFile {
  slice(start: number, end: number): Promise<Uint8Array>;
}

/** By its first bytes, or else by its name. */
export function isSevenZip({ name, bytes }: NamedBytes): boolean {
  const isNamed7z = ['sd7', '7z'].includes(extensionOf(name)) && !startsWithAscii(bytes, 'PK');
  return isNamed7z || startsWithAscii(bytes, '7z\xbc\xaf');
}

/** Unpacks a whole 7z archive, as `readZip` does a zip, and with the same limits. */
export async function readSevenZip({ name, bytes }: NamedBytes): Promise<Entries> {
  const { filesOfSevenZip } = await import('./seven-zip');
  const files = await filesOfSevenZip({ path: name, size: bytes.length, read: () => Promise.resolve(bytes) });
  checkUnpackedSize(
    name,
    files.length,
    files.reduce((sum, { size }) => sum + size, 0),
  );
  const entries = new Map<string, Uint8Array>();
  for (const file of files) entries.set(file.path, await file.read());
  return entries;
}

/**
 * Reads only a zip's list of files, so it may be far larger than memory. A 7z archive, which is told by its content, is
 * read whole, unless `runSevenZip` does that elsewhere. Paths are those inside it.
 */
export async function filesOfZip(zip: SliceableFile, runSevenZip?: RunSevenZip): Promise<LazyFile[]> {
  const start = await zip.slice(0, Math.min(zip.size, 4));
  if (isSevenZip({ name: zip.path, bytes: start }))
    return (await import('./seven-zip')).filesOfSevenZip(zip, runSevenZip);
  const { unpackEntry, zipEntries } = await import('./zip-reader');
  const files: LazyFile[] = [];
  for await (const entry of zipEntries(zip))
    files.push({ path: entry.path, size: entry.size, read: () => unpackEntry(zip, entry) });
  return files;
}
