// How to move: a line over the view until the reader has begun, and all of it in the page's help.
import { modeOf, watch, type State, type Store } from '../../store';
import { element } from '../../ui/dom';
import { controlKeyName, watchKeyCaps } from '../../ui/key-names';
import type { Tip } from '../../ui/viewer';

/** The hint stays this long after the reader has begun to move. */
const LINGER_MS = 5000;

function tipElement({ keys, text, device }: Tip, { ui }: State): HTMLElement {
  const names = keys.map((key) => element('kbd', '', device === 'keys' ? controlKeyName(key, ui.keyCaps) : key));
  return element('li', `tip for-${device}`, element('span', '', ...names), text);
}

export function createHint(store: Store, tips: readonly Tip[]): HTMLElement {
  const root = element('ul', 'hint');
  const learntModes = new Set<string>();
  const begunModes = new Set<string>();

  function show(): void {
    const state = store.getState();
    const shown = tips.filter(({ mode, isHint }) => isHint && mode === state.ui.mode);
    root.replaceChildren(...shown.map((tip) => tipElement(tip, state)));
    root.classList.toggle('is-learnt', learntModes.has(state.ui.mode));
  }
  function noteMovement(state: State, before: State): void {
    const { mode, camera } = state.ui;
    if (begunModes.has(mode) || mode !== before.ui.mode) return;
    if (!(modeOf(state).isMoving?.(before, state) ?? camera !== before.ui.camera)) return;
    begunModes.add(mode);
    setTimeout(() => {
      learntModes.add(mode);
      show();
    }, LINGER_MS);
  }
  watch(store, ({ ui }) => ui.mode, show);
  watchKeyCaps(store, show);
  store.subscribe(noteMovement);
  return root;
}

/** A column for each mode, and one for the gamepad. */
export function tipColumns(state: State, tips: readonly Tip[]): HTMLElement[] {
  const headingOf = ({ device, mode }: Tip): string =>
    device === 'gamepad' ? 'With a gamepad' : state.registry.modes.get(mode)!.label;
  return [...new Set(tips.map(headingOf))].map((heading) => {
    const lines = tips.filter((tip) => headingOf(tip) === heading).map((tip) => tipElement(tip, state));
    return element('section', '', element('h3', '', heading), element('ul', '', ...lines));
  });
}
