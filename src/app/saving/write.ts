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
  /** Nothing can wait for a callback. */
  readonly isClosing: boolean;
  /** See `tryOutCommit`. */
  readonly isCommitSafe: boolean;
}

export interface Writing {
  /** False if it was given up. Rejects with a ConstraintError if another tab has written or deleted the level since. */
  readonly done: Promise<boolean>;
  /** Whether the browser has all of it, and will finish without the page. */
  readonly isHandedOver: () => boolean;
  /** Ends it unless it is handed over. A closing page would lose it, and every write that waits behind it. */
  readonly giveUp: () => void;
}

/**
 * commit() lets a write outlive its page. It should still abort if any request fails, but in Firefox only the last one
 * counts, so full storage could leave half a write. Unless this trial shows it to be safe, it waits for a closing page.
 * Returns what tells whether the trial has shown that by now.
 */
export function tryOutCommit(database: Database): () => boolean {
  let isCommitSafe = false;
  const transaction = unwrap(database).transaction('pictures', 'readwrite');
  const store = transaction.objectStore('pictures');
  store.put(0, 'trial');
  store.add(0, 'trial').addEventListener('error', (event) => event.stopPropagation());
  store.delete('trial');
  transaction.commit();
  transaction.addEventListener('abort', () => {
    isCommitSafe = transaction.error?.name === 'ConstraintError';
  });
  return () => isCommitSafe;
}

/** One transaction, so that the stored level is always a whole one. It reads nothing, so it can outlive the page. */
export function startWrite(database: Database, write: Write): Writing {
  const { record, writer, written } = write;
  const { id } = record;
  const transaction = unwrap(database).transaction(['levels', 'entries', 'claims'], 'readwrite');
  const entries = transaction.objectStore('entries');
  const claims = transaction.objectStore('claims');
  let stage: 'putting' | 'handedOver' | 'givenUp' = 'putting';
  let count = 0;
  let firstError: DOMException | null = null;

  function finish(): void {
    for (const path of write.removed) entries.delete([id, path]);
    transaction.objectStore('levels').put(record);
    claims.put({ id, revision: DELETED, writer });
    claims.delete([id, DELETED, writer]);
    // The claim that another tab would have made comes last, so that it counts even after Firefox's commit().
    for (let revision = record.revision; revision > write.knownRevision + 1; revision--)
      claims.put({ id, revision, writer });
    const last = claims.put({ id, revision: write.knownRevision + 1, writer });
    const handOver = (): void => void (stage = 'handedOver');
    last.addEventListener('success', handOver);
    if (!write.isClosing && !write.isCommitSafe) return;
    transaction.commit();
    handOver();
  }

  function putSlice(): void {
    let room = write.isClosing ? Infinity : SLICE_BYTES;
    for (let entry = written[count]; entry; entry = written[count]) {
      const [path, bytes] = entry;
      const request = entries.put(bytes, [id, path]);
      if (++count < written.length && (room -= bytes.length) <= 0) {
        // An exception in a listener aborts the transaction.
        request.addEventListener('success', putSlice);
        return;
      }
    }
    finish();
  }

  function giveUp(): void {
    if (stage !== 'putting' || transaction.error) return;
    stage = 'givenUp';
    transaction.abort();
  }

  try {
    putSlice();
  } catch (error) {
    giveUp();
    throw error;
  }
  const done = new Promise<boolean>((resolve, reject) => {
    function end({ type }: Event): void {
      if (stage === 'givenUp') resolve(false);
      else if (type === 'complete' && !firstError) resolve(true);
      else reject(firstError ?? transaction.error ?? new Error('The browser broke off the write.'));
    }
    transaction.addEventListener('error', ({ target }) => {
      const { error } = target as IDBRequest;
      if (error?.name !== 'AbortError') firstError ??= error;
    });
    for (const type of ['complete', 'abort']) transaction.addEventListener(type, end);
  });
  return { done, isHandedOver: () => stage === 'handedOver', giveUp };
}
