import { byteReader, checkFileSize, extensionOf, startsWithAscii, viewOf } from './bytes';
import { InputError, messageOf } from './errors';
import { inflateAtMost } from './inflate';
import { decodeText } from './text';
import { crc32, DIRECTORY_END, DIRECTORY_RECORD } from './zip';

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

interface Member {
  readonly path: string;
  readonly isEncrypted: boolean;
  readonly method: number;
  readonly checksum: number;
  readonly size: number;
  readonly packedSize: number;
  readonly headerByte: number;
}

const [LOCAL_HEADER, ZIP64_LOCATOR, ZIP64_END] = [0x04034b50, 0x07064b50, 0x06064b50];
const [LOCAL_BYTES, RECORD_BYTES, END_BYTES, LOCATOR_BYTES, ZIP64_END_BYTES] = [30, 46, 22, 20, 56];
const MAX_COMMENT_BYTES = 0xffff;
const MAX_DIRECTORY_BYTES = 64 * 1024 * 1024;
/** In a 32-bit field, this says that the value is in the record's Zip64 part. */
const SEE_ZIP64 = 0xffffffff;
const [STORED, DEFLATED] = [0, 8];
const METHOD_NAMES: Record<number, string> = { 9: 'Deflate64', 12: 'bzip2', 14: 'LZMA', 93: 'Zstandard', 95: 'XZ' };

function fail(zip: LazyFile, problem: string): never {
  throw new InputError(`${zip.path}: ${problem}. It is cut short or damaged; try another copy.`);
}

async function sliceOf(zip: SliceableFile, field: string, startByte: number, byteCount: number): Promise<Uint8Array> {
  const endByte = startByte + byteCount;
  const bytes = endByte <= zip.size ? await zip.slice(startByte, endByte) : undefined;
  if (bytes?.length === byteCount) return bytes;
  return fail(zip, `${field} would take bytes ${startByte} to ${endByte}, but the file has ${zip.size}`);
}

function uint64(view: DataView, at: number): number {
  return Number(view.getBigUint64(at, true));
}

async function locateDirectory(zip: SliceableFile): Promise<{ startByte: number; byteCount: number }> {
  const tailBytes = Math.min(zip.size, LOCATOR_BYTES + END_BYTES + MAX_COMMENT_BYTES);
  const tail = viewOf(await sliceOf(zip, 'its end', zip.size - tailBytes, tailBytes));
  let end = tailBytes - END_BYTES;
  while (end >= 0 && tail.getUint32(end, true) !== DIRECTORY_END) end--;
  if (end < 0) fail(zip, 'it does not end in the list of files that a zip has');
  if (end < LOCATOR_BYTES || tail.getUint32(end - LOCATOR_BYTES, true) !== ZIP64_LOCATOR) {
    if (tail.getUint16(end + 4, true) !== 0) {
      throw new InputError(`${zip.path}: it is one part of a split zip. Unpack it and open the folder.`);
    }
    return { startByte: tail.getUint32(end + 16, true), byteCount: tail.getUint32(end + 12, true) };
  }
  const record = viewOf(await sliceOf(zip, 'its Zip64 record', uint64(tail, end - 12), ZIP64_END_BYTES));
  if (record.getUint32(0, true) !== ZIP64_END) fail(zip, 'its Zip64 record is missing');
  return { startByte: uint64(record, 48), byteCount: uint64(record, 40) };
}

function zip64Values(extras: Uint8Array): number[] {
  const view = viewOf(extras);
  for (let at = 0; at + 4 <= extras.length; at += 4 + view.getUint16(at + 2, true)) {
    if (view.getUint16(at, true) !== 1) continue;
    const count = Math.min(view.getUint16(at + 2, true), extras.length - at - 4, 24) >> 3;
    return Array.from({ length: count }, (_, index) => uint64(view, at + 4 + 8 * index));
  }
  return [];
}

function membersOf(zip: LazyFile, directory: Uint8Array): Member[] {
  const reader = byteReader({ name: `${zip.path}, in its list of files`, bytes: directory });
  const members: Member[] = [];
  for (let at = 0; at < directory.length;) {
    const field = `entry ${members.length + 1}`;
    const record = viewOf(reader.slice(field, at, RECORD_BYTES));
    if (record.getUint32(0, true) !== DIRECTORY_RECORD) fail(zip, `${field} of its list of files is broken`);
    const name = reader.slice(field, at + RECORD_BYTES, record.getUint16(28, true));
    const extras = reader.slice(field, at + RECORD_BYTES + name.length, record.getUint16(30, true));
    const wideValues = zip64Values(extras);
    const amount = (byte: number): number =>
      record.getUint32(byte, true) === SEE_ZIP64 ? (wideValues.shift() ?? SEE_ZIP64) : record.getUint32(byte, true);
    members.push({
      path: decodeText(name).replaceAll('\\', '/'),
      isEncrypted: (record.getUint16(8, true) & 1) !== 0,
      method: record.getUint16(10, true),
      checksum: record.getInt32(16, true),
      // Zip64 lists its values in this order.
      size: amount(24),
      packedSize: amount(20),
      headerByte: amount(42),
    });
    at += RECORD_BYTES + name.length + extras.length + record.getUint16(32, true);
  }
  return members;
}

async function readMember(zip: SliceableFile, member: Member): Promise<Uint8Array> {
  const { path, method, size, packedSize, headerByte } = member;
  if (member.isEncrypted || (method !== STORED && method !== DEFLATED)) {
    const how = member.isEncrypted ? 'encrypted' : `packed with ${METHOD_NAMES[method] ?? `method ${method}`}`;
    throw new InputError(`${zip.path}: ${path} is ${how}, which Sandtable cannot read. Unpack it and open the folder.`);
  }
  checkFileSize(`${zip.path}: ${path}`, Math.max(size, packedSize));
  const header = viewOf(await sliceOf(zip, path, headerByte, LOCAL_BYTES));
  if (header.getUint32(0, true) !== LOCAL_HEADER) fail(zip, `${path} is not at byte ${headerByte}, as listed`);
  const startByte = headerByte + LOCAL_BYTES + header.getUint16(26, true) + header.getUint16(28, true);
  let bytes = await sliceOf(zip, path, startByte, packedSize);
  try {
    if (method === DEFLATED) bytes = inflateAtMost(bytes, size);
  } catch (error) {
    fail(zip, `${path} cannot be unpacked (${messageOf(error)})`);
  }
  if (bytes.length !== size) fail(zip, `${path} has ${bytes.length} bytes instead of ${size}`);
  if (crc32(bytes) !== member.checksum) fail(zip, `${path} fails its checksum`);
  return bytes;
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
  const { startByte, byteCount } = await locateDirectory(zip);
  if (byteCount > MAX_DIRECTORY_BYTES) fail(zip, `its list of files claims ${byteCount} bytes`);
  return membersOf(zip, await sliceOf(zip, 'its list of files', startByte, byteCount))
    .filter(({ path }) => !path.endsWith('/'))
    .map((member) => ({ path: member.path, size: member.size, read: () => readMember(zip, member) }));
}
