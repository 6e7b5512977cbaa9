import { toolCommandId } from '../store';
import { commandButton } from './command-button';
import { byId, element } from './dom';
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
        const made = commandButton(context, toolCommandId(tool));
        made.append(element('small', '', tool.key ?? ''));
        return made;
      });
    if (buttons.length === 0) continue;
    const rail = Object.assign(element('div', 'rail', ...buttons), { role: 'group', ariaLabel: `Tools to ${mode}` });
    showWhile(store, ({ ui }) => ui.mode === mode, [byId('tools').appendChild(rail)]);
  }
}
