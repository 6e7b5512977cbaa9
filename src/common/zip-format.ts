// The records of a zip, for a reader that has it all in memory and for one that fetches parts. fflate's own reader
// checks no checksum, so a flipped bit would pass for a height, and it unpacks past the size that a member declares.
import { byteReader, checkFileSize, viewOf } from './bytes';
import { crc32 } from './checksum';
import { InputError, messageOf } from './errors';
import { inflateAtMost } from './inflate';
import { decodeText } from './text';

export interface Member {
  readonly path: string;
  readonly isEncrypted: boolean;
  readonly method: number;
  readonly checksum: number;
  readonly size: number;
  readonly packedSize: number;
  readonly headerByte: number;
}

export interface Directory {
  readonly startByte: number;
  readonly byteCount: number;
  readonly count: number;
}

const LOCAL_HEADER = 0x04034b50;
const DIRECTORY_RECORD = 0x02014b50;
const DIRECTORY_END = 0x06054b50;
const ZIP64_LOCATOR = 0x07064b50;
const ZIP64_END = 0x06064b50;
const RECORD_BYTES = 46;
const END_BYTES = 22;
const LOCATOR_BYTES = 20;
const ZIP64_END_BYTES = 56;
export const LOCAL_BYTES = 30;
/** The end records, and the longest comment that may follow them. */
export const TAIL_BYTES = ZIP64_END_BYTES + LOCATOR_BYTES + END_BYTES + 0xffff;
const MAX_DIRECTORY_BYTES = 64 * 1024 * 1024;
/** In a 32-bit field, this says that the value is in the record's Zip64 part. */
const SEE_ZIP64 = 0xffffffff;
const STORED = 0;
const DEFLATED = 8;
const METHOD_NAMES: Record<number, string> = { 9: 'Deflate64', 12: 'bzip2', 14: 'LZMA', 93: 'Zstandard', 95: 'XZ' };

export function failZip(zipName: string, problem: string): never {
  throw new InputError(`${zipName}: ${problem}. It is cut short or damaged; try another copy.`);
}

function uint64(view: DataView, at: number): number {
  return Number(view.getBigUint64(at, true));
}

/** Where the list of files lies, from the last TAIL_BYTES of a zip of `size` bytes. */
export function locateDirectory(zipName: string, tailBytes: Uint8Array, size: number): Directory {
  const tail = viewOf(tailBytes);
  let end = tailBytes.length - END_BYTES;
  while (end >= 0 && tail.getUint32(end, true) !== DIRECTORY_END) end--;
  if (end < 0) failZip(zipName, 'it does not end in the list of files that a zip has');
  let place = {
    startByte: tail.getUint32(end + 16, true),
    byteCount: tail.getUint32(end + 12, true),
    count: tail.getUint16(end + 10, true),
  };
  if (end >= LOCATOR_BYTES && tail.getUint32(end - LOCATOR_BYTES, true) === ZIP64_LOCATOR) {
    const record = uint64(tail, end - 12) - (size - tailBytes.length);
    if (record < 0 || record + ZIP64_END_BYTES > end || tail.getUint32(record, true) !== ZIP64_END)
      failZip(zipName, 'its Zip64 record is missing');
    place = {
      startByte: uint64(tail, record + 48),
      byteCount: uint64(tail, record + 40),
      count: uint64(tail, record + 32),
    };
  } else if (tail.getUint16(end + 4, true) !== 0)
    throw new InputError(`${zipName}: it is one part of a split zip. Unpack it and open the folder.`);
  if (place.byteCount > MAX_DIRECTORY_BYTES) failZip(zipName, `its list of files claims ${place.byteCount} bytes`);
  return place;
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

/** Without folders. */
export function membersOf(zipName: string, directory: Uint8Array, count: number): Member[] {
  const reader = byteReader({ name: `${zipName}, in its list of files`, bytes: directory });
  const members: Member[] = [];
  for (let at = 0; at < directory.length;) {
    const field = `entry ${members.length + 1}`;
    const record = viewOf(reader.slice(field, at, RECORD_BYTES));
    if (record.getUint32(0, true) !== DIRECTORY_RECORD) failZip(zipName, `${field} of its list of files is broken`);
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
  // Some tools let the count wrap rather than write Zip64.
  if (members.length % 0x10000 !== count % 0x10000) failZip(zipName, 'its list of files is broken');
  return members.filter(({ path }) => !path.endsWith('/'));
}

/** Where a member's packed bytes begin. `header` is the LOCAL_BYTES at its `headerByte`. */
export function locateMember(zipName: string, member: Member, header: Uint8Array): number {
  const { path, method, size, packedSize, headerByte } = member;
  if (member.isEncrypted || (method !== STORED && method !== DEFLATED)) {
    const how = member.isEncrypted ? 'encrypted' : `packed with ${METHOD_NAMES[method] ?? `method ${method}`}`;
    throw new InputError(`${zipName}: ${path} is ${how}, which Sandtable cannot read. Unpack it and open the folder.`);
  }
  checkFileSize(`${zipName}: ${path}`, Math.max(size, packedSize));
  const view = viewOf(header);
  if (view.getUint32(0, true) !== LOCAL_HEADER) failZip(zipName, `${path} is not at byte ${headerByte}, as listed`);
  return headerByte + LOCAL_BYTES + view.getUint16(26, true) + view.getUint16(28, true);
}

/** The result has a buffer of its own, so that it can be viewed as floats and does not keep the zip alive. */
export function unpackMember(
  zipName: string,
  { path, method, size, checksum }: Member,
  packed: Uint8Array,
): Uint8Array {
  let bytes: Uint8Array;
  try {
    bytes = method === DEFLATED ? inflateAtMost(packed, size) : new Uint8Array(packed);
  } catch (error) {
    failZip(zipName, `${path} cannot be unpacked (${messageOf(error)})`);
  }
  if (bytes.length !== size) failZip(zipName, `${path} has ${bytes.length} bytes instead of ${size}`);
  if (crc32(bytes) !== checksum) failZip(zipName, `${path} fails its checksum`);
  return bytes;
}
