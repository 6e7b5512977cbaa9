// MPQ archives, as Warcraft III maps use them. The cipher comes from mdx-m3-viewer. Its own archive class trusts the
// sizes in a file, and damages some maps when it saves.
// Protected maps falsify whatever the game does not check, so this reads as leniently as StormLib does.
import { zlibSync } from 'fflate';
import cipherModule from 'mdx-m3-viewer/dist/cjs/parsers/mpq/crypto';
import { asciiBytes, baseNameOf, byteReader, concatBytes, startsWithAscii, viewOf, type NamedBytes } from './bytes';
import { unwrapped } from './common-js';
import { InputError, messageOf } from './errors';
import { decompress, explode, ZLIB } from './mpq-compression';

const cipher = new (unwrapped(cipherModule))();

const IMPLODED = 0x100;
const COMPRESSED = 0x200;
const ENCRYPTED = 0x10000;
/** The member's key also depends on its position and size. */
const FIX_KEY = 0x20000;
const SINGLE_UNIT = 0x1000000;
const EXISTS = 0x80000000;
const EMPTY = 0xffffffff;
const DELETED = 0xfffffffe;
const MAGIC = 'MPQ\x1a';
const HEADER_BYTES = 32;
/** A header lies at a multiple of this. */
const HEADER_STEP_BYTES = 512;
const ENTRY_BYTES = 16;
/** The game multiplies counts and block numbers by 16 in 32 bits, so their top four bits mean nothing. */
const INDEX_MASK = 0x0fffffff;
/** Sectors of 4 KiB, as the World Editor writes. */
const USUAL_SECTOR_SHIFT = 3;
const SIGNATURE_BYTES = 260;
const MAX_MEMBER_BYTES = 64 * 1024 * 1024;

export interface Mpq {
  readonly file: NamedBytes;
  /** Positions in the archive count from here. */
  readonly startByte: number;
  readonly sectorBytes: number;
  /** As the header has it. `hashes` holds fewer entries where that runs past the end of the file. */
  readonly hashCount: number;
  /** Four words an entry: two hashes of the name, the locale, and the block's number. */
  readonly hashes: Uint32Array;
  /** Four words an entry: position, stored size, unpacked size and flags. */
  readonly blocks: Uint32Array;
}

/** The game hashes a name's UTF-8 bytes, and ignores the case of ASCII letters alone. The library's hash does neither. */
function hashOf(name: string, kind: 0 | 1 | 2 | 3): number {
  let hash = 0x7fed7fed;
  let seed = 0xeeeeeeee;
  for (const byte of new TextEncoder().encode(name.replace(/[a-z]/g, (letter) => letter.toUpperCase()))) {
    hash = cipher.cryptTable[256 * kind + byte]! ^ (hash + seed);
    seed = (byte + hash + seed + (seed << 5) + 3) | 0;
  }
  return hash >>> 0;
}

const keyOf = (name: string): number => hashOf(name, 3);

/** Its positions count from the start of the file. */
interface Header {
  readonly startByte: number;
  readonly headerBytes: number;
  readonly endByte: number;
  readonly sectorShift: number;
  readonly hashesAt: number;
  readonly blocksAt: number;
  readonly hashCount: number;
  readonly blockCount: number;
}

/** Positions wrap at 32 bits, so a table or a member may lie before the header. */
const byteAt = (startByte: number, position: number): number => (startByte + position) >>> 0;

function readHeader(file: NamedBytes, startByte: number): Header {
  const view = viewOf(byteReader(file).slice('the archive header', startByte, HEADER_BYTES));
  const word = (byte: number): number => view.getUint32(byte, true);
  return {
    startByte,
    headerBytes: word(4),
    endByte: startByte + word(8),
    sectorShift: view.getUint8(14),
    hashesAt: byteAt(startByte, word(16)),
    blocksAt: byteAt(startByte, word(20)),
    hashCount: word(24) & INDEX_MASK,
    blockCount: word(28) & INDEX_MASK,
  };
}

