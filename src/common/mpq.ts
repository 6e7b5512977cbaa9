// MPQ archives, as Warcraft III maps use them. The cipher and PKWARE's compression come from mdx-m3-viewer. Its own
// archive class trusts the sizes in a file, and damages some maps when it saves.
import { unzlibSync, zlibSync } from 'fflate';
import cipherModule from 'mdx-m3-viewer/dist/cjs/parsers/mpq/crypto';
import explodeModule from 'mdx-m3-viewer/dist/cjs/parsers/mpq/explode';
import { byteReader, concatBytes, startsWithAscii, viewOf, type NamedBytes } from './bytes';
import { InputError, messageOf } from './errors';

/** Bundlers disagree on whether a CommonJS module's default export is unwrapped. */
const unwrapped = <Value>(imported: Value): Value => (imported as { default?: Value }).default ?? imported;
const cipher = new (unwrapped(cipherModule))();
const explode = unwrapped(explodeModule);

const IMPLODED = 0x100;
const COMPRESSED = 0x200;
const ENCRYPTED = 0x10000;
/** The member's key also depends on its position and size. */
const FIX_KEY = 0x20000;
const SINGLE_UNIT = 0x1000000;
const EXISTS = 0x80000000;
const ZLIB = 0x02;
const PKWARE = 0x08;
const EMPTY = 0xffffffff;
const DELETED = 0xfffffffe;
const ENTRY_BYTES = 16;
const SIGNATURE_BYTES = 260;
const MAX_MEMBER_BYTES = 64 * 1024 * 1024;

export interface Mpq {
  readonly file: NamedBytes;
  /** Positions in the archive count from here. */
  readonly startByte: number;
  readonly sectorBytes: number;
  /** Four words an entry: two hashes of the name, the locale, and the block's number. */
  readonly hashes: Uint32Array;
  /** Four words an entry: position, stored size, unpacked size and flags. */
  readonly blocks: Uint32Array;
}

const keyOf = (name: string): number => cipher.hash(name, 3);

export function openMpq(file: NamedBytes): Mpq {
  const reader = byteReader(file);
  let startByte = 0;
  while (!startsWithAscii(file.bytes.subarray(startByte), 'MPQ\x1a')) {
    startByte += 512;
    if (startByte >= file.bytes.length) reader.fail('it holds no map archive');
  }
  // The format and size fields are left unread, since protected maps falsify them.
  const [, , , versionAndSectorShift = 0, hashesAt = 0, blocksAt = 0, hashCount = 0, blockCount = 0] = reader.int32s(
    'the archive header',
    startByte,
    8,
  );
  function table(name: string, at: number, count: number): Uint32Array {
    const bytes = new Uint8Array(reader.slice(`its ${name}`, startByte + at, (count & 0x0fffffff) * ENTRY_BYTES));
    return cipher.decryptBlock(new Uint32Array(bytes.buffer), keyOf(`(${name})`));
  }
  const hashes = table('hash table', hashesAt, hashCount);
  const blocks = table('block table', blocksAt, blockCount);
  return {
    file,
    startByte,
    sectorBytes: 512 * 2 ** Math.min((versionAndSectorShift >>> 16) & 0xff, 22),
    hashes,
    blocks,
  };
}

/** The index in `hashes` at which a member's entry starts. The neutral locale is preferred. */
function entryOf({ hashes, blocks }: Mpq, name: string): number | undefined {
  const count = hashes.length / 4;
  const hashA = cipher.hash(name, 1);
  const hashB = cipher.hash(name, 2);
  let found: number | undefined;
  const firstSlot = cipher.hash(name, 0);
  for (let probe = 0; probe < count; probe++) {
    const at = 4 * ((firstSlot + probe) & (count - 1));
    if (hashes[at + 3] === EMPTY) break;
    const isLive = ((blocks[4 * (hashes[at + 3]! & 0x0fffffff) + 3] ?? 0) & EXISTS) !== 0;
    if (!isLive || hashes[at] !== hashA || hashes[at + 1] !== hashB) continue;
    if (found === undefined || (hashes[at + 2]! & 0xffff) === 0) found = at;
  }
  return found;
}

