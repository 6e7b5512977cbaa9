import { Copy, Download, FolderOpen } from 'lucide';
import { counted } from '../../../common/text';
import { editTables, updateRide, type Store } from '../../../store';
import { button, chooser, element, menuButton, offerDownload, setText } from '../../../ui/dom';
import type { PanelActions } from '../../../ui/panel';
import {
  cellsInUse,
  itemTableRow,
  SADDLE_KINDS,
  TABLE_KINDS,
  tableFormatOf,
  TABLES,
  withCopyOfSaddle,
  type MountTables,
  type SaddleKind,
  type TableKind,
} from '../../core';
import { createGrid, MAX_ROWS_SHOWN } from './grid';
import type { Pane } from './pane';

function downloadItemRow({ saddle, saddles }: MountTables, kind: SaddleKind): void {
  const format = tableFormatOf(saddles);
  const bytes = itemTableRow({ rowName: saddle, kind, skeletalMesh: '' }, format);
  offerDownload(new Blob([bytes as Uint8Array<ArrayBuffer>]), `ItemTable_${saddle}.${format}`);
}

export function createTablesPane(store: Store, { download, chooseFiles }: PanelActions): Pane {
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
    button({ label: `As a ${kind} saddle`, run: () => downloadItemRow(store.getState().level.mounts.tables, kind) }),
  );
  const ofSaddles = [
    button({
      label: 'Copy saddle',
      help: 'Adds a copy of the saddle in use, with rate rows of its own',
      icon: Copy,
      run: () => editTables(store, withCopyOfSaddle),
    }),
    menuButton({ label: 'ItemTable row', help: 'Export the ItemTable row of the saddle in use' }, ...itemRows),
  ];
  const actions = [
    button({
      label: 'Open',
      help: 'Open DataTables as CSV or JSON. They can also be dropped.',
      icon: FolderOpen,
      run: chooseFiles,
    }),
    button({
      label: 'Export table',
      help: "Export this table in its file's own shape",
      icon: Download,
      run: () => download(store.getState().ui.ride.table),
    }),
  ];
  let shown: readonly unknown[] = [];

  const pane: Pane = {
    root: element(
      'div',
      'pane tables-pane',
      element('div', 'actions', kinds.root, filter, note, ...ofSaddles, ...actions),
      grid.root,
    ),
    show({
      level: {
        mounts: { tables },
      },
      sim: { mount },
      ui,
    }) {
      const kind = ui.ride.table;
      const now = [tables, ui.ride.table, filter.value];
      if (now.some((part, index) => part !== shown[index])) {
        const { name, rows } = tables[kind];
        kinds.show(
          TABLE_KINDS.map((own) => [own, TABLES[own].label]),
          kind,
        );
        setText(
          note,
          `${name}, ${rows.length > MAX_ROWS_SHOWN ? `at most ${MAX_ROWS_SHOWN} shown of ` : ''}${counted(rows.length, 'row')}`,
        );
        for (const control of ofSaddles) control.hidden = kind !== 'saddles';
        grid.show(tables, kind, filter.value.trim());
      }
      shown = now;
      grid.light([{ kind: 'saddles', row: tables.saddle }, ...cellsInUse(mount.ride, mount.legs, tables)]);
    },
  };
  filter.addEventListener('input', () => pane.show(store.getState()));
  return pane;
}
