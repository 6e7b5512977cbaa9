// Gives each level that is opened or begun a place of its own in the database, and keeps it there.
import { dismissNotice, levelEntries, notify, updateUi, type Level, type Store } from '../../store';
import { pictureOf } from '../../ui/thumbnail';
import { tabValue } from '../tab-value';
import { keepWithinCap } from './cap';
import { storePicture } from './database';
import { downloadAction, downloadEntries, storageFaultInWords } from './rescue';
import { createSlot, type Change, type OpenedLevel, type Slot, type SlotEvents, type Storage } from './slot';

/** The picture waits until the edits pause, so that it never costs a stroke a frame. */
const PICTURE_REST_MS = 1500;

/** Which stored level this tab has open, so that each of two tabs reloads its own. */
export const LEVEL_IN_TAB = tabValue('sandtable.level');

export interface Autosave {
  readonly currentId: () => string;
  /** Call before a stored level is put in the store, so that it is saved to where it came from. */
  readonly adopt: (opened: OpenedLevel) => void;
  readonly retry: () => void;
}

export function keepSaving(store: Store, storage: Storage, first?: OpenedLevel): Autosave {
  const { database, registry } = storage;
  /** By the level's id, which comes back with it through undo and redo. */
  const slots = new Map<string, Slot>();
  let lastChangeMs = 0;
  let hasAskedToPersist = false;
  const unsaved = new Set<Slot>();
  const failureNoticeIds = new Map<Slot, number>();
  const pictureTimers = new WeakMap<Slot, number>();
  const showStatus = (): void => updateUi(store, { autosave: current.status(), recentLevelId: current.id() });

  function drawPictureSoon(slot: Slot, level: Level): void {
    clearTimeout(pictureTimers.get(slot));
    function draw(): void {
      pictureOf(level.terrain)
        .then((picture) => storePicture(database, slot.id(), picture))
        .catch(() => undefined);
    }
    pictureTimers.set(slot, window.setTimeout(draw, PICTURE_REST_MS));
  }

  const events: SlotEvents = {
    onSaved(slot, level, isNew) {
      if (slot.status() === 'saved') unsaved.delete(slot);
      if (failureNoticeIds.has(slot)) dismissNotice(store, failureNoticeIds.get(slot)!);
      failureNoticeIds.delete(slot);
      showStatus();
      drawPictureSoon(slot, level);
      if (isNew) keepWithinCap(store, database).catch(() => undefined);
    },
    onFailed(slot, level, error) {
      showStatus();
      if (failureNoticeIds.has(slot)) return;
      const action = downloadAction(level.name, () => levelEntries(registry, slot.unsavedLevel() ?? level));
      failureNoticeIds.set(
        slot,
        notify(store, 'error', `${level.name} is not autosaved. ${storageFaultInWords(error)}`, action),
      );
    },
    onForked(slot, { name }) {
      if (slot === current) LEVEL_IN_TAB.set(slot.id());
      notify(
        store,
        'warning',
        `${name} was changed or deleted elsewhere, so this one is now kept as a separate recent level.`,
      );
    },
  };

  function slotOf({ id }: Level, opened?: OpenedLevel): Slot {
    if (!slots.has(id)) slots.set(id, createSlot(storage, events, opened));
    return slots.get(id)!;
  }

  /** A slot holds its level's bytes, which must go when the history can no longer bring that level back. */
  function dropUnreachableSlots(): void {
    const { level, history } = store.getState();
    const reachable = new Set([level.id, ...[...history.earlier, ...history.later].map((step) => step.level.id)]);
    for (const id of slots.keys()) if (!reachable.has(id)) slots.delete(id);
  }

  /** The latest level is the one that a new tab opens, so no two may tie. */
  function changeTo(level: Level): Change {
    lastChangeMs = Math.max(Date.now(), lastChangeMs + 1);
    return { level, changedMs: lastChangeMs };
  }

  /** Otherwise a browser may clear the levels when the disk runs low, and Safari after a week without a visit. */
  function askToPersist(): void {
    hasAskedToPersist = true;
    // It is missing over plain HTTP and in some builds of WebKit, and the browser may say no.
    if ((navigator as Partial<Navigator>).storage) navigator.storage.persist().catch(() => undefined);
  }

  /** The history may hold the same stored level from earlier. Two slots would take each other for another tab. */
  function adopt(opened: OpenedLevel): void {
    const slot = slotOf(opened.level, opened);
    for (const [levelId, other] of slots) {
      if (other.id() === slot.id() && other.status() === 'saved') slots.set(levelId, slot);
    }
  }

  function keep(level: Level, before: Level): void {
    // Cropping and resizing give a new id to a level that holds all the work of the old.
    const isReshaped = !slots.has(level.id) && level.name === before.name && current.isEdited();
    const isEdit = level.id === before.id || isReshaped || level.editedKeys.length > 0;
    if (isEdit && !hasAskedToPersist) askToPersist();
    current = slotOf(level);
    if (!unsaved.has(current) || level.id !== before.id) LEVEL_IN_TAB.set(current.id());
    unsaved.add(current);
    current.keep(changeTo(level), isEdit);
    if (slots.size > 1) dropUnreachableSlots();
    showStatus();
  }

  let current = slotOf(store.getState().level, first);
  showStatus();
  if (first) drawPictureSoon(current, first.level);
  store.subscribe(({ level }) => level, keep);

  // The user has cleared the site's data. The write fails, and says so.
  database.addEventListener('close', () => {
    unsaved.add(current);
    current.keep(changeTo(store.getState().level), false);
  });

  const saveNow = (): void => unsaved.forEach((slot) => slot.saveNow());
  function saveAndClose(): void {
    for (const slot of unsaved) slot.giveUp();
    for (const slot of unsaved) slot.saveAndClose();
  }
  window.addEventListener('beforeunload', (event) => {
    if ([...unsaved].some((slot) => slot.isAtRisk())) event.preventDefault();
    saveAndClose();
  });
  window.addEventListener('pagehide', saveAndClose);
  window.addEventListener('visibilitychange', saveNow);
  return { currentId: () => current.id(), adopt, retry: saveNow };
}

/** Says so, and asks before the page is left with edits. */
export function goWithoutSaving(store: Store, error: unknown): void {
  function run(): void {
    const { registry, level } = store.getState();
    downloadEntries(level.name, levelEntries(registry, level));
  }
  updateUi(store, { autosave: 'failed' });
  const text = `Nothing is autosaved, so use Save to keep your work. ${storageFaultInWords(error)}`;
  notify(store, 'error', text, { label: 'Download it', run });
  window.addEventListener('beforeunload', (event) => {
    if (store.getState().history.earlier.length > 0) event.preventDefault();
  });
}