const blockOf = ({ hashes }: Mpq, entry: number): number => 4 * (hashes[entry + 3]! & 0x0fffffff);

function unpackSector(stored: Uint8Array, byteCount: number, flags: number): Uint8Array {
  if (stored.length >= byteCount) return stored.subarray(0, byteCount);
  if (flags & IMPLODED) return explode(stored);
  if (stored[0] === PKWARE) return explode(stored.subarray(1));
  if (stored[0] === ZLIB) return unzlibSync(stored.subarray(1), { out: new Uint8Array(byteCount) });
  throw new Error(`compression ${stored[0] ?? 0} is neither zlib nor PKWARE`);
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
  const key = flags & FIX_KEY ? (keyOf(name) + position) ^ unpackedBytes : keyOf(name);
  function stored(from: number, to: number, sector: number): Uint8Array {
    const bytes = new Uint8Array(reader.slice(name, mpq.startByte + (position | 0) + from, to - from));
    return flags & ENCRYPTED ? cipher.decryptBlock(bytes, key + sector) : bytes;
  }
  const sectorBytes = flags & SINGLE_UNIT ? Math.max(unpackedBytes, 1) : mpq.sectorBytes;
  const count = Math.ceil(unpackedBytes / sectorBytes);
  let sectorOffsets: ArrayLike<number> = Array.from({ length: count + 1 }, (_, index) =>
    Math.min(index * sectorBytes, unpackedBytes),
  );
  if (flags & (IMPLODED | COMPRESSED)) {
    sectorOffsets = flags & SINGLE_UNIT ? [0, storedBytes] : new Int32Array(stored(0, 4 * count + 4, -1).buffer);
  }
  const member = new Uint8Array(unpackedBytes);
  for (let sector = 0; sector < count; sector++) {
    const packed = stored(sectorOffsets[sector]!, sectorOffsets[sector + 1]!, sector);
    const byteCount = Math.min(unpackedBytes - sector * sectorBytes, sectorBytes);
    try {
      const bytes = unpackSector(packed, byteCount, flags);
      if (bytes.length !== byteCount) throw new Error('a sector has the wrong length');
      member.set(bytes, sector * sectorBytes);
    } catch (error) {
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

export function isSigned(bytes: Uint8Array): boolean {
  return startsWithAscii(bytes.subarray(-SIGNATURE_BYTES), 'NGIS');
}

/**
 * Appends the member and new tables, so that no other member moves and no key changes. The checksums in
 * (attributes) and the signature would be wrong for the new archive, so they are dropped.
 */
export function replaceMember(mpq: Mpq, name: string, member: Uint8Array): Uint8Array {
  const { file, startByte } = mpq;
  const unsigned = isSigned(file.bytes) ? file.bytes.subarray(0, -SIGNATURE_BYTES) : file.bytes;
  const hashes = mpq.hashes.slice();
  const blocks = mpq.blocks.slice();
  const packed = packMember(member, mpq.sectorBytes);
  const position = unsigned.length - startByte;
  blocks.set([position, packed.length, member.length, EXISTS + COMPRESSED], blockOf(mpq, entryOf(mpq, name)!));
  const attributes = entryOf(mpq, '(attributes)');
  if (attributes !== undefined) {
    blocks[blockOf(mpq, attributes) + 3] = 0;
    hashes.set([EMPTY, EMPTY, EMPTY, DELETED], attributes);
  }
  const encryptedTable = (table: Uint32Array, key: string): Uint8Array =>
    new Uint8Array(cipher.encryptBlock(table, keyOf(key)).buffer);
  const bytes = concatBytes([
    unsigned,
    packed,
    encryptedTable(hashes, '(hash table)'),
    encryptedTable(blocks, '(block table)'),
  ]);
  const header = viewOf(bytes.subarray(startByte));
  header.setUint32(8, bytes.length - startByte, true);
  header.setUint32(16, position + packed.length, true);
  header.setUint32(20, position + packed.length + hashes.byteLength, true);
  return bytes;
}
