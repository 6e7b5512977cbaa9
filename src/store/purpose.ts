// Keeps the tool in hand in step with what the level is for.
import { purposeOf, suits } from '../terrain/core';
import { chosenTool } from './modes';
import { notify } from './notices';
import { getParam, setParam } from './params';
import type { Store } from './store';

function putDownUnsuitedTools(store: Store): void {
  const { registry, level } = store.getState();
  for (const { id: mode, toolParamId } of registry.modes.values()) {
    if (!toolParamId) continue;
    const suited = registry.tools.filter((tool) => tool.mode === mode && suits(tool, level));
    const isSuited = suited.some(({ id }) => id === getParam(store, toolParamId));
    if (!isSuited && suited[0]) setParam(store, toolParamId, suited[0].id);
  }
}

/** Puts down a tool that the level has no use for, and says what its game cannot hold of one that is picked up. */
export function keepToolsSuited(store: Store): void {
  store.subscribe(
    ({ level }) => purposeOf(level),
    () => putDownUnsuitedTools(store),
  );
  store.subscribe(
    (state) => chosenTool(state)?.caveat?.(state),
    (caveat) => caveat && notify(store, 'info', caveat),
  );
}