/** The first header that is not a decoy. Failing that the last, which in a map that is cut short is the true one. */
function findHeader(file: NamedBytes): Header {
  const { length } = file.bytes;
  let header: Header | undefined;
  for (let startByte = 0; startByte < length; startByte += HEADER_STEP_BYTES) {
    if (!startsWithAscii(file.bytes.subarray(startByte), MAGIC)) continue;
    header = readHeader(file, startByte);
    if (header.headerBytes >= HEADER_BYTES && Math.max(header.hashesAt, header.blocksAt) < length) break;
  }
  if (header) return header;
  if (startsWithAscii(file.bytes, 'HM3W')) byteReader(file).fail('it holds no map archive');
  throw new InputError(`${file.name}: it holds no map archive, so it is not a Warcraft III map.`);
}

/** As many of its entries as the file holds. */
function readTable(file: NamedBytes, name: string, at: number, count: number): Uint32Array {
  const entriesLeft = Math.floor((file.bytes.length - at) / ENTRY_BYTES);
  const byteCount = ENTRY_BYTES * (entriesLeft > 0 ? Math.min(count, entriesLeft) : count);
  const bytes = new Uint8Array(byteReader(file).slice(`its ${name}`, at, byteCount));
  return cipher.decryptBlock(new Uint32Array(bytes.buffer), keyOf(`(${name})`));
}

const blockOf = ({ hashes }: Mpq, entry: number): number => 4 * (hashes[entry + 3]! & INDEX_MASK);

/** A size that runs past the end of the file may be a protector's lie, so something else must bear it out. */
function isCutShort(mpq: Mpq, header: Header): boolean {
  const { file, startByte, hashes, blocks } = mpq;
  const { endByte } = header;
  if (endByte <= file.bytes.length) return false;
  if (header.hashesAt + ENTRY_BYTES * header.hashCount === endByte) return true;
  if (header.blocksAt + ENTRY_BYTES * header.blockCount === endByte) return true;
  for (let block = 0; block < blocks.length; block += 4) {
    if (byteAt(startByte, blocks[block]!) + blocks[block + 1]! === endByte) return true;
  }
  const firstLostBlock = blocks.length / 4;
  return firstLostBlock < header.blockCount && hashes.some((word, at) => at % 4 === 3 && word === firstLostBlock);
}

export function openMpq(file: NamedBytes): Mpq {
  const header = findHeader(file);
  const mpq = {
    file,
    startByte: header.startByte,
    sectorBytes: 512 * 2 ** Math.min(header.sectorShift, 22),
    hashCount: header.hashCount,
    hashes: readTable(file, 'hash table', header.hashesAt, header.hashCount),
    blocks: readTable(file, 'block table', header.blocksAt, header.blockCount),
  };
  if (isCutShort(mpq, header))
    byteReader(file).fail(`its archive would take ${header.endByte} bytes, but the file has ${file.bytes.length}`);
  return mpq;
}

/** The index in `hashes` at which a member's entry starts. As in the game, the last that is for every locale wins. */
function entryOf(mpq: Mpq, name: string): number | undefined {
  const { file, startByte, hashCount, hashes, blocks } = mpq;
  const slotCount = hashes.length / 4;
  const hashA = hashOf(name, 1);
  const hashB = hashOf(name, 2);
  // A search that starts past the end of the file comes round to the first slot.
  const firstSlot = Math.min(hashOf(name, 0) & (hashCount - 1), slotCount);
  let found: number | undefined;
  for (let probe = 0; probe < slotCount; probe++) {
    const at = 4 * ((firstSlot + probe) % slotCount);
    // A false count moves the first slot, so an empty slot ends the search only once there is a match.
    if (hashes[at + 3] === EMPTY && found !== undefined) break;
    if (hashes[at] !== hashA || hashes[at + 1] !== hashB) continue;
    const [position = 0, , , flags = 0] = blocks.subarray(blockOf(mpq, at));
    if (!(flags & EXISTS) || byteAt(startByte, position) > file.bytes.length) continue;
    const localeAndPlatform = hashes[at + 2]! & 0xffffff;
    if (found === undefined || localeAndPlatform === 0) found = at;
  }
  return found;
}

export function hasMember(mpq: Mpq, name: string): boolean {
  return entryOf(mpq, name) !== undefined;
}

