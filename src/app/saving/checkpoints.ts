// The browser's database of checkpoints. Each lists its level file's entries by hash, so a tile is stored only once.
import { openDB, type DBSchema, type IDBPDatabase } from 'idb';
import { InputError } from '../../common/errors';
import type { Entries } from '../../common/zip';
import { HASH_FILES, levelEntries, randomId, type CheckpointRequest, type Context } from '../../store';
import type { RecentLevel } from '../../ui/recent-levels';
import { pictureOf } from '../../ui/thumbnail';

const NAME = 'sandtable-checkpoints';
const VERSION = 1;
const MAX_DISPOSABLE = 5;
/** Storing copies the bytes, so a large write gives way to the next frame after this many. */
const SLICE_BYTES = 8 * 2 ** 20;

/** Its `byteCount` is what it added to the database, and `isEdited` is false for one that is disposable. */
export interface CheckpointRecord extends RecentLevel {
  readonly files: readonly (readonly [path: string, hash: string])[];
}

interface Schema extends DBSchema {
  checkpoints: { key: string; value: CheckpointRecord };
  files: { key: string; value: Uint8Array };
}

export interface Checkpoints {
  readonly keep: (request: CheckpointRequest) => Promise<void>;
  /** The latest first. */
  readonly list: () => Promise<CheckpointRecord[]>;
  readonly read: (id: string) => Promise<Entries>;
  readonly remove: (id: string) => Promise<void>;
}

/** It is open only while in use, so that it never holds up a newer Sandtable in another tab. */
async function withDatabase<Result>(use: (database: IDBPDatabase<Schema>) => Promise<Result>): Promise<Result> {
  const database = await openDB<Schema>(NAME, VERSION, {
    upgrade(fresh) {
      fresh.createObjectStore('checkpoints', { keyPath: 'id' });
      fresh.createObjectStore('files');
    },
  });
  return use(database).finally(() => database.close());
}

async function write(
  database: IDBPDatabase<Schema>,
  record: Omit<CheckpointRecord, 'byteCount'>,
  entries: Entries,
): Promise<void> {
  const transaction = database.transaction(['checkpoints', 'files'], 'readwrite');
  async function putAll(): Promise<void> {
    const files = transaction.objectStore('files');
    const stored = new Set(await files.getAllKeys());
    let byteCount = 0;
    let slice: Promise<unknown>[] = [];
    for (const [path, hash] of record.files) {
      if (stored.has(hash)) continue;
      const bytes = entries.get(path)!;
      const isSliceFull = Math.floor((byteCount + bytes.length) / SLICE_BYTES) > Math.floor(byteCount / SLICE_BYTES);
      stored.add(hash);
      slice.push(files.put(bytes, hash));
      byteCount += bytes.length;
      if (!isSliceFull) continue;
      await Promise.all(slice);
      slice = [];
    }
    await Promise.all([...slice, transaction.objectStore('checkpoints').put({ ...record, byteCount })]);
  }
  await Promise.all([putAll(), transaction.done]);
}

async function list(database: IDBPDatabase<Schema>): Promise<CheckpointRecord[]> {
  return (await database.getAll('checkpoints')).sort((a, b) => b.changedMs - a.changedMs);
}

async function read(database: IDBPDatabase<Schema>, id: string): Promise<Entries> {
  const transaction = database.transaction(['checkpoints', 'files']);
  const record = await transaction.objectStore('checkpoints').get(id);
  if (!record) throw new InputError('That checkpoint has been deleted in another tab.');
  const contents = await Promise.all(record.files.map(([, hash]) => transaction.objectStore('files').get(hash)));
  return new Map(record.files.map(([path], index) => [path, contents[index]!]));
}

/** Its files go too, but for those that another checkpoint has. */
async function remove(database: IDBPDatabase<Schema>, id: string): Promise<void> {
  const transaction = database.transaction(['checkpoints', 'files'], 'readwrite');
  const records = await transaction.objectStore('checkpoints').getAll();
  const hashesOf = (some: CheckpointRecord[]): string[] => some.flatMap(({ files }) => files.map(([, hash]) => hash));
  const shared = new Set(hashesOf(records.filter((record) => record.id !== id)));
  const unshared = hashesOf(records.filter((record) => record.id === id)).filter((hash) => !shared.has(hash));
  await Promise.all([
    transaction.objectStore('checkpoints').delete(id),
    ...unshared.map((hash) => transaction.objectStore('files').delete(hash)),
    transaction.done,
  ]);
}

export function createCheckpoints({
  store,
  workers,
  runJob,
}: Pick<Context, 'store' | 'workers' | 'runJob'>): Checkpoints {
  /** A file that an edit left alone keeps its buffer, so it is hashed once. Views of one buffer differ by their span. */
  const hashes = new WeakMap<ArrayBufferLike, Map<string, string>>();
  const spanOf = ({ byteOffset, length }: Uint8Array): string => `${byteOffset} ${length}`;
  const hashOf = (bytes: Uint8Array): string | undefined => hashes.get(bytes.buffer)?.get(spanOf(bytes));

  async function hashAll(files: readonly Uint8Array[], isQuiet: boolean): Promise<void> {
    const unknown = files.filter((bytes) => hashOf(bytes) === undefined);
    if (unknown.length === 0) return;
    const found = await (isQuiet
      ? workers.run(HASH_FILES, [unknown])
      : runJob('Keeping a checkpoint', HASH_FILES, [unknown]));
    unknown.forEach((bytes, index) => {
      const bySpan = hashes.get(bytes.buffer) ?? new Map<string, string>();
      hashes.set(bytes.buffer, bySpan.set(spanOf(bytes), found[index]!));
    });
  }

  async function keep({ name, level, isDisposable }: CheckpointRequest): Promise<void> {
    const changedMs = Date.now();
    const entries = levelEntries(store.getState().registry, level);
    await hashAll([...entries.values()], isDisposable);
    const { columns, rows } = level.terrain;
    const files = [...entries].map(([path, bytes]) => [path, hashOf(bytes)!] as const);
    const picture = await pictureOf(level.terrain);
    const record = { id: randomId(), name, columns, rows, changedMs, isEdited: !isDisposable, picture, files };
    await withDatabase(async (database) => {
      await write(database, record, entries);
      const disposable = (await list(database)).filter(({ isEdited }) => !isEdited);
      for (const { id } of disposable.slice(MAX_DISPOSABLE)) await remove(database, id);
    });
  }

  return {
    keep,
    list: () => withDatabase(list),
    read: (id) => withDatabase((database) => read(database, id)),
    remove: (id) => withDatabase((database) => remove(database, id)),
  };
}
