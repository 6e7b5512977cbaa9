// 7z archives, such as Spring's .sd7: which files one holds, and which to unpack together.
import { checkFileSize } from './bytes';
import { InputError } from './errors';
import type { RunSevenZip } from './seven-zip-program';

/** The archive, and each file in it. */
interface PackedFile {
  readonly path: string;
  readonly size: number;
  read(): Promise<Uint8Array>;
}

const MAX_FILES = 100_000;
const MAX_LISTING_BYTES = 64 * 2 ** 20;
/** Files in a solid block are packed as one stream, so reading the last one means unpacking them all. */
const MAX_BLOCK_BYTES = 2 ** 31;
/** How much is unpacked beside the file that was asked for: from a solid block, and from anywhere else. */
const SOLID_READ_AHEAD_BYTES = 128 * 2 ** 20;
const READ_AHEAD_BYTES = 8 * 2 ** 20;
const MAX_KEPT_BYTES = 256 * 2 ** 20;

interface Entry {
  /** As the archive spells it. */
  readonly name: string;
  readonly size: number;
  /** Empty for an empty file. */
  readonly block: string;
  readonly isEncrypted: boolean;
}

/** 7-Zip's technical listing is a paragraph of `Field = value` lines for each file or folder. */
function entriesIn(listing: string): Entry[] {
  return listing.split('\n\n').flatMap((paragraph) => {
    const field = (key: string): string => new RegExp(`^${key} = (.*)$`, 'm').exec(paragraph)?.[1] ?? '';
    if (field('Path') === '' || /^[A-Z]*D/.test(field('Attributes'))) return [];
    return {
      name: field('Path'),
      size: Number(field('Size')),
      block: field('Block'),
      isEncrypted: field('Encrypted') === '+',
    };
  });
}

/**
 * The files to unpack along with `wanted`, smallest first. In a solid block the others cost little more. Elsewhere each
 * run of 7-Zip costs more than many small files do, and the next file to be read is most often of the same kind.
 */
function readAheadOf(wanted: Entry, others: readonly Entry[]): Entry[] {
  const inBlock = others.filter(({ block }) => block === wanted.block);
  const ending = wanted.name.slice(wanted.name.lastIndexOf('.')).toLowerCase();
  const candidates = inBlock.length > 0 ? inBlock : others.filter(({ name }) => name.toLowerCase().endsWith(ending));
  let bytesLeft = inBlock.length > 0 ? SOLID_READ_AHEAD_BYTES : READ_AHEAD_BYTES;
  return candidates
    .toSorted((a, b) => a.size - b.size)
    .filter(({ size }) => {
      bytesLeft -= size;
      return bytesLeft >= 0;
    });
}

/**
 * Its files are unpacked as they are read, and their paths are those inside it. Without `runElsewhere`, the archive is
 * held in memory and unpacked on this thread.
 */
export async function filesOfSevenZip(archive: PackedFile, runElsewhere?: RunSevenZip): Promise<PackedFile[]> {
  const damaged = (problem: string): InputError =>
    new InputError(`${archive.path}: ${problem}. It is cut short or damaged; try another copy.`);
  const encrypted = (what: string): InputError =>
    new InputError(
      `${archive.path}: ${what} is encrypted, which Sandtable cannot read. Unpack it and open the folder.`,
    );

  checkFileSize(archive.path, archive.size);
  const run = runElsewhere ?? (await (await import('./seven-zip-program')).sevenZipOn(await archive.read()));
  const listing = await run({ command: ['l', '-slt'], maxOutputBytes: MAX_LISTING_BYTES });
  if (listing.failure !== undefined)
    throw /password/i.test(listing.failure) ? encrypted('it') : damaged('its list of files cannot be read');
  const entries = entriesIn(new TextDecoder().decode(listing.output));
  if (entries.length > MAX_FILES) throw new InputError(`${archive.path}: it holds more than ${MAX_FILES} files.`);
  const blockBytes = new Map<string, number>();
  for (const { block, size } of entries) blockBytes.set(block, (blockBytes.get(block) ?? 0) + size);
  if ([...blockBytes.values()].some((byteCount) => !(byteCount <= MAX_BLOCK_BYTES))) {
    const limit = `${MAX_BLOCK_BYTES / 2 ** 30} GiB`;
    throw new InputError(
      `${archive.path}: a block of it unpacks to more than ${limit}. Unpack it and open the folder.`,
    );
  }

  const kept = new Map<Entry, Uint8Array>();

  /** 7-Zip writes them one after another, in the archive's order, and checks each against its checksum. */
  async function unpack(wanted: readonly Entry[]): Promise<boolean> {
    const names = new Set(wanted.map(({ name }) => name));
    const coming = entries.filter(({ name }) => names.has(name));
    const byteCount = coming.reduce((sum, { size }) => sum + size, 0);
    checkFileSize(`${archive.path}: ${wanted[0]!.name}`, byteCount - SOLID_READ_AHEAD_BYTES);
    const { output, failure } = await run({
      command: ['x', '-so', '-spd'],
      maxOutputBytes: byteCount,
      names: [...names],
    });
    if (failure !== undefined || output.length !== byteCount) return false;
    if ([...kept.values()].reduce((sum, { length }) => sum + length, byteCount) > MAX_KEPT_BYTES) kept.clear();
    let start = 0;
    for (const entry of coming) {
      kept.set(entry, output.subarray(start, start + entry.size));
      start += entry.size;
    }
    return true;
  }

  async function read(entry: Entry): Promise<Uint8Array> {
    if (entry.size === 0) return new Uint8Array();
    if (entry.isEncrypted) throw encrypted(entry.name);
    checkFileSize(`${archive.path}: ${entry.name}`, entry.size);
    if (!kept.has(entry)) {
      const others = entries.filter((other) => other !== entry && other.size > 0 && !kept.has(other));
      // A damaged neighbour must not keep a sound file from being read.
      const isUnpacked = (await unpack([entry, ...readAheadOf(entry, others)])) || (await unpack([entry]));
      if (!isUnpacked) throw damaged(`${entry.name} cannot be unpacked`);
    }
    return kept.get(entry)!.slice();
  }

  // Reads take turns, so that each finds what the one before it has unpacked.
  let lastRead: Promise<unknown> = Promise.resolve();
  return entries.map((entry) => ({
    path: entry.name.replaceAll('\\', '/'),
    size: entry.size,
    read() {
      const reading = lastRead.then(() => read(entry));
      lastRead = reading.catch(() => undefined);
      return reading;
    },
  }));
}
