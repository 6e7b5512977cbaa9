// Zips whose members are read only when they are needed.
import { extensionOf, startsWithAscii } from './bytes';
import { InputError } from './errors';
import {
  failZip,
  LOCAL_BYTES,
  locateDirectory,
  locateMember,
  membersOf,
  TAIL_BYTES,
  unpackMember,
  type Member,
} from './zip-format';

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

async function sliceOf(zip: SliceableFile, field: string, startByte: number, byteCount: number): Promise<Uint8Array> {
  const endByte = startByte + byteCount;
  const bytes = endByte <= zip.size ? await zip.slice(startByte, endByte) : undefined;
  if (bytes?.length === byteCount) return bytes;
  return failZip(zip.path, `${field} would take bytes ${startByte} to ${endByte}, but the file has ${zip.size}`);
}

async function readMember(zip: SliceableFile, member: Member): Promise<Uint8Array> {
  const dataByte = locateMember(zip.path, member, await sliceOf(zip, member.path, member.headerByte, LOCAL_BYTES));
  return unpackMember(zip.path, member, await sliceOf(zip, member.path, dataByte, member.packedSize));
}

/** Reads only the list of files, so the archive may be far larger than memory. Paths are those inside it. */
export async function filesOfZip(zip: SliceableFile): Promise<LazyFile[]> {
  const start = await sliceOf(zip, 'its start', 0, Math.min(zip.size, 4));
  const isNamed7z = ['sd7', '7z'].includes(extensionOf(zip.path)) && !startsWithAscii(start, 'PK');
  if (isNamed7z || startsWithAscii(start, '7z\xbc\xaf')) {
    throw new InputError(
      `${zip.path}: it is a 7z archive (.sd7), which Sandtable cannot read. Unpack it with 7-Zip and open the folder.`,
    );
  }
  const tailBytes = Math.min(zip.size, TAIL_BYTES);
  const tail = await sliceOf(zip, 'its end', zip.size - tailBytes, tailBytes);
  const { startByte, byteCount, count } = locateDirectory(zip.path, tail, zip.size);
  const members = membersOf(zip.path, await sliceOf(zip, 'its list of files', startByte, byteCount), count);
  return members.map((member) => ({ path: member.path, size: member.size, read: () => readMember(zip, member) }));
}