/** How many members none of these names reaches. An archive holds only hashes of its names. */
export function unnamedCountIn(mpq: Mpq, names: readonly string[]): number {
  const named = new Set(names.flatMap((name) => entryOf(mpq, name) ?? []).map((entry) => blockOf(mpq, entry)));
  const unnamed = new Set<number>();
  for (let entry = 0; entry < mpq.hashes.length; entry += 4) {
    const block = blockOf(mpq, entry);
    if ((mpq.blocks[block + 3] ?? 0) & EXISTS && !named.has(block)) unnamed.add(block);
  }
  return unnamed.size;
}

function unpackSector(stored: Uint8Array, byteCount: number, flags: number): Uint8Array {
  if (stored.length >= byteCount) return stored.subarray(0, byteCount);
  return flags & COMPRESSED ? decompress(stored, byteCount) : explode(stored);
}

export function readMember(mpq: Mpq, name: string): Uint8Array | undefined {
  const entry = entryOf(mpq, name);
  if (entry === undefined) return undefined;
  const reader = byteReader(mpq.file);
  const [position = 0, storedBytes = 0, unpackedBytes = 0, flags = 0] = mpq.blocks.subarray(blockOf(mpq, entry));
  if (unpackedBytes > MAX_MEMBER_BYTES) {
    throw new InputError(
      `${mpq.file.name}: ${name} claims ${unpackedBytes} bytes, and the limit is ${MAX_MEMBER_BYTES >> 20} MiB.`,
    );
  }
  const nameKey = keyOf(baseNameOf(name));
  const key = flags & FIX_KEY ? (nameKey + position) ^ unpackedBytes : nameKey;
  function stored(from: number, to: number, sector: number): Uint8Array {
    const bytes = new Uint8Array(reader.slice(name, byteAt(mpq.startByte, position + from), to - from));
    return flags & ENCRYPTED ? cipher.decryptBlock(bytes, key + sector) : bytes;
  }
  const isPacked = (flags & (IMPLODED | COMPRESSED)) !== 0;
  // The game ignores the flag, so a protector may set it on a member that begins with a table of sectors.
  const tableBytes = 4 * Math.ceil(unpackedBytes / mpq.sectorBytes) + 4;
  const hasTable = (): boolean =>
    isPacked && storedBytes > 4 && viewOf(stored(0, 4, -1)).getUint32(0, true) === tableBytes;
  const isSingleUnit = (flags & SINGLE_UNIT) !== 0 && !hasTable();
  const sectorBytes = isSingleUnit ? Math.max(unpackedBytes, 1) : mpq.sectorBytes;
  const count = Math.ceil(unpackedBytes / sectorBytes);
  let sectorOffsets: ArrayLike<number> = Array.from({ length: count + 1 }, (_, index) =>
    Math.min(index * sectorBytes, unpackedBytes),
  );
  if (isPacked) sectorOffsets = isSingleUnit ? [0, storedBytes] : new Int32Array(stored(0, tableBytes, -1).buffer);
  const member = new Uint8Array(unpackedBytes);
  for (let sector = 0; sector < count; sector++) {
    const packed = stored(sectorOffsets[sector]!, sectorOffsets[sector + 1]!, sector);
    const byteCount = Math.min(unpackedBytes - sector * sectorBytes, sectorBytes);
    try {
      const bytes = unpackSector(packed, byteCount, flags);
      if (bytes.length !== byteCount) throw new Error('a sector has the wrong length');
      member.set(bytes, sector * sectorBytes);
    } catch (error) {
      if (error instanceof InputError) throw new InputError(`${mpq.file.name}: ${name} ${error.message}.`);
      throw new InputError(
        `${mpq.file.name}: ${name} cannot be unpacked (${messageOf(error)}). The map is damaged or protected.`,
      );
    }
  }
  return member;
}

