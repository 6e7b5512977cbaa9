import { recordEdit } from './history';
import { createSandtableStore, notify, type Store } from './store';

/** Puts one kind of file into a store's level. */
export type Opening = (store: Store) => void | Promise<void>;

/** On a store that nobody sees. A script with errors is thrown only once it is open, and that is no refusal. */
async function rehearse(stage: Store, openings: readonly Opening[]): Promise<void> {
  for (const open of openings) {
    const { level } = stage.getState();
    try {
      await open(stage);
    } catch (error) {
      if (stage.getState().level === level) throw error;
    }
  }
}

/** Files of several kinds open as one undo step, or else not at all. */
export async function openTogether(store: Store, openings: readonly Opening[]): Promise<void> {
  if (openings.length <= 1) return openings[0]?.(store);
  await rehearse(createSandtableStore(store.getState().level), openings);
  const { level: before, history, ui } = store.getState();
  const warnings = new Set<string>();
  try {
    for (const open of openings) {
      await open(store);
      for (const notice of store.getState().ui.notices)
        if (notice.tone === 'warning' && !ui.notices.includes(notice)) warnings.add(notice.text);
    }
  } finally {
    const { level } = store.getState();
    if (level !== before) store.setState({ history: recordEdit(history, before, level, Symbol()) });
    // Each opening clears the notices of the one before.
    for (const text of warnings) notify(store, 'warning', text);
  }
}
