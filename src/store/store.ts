import { subscribeWithSelector } from 'zustand/middleware';
import { createStore, type Mutate, type StoreApi } from 'zustand/vanilla';
import { InputError } from '../common/errors';
import { NO_HISTORY, type History } from './history';
import type { Level } from './level';
import { fitSim, type Sim } from './sim';
import { INITIAL_UI, type Notice, type UiState } from './ui-state';

export interface State {
  readonly level: Level;
  readonly sim: Sim;
  readonly simRevision: number;
  readonly ui: UiState;
  readonly history: History;
}

export type Store = Mutate<StoreApi<State>, [['zustand/subscribeWithSelector', never]]>;

export function createSandtableStore(level: Level): Store {
  // zustand keeps its first state for good, and with it would keep all of the first level's tiles.
  const store = createStore<State>()(subscribeWithSelector(() => ({}) as State));
  store.setState({ level, sim: fitSim(undefined, level), simRevision: 0, ui: INITIAL_UI, history: NO_HISTORY });
  return store;
}

/** Calls the listener now, and again whenever the selected value changes. */
export function watch<Value>(store: Store, select: (state: State) => Value, listener: (value: Value) => void): void {
  store.subscribe(select, listener, { fireImmediately: true });
}

export function updateUi(store: Store, changes: Partial<UiState>): void {
  const { ui } = store.getState();
  const keys = Object.keys(changes) as (keyof UiState)[];
  if (keys.some((key) => changes[key] !== ui[key])) store.setState({ ui: { ...ui, ...changes } });
}

export function updateBench(store: Store, changes: Partial<UiState['bench']>): void {
  updateUi(store, { bench: { ...store.getState().ui.bench, ...changes } });
}

/** For when the sim has changed in place, or something else that the views draw. */
export function announceChange(store: Store): void {
  store.setState({ simRevision: store.getState().simRevision + 1 });
}

const MAX_NOTICES = 4;
let noticesMade = 0;

/** Returns the notice's id. One with the same text is replaced, and one with a button is the last to make room. */
export function notify(store: Store, tone: Notice['tone'], text: string, action?: Notice['action']): number {
  const notice = { id: ++noticesMade, tone, text, ...(action && { action }) };
  const others = store.getState().ui.notices.filter((other) => other.text !== text);
  if (others.length >= MAX_NOTICES)
    others.splice(
      Math.max(
        others.findIndex((other) => !other.action),
        0,
      ),
      1,
    );
  updateUi(store, { notices: [...others, notice] });
  return notice.id;
}

export function reportProgress(store: Store, id: number, progress: number): void {
  const { notices } = store.getState().ui;
  updateUi(store, { notices: notices.map((notice) => (notice.id === id ? { ...notice, progress } : notice)) });
}

export function dismissNotice(store: Store, id: number): void {
  updateUi(store, { notices: store.getState().ui.notices.filter((notice) => notice.id !== id) });
}

/** A notice with a button stays, but this one not past a change in what it is about. */
export function dismissOnChange(store: Store, id: number, subjectOf: (state: State) => unknown): void {
  const stop = store.subscribe(subjectOf, () => {
    stop();
    dismissNotice(store, id);
  });
}

/** Those with a button stay, since it may be the only way to cancel a job or to rescue a level. */
export function clearNotices(store: Store): void {
  updateUi(store, { notices: store.getState().ui.notices.filter(({ action }) => action) });
}

/** False if it was refused, which a notice then explains. */
export function orSayWhy(store: Store, act: () => void): boolean {
  try {
    act();
    return true;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    notify(store, 'warning', error.message);
    return false;
  }
}
