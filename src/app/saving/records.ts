// What is known of a stored level without reading it, what a write must touch, and which levels make room for others.
import { sameBytes } from '../../common/bytes';
import { parseJson, v } from '../../common/schema';
import { byteCountOf, type Entries } from '../../common/zip';
import type { LevelFacts } from '../../ui/recent-levels';

const MAX_LEVELS = 20;
const MAX_STORED_BYTES = 2 ** 30;
export const CAP_IN_WORDS = `${MAX_LEVELS} levels or ${MAX_STORED_BYTES >> 30} GiB`;

export interface LevelRecord extends LevelFacts {
  readonly revision: number;
}

/** For a level that was stored without a record. It may be damaged, and is kept all the same. */
export function recordOfEntries(id: string, entries: Entries): LevelRecord {
  function read<Shape>(name: string, schema: v.GenericSchema<unknown, Shape>, fallback: Shape): Shape {
    try {
      return v.parse(schema, parseJson({ name, bytes: entries.get(name)! }));
    } catch {
      return fallback;
    }
  }
  return {
    id,
    revision: 0,
    ...read('sandtable.json', v.object({ name: v.string() }), { name: 'Untitled' }),
    ...read('terrain.json', v.object({ columns: v.number(), rows: v.number() }), { columns: 0, rows: 0 }),
    byteCount: byteCountOf(entries),
    changedMs: Date.now(),
    isEdited: true,
  };
}

/** Sections are written anew whenever any of their files changes, so small ones are compared by content. */
const COMPARED_BYTES = 32_768;

function isSame(stored: Uint8Array | undefined, bytes: Uint8Array): boolean {
  return stored === bytes || (stored !== undefined && bytes.length <= COMPARED_BYTES && sameBytes(stored, bytes));
}

export interface Changes {
  readonly written: readonly (readonly [path: string, bytes: Uint8Array])[];
  readonly removed: readonly string[];
}

/** What turns each of the states that the database may be in into `wanted`. */
export function changesFrom(states: readonly Entries[], wanted: Entries): Changes {
  return {
    written: [...wanted].filter(([path, bytes]) => !states.every((state) => isSame(state.get(path), bytes))),
    removed: [...new Set(states.flatMap((state) => [...state.keys()].filter((path) => !wanted.has(path))))],
  };
}

const wordsOf = ({ buffer, byteOffset, length }: Uint8Array): Int32Array =>
  new Int32Array(buffer, byteOffset, length / 4);

/** Compares four bytes at a time, since every tile of the level is compared before its first picture. */
function sameWords(a: Uint8Array, b: Uint8Array): boolean {
  if (a.length !== b.length || (a.length | a.byteOffset | b.byteOffset) % 4 !== 0) return sameBytes(a, b);
  const first = wordsOf(a);
  const second = wordsOf(b);
  for (let index = 0; index < first.length; index++) if (first[index] !== second[index]) return false;
  return true;
}

/**
 * The stored entries, but with the opened level's own buffers where they are equal, so that identity tells from now on.
 * They are not all equal if a section was migrated.
 */
export function sharingBuffers(stored: Entries, opened: Entries): Entries {
  return new Map(
    [...stored].map(([path, bytes]) => {
      const live = opened.get(path);
      return [path, live && sameWords(live, bytes) ? live : bytes];
    }),
  );
}

export function isPastCap(records: readonly LevelRecord[]): boolean {
  return records.length > MAX_LEVELS || records.reduce((sum, { byteCount }) => sum + byteCount, 0) > MAX_STORED_BYTES;
}

/** The oldest level that was never edited, if the list is past its cap. `records` has the latest first, which stays. */
export function levelToDrop(records: readonly LevelRecord[]): LevelRecord | undefined {
  return isPastCap(records) ? records.slice(1).findLast(({ isEdited }) => !isEdited) : undefined;
}
