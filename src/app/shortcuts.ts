import { frameLevel, LEVEL_EXTENSION, redo, returnCamera, stepClock, toggleParam, undo, type Store } from '../store';
import type { Keyboard } from '../ui/keyboard';
import type { ToolbarActions } from '../ui/toolbar';

const SWITCHES = { Space: 'clock.paused', KeyV: 'view.clear', KeyN: 'fly.nodes', KeyL: 'fly.labels' };

export function bindShortcuts(store: Store, keyboard: Keyboard, actions: ToolbarActions): void {
  const isEditing = (): boolean => store.getState().ui.mode !== 'ride';
  keyboard.bind({ keys: ['Mod+KeyZ'], repeats: true, run: () => undo(store) });
  keyboard.bind({ keys: ['Mod+Shift+KeyZ', 'Mod+KeyY'], repeats: true, run: () => redo(store) });
  keyboard.bind({ keys: ['Mod+KeyO'], run: actions.chooseFiles });
  keyboard.bind({ keys: ['Mod+KeyS'], run: () => actions.download(LEVEL_EXTENSION) });
  keyboard.bind({ keys: ['?'], run: actions.showKeys });
  keyboard.bind({ keys: ['.'], repeats: true, run: () => stepClock(store, 1) });
  keyboard.bind({ keys: ['KeyF'], when: isEditing, run: () => frameLevel(store) });
  keyboard.bind({ keys: ['KeyB'], when: isEditing, run: () => returnCamera(store) });
  for (const [key, id] of Object.entries(SWITCHES)) keyboard.bind({ keys: [key], run: () => toggleParam(store, id) });
}
