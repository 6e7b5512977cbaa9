// zip.js reads a zip's central directory, and each entry is then unpacked here. zip.js could do that too, but its
// streams take four times as long over a level's thousands of tiles, and its entry objects hold 5 kB each, which is
// too much for a game's archive. fflate's reader checks no checksum, and needs the whole archive in memory.
import {
  ERR_BAD_FORMAT,
  ERR_EOCDR_NOT_FOUND,
  ERR_SPLIT_ZIP_FILE,
  Reader,
  WARNING_TRAILING_CENTRAL_DIRECTORY_DATA,
  ZipReader,
  type ZipReaderConstructorOptions,
} from '@zip.js/zip.js/lib/zip-core-custom.js';
import { checkFileSize, startsWithAscii, viewOf } from './bytes';
import { crc32 } from './checksum';
import { InputError, messageOf } from './errors';
import { inflateAtMost } from './inflate';
import { decodeText } from './text';

export interface ZipSource {
  readonly path: string;
  readonly size: number;
  slice(start: number, end: number): Promise<Uint8Array>;
}

export interface ZipEntry {
  /** With forward slashes. */
  readonly path: string;
  readonly size: number;
  readonly packedSize: number;
  readonly isEncrypted: boolean;
  readonly method: number;
  readonly checksum: number | undefined;
  readonly localHeaderByte: number;
}

const MAX_DIRECTORY_BYTES = 64 * 1024 * 1024;
const LOCAL_HEADER_BYTES = 30;
const STORED = 0;
const DEFLATED = 8;
const METHOD_NAMES: Record<number, string> = { 9: 'Deflate64', 12: 'bzip2', 14: 'LZMA', 93: 'Zstandard', 95: 'XZ' };

const OPTIONS: ZipReaderConstructorOptions = {
  // Nothing is written to disk, so a name such as ../a does no harm.
  strictness: 'tolerant',
  // Otherwise a file that is no zip is read whole, in search of its central directory.
  maxAppendedDataSize: 0xffff,
  // A name is decoded like the scripts that refer to it, so that the two match.
  decodeText: (bytes) => decodeText(bytes),
};

export function damagedZipError(zipName: string, problem: string): InputError {
  return new InputError(`${zipName}: ${problem}. It is cut short or damaged; try another copy.`);
}

class SliceReader extends Reader<ZipSource> {
  readonly #zip: ZipSource;

  constructor(zip: ZipSource) {
    super(zip);
    this.#zip = zip;
    this.size = zip.size;
  }

  override async readUint8Array(startByte: number, byteCount: number): Promise<Uint8Array> {
    if (byteCount > MAX_DIRECTORY_BYTES)
      throw damagedZipError(this.#zip.path, `its list of files claims ${byteCount} bytes`);
    return this.#zip.slice(startByte, Math.min(startByte + byteCount, this.size));
  }
}

function directoryError(zipName: string, error: unknown): InputError {
  if (error instanceof InputError) return error;
  const cause = messageOf(error);
  if (cause === ERR_SPLIT_ZIP_FILE)
    return new InputError(`${zipName}: it is one part of a split zip. Unpack it and open the folder.`);
  if (cause === ERR_EOCDR_NOT_FOUND || cause === ERR_BAD_FORMAT)
    return damagedZipError(zipName, 'it does not end in the list of files that a zip has');
  return damagedZipError(zipName, `its list of files is broken (${cause})`);
}

/** The zip's files, without its folders. Only the central directory is read. */
export async function* zipEntries(zip: ZipSource): AsyncGenerator<ZipEntry> {
  const reader = new ZipReader(new SliceReader(zip), OPTIONS);
  try {
    for await (const entry of reader.getEntriesGenerator()) {
      const path = entry.filename.replaceAll('\\', '/');
      if (path.endsWith('/')) continue;
      yield {
        path,
        size: entry.uncompressedSize,
        packedSize: entry.compressedSize,
        isEncrypted: entry.encrypted,
        method: entry.compressionMethod,
        checksum: entry.crc32,
        localHeaderByte: entry.offset,
      };
    }
  } catch (error) {
    throw directoryError(zip.path, error);
  }
  // zip.js only warns of this, but it means that files may have been left out.
  if (reader.warnings?.some(({ reason }) => reason === WARNING_TRAILING_CENTRAL_DIRECTORY_DATA))
    throw damagedZipError(zip.path, 'its list of files is broken');
}

async function sliceOf(zip: ZipSource, field: string, startByte: number, byteCount: number): Promise<Uint8Array> {
  const endByte = startByte + byteCount;
  const bytes = startByte >= 0 && endByte <= zip.size ? await zip.slice(startByte, endByte) : undefined;
  if (bytes?.length === byteCount) return bytes;
  throw damagedZipError(zip.path, `${field} would take bytes ${startByte} to ${endByte}, but the file has ${zip.size}`);
}

async function packedBytesOf(zip: ZipSource, { path, localHeaderByte, packedSize }: ZipEntry): Promise<Uint8Array> {
  const header = await sliceOf(zip, path, localHeaderByte, LOCAL_HEADER_BYTES);
  if (!startsWithAscii(header, 'PK\x03\x04'))
    throw damagedZipError(zip.path, `${path} is not at byte ${localHeaderByte}, as listed`);
  const nameBytes = viewOf(header).getUint16(26, true);
  const extraFieldBytes = viewOf(header).getUint16(28, true);
  return sliceOf(zip, path, localHeaderByte + LOCAL_HEADER_BYTES + nameBytes + extraFieldBytes, packedSize);
}

/** The result has a buffer of its own, so that it can be viewed as floats and does not keep the zip alive. */
export async function unpackEntry(zip: ZipSource, entry: ZipEntry): Promise<Uint8Array> {
  const { path, method, size } = entry;
  if (entry.isEncrypted || (method !== STORED && method !== DEFLATED)) {
    const how = entry.isEncrypted ? 'encrypted' : `packed with ${METHOD_NAMES[method] ?? `method ${method}`}`;
    throw new InputError(`${zip.path}: ${path} is ${how}, which Sandtable cannot read. Unpack it and open the folder.`);
  }
  checkFileSize(`${zip.path}: ${path}`, Math.max(size, entry.packedSize));
  const packed = await packedBytesOf(zip, entry);
  let bytes: Uint8Array;
  try {
    bytes = method === DEFLATED ? inflateAtMost(packed, size) : new Uint8Array(packed);
  } catch (error) {
    throw damagedZipError(zip.path, `${path} cannot be unpacked (${messageOf(error)})`);
  }
  if (bytes.length !== size) throw damagedZipError(zip.path, `${path} has ${bytes.length} bytes instead of ${size}`);
  if (crc32(bytes) !== entry.checksum) throw damagedZipError(zip.path, `${path} fails its checksum`);
  return bytes;
}
