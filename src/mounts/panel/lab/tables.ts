// The pane that shows one table, with its filter and its buttons.
import { haveSameItems } from '../../../common/memo';
import { counted } from '../../../common/text';
import type { State } from '../../../store';
import { commandButton } from '../../../ui/command-button';
import { chooser, element, menuButton, setText } from '../../../ui/dom';
import type { PageContext } from '../../../ui/page';
import { cellsInUse, SADDLE_KINDS, TABLE_KINDS, TABLES, type MountTables, type TableKind } from '../../core';
import { COPY_SADDLE, EXPORT_TABLE, OPEN_TABLES, updateRide } from '../../model';
import { createGrid, MAX_ROWS_SHOWN } from './grid';
import { itemRowCommand } from './item-row';
import type { Pane } from './pane';

const TABLE_OPTIONS = TABLE_KINDS.map((kind) => [kind, TABLES[kind].label] as const);

export function createTablesPane(context: PageContext): Pane {
  const { store } = context;
  const grid = createGrid(store);
  const note = element('span', 'muted');
  const kinds = chooser('Table', (table) => updateRide(store, { table: table as TableKind }));
  const filter = Object.assign(element('input'), {
    type: 'text',
    placeholder: 'Find a row',
    ariaLabel: 'Find a row',
    title: 'Show only the rows that match',
  });
  const itemRows = SADDLE_KINDS.map((kind) =>
    commandButton(context, itemRowCommand(kind), { label: `As a ${kind} saddle` }),
  );
  const saddleButtons = [
    commandButton(context, COPY_SADDLE),
    menuButton({ label: 'ItemTable row', help: 'Export the ItemTable row of the saddle in use' }, ...itemRows),
  ];
  const fileButtons = [commandButton(context, OPEN_TABLES, { label: 'Open' }), commandButton(context, EXPORT_TABLE)];
  const actions = element('div', 'actions', kinds.root, filter, note, ...saddleButtons, ...fileButtons);
  let shown: readonly unknown[] = [];

  function showTable(tables: MountTables, kind: TableKind): void {
    const { name, rows } = tables[kind];
    const limit = rows.length > MAX_ROWS_SHOWN ? `at most ${MAX_ROWS_SHOWN} shown of ` : '';
    kinds.show(TABLE_OPTIONS, kind);
    setText(note, `${name}, ${limit}${counted(rows.length, 'row')}`);
    for (const control of saddleButtons) control.hidden = kind !== 'saddles';
    grid.show(tables, kind, filter.value.trim());
  }

  function show({ level, sim, ui }: State): void {
    const { tables } = level.mounts;
    const wanted = [tables, ui.ride.table, filter.value];
    if (!haveSameItems(wanted, shown)) showTable(tables, ui.ride.table);
    shown = wanted;
    grid.light([{ kind: 'saddles', row: tables.saddle }, ...cellsInUse(sim.mounts.ride, sim.mounts.legs, tables)]);
  }

  filter.addEventListener('input', () => show(store.getState()));
  return { root: element('div', 'pane tables-pane', actions, grid.root), show };
}
