// The one way to change the level, and the ways back.
import { frameLevel } from './camera';
import { withEditsNoted } from './documents';
import { levelBytesOnlyIn, recordEdit, type Gesture, type History } from './history';
import { clearNotices } from './notices';
import { selectionAfter, selectionAtStep, type Selection } from './selection';
import { fitSim } from './sim';
import type { Level, State, UiState } from './state';
import type { Store } from './store';

function uiFittedTo(level: Level, selection: Selection, { registry, ui, level: before }: State): UiState {
  if (level.id === before.id) return selection === ui.selection ? ui : { ...ui, selection };
  return registry.mechanics.reduce<UiState>(
    (fitted, mechanic) => mechanic.fitUi?.(fitted, before.terrain, level.terrain) ?? fitted,
    { ...ui, selection },
  );
}

function showLevel(store: Store, level: Level, history: History, selection: Selection): void {
  const before = store.getState();
  store.setState({
    level,
    history,
    ui: uiFittedTo(level, selection, before),
    sim: fitSim(before.registry, level, before),
    simRevision: before.simRevision + 1,
  });
}

/** One undo step called `name`, for a level that has come from elsewhere. Nothing in it counts as the user's edit. */
export function putLevel(store: Store, name: string, level: Level, gesture: Gesture = Symbol()): void {
  const { registry, level: before, history, ui } = store.getState();
  if (level === before) return;
  const recorded = recordEdit(registry, history, { name, level: before, selection: ui.selection, gesture }, level);
  showLevel(store, level, recorded, selectionAfter(ui.selection, before, level));
}

/** One undo step called `name`, such as "Move flyer". If `change` throws or returns the same level, nothing happens. */
export function edit(store: Store, name: string, change: (level: Level) => Level, gesture?: Gesture): void {
  const { registry, level: before, history } = store.getState();
  const level = change(before);
  if (level === before) return;
  // What a gesture has changed and changed back again is not edited.
  const latest = history.earlier.at(-1);
  const start = latest && latest.gesture === gesture ? latest.level : before;
  putLevel(store, name, withEditsNoted(registry, start, level), gesture);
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

/** Goes back or forward until `stepCount` steps lie behind, or as near to that as there are steps. */
export function goToStep(store: Store, stepCount: number): void {
  const { registry, level: start, history, ui } = store.getState();
  const earlier = [...history.earlier];
  const later = [...history.later];
  const from = stepCount < earlier.length ? earlier : later;
  const to = from === earlier ? later : earlier;
  let level = start;
  let { selection } = ui;
  while (earlier.length !== stepCount && from.length > 0) {
    const target = from.pop()!;
    const byteCount = levelBytesOnlyIn(registry, level, target.level);
    to.push({ name: target.name, level, selection, gesture: null, byteCount });
    selection = selectionAtStep(selection, level, target);
    level = target.level;
  }
  if (earlier.length === history.earlier.length) return;
  showLevel(store, level, { earlier, later }, selection);
  if (level.id === start.id) return;
  // Other ground may lie a kilometre from where the camera looks, and the notices were about the level that has gone.
  frameLevel(store);
  clearNotices(store);
}

export function undo(store: Store): void {
  goToStep(store, store.getState().history.earlier.length - 1);
}

export function redo(store: Store): void {
  goToStep(store, store.getState().history.earlier.length + 1);
}

/** Takes back a gesture that is still going on, and gives back the redo steps that it displaced. False if it is not the last edit. */
export function cancelGesture(store: Store, gesture: Gesture): boolean {
  const { earlier } = store.getState().history;
  const step = earlier.at(-1);
  if (step?.gesture !== gesture) return false;
  showLevel(store, step.level, { earlier: earlier.slice(0, -1), later: step.displaced ?? [] }, step.selection);
  return true;
}
