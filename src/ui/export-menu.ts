import { Download } from 'lucide';
import { PURPOSE_LABELS, type Purpose } from '../common/purpose';
import {
  ENGINE_GROUP,
  purposeOf,
  suits,
  watch,
  WHOLE_LEVEL_GROUP,
  type Command,
  type Exporter,
  type Registry,
  type State,
} from '../store';
import { commandButton, commandNamed, menuItem } from './command-button';
import { element, menuButton } from './dom';
import type { PageContext } from './page';
import { showWhile } from './panel';

export function hasSettings(exporter: Exporter | undefined): boolean {
  return exporter?.hasSettings === true;
}

const REPEAT_COMMAND_IDS = ['file.exportAgain', 'file.exportToFile'];

const commandIdOf = ({ id }: Exporter): string => `export.${id}`;
const isOffered = (exporter: Exporter, state: State): boolean =>
  suits(exporter, state.level) && (exporter.isOffered?.(state) ?? true);
const groupsOf = (exporters: readonly Exporter[]): string[] => [
  ...new Set(exporters.flatMap(({ group }) => group ?? [])),
];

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
      purposes: exporter.purposes,
      when: (state) => isOffered(exporter, state),
      run: ({ download }) => download(exporter.id),
    }));
}

/**
 * Exports that share a heading stand together, whichever mechanics they come from. The whole level's heading and
 * those that only the first mechanic uses, which is the ground, fill one column, and all the others a second.
 * The heading of the game that the level is for goes before them all, and the engines' then moves to the second column
 * to make room.
 */
export function createExportMenu(context: PageContext): HTMLElement {
  const { store } = context;
  const { exporters, mechanics } = store.getState().registry;

  function item(exporter: Exporter): HTMLElement {
    const made = commandButton(context, commandIdOf(exporter));
    showWhile(store, (state) => isOffered(exporter, state), [made]);
    return made;
  }
  function rowsUnder(group: string): HTMLElement[] {
    const members = exporters
      .filter((exporter) => exporter.group === group)
      .sort((one, other) => Number(other.leadsGroup ?? false) - Number(one.leadsGroup ?? false));
    const heading = element('h3', '', group);
    showWhile(store, (state) => members.some((exporter) => isOffered(exporter, state)), [heading]);
    return [heading, ...members.map(item)];
  }

  const groups = groupsOf(exporters);
  const groupsOfOthers = groupsOf(mechanics.slice(1).flatMap((mechanic) => mechanic.exporters ?? [])).filter(
    (group) => group !== WHOLE_LEVEL_GROUP,
  );
  const columns = [groups.filter((group) => !groupsOfOthers.includes(group)), groupsOfOthers];
  const rows = new Map(groups.map((group) => [group, rowsUnder(group)]));
  const columnElements = columns.map(() => element('div'));
  function arrange(purpose: Purpose): void {
    const leading = `For ${PURPOSE_LABELS[purpose]}`;
    const moved = purpose === 'any' ? [] : [ENGINE_GROUP];
    const stays = (group: string): boolean => group !== leading && !moved.includes(group);
    const [first = [], second = []] = columns.map((column) => column.filter(stays));
    const arranged = [
      [leading, ...first],
      [...moved, ...second],
    ];
    for (const [index, column] of arranged.entries())
      columnElements[index]!.replaceChildren(...column.flatMap((group) => rows.get(group) ?? []));
  }
  watch(store, ({ level }) => purposeOf(level), arrange);
  return menuButton(
    { label: 'Export', help: 'Export the level, or a part of it, as a file for a game or an engine', icon: Download },
    element('div', 'columns', ...columnElements),
    element('footer', '', ...REPEAT_COMMAND_IDS.map((id) => menuItem(context, commandNamed(context, id)))),
  );
}
