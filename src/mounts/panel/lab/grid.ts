// A table as a grid of fields.
import type { Store } from '../../../store';
import { element } from '../../../ui/dom';
import {
  CELL_CHOICES,
  columnIndexOf,
  columnsOf,
  plainLabelOf,
  rowIndexOf,
  saddlesOf,
  type CellInUse,
  type DataTable,
  type MountTables,
  type TableKind,
} from '../../core';
import { typeIntoCell } from '../../model';

/** A page holds no more, so that the game's largest tables stay quick. The filter finds the rest. */
export const MAX_ROWS_SHOWN = 60;
const ROW_STEPS: Readonly<Record<string, number>> = { ArrowUp: -1, ArrowDown: 1 };

/** Unreal's six decimals are mostly zeros, and the end of a path is what tells it from others. */
function shownText(text: string): string {
  return /^-?\d+[.,]\d*0$/.test(text) ? text.replace(/[.,]?0*$/, '') || '0' : text.replace(/^.*\/.*\.(\w+'?)$/, '…$1');
}

export interface Grid {
  readonly root: HTMLElement;
  show(tables: MountTables, kind: TableKind, filter: string): void;
  light(cells: readonly CellInUse[]): void;
}

export function createGrid(store: Store): Grid {
  const root = element('div', 'grid');
  let rows = new Map<number, { root: HTMLElement; fields: HTMLInputElement[] }>();
  let builtLayout = '';
  let shown = undefined as { table: DataTable; kind: TableKind } | undefined;
  let lit: Element[] = [];

  function createField(row: number, column: number, label: string): HTMLInputElement {
    const field = Object.assign(element('input'), { type: 'text', spellcheck: false, ariaLabel: label });
    const text = (): string => shown?.table.rows[row]?.[column] ?? '';
    let before = '';
    field.addEventListener('focus', () => {
      const isShortened = shownText(text()).startsWith('…');
      before = isShortened ? text() : shownText(text());
      field.value = before;
      field.select();
    });
    field.addEventListener('blur', () => {
      const kind = shown?.kind;
      const typed = field.value;
      if (kind && typed !== before) typeIntoCell(store, { kind, row, column, text: typed });
      field.value = shownText(text());
    });
    field.addEventListener('keydown', ({ key }) => {
      if (key === 'Escape') field.value = before;
      if (key === 'Escape' || key === 'Enter') field.blur();
      const order = [...rows.keys()];
      if (ROW_STEPS[key]) rows.get(order[order.indexOf(row) + ROW_STEPS[key]] ?? row)?.fields[column]?.focus();
    });
    return field;
  }

  function build(table: DataTable, kind: TableKind, indices: readonly number[]): void {
    const labels = table.columns.map(plainLabelOf);
    const known = columnsOf(kind).map((column) => columnIndexOf(table, column));
    const headings = labels.map((label, index) => {
      const isUsed = index === 0 || known.includes(index);
      const title = isUsed ? (CELL_CHOICES[label]?.join(', ') ?? '') : 'Kept as it is, and not used here';
      return Object.assign(
        element('th', isUsed ? '' : 'unused', index === 0 ? 'Row' : label.replace(/(?<=[a-z])(?=[A-Z])/g, '\u200b')),
        { title },
      );
    });
    rows = new Map(
      indices.map((row) => {
        const fields = labels.map((label, column) =>
          createField(row, column, `${table.rows[row]![0]!} ${column === 0 ? 'name' : label}`),
        );
        return [row, { fields, root: element('tr', '', ...fields.map((field) => element('td', '', field))) }];
      }),
    );
    root.replaceChildren(
      element('table', '', element('tr', '', ...headings), ...[...rows.values()].map((row) => row.root)),
    );
  }

  return {
    root,
    show(tables, kind, filter) {
      const table = tables[kind];
      const indices = table.rows
        .flatMap(([name = ''], index) => (name.toLowerCase().includes(filter.toLowerCase()) ? index : []))
        .slice(0, MAX_ROWS_SHOWN);
      const layout = JSON.stringify([kind, table.columns, indices.map((index) => [index, table.rows[index]![0]])]);
      if (layout !== builtLayout) {
        builtLayout = layout;
        // A field that goes while it has the focus must not write into the next table.
        shown = undefined;
        build(table, kind, indices);
      }
      shown = { table, kind };
      for (const [index, row] of rows) {
        const fault = kind === 'saddles' ? saddlesOf(tables)[index]?.fault : undefined;
        Object.assign(row.root, { title: fault ?? '', className: fault ? 'disabled' : '' });
        row.fields.forEach((field, column) => {
          if (field !== document.activeElement) field.value = shownText(table.rows[index]![column] ?? '');
          field.size = Math.min(Math.max(field.value.length, 3), 28);
        });
      }
    },
    light(cells) {
      const { table, kind } = shown!;
      const fields = cells.flatMap((cell) => {
        const row = cell.kind === kind ? rows.get(rowIndexOf(table, cell.row)) : undefined;
        return [row?.fields[0], cell.column ? row?.fields[columnIndexOf(table, cell.column)] : undefined].flatMap(
          (field) => field?.parentElement ?? [],
        );
      });
      for (const cell of new Set([...lit, ...fields]))
        cell.classList.toggle('lit', fields.includes(cell as HTMLElement));
      // A row that comes into use is brought into view, unless the user is at work in the grid.
      if (fields[0] && !lit.includes(fields[0]) && !root.matches(':hover, :focus-within'))
        root.scrollTop = fields[0].offsetTop - root.clientHeight / 2;
      lit = fields;
    },
  };
}
