// Zips whose entries are read only when they are needed.
import { extensionOf, startsWithAscii } from './bytes';
import { InputError } from './errors';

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

/** Reads only the list of files, so the archive may be far larger than memory. Paths are those inside it. */
export async function filesOfZip(zip: SliceableFile): Promise<LazyFile[]> {
  const start = await zip.slice(0, Math.min(zip.size, 4));
  const isNamed7z = ['sd7', '7z'].includes(extensionOf(zip.path)) && !startsWithAscii(start, 'PK');
  if (isNamed7z || startsWithAscii(start, '7z\xbc\xaf')) {
    throw new InputError(
      `${zip.path}: it is a 7z archive (.sd7), which Sandtable cannot read. Unpack it with 7-Zip and open the folder.`,
    );
  }
  const { unpackEntry, zipEntries } = await import('./zip-reader');
  const files: LazyFile[] = [];
  for await (const entry of zipEntries(zip))
    files.push({ path: entry.path, size: entry.size, read: () => unpackEntry(zip, entry) });
  return files;
}
