import { dismissNotice, notify, type Store } from '../../store';
import { deleteStored, listRecords, readStored, type Database } from './database';
import { CAP_IN_WORDS, isPastCap, levelToDrop } from './records';
import { downloadAction } from './rescue';

const OFFERED_MS = 60_000;

/** Only a level that was never edited makes room, and its notice still holds it. Edited ones wait for the user. */
export async function keepWithinCap(store: Store, database: Database): Promise<void> {
  const records = await listRecords(database);
  const oldest = levelToDrop(records);
  if (oldest) {
    const { record, entries } = await readStored(database, oldest.id);
    if (!record.isEdited) {
      await deleteStored(database, oldest.id);
      const text = `${record.name}, which was never edited, has left the recent levels to make room.`;
      const action = downloadAction(record.name, () => entries);
      const noticeId = notify(store, 'info', text, action);
      setTimeout(() => dismissNotice(store, noticeId), OFFERED_MS);
    }
    await keepWithinCap(store, database);
  } else if (isPastCap(records)) {
    notify(
      store,
      'warning',
      `The recent levels are past ${CAP_IN_WORDS}. All are kept, so delete some: File, Recent levels.`,
    );
  }
}
