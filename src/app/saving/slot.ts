// Keeps one level of the database in step with the edits made to it.
import { byteCountOf, type Entries } from '../../common/zip';
import { levelEntries, randomId, type Level, type Registry } from '../../store';
import type { Database, StoredLevel } from './database';
import { changesFrom, sharingBuffers } from './records';
import { startWrite, type Writing } from './write';

/** A single edit is written at once; a stroke, this often. */
const REST_MS = 250;
const RETRY_MS = 5000;

/** What all slots write to. */
export interface Storage {
  readonly database: Database;
  readonly registry: Registry;
  readonly isCommitSafe: () => boolean;
}

export interface SlotEvents {
  readonly onSaved: (slot: Slot, level: Level, isNew: boolean) => void;
  readonly onFailed: (slot: Slot, level: Level, error: unknown) => void;
  /** Another tab got to the stored level first, so this one goes on under a new id. */
  readonly onForked: (slot: Slot, level: Level) => void;
}

export interface Slot {
  readonly id: () => string;
  readonly isEdited: () => boolean;
  readonly unsavedLevel: () => Level | undefined;
  readonly status: () => 'saved' | 'saving' | 'failed';
  /** Whether edits would be lost, or might be, if the page closed now. */
  readonly isAtRisk: () => boolean;
  readonly keep: (change: Change, isEdit: boolean) => void;
  /** Writes what is not stored yet, without the usual rest. */
  readonly saveNow: () => void;
  /** Ends the writes that need the page. Do this to every slot before `saveAndClose`, or they would hold up the rest. */
  readonly giveUp: () => void;
  /** Hands what is not stored yet to the browser, which finishes without the page. */
  readonly saveAndClose: () => void;
}

/** A stored level, with the level that was read from it. */
export interface OpenedLevel extends StoredLevel {
  readonly level: Level;
}

export interface Change {
  readonly level: Level;
  readonly changedMs: number;
}

/** What one id in the database is known to hold, and the writes to it that have not ended. */
interface Target {
  readonly id: string;
  known: { readonly revision: number; readonly entries: Entries };
  lastRevision: number;
  readonly writes: Map<Writing, Entries>;
}

function targetOf(id = randomId(), revision = 0, entries: Entries = new Map()): Target {
  return { id, known: { revision, entries }, lastRevision: revision, writes: new Map() };
}

export function createSlot(storage: Storage, events: SlotEvents, opened?: OpenedLevel): Slot {
  const { database, registry } = storage;
  const writer = randomId();
  let target = opened
    ? targetOf(
        opened.record.id,
        opened.record.revision,
        sharingBuffers(opened.entries, levelEntries(registry, opened.level)),
      )
    : targetOf();
  let isEdited = opened?.record.isEdited ?? false;
  let isResting = false;
  let hasFailed = false;
  /** Null once it is stored. */
  let wanted: Change | null = null;
  let tried: Change | null = null;

  async function write(change: Change, isClosing: boolean): Promise<void> {
    // A fork may replace `target` while this write is under way.
    const written = target;
    const { level, changedMs } = change;
    tried = change;
    const { columns, rows } = level.terrain;
    const entries = levelEntries(registry, level);
    const revision = written.lastRevision + 1;
    written.lastRevision = revision;
    const { known } = written;
    const record = {
      id: written.id,
      revision,
      name: level.name,
      columns,
      rows,
      byteCount: byteCountOf(entries),
      changedMs,
      isEdited,
    };
    // Writes that have not ended may yet fail, so this one holds their changes too.
    const changes = changesFrom([known.entries, ...written.writes.values()], entries);
    const writing = startWrite(database, {
      ...changes,
      record,
      writer,
      knownRevision: known.revision,
      isClosing,
      isCommitSafe: storage.isCommitSafe(),
    });
    written.writes.set(writing, entries);
    try {
      if (!(await writing.done.finally(() => written.writes.delete(writing)))) return;
    } catch (error) {
      if (!(error instanceof DOMException && error.name === 'ConstraintError')) throw error;
      if (written !== target || !wanted) return;
      target = targetOf();
      events.onForked(slot, level);
      return write(wanted, false);
    }
    const isNew = written.known.entries.size === 0;
    written.known = { revision, entries };
    hasFailed = false;
    if (wanted === change) wanted = null;
    events.onSaved(slot, level, isNew);
  }

  const attempt = (change: Change, isClosing: boolean): Promise<void> =>
    write(change, isClosing).catch((error: unknown) => {
      hasFailed = true;
      events.onFailed(slot, change.level, error);
    });

  function saveAndRest(): void {
    const change = wanted === tried ? null : wanted;
    isResting = change !== null;
    if (change) void attempt(change, false).then(() => setTimeout(saveAndRest, hasFailed ? RETRY_MS : REST_MS));
  }

  const slot: Slot = {
    id: () => target.id,
    isEdited: () => isEdited,
    unsavedLevel: () => wanted?.level,
    status: () => (hasFailed ? 'failed' : wanted ? 'saving' : 'saved'),
    // Chromium drops a write that still waits behind another when the page goes.
    isAtRisk: () => isEdited && (hasFailed || target.writes.size > 0),
    keep(change, isEdit) {
      isEdited ||= isEdit;
      wanted = change;
      if (!isResting) saveAndRest();
    },
    saveNow() {
      if (wanted && (wanted !== tried || target.writes.size === 0)) void attempt(wanted, false);
    },
    giveUp: () => target.writes.forEach((_, writing) => writing.giveUp()),
    saveAndClose() {
      const isUnderWay = wanted === tried && [...target.writes.keys()].at(-1)?.isHandedOver();
      // A closing write that failed for want of room might leave half of itself in Firefox.
      if (wanted && !isUnderWay) void attempt(wanted, !hasFailed);
    },
  };
  return slot;
}
