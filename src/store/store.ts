import { subscribeWithSelector } from 'zustand/middleware';
import { createStore, type Mutate, type StoreApi } from 'zustand/vanilla';
import { NO_HISTORY } from './history';
import type { Registry } from './registry';
import { fitSim } from './sim';
import type { Level, State, UiState } from './state';

/** Ends a subscription. */
export type Stop = () => void;

export type Store = Mutate<StoreApi<State>, [['zustand/subscribeWithSelector', never]]>;

export function createSandtableStore(registry: Registry, level: Level): Store {
  // zustand keeps its first state for good, and with it would keep all of the first level's tiles.
  const store = createStore<State>()(subscribeWithSelector(() => ({}) as State));
  const sim = fitSim(registry, level);
  store.setState({ registry, level, sim, simRevision: 0, ui: registry.initialUi, history: NO_HISTORY });
  for (const mechanic of registry.mechanics) mechanic.follow?.(store);
  return store;
}

/** Calls the listener now, and again whenever the selected value changes. */
export function watch<Value>(store: Store, select: (state: State) => Value, listener: (value: Value) => void): Stop {
  return store.subscribe(select, listener, { fireImmediately: true });
}

export function updateUi(store: Store, changes: Partial<UiState>): void {
  const { ui } = store.getState();
  const keys = Object.keys(changes) as (keyof UiState)[];
  if (keys.some((key) => changes[key] !== ui[key])) store.setState({ ui: { ...ui, ...changes } });
}

/** For when something outside the state is ready to be drawn, such as a texture that has loaded. */
export function requestRedraw(store: Store): void {
  store.setState({ simRevision: store.getState().simRevision + 1 });
}

/** Closes the drawer's cards, but for the one with this id, to make room. */
export function closeCards(store: Store, exceptId?: string): void {
  for (const card of store.getState().registry.cards) {
    if (card.id !== exceptId && card.isOpen(store.getState())) card.close(store);
  }
}
