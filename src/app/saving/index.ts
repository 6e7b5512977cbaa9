// Finds the level to start with, before there is a store.
import type { Entries } from '../../common/zip';
import { notify, type Level, type Registry, type Store } from '../../store';
import { goWithoutSaving, keepSaving, LEVEL_IN_TAB } from './autosave';
import type { Checkpoints } from './checkpoints';
import { listRecords, openDatabase, readStored, readVersion1, type Database, type StoredLevel } from './database';
import { downloadAction, readWhatCanBe, storageFaultInWords } from './rescue';
import { listToDownload, showRecent, type SavingContext } from './recent';
import { tryOutCommit } from './write';

export interface Saving {
  readonly level: Level | undefined;
  /** Saves every change from now on, and reports what went wrong while loading. Returns what shows the recent levels. */
  readonly start: (context: SavingContext, checkpoints: Checkpoints) => () => Promise<void>;
  /** For a page that cannot start. */
  listToDownload(): Promise<HTMLElement | undefined>;
}

/** The level, and how to say so if it could not be read whole. */
function readAutosave(
  registry: Registry,
  entries: Entries,
): {
  level: Level | undefined;
  isWhole: boolean;
  report: (store: Store) => void;
} {
  const { level, problem } = readWhatCanBe(registry, 'The autosave', entries);
  function report(store: Store): void {
    if (problem !== undefined)
      notify(
        store,
        'error',
        `${problem} The autosave is kept as it is.`,
        downloadAction('autosave', () => entries),
      );
  }
  return { level, isWhole: problem === undefined, report };
}

async function savingWithoutDatabase(registry: Registry, error: unknown): Promise<Saving> {
  const entries = await readVersion1().catch(() => undefined);
  const old = entries?.size ? readAutosave(registry, entries) : undefined;
  return {
    level: old?.level,
    start({ store }) {
      goWithoutSaving(store, error);
      old?.report(store);
      return () => Promise.reject(new Error(`There are no recent levels. ${storageFaultInWords(error)}`));
    },
    listToDownload: () => Promise.resolve(undefined),
  };
}

async function readLatest(database: Database): Promise<StoredLevel | undefined> {
  const records = await listRecords(database);
  const record = records.find(({ id }) => id === LEVEL_IN_TAB.get()) ?? records[0];
  return record && readStored(database, record.id);
}

async function savingWithDatabase(registry: Registry, database: Database): Promise<Saving> {
  const isCommitSafe = tryOutCommit(database);
  let unreadable: string | undefined;
  const stored = await readLatest(database).catch((error: unknown) => void (unreadable = storageFaultInWords(error)));
  const { level, isWhole, report } = stored ? readAutosave(registry, stored.entries) : {};
  const first = stored && level && isWhole ? { ...stored, level } : undefined;
  return {
    level,
    start(context, checkpoints) {
      const { store } = context;
      const autosave = keepSaving(store, { database, registry, isCommitSafe }, first);
      report?.(store);
      if (unreadable)
        notify(store, 'error', `The browser cannot read the autosave, which is kept as it is. ${unreadable}`);
      return showRecentWith(context, database, autosave, checkpoints);
    },
    listToDownload: () => listToDownload(database),
  };
}

/** A closure that was made in `savingWithDatabase` would keep the first level's bytes alive. */
function showRecentWith(...needs: Parameters<typeof showRecent>): () => Promise<void> {
  return () => showRecent(...needs);
}

/** `onWait` is called if the database must wait for another tab to close. */
export function loadSaving(registry: Registry, onWait: () => void): Promise<Saving> {
  return openDatabase(onWait).then(
    (database) => savingWithDatabase(registry, database),
    (error: unknown) => savingWithoutDatabase(registry, error),
  );
}
