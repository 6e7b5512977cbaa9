// The browser's database of levels. Each level is the entries of its level file, so versions and migrations are the file's.
import { openDB, type DBSchema, type IDBPDatabase, type IDBPTransaction, type StoreNames } from 'idb';
import { InputError } from '../../common/errors';
import type { Entries } from '../../common/zip';
import { recordOfEntries, type LevelRecord } from './records';

const NAME = 'sandtable';
const VERSION = 2;
const VERSION_1_ID = 'version-1';
/** The revision that a deleted level claims for good. */
export const DELETED = -1;

interface Schema extends DBSchema {
  /** All that version 1 had: one level, by path. */
  autosave: { key: string; value: Uint8Array };
  levels: { key: string; value: LevelRecord };
  entries: { key: [id: string, path: string]; value: Uint8Array };
  pictures: { key: string; value: ImageData };
  /** Who wrote each revision of a level. The index is unique, so the database itself refuses a second writer. */
  claims: {
    key: [id: string, revision: number, writer: string];
    value: { id: string; revision: number; writer: string };
    indexes: { revision: [id: string, revision: number] };
  };
}

export type Database = IDBPDatabase<Schema>;

/** The keys that begin with a level's id. Arrays sort after numbers and strings. */
const keysOf = (id: string): IDBKeyRange => IDBKeyRange.bound([id], [id, []]);

async function entriesOfVersion1(store: {
  getAllKeys(): Promise<string[]>;
  getAll(): Promise<Uint8Array[]>;
}): Promise<Entries> {
  const [paths, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
  return new Map(paths.map((path, index) => [path, values[index]!]));
}

async function upgrade(
  database: Database,
  transaction: IDBPTransaction<Schema, StoreNames<Schema>[], 'versionchange'>,
): Promise<void> {
  const levels = database.createObjectStore('levels', { keyPath: 'id' });
  const entries = database.createObjectStore('entries');
  database.createObjectStore('pictures');
  database
    .createObjectStore('claims', { keyPath: ['id', 'revision', 'writer'] })
    .createIndex('revision', ['id', 'revision'], { unique: true });
  if (!database.objectStoreNames.contains('autosave')) return;
  const old = await entriesOfVersion1(transaction.objectStore('autosave'));
  await Promise.all([...old].map(([path, bytes]) => entries.put(bytes, [VERSION_1_ID, path])));
  if (old.size > 0) await levels.put(recordOfEntries(VERSION_1_ID, old));
  database.deleteObjectStore('autosave');
}

/** `onWait` is called if a tab with an older Sandtable holds the database; this goes on once that tab is closed. */
export async function openDatabase(onWait: () => void): Promise<Database> {
  const database: Database = await openDB<Schema>(NAME, VERSION, {
    upgrade(fresh, _from, _to, transaction) {
      // A failure must leave version 1 as it was. It reaches the caller as the failure to open.
      transaction.done.catch(() => undefined);
      upgrade(fresh, transaction)
        .catch(() => transaction.abort())
        .catch(() => undefined);
    },
    blocked: onWait,
    blocking: () => database.close(),
  }).catch((error: unknown) => {
    throw error instanceof DOMException && error.name === 'VersionError'
      ? new InputError('The levels in this browser were stored by a newer Sandtable. Update Sandtable.')
      : error;
  });
  return database;
}

/** For when there was no room to upgrade. Throws if the database is of another version. */
export async function readVersion1(): Promise<Entries> {
  const database = await openDB<Schema>(NAME);
  try {
    return await entriesOfVersion1(database.transaction('autosave').store);
  } finally {
    database.close();
  }
}

/** The latest first. */
export async function listRecords(database: Database): Promise<LevelRecord[]> {
  return (await database.getAll('levels')).sort((a, b) => b.changedMs - a.changedMs);
}

export interface StoredLevel {
  readonly record: LevelRecord;
  readonly entries: Entries;
}

export async function readStored(database: Database, id: string): Promise<StoredLevel> {
  const transaction = database.transaction(['levels', 'entries']);
  const entries = transaction.objectStore('entries');
  const [record, keys, values] = await Promise.all([
    transaction.objectStore('levels').get(id),
    entries.getAllKeys(keysOf(id)),
    entries.getAll(keysOf(id)),
    transaction.done,
  ]);
  if (!record) throw new InputError('That level has been deleted in another tab.');
  return { record, entries: new Map(keys.map(([, path], index) => [path, values[index]!])) };
}

export async function deleteStored(database: Database, id: string): Promise<void> {
  async function remove(isMarked: boolean): Promise<void> {
    const transaction = database.transaction(['levels', 'entries', 'pictures', 'claims'], 'readwrite');
    const claims = transaction.objectStore('claims');
    await Promise.all([
      transaction.objectStore('levels').delete(id),
      transaction.objectStore('pictures').delete(id),
      transaction.objectStore('entries').delete(keysOf(id)),
      ...(isMarked ? [claims.delete(keysOf(id)), claims.put({ id, revision: DELETED, writer: '' })] : []),
      transaction.done,
    ]);
  }
  // Full storage may refuse even the mark, until the level has made room for it.
  await remove(true).catch(() => remove(false).then(() => remove(true).catch(() => undefined)));
}

export async function storePicture(database: Database, id: string, picture: ImageData): Promise<void> {
  const transaction = database.transaction(['levels', 'pictures'], 'readwrite');
  const put = async (count: number): Promise<unknown> =>
    count > 0 && transaction.objectStore('pictures').put(picture, id);
  await Promise.all([transaction.objectStore('levels').count(id).then(put), transaction.done]);
}
