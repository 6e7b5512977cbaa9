// What the list of recent levels and checkpoints does.
import { messageOf } from '../../common/errors';
import type { Entries } from '../../common/zip';
import {
  frameLevel,
  leaveCloseUp,
  LEVEL_EXTENSION,
  notify,
  replaceLevel,
  sizeInWords,
  startLoadedLevel,
  unknownSectionsInWords,
  upgraded,
  WRITE_LEVEL,
  type Context,
  type Level,
} from '../../store';
import { recentList, showRecentDialog, type RecentLevel } from '../../ui/recent-levels';
import { downloadFile } from '../download';
import type { Autosave } from './autosave';
import type { Checkpoints } from './checkpoints';
import { deleteStored, listRecords, readStored, type Database } from './database';
import { CAP_IN_WORDS } from './records';
import { downloadEntries, readWhatCanBe } from './rescue';

export type SavingContext = Pick<Context, 'store' | 'runJob'>;

async function listLevels(database: Database): Promise<RecentLevel[]> {
  const records = await listRecords(database);
  return Promise.all(
    records.map(async (record) => ({ ...record, picture: await database.get('pictures', record.id) })),
  );
}

/** It comes back exactly as it was left, where a file would take over the present FOV and far plane. */
async function openStored(
  { store, runJob }: SavingContext,
  name: string,
  entries: Entries,
  onWhole?: (level: Level) => void,
): Promise<void> {
  const { registry } = store.getState();
  const { level: stored, problem } = readWhatCanBe(registry, name, entries);
  if (!stored) throw new Error(problem);
  const { level, warnings } = await upgraded(registry, stored, runJob);
  if (problem === undefined) onWhole?.(stored);
  leaveCloseUp(store);
  replaceLevel(store, `Open ${name}`, level, `Opened ${name}: ${sizeInWords(level.terrain)}.`);
  startLoadedLevel(store);
  frameLevel(store);
  for (const remark of [...warnings, ...unknownSectionsInWords(name, level)]) notify(store, 'warning', remark);
  if (problem !== undefined) notify(store, 'error', problem);
}

async function downloadStored({ store, runJob }: SavingContext, name: string, entries: Entries): Promise<void> {
  const fileName = `${name}.${LEVEL_EXTENSION}`;
  const { level, problem } = readWhatCanBe(store.getState().registry, name, entries);
  if (problem !== undefined) {
    downloadEntries(name, entries);
    return;
  }
  const { bytes } = await runJob(`Writing ${fileName}`, WRITE_LEVEL, [LEVEL_EXTENSION, level, fileName, {}]);
  downloadFile({ name: fileName, bytes });
}

export function showRecent(
  context: SavingContext,
  database: Database,
  autosave: Autosave,
  checkpoints: Checkpoints,
): Promise<void> {
  return showRecentDialog(
    CAP_IN_WORDS,
    {
      list: () => listLevels(database),
      currentId: autosave.currentId(),
      async open({ id, name }) {
        const stored = await readStored(database, id);
        await openStored(context, name, stored.entries, (level) => autosave.adopt({ ...stored, level }));
      },
      download: async ({ id, name }) => downloadStored(context, name, (await readStored(database, id)).entries),
      async remove({ id }) {
        await deleteStored(database, id);
        autosave.retry();
      },
    },
    {
      list: checkpoints.list,
      // It opens as a recent level of its own, so the checkpoint and the level that it came from both stay.
      open: async ({ id, name }) => openStored(context, name, await checkpoints.read(id)),
      download: async ({ id, name }) => downloadStored(context, name, await checkpoints.read(id)),
      async remove({ id }) {
        await checkpoints.remove(id);
        autosave.retry();
      },
    },
  );
}

/** For a page that cannot start: the stored levels, each to download. */
export async function listToDownload(database: Database): Promise<HTMLElement | undefined> {
  const levels = await listLevels(database);
  const download = async ({ id, name }: RecentLevel): Promise<void> =>
    downloadEntries(name, (await readStored(database, id)).entries);
  return levels.length > 0 ? recentList(levels, { download }, (error) => alert(messageOf(error))) : undefined;
}