function packMember(member: Uint8Array, sectorBytes: number): Uint8Array {
  const sectors = Array.from({ length: Math.ceil(member.length / sectorBytes) }, (_, index) => {
    const plain = member.subarray(index * sectorBytes, (index + 1) * sectorBytes);
    const packed = concatBytes([Uint8Array.of(ZLIB), zlibSync(plain)]);
    return packed.length < plain.length ? packed : plain;
  });
  // The table of offsets comes first, and its last entry is the end of the last sector.
  const sectorOffsets = new Uint32Array(sectors.length + 1);
  sectorOffsets[0] = sectorOffsets.byteLength;
  for (const [index, sector] of sectors.entries()) sectorOffsets[index + 1] = sectorOffsets[index]! + sector.length;
  return concatBytes([new Uint8Array(sectorOffsets.buffer), ...sectors]);
}

function encryptedTable(table: Uint32Array, key: string): Uint8Array {
  return new Uint8Array(cipher.encryptBlock(table, keyOf(key)).buffer);
}

/** A new archive, with a list of its members. Their names have backslashes. */
export function writeMpq(given: readonly NamedBytes[]): Uint8Array {
  const list = new TextEncoder().encode(given.map(({ name }) => `${name}\r\n`).join(''));
  const members = [...given, { name: '(listfile)', bytes: list }];
  const hashCount = 2 ** Math.ceil(Math.log2(2 * members.length));
  const hashes = new Uint32Array(4 * hashCount).fill(EMPTY);
  const blocks = new Uint32Array(4 * members.length);
  const packed = members.map(({ bytes }) => packMember(bytes, 512 << USUAL_SECTOR_SHIFT));
  let position = HEADER_BYTES;
  for (const [index, { name, bytes }] of members.entries()) {
    blocks.set([position, packed[index]!.length, bytes.length, EXISTS + COMPRESSED], 4 * index);
    position += packed[index]!.length;
    let slot = hashOf(name, 0) % hashCount;
    while (hashes[4 * slot + 3] !== EMPTY) slot = (slot + 1) % hashCount;
    hashes.set([hashOf(name, 1), hashOf(name, 2), 0, index], 4 * slot);
  }
  const blocksAt = position + hashes.byteLength;
  const archiveBytes = blocksAt + blocks.byteLength;
  const header = [HEADER_BYTES, archiveBytes, USUAL_SECTOR_SHIFT << 16, position, blocksAt, hashCount, members.length];
  return concatBytes([
    asciiBytes(MAGIC),
    new Uint8Array(Uint32Array.from(header).buffer),
    ...packed,
    encryptedTable(hashes, '(hash table)'),
    encryptedTable(blocks, '(block table)'),
  ]);
}

export function isSigned(bytes: Uint8Array): boolean {
  return startsWithAscii(bytes.subarray(-SIGNATURE_BYTES), 'NGIS');
}

/**
 * Appends new tables and the members, which the archive must have already. No other member moves, so no key changes.
 * The checksums in (attributes) and the signature would be wrong for the new archive, so they are dropped.
 */
export function replaceMembers(mpq: Mpq, members: readonly NamedBytes[]): Uint8Array {
  const { file, startByte } = mpq;
  const unsigned = isSigned(file.bytes) ? file.bytes.subarray(0, -SIGNATURE_BYTES) : file.bytes;
  const hashes = mpq.hashes.slice();
  const blocks = mpq.blocks.slice();
  const packed = members.map(({ bytes }) => packMember(bytes, mpq.sectorBytes));
  let position = unsigned.length - startByte;
  for (const [index, { name, bytes }] of members.entries()) {
    const storedBytes = packed[index]!.length;
    blocks.set([position, storedBytes, bytes.length, EXISTS + COMPRESSED], blockOf(mpq, entryOf(mpq, name)!));
    position += storedBytes;
  }
  const attributes = entryOf(mpq, '(attributes)');
  if (attributes !== undefined) {
    blocks[blockOf(mpq, attributes) + 3] = 0;
    hashes.set([EMPTY, EMPTY, EMPTY, DELETED], attributes);
  }
  const bytes = concatBytes([
    unsigned,
    ...packed,
    encryptedTable(hashes, '(hash table)'),
    encryptedTable(blocks, '(block table)'),
  ]);
  // The counts stay as they were: a false count of hashes decides where the game looks for a name.
  const header = viewOf(bytes.subarray(startByte));
  header.setUint32(8, bytes.length - startByte, true);
  header.setUint32(16, position, true);
  header.setUint32(20, position + hashes.byteLength, true);
  return bytes;
}
