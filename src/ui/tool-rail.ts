import { toolCommandId } from '../store';
import { commandButton, commandNamed } from './command-button';
import { byId, element, setText } from './dom';
import { keyNamesOf, watchKeyCaps } from './key-names';
import type { PageContext } from './page';
import { showWhile } from './panel';

/** Each mode's tools, down the left side while it is in use. */
export function showToolRails(context: PageContext): void {
  const { store } = context;
  const { modes, tools } = store.getState().registry;
  for (const { id: mode } of modes.values()) {
    const buttons = tools
      .filter((tool) => tool.mode === mode)
      .map((tool) => {
        const command = commandNamed(context, toolCommandId(tool));
        const made = commandButton(context, command);
        const cap = made.appendChild(element('small'));
        watchKeyCaps(store, (caps) => setText(cap, keyNamesOf(command, caps)[0] ?? ''));
        return made;
      });
    if (buttons.length === 0) continue;
    const rail = Object.assign(element('div', 'rail', ...buttons), { role: 'group', ariaLabel: `Tools to ${mode}` });
    showWhile(store, ({ ui }) => ui.mode === mode, [byId('tools').appendChild(rail)]);
  }
}
