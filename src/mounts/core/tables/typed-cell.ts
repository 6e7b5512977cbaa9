// What is typed into a cell of the lab's grid.
import { quoted } from '../../../common/errors';
import { endsInUnit, typedValue, type Quantity } from '../../../common/typed-value';
import { columnIndexOf, isNumber, LARGEST_NUMBER, plainLabelOf, rowIndexOf, withCell } from '../data-table';
import type { DataTable } from '../data-table';
import { withTable } from './saddles';
import { columnsOf, rowNameFault, TABLES, type MountTables, type TableKind } from './tables';
import { CENTIMETERS_PER_METER } from './tuning';

/** The unit of a number column, by its name. The others hold plain numbers. */
const COLUMN_UNITS: readonly (readonly [RegExp, Pick<Quantity, 'unit' | 'metric'>])[] = [
  [/(Speed|Knockback)$/, { unit: 'cm/s', metric: { unit: 'm/s', perUnit: 1 / CENTIMETERS_PER_METER } }],
  [/^AccelTo/, { unit: 'cm/s²' }],
  [/TurnRateAccel$/, { unit: '°/s²' }],
  [/TurnRate$/, { unit: '°/s' }],
  [/(Drain|Regeneration)$/, { unit: '/s' }],
  [/Seconds$/, { unit: 's' }],
  [/Angle|Pitch/, { unit: '°' }],
  [/Radius|Forward|Height|Reach|Distance|Offset|Extent[XYZ]/, { unit: 'cm' }],
];

/** The name and default of a column, if it is one whose number the ride uses. */
function numberColumnAt(
  kind: TableKind,
  table: DataTable,
  index: number,
): { name: string; fallback: number } | undefined {
  const name = columnsOf(kind).find((column) => columnIndexOf(table, column) === index) ?? '';
  const fallback = (TABLES[kind].defaults as Record<string, unknown>)[name];
  return typeof fallback === 'number' ? { name, fallback } : undefined;
}

function withoutUnit(columnName: string, text: string): string {
  if (!endsInUnit(text)) return text;
  const units = COLUMN_UNITS.find(([pattern]) => pattern.test(columnName))?.[1];
  return String(typedValue({ label: columnName, ...units, min: -LARGEST_NUMBER, max: LARGEST_NUMBER }, text));
}

export interface TypedCell {
  readonly kind: TableKind;
  readonly row: number;
  readonly column: number;
  readonly text: string;
}

/** A saddle that is renamed stays in use. */
export function withTypedCell(tables: MountTables, { kind, row, column, text }: TypedCell): MountTables {
  const isRenaming = kind === 'saddles' && column === 0 && rowIndexOf(tables.saddles, tables.saddle) === row;
  const numberColumn = numberColumnAt(kind, tables[kind], column);
  const table = withCell(tables[kind], row, column, numberColumn ? withoutUnit(numberColumn.name, text) : text);
  return table === tables[kind] ? tables : withTable(isRenaming ? { ...tables, saddle: text } : tables, kind, table);
}

/** What will go wrong in the Dev Kit with an edit that is about to be made, if anything. */
export function typedCellWarning(tables: MountTables, { kind, row, column, text }: TypedCell): string | undefined {
  const table = tables[kind];
  if (column === 0) return rowNameFault(table, text);
  const cells = table.rows[row] ?? [];
  if (text.trim() !== '' || !isNumber(cells[column] ?? '')) return undefined;
  const place = `${table.name}: row ${quoted(cells[0]!)}, column ${plainLabelOf(table.columns[column]!)}`;
  const fallback = numberColumnAt(kind, table, column)?.fallback;
  const standIn = fallback === undefined ? '' : ` Only the ride here takes our ${fallback} for it.`;
  return `${place} is now empty, and is exported without a number.${standIn}`;
}
