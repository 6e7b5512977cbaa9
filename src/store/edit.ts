// The one way to change the level, and the ways back.
import { frameLevel } from './camera';
import { levelBytesOnlyIn, recordEdit, type Gesture, type History } from './history';
import { fitSim } from './sim';
import type { Level, State, UiState } from './state';
import type { Store } from './store';

function uiFittedTo(level: Level, { registry, ui, level: before }: State): UiState {
  if (level.id === before.id) return ui;
  return registry.mechanics.reduce<UiState>(
    (fitted, mechanic) => mechanic.fitUi?.(fitted, before.terrain, level.terrain) ?? fitted,
    { ...ui, selection: null },
  );
}

function showLevel(store: Store, level: Level, history: History): void {
  const before = store.getState();
  store.setState({
    level,
    history,
    ui: uiFittedTo(level, before),
    sim: fitSim(before.registry, level, before),
    simRevision: before.simRevision + 1,
  });
}

/** One undo step called `name`, such as "Move flyer". If `change` throws or returns the same level, nothing happens. */
export function edit(store: Store, name: string, change: (level: Level) => Level, gesture: Gesture = Symbol()): void {
  const { registry, level: before, history } = store.getState();
  const level = change(before);
  if (level !== before) showLevel(store, level, recordEdit(registry, history, { name, level: before, gesture }, level));
}

/** The same for one mechanic's part of the level. */
export function editPart<Key extends keyof Level>(
  store: Store,
  name: string,
  key: Key,
  change: (part: Level[Key]) => Level[Key],
  gesture?: Gesture,
): void {
  function changeLevel(level: Level): Level {
    const part = change(level[key]);
    return part === level[key] ? level : { ...level, [key]: part };
  }
  edit(store, name, changeLevel, gesture);
}

function travel(store: Store, toward: keyof History, behind: keyof History): void {
  const { registry, level, history } = store.getState();
  const target = history[toward].at(-1);
  if (!target) return;
  const byteCount = levelBytesOnlyIn(registry, level, target.level);
  showLevel(store, target.level, {
    ...history,
    [toward]: history[toward].slice(0, -1),
    [behind]: [...history[behind], { name: target.name, level, gesture: null, byteCount }],
  });
  // Other ground may lie a kilometre from where the camera looks.
  if (target.level.id !== level.id) frameLevel(store);
}

export function undo(store: Store): void {
  travel(store, 'earlier', 'later');
}

export function redo(store: Store): void {
  travel(store, 'later', 'earlier');
}

/** Takes back a gesture that is still going on, and gives back the redo steps that it displaced. False if it is not the last edit. */
export function cancelGesture(store: Store, gesture: Gesture): boolean {
  const { earlier } = store.getState().history;
  const step = earlier.at(-1);
  if (step?.gesture !== gesture) return false;
  showLevel(store, step.level, { earlier: earlier.slice(0, -1), later: step.displaced ?? [] });
  return true;
}
