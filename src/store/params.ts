// Reading and writing parameters by id.
import { InputError } from '../common/errors';
import { initialOf, resetTo, within, writeParam, type Param, type ParamValue } from '../common/params';
import { edit } from './edit';
import type { Gesture } from './history';
import type { Level, State, UiState } from './state';
import { updateUi, type Store } from './store';

/** Turns a parameter of a mechanic's part of the level into one of the whole state. */
export function levelParam<Key extends keyof Level>(key: Key, param: Param<Level[Key]>): Param<State> {
  return within<State, 'level'>('level', within<Level, Key>(key, param));
}

/** The same for a mechanic's fields of `ui`. Unless it names a default, a reset restores its value in `initial`. */
export function uiParam<Fields extends Partial<UiState>>(initial: Fields, param: Param<Fields>): Param<State> {
  // A parameter keeps the fields that it does not know, so it can be given all of `ui`.
  return within<State, 'ui'>('ui', resetTo(initial, param) as unknown as Param<UiState>);
}

export function paramOf(store: Store, id: string): Param<State> {
  const param = store.getState().registry.params.get(id);
  if (!param) throw new InputError(`There is no parameter "${id}".`);
  return param;
}

export function getParam(store: Store, id: string): ParamValue {
  return paramOf(store, id).read(store.getState());
}

function changeParam(store: Store, param: Param<State>, { level, ui }: State, gesture?: Gesture): void {
  const before = store.getState();
  updateUi(store, ui);
  if (level !== before.level) edit(store, `Change ${param.label}`, () => level, gesture);
  for (const mechanic of before.registry.mechanics) mechanic.onParamSet?.(store, param.id);
}

/** The one door for panels, keys and `window.sandtable`. Throws on a bad id or value, and then changes nothing. */
export function setParam(store: Store, id: string, value: unknown, gesture?: Gesture): void {
  const param = paramOf(store, id);
  changeParam(store, param, writeParam(param, store.getState(), value), gesture);
}

/** What a parameter's reset button does. */
export function resetParam(store: Store, param: Param<State>): void {
  const state = store.getState();
  const restored = param.restore?.(state) ?? writeParam(param, state, initialOf<State, ParamValue>(param, state));
  changeParam(store, param, restored);
}

export function toggleParam(store: Store, id: string): void {
  setParam(store, id, !getParam(store, id));
}
