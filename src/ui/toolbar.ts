import { FolderOpen, TreePine } from 'lucide';
import { modeCommandId } from '../store';
import { commandButton, menuItem } from './command-button';
import { byId, element, menuButton } from './dom';
import { createExportMenu } from './export-menu';
import { createLevelName } from './level-name';
import type { PageCommand, PageContext } from './page';

const group = (...children: HTMLElement[]): HTMLElement => element('div', 'group', ...children);

function menuItems(context: PageContext, menu: PageCommand['menu']): HTMLElement[] {
  const commands = [...context.commands.values()].filter((command) => command.menu === menu);
  return commands.map((command) => menuItem(context, command));
}

export function showToolbar(context: PageContext): void {
  const { store } = context;
  const labelled = (id: string): HTMLElement => commandButton(context, id);
  const icons = (...ids: string[]): HTMLElement[] => ids.map((id) => commandButton(context, id, { isIconOnly: true }));
  const modes = [...store.getState().registry.modes.values()];
  byId('toolbar').append(
    element('div', 'group modes', ...modes.map(modeCommandId).map(labelled)),
    group(
      menuButton(
        { label: 'File', help: 'Begin or open a level, or go back to a recent one', icon: FolderOpen },
        ...menuItems(context, 'File'),
      ),
      labelled('file.save'),
      createExportMenu(context),
      menuButton(
        { label: 'Examples', help: 'An example level for each mechanic', icon: TreePine },
        ...menuItems(context, 'Examples'),
      ),
    ),
    group(...icons('history.undo', 'history.redo', 'history.list')),
    createLevelName(store),
    group(...icons('clock.paused', 'clock.step', 'clock.slow')),
    group(
      labelled('view.clear'),
      ...icons('view.frame'),
      commandButton(context, 'view.hidePanels', { label: 'Hide panels', isIconOnly: true }),
      ...icons('help.find', 'help.keys'),
    ),
  );
}
