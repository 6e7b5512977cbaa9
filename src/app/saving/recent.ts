// What the list of recent levels does.
import { messageOf } from '../../common/errors';
import {
  frameLevel,
  leaveCloseUp,
  LEVEL_EXTENSION,
  notify,
  replaceLevel,
  sizeInWords,
  startLoadedLevel,
  unknownSectionsInWords,
  WRITE_LEVEL,
  type RunJob,
  type Store,
} from '../../store';
import { offerDownload } from '../../ui/dom';
import { recentList, showRecentDialog, type RecentLevel } from '../../ui/recent-levels';
import type { Autosave } from './autosave';
import { deleteStored, listRecords, readStored, type Database } from './database';
import { CAP_IN_WORDS } from './records';
import { downloadEntries, readWhatCanBe } from './rescue';

async function listLevels(database: Database): Promise<RecentLevel[]> {
  const records = await listRecords(database);
  return Promise.all(
    records.map(async (record) => ({ ...record, picture: await database.get('pictures', record.id) })),
  );
}

export async function showRecent(store: Store, runJob: RunJob, database: Database, autosave: Autosave): Promise<void> {
  const { registry } = store.getState();
  // Asks the browser not to clear the levels when the disk runs low. It is missing on plain http, and may say no.
  if (isSecureContext) void navigator.storage.persist();
  await showRecentDialog(CAP_IN_WORDS, {
    list: () => listLevels(database),
    currentId: autosave.currentId(),
    async open({ id, name }) {
      const stored = await readStored(database, id);
      const { level, problem } = readWhatCanBe(registry, name, stored.entries);
      if (!level) throw new Error(problem);
      if (problem === undefined) autosave.adopt({ ...stored, level });
      // It comes back exactly as it was left, where a file would take over the present FOV and far plane.
      leaveCloseUp(store);
      replaceLevel(store, `Open ${name}`, level, `Opened ${name}: ${sizeInWords(level.terrain)}.`);
      startLoadedLevel(store);
      frameLevel(store);
      for (const remark of unknownSectionsInWords(name, level)) notify(store, 'warning', remark);
      if (problem !== undefined) notify(store, 'error', problem);
    },
    async download({ id, name }) {
      const { entries } = await readStored(database, id);
      const fileName = `${name}.${LEVEL_EXTENSION}`;
      const { level, problem } = readWhatCanBe(registry, name, entries);
      if (problem !== undefined) {
        downloadEntries(name, entries);
        return;
      }
      const { bytes } = await runJob(`Writing ${fileName}`, WRITE_LEVEL, [LEVEL_EXTENSION, level, fileName, {}]);
      offerDownload(new Blob([bytes as Uint8Array<ArrayBuffer>]), fileName);
    },
    async remove({ id }) {
      await deleteStored(database, id);
      autosave.retry();
    },
  });
}

/** For a page that cannot start: the stored levels, each to download. */
export async function listToDownload(database: Database): Promise<HTMLElement | undefined> {
  const levels = await listLevels(database);
  const download = async ({ id, name }: RecentLevel): Promise<void> =>
    downloadEntries(name, (await readStored(database, id)).entries);
  return levels.length > 0 ? recentList(levels, { download }, (error) => alert(messageOf(error))) : undefined;
}
