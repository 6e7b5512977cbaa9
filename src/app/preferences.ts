import { preferencesOf, restorePreferences, type Store } from '../store';

const KEY = 'sandtable.preferences';

/** Restores the brush, the switches, the mode and the camera, and stores them whenever the page is left. */
export function keepPreferences(store: Store, withViewpoint: boolean): void {
  // They are a convenience: without storage, or with a damaged entry, the defaults serve.
  function quietly(action: () => void): void {
    try {
      action();
    } catch {
      return;
    }
  }
  quietly(() => restorePreferences(store, JSON.parse(localStorage.getItem(KEY) ?? 'null'), withViewpoint));
  const save = (): void => quietly(() => localStorage.setItem(KEY, JSON.stringify(preferencesOf(store.getState()))));
  for (const type of ['pagehide', 'visibilitychange']) window.addEventListener(type, save);
  // So that after a crash the camera still looks at the autosaved ground.
  store.subscribe(({ ui }) => ui.autosave, save);
}
