import type { IconNode } from 'lucide';
import { paramOf, setParam, type EditMode, type State, type Store } from '../store';
import { byId, element } from './dom';
import type { Keyboard } from './keyboard';
import { showWhile } from './panel';
import { toggleButton } from './toggle-button';

export interface ToolRail<Tool extends string> {
  readonly mode: EditMode;
  /** The parameter that names the tool in hand. */
  readonly paramId: string;
  readonly tools: Readonly<Record<Tool, { readonly label: string; readonly key: string; readonly help: string }>>;
  readonly icons: Readonly<Record<Tool, IconNode>>;
}

/** A mode's tools, down the left side, and their keys. */
export function addToolRail<Tool extends string>(
  store: Store,
  keyboard: Keyboard,
  { mode, paramId, tools, icons }: ToolRail<Tool>,
): void {
  const isInMode = ({ ui }: State): boolean => ui.mode === mode;
  const inHand = (state: State): unknown => (mode === 'sculpt' && state.ui.heldBrush) || paramOf(paramId).read(state);
  const buttons = (Object.keys(tools) as Tool[]).map((tool) => {
    const { label, key, help } = tools[tool];
    const run = (): void => setParam(store, paramId, tool);
    keyboard.bind({
      keys: [/\d/.test(key) ? `Digit${key}` : `Key${key}`],
      when: () => isInMode(store.getState()),
      run,
    });
    const made = toggleButton(store, (state) => inHand(state) === tool, {
      label,
      help: `${label} (${key}). ${help}`,
      icon: icons[tool],
      run,
    });
    made.append(element('small', '', key));
    return made;
  });
  const rail = element('div', 'rail', ...buttons);
  Object.assign(rail, { role: 'group', ariaLabel: `Tools to ${mode}` }).dataset.mode = mode;
  showWhile(store, isInMode, [byId('tools').appendChild(rail)]);
}
