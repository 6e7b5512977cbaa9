import { openDB, type IDBPDatabase } from 'idb';
import { messageOf } from '../common/errors';
import { writeZip, type Entries } from '../common/zip';
import { levelEntries, levelFromEntries, notify, updateUi, type Level, type Store } from '../store';
import { offerDownload } from '../ui/dom';

const DATABASE = 'sandtable';
/** The entries of the level file, by path. Their versions and migrations are the level file's. */
const ENTRIES = 'autosave';
const WRITER_KEY = 'sandtable.autosaveWriter';
/** A single edit is written at once; a stroke, this often. */
const INTERVAL_MS = 250;

export interface Autosave {
  readonly level: Level | undefined;
  /** Saves every change from now on, and reports anything that went wrong while loading. */
  start(store: Store): void;
}

async function readEntries(database: IDBPDatabase): Promise<Entries> {
  const { store } = database.transaction(ENTRIES);
  const [paths, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
  return new Map(paths.map((path, index) => [path as string, values[index] as Uint8Array]));
}

/** One transaction, so that the stored level is always a whole one. `stored` is what the database holds, if known. */
async function writeEntries(database: IDBPDatabase, stored: Entries | undefined, entries: Entries): Promise<void> {
  const transaction = database.transaction(ENTRIES, 'readwrite');
  const { store } = transaction;
  const requests = [
    ...(stored
      ? [...stored.keys()].filter((path) => !entries.has(path)).map((path) => store.delete(path))
      : [store.clear()]),
    ...[...entries]
      .filter(([path, bytes]) => stored?.get(path)?.buffer !== bytes.buffer)
      .map(([path, bytes]) => store.put(bytes, path)),
  ];
  // Without this, a page that is closing would abort the transaction.
  transaction.commit();
  await Promise.all([...requests, transaction.done]);
}

function fail(store: Store, error: unknown): void {
  if (store.getState().ui.autosave !== 'failed')
    notify(store, 'error', `Autosave failed, so use Save to keep your work. ${messageOf(error)}`);
  updateUi(store, { autosave: 'failed' });
}

function keepSaving(
  store: Store,
  database: IDBPDatabase,
  loaded: Entries | undefined,
  loadedWriter: string | null,
): void {
  let [stored, writer, savedLevel] = [loaded, loadedWriter, store.getState().level];
  let isResting = false;

  async function save(): Promise<void> {
    const { level } = store.getState();
    if (level === savedLevel) return;
    // If another tab has written since, writing only our changes would mix two levels.
    const known = localStorage.getItem(WRITER_KEY) === writer ? stored : undefined;
    [stored, writer, savedLevel] = [levelEntries(level), String(Math.random()), level];
    localStorage.setItem(WRITER_KEY, writer);
    await writeEntries(database, known, stored);
    if (store.getState().level === level) updateUi(store, { autosave: 'saved' });
  }

  const saveNow = (): Promise<void> =>
    save().catch((error: unknown) => {
      stored = undefined;
      fail(store, error);
    });

  function saveAndRest(): void {
    isResting = store.getState().level !== savedLevel;
    if (isResting) void saveNow().then(() => setTimeout(saveAndRest, INTERVAL_MS));
    else if (store.getState().ui.autosave === 'saving') updateUi(store, { autosave: 'saved' });
  }

  store.subscribe(
    ({ level }) => level,
    () => {
      if (store.getState().ui.autosave === 'saved') updateUi(store, { autosave: 'saving' });
      if (!isResting) saveAndRest();
    },
  );
  for (const type of ['beforeunload', 'pagehide', 'visibilitychange'])
    window.addEventListener(type, () => void saveNow());
}

export async function loadAutosave(): Promise<Autosave> {
  let database: IDBPDatabase, entries: Entries, writer: string | null;
  try {
    writer = localStorage.getItem(WRITER_KEY);
    database = await openDB(DATABASE, 1, { upgrade: (fresh) => fresh.createObjectStore(ENTRIES) });
    entries = await readEntries(database);
  } catch (error) {
    return { level: undefined, start: (store) => fail(store, error) };
  }
  try {
    const level = entries.size > 0 ? levelFromEntries('The autosave', entries) : undefined;
    return { level, start: (store) => keepSaving(store, database, level && levelEntries(level), writer) };
  } catch (error) {
    const run = (): void =>
      offerDownload(new Blob([writeZip(entries) as Uint8Array<ArrayBuffer>]), 'autosave.sandtable');
    function start(store: Store): void {
      notify(store, 'error', `${messageOf(error)} Your next edit replaces it.`, { label: 'Download it', run });
      keepSaving(store, database, undefined, writer);
    }
    return { level: undefined, start };
  }
}
