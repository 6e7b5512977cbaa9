import { Download } from 'lucide';
import type { Command, Exporter, Registry } from '../store';
import { commandButton } from './command-button';
import { element, menuButton } from './dom';
import type { PageContext } from './page';
import { showWhile } from './panel';

export function hasSettings(exporter: Exporter | undefined): boolean {
  return exporter !== undefined && 'hasSettings' in exporter && exporter.hasSettings;
}

const commandIdOf = ({ id }: Exporter): string => `export.${id}`;

/** One for each exporter that the menu lists. */
export function exportCommands({ exporters }: Registry): Command[] {
  return exporters
    .filter(({ group }) => group)
    .map((exporter) => ({
      id: commandIdOf(exporter),
      label: `${exporter.label}${hasSettings(exporter) ? '…' : ''}`,
      help: `Export: ${exporter.label}`,
      keywords: `download ${exporter.keywords ?? ''}`,
      place: `Export › ${exporter.group!}`,
      when: (state) => exporter.isOffered?.(state) ?? true,
      run: ({ download }) => download(exporter.id),
    }));
}

/** The first mechanic's exports, which are the ground's, fill one column, and all the others' a second. */
export function createExportMenu(context: PageContext): HTMLElement {
  const { store } = context;

  function item(exporter: Exporter): HTMLElement {
    const made = commandButton(context, commandIdOf(exporter));
    showWhile(store, (state) => exporter.isOffered?.(state) ?? true, [made]);
    return made;
  }
  function column(exporters: readonly Exporter[]): HTMLElement {
    const groups = [...new Set(exporters.flatMap(({ group }) => group ?? []))];
    const rowsOf = (heading: string): HTMLElement[] => [
      element('h3', '', heading),
      ...exporters.filter(({ group }) => group === heading).map(item),
    ];
    return element('div', '', ...groups.flatMap(rowsOf));
  }

  const [first = [], ...others] = store.getState().registry.mechanics.map(({ exporters = [] }) => exporters);
  return menuButton(
    { label: 'Export', help: 'Export a part of the level as a file for a game or an engine', icon: Download },
    element('div', 'columns', column(first), column(others.flat())),
  );
}
