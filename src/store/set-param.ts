import { writeParam, type ParamValue } from '../common/params';
import { edit } from './commands';
import type { Gesture } from './history';
import { releaseLook } from './look';
import { paramOf } from './params';
import { lookKeysOf } from './params/atmosphere';
import { updateUi, type Store } from './store';

export function getParam(store: Store, id: string): ParamValue {
  return paramOf(id).read(store.getState());
}

/** The one door for panels, keys and `window.sandtable`. Throws on a bad id or value, and then changes nothing. */
export function setParam(store: Store, id: string, value: unknown, gesture?: Gesture): void {
  const before = store.getState();
  const { level, ui } = writeParam(paramOf(id), before, value);
  if (ui !== before.ui) store.setState({ ui });
  if (level !== before.level) edit(store, { kind: 'replaceLevel', level }, gesture);
  const lookKeys = lookKeysOf(id);
  releaseLook(store, lookKeys);
  // In clear view a fog control would seem to do nothing.
  if (lookKeys.length > 0) updateUi(store, { clearView: false });
}

export function toggleParam(store: Store, id: string): void {
  setParam(store, id, !getParam(store, id));
}
