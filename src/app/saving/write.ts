import { unwrap } from 'idb';
import { DELETED, type Database } from './database';
import type { Changes, LevelRecord } from './records';

/** Storing copies the bytes, so a large write gives way to the next frame after this many. */
const SLICE_BYTES = 2 ** 20;

export interface Write extends Changes {
  readonly record: LevelRecord;
  readonly writer: string;
  /** The last revision that this writer knows to be stored. It claims all from there to the record's. */
  readonly knownRevision: number;
  /** The page may be closing: nothing can wait for a callback. */
  readonly isUrgent: boolean;
}

export interface Writing {
  /** False if it was given up. Rejects with a ConstraintError if another tab has written or deleted the level since. */
  readonly done: Promise<boolean>;
  /** Whether the browser has all of it, and will finish without the page. */
  readonly isHandedOver: () => boolean;
  /** Ends it unless it is handed over. A closing page would lose it, and every write that waits behind it. */
  readonly giveUp: () => void;
}

/** One transaction, so that the stored level is always a whole one. It reads nothing, so it can outlive the page. */
export function startWrite(database: Database, write: Write): Writing {
  const { record, writer, written } = write;
  const { id } = record;
  const transaction = unwrap(database).transaction(['levels', 'entries', 'claims'], 'readwrite');
  const [entries, claims] = [transaction.objectStore('entries'), transaction.objectStore('claims')];
  let stage: 'putting' | 'handedOver' | 'givenUp' = 'putting';
  let count = 0;

  function putSlice(): void {
    let room = write.isUrgent ? Infinity : SLICE_BYTES;
    for (let entry = written[count]; entry; entry = written[count]) {
      const [path, bytes] = entry;
      const request = entries.put(bytes, [id, path]);
      // An exception in a listener aborts the transaction.
      if (++count < written.length && (room -= bytes.length) <= 0) {
        request.addEventListener('success', putSlice);
        return;
      }
    }
    for (const path of write.removed) entries.delete([id, path]);
    transaction.objectStore('levels').put(record);
    transaction.commit();
    stage = 'handedOver';
  }

  function giveUp(): void {
    if (stage !== 'putting' || transaction.error) return;
    stage = 'givenUp';
    transaction.abort();
  }

  try {
    claims.put({ id, revision: DELETED, writer });
    claims.delete([id, DELETED, writer]);
    for (let revision = write.knownRevision + 1; revision <= record.revision; revision++)
      claims.put({ id, revision, writer });
    putSlice();
  } catch (error) {
    giveUp();
    throw error;
  }
  const done = new Promise<boolean>((resolve, reject) => {
    transaction.addEventListener('complete', () => resolve(true));
    transaction.addEventListener('abort', () =>
      stage === 'givenUp' ? resolve(false) : reject(transaction.error ?? new Error('The browser broke off the write.')),
    );
  });
  return { done, isHandedOver: () => stage === 'handedOver', giveUp };
}
