import type { NamedBytes } from '../../../common/bytes';
import { InputError, quoted } from '../../../common/errors';
import { memoByIdentity } from '../../../common/memo';
import { RIDER_CLIPS, WEAPON_SHAPES, type BodyName } from '../body';
import {
  columnIndexOf,
  flagCell,
  isFormula,
  numberCell,
  readDataTable,
  rowIndexOf,
  rowNamesOf,
  tableFormatOf,
  textCell,
  type DataTable,
} from '../data-table';
import {
  ANIMAL_DEFAULTS,
  ATTACK_DEFAULTS,
  ATTACK_MOTIONS,
  CAMERA_DEFAULTS,
  RATE_DEFAULTS,
  SADDLE_DEFAULTS,
  WEAPON_DEFAULTS,
  WEAPON_USE_DEFAULTS,
} from './columns';

export const TABLES = {
  saddles: { label: 'Saddles', defaults: SADDLE_DEFAULTS },
  rates: { label: 'Movement rates', defaults: RATE_DEFAULTS },
  animals: { label: 'Mounts', defaults: ANIMAL_DEFAULTS },
  cameras: { label: 'Camera modes', defaults: CAMERA_DEFAULTS },
  weapons: { label: 'Weapons', defaults: WEAPON_DEFAULTS },
  weaponUses: { label: 'Weapon use', defaults: WEAPON_USE_DEFAULTS },
  attacks: { label: 'Combo rules', defaults: ATTACK_DEFAULTS },
};

export type TableKind = keyof typeof TABLES;
export const TABLE_KINDS = Object.keys(TABLES) as TableKind[];
export type Row<Kind extends TableKind> = Readonly<(typeof TABLES)[Kind]['defaults']>;

export interface MountTables extends Readonly<Record<TableKind, DataTable>> {
  /** The name of the saddle row in use. */
  readonly saddle: string;
  /** The user's choice for each `TargetCharacter` that names no animal of ours. */
  readonly bodies: readonly { readonly target: string; readonly body: BodyName }[];
}

/** Columns whose cells name something that is built in. */
export const CELL_CHOICES: Readonly<Record<string, readonly string[]>> = {
  RiderIdles: RIDER_CLIPS.idle,
  RiderMount: RIDER_CLIPS.mount,
  RiderDismount: RIDER_CLIPS.dismount,
  RiderWalk: RIDER_CLIPS.ride,
  RiderTrot: RIDER_CLIPS.ride,
  RiderCanter: RIDER_CLIPS.ride,
  RiderGallop: RIDER_CLIPS.ride,
  RiderBrace: RIDER_CLIPS.brace,
  RiderEquip: RIDER_CLIPS.equip,
  RiderAttack: ATTACK_MOTIONS,
  Shape: WEAPON_SHAPES,
};

export function isSameName(a: string, b: string): boolean {
  return a.trim().toLowerCase() === b.trim().toLowerCase();
}

/**
 * Reads a text cell. In a column of CELL_CHOICES, each name is checked and respelled as listed, with commas between.
 */
function choiceCell(table: DataTable, row: string, column: string, fallback: string): string {
  const choices = CELL_CHOICES[column];
  const text = textCell(table, row, column, fallback) || fallback;
  if (!choices) return text;
  const words = column === 'RiderIdles' ? (text.match(/\w+/g) ?? [fallback]) : [text];
  const spelled = words.map((word) => {
    const choice = choices.find((candidate) => isSameName(candidate, word));
    if (choice) return choice;
    throw new InputError(
      `${table.name}: row ${quoted(row)}, column ${column}: ${quoted(word)} is not one of ${choices.join(', ')}.`,
    );
  });
  return spelled.join();
}

const rowCacheOf = memoByIdentity<DataTable, Map<string, object>>(() => new Map());

export function hasRow(table: DataTable, name: string): boolean {
  return rowIndexOf(table, name) >= 0;
}

/** A row as values. Throws, naming table, row and column, if it is missing or a cell is of the wrong type. */
export function readRow<Kind extends TableKind>(kind: Kind, table: DataTable, name: string): Row<Kind> {
  const known = rowCacheOf(table);
  if (!known.has(name)) {
    const cells = Object.entries<number | boolean | string>(TABLES[kind].defaults).map(([column, fallback]) => {
      if (typeof fallback === 'number') return [column, numberCell(table, name, column, fallback)];
      if (typeof fallback === 'boolean') return [column, flagCell(table, name, column, fallback)];
      return [column, choiceCell(table, name, column, fallback)];
    });
    known.set(name, Object.fromEntries(cells) as object);
  }
  return known.get(name) as Row<Kind>;
}

/** The defaults stand in for a row that is missing or cannot be read. */
export function rowOf<Kind extends TableKind>(tables: MountTables, kind: Kind, name: string): Row<Kind> {
  const known = rowCacheOf(tables[kind]).get(name);
  if (known) return known as Row<Kind>;
  try {
    if (hasRow(tables[kind], name)) return readRow(kind, tables[kind], name);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return TABLES[kind].defaults as Row<Kind>;
}

/** Throws at the first cell of the wrong type. A saddle or rate row that is there twice only disables its saddle. */
export function checkTable(kind: TableKind, table: DataTable): DataTable {
  const names = rowNamesOf(table);
  const mayRepeat = kind === 'saddles' || kind === 'rates';
  const repeats = new Set(
    names.flatMap((name, index) => (rowIndexOf(table, name) < index ? rowIndexOf(table, name) : [])),
  );
  for (const name of names) if (!mayRepeat || !repeats.has(rowIndexOf(table, name))) readRow(kind, table, name);
  return table;
}

export function columnsOf(kind: TableKind): string[] {
  return Object.keys(TABLES[kind].defaults);
}

function missingColumnsOf(kind: TableKind, table: DataTable): string[] {
  return columnsOf(kind).filter((column) => columnIndexOf(table, column) < 0);
}

export interface OpenedTable {
  readonly kind: TableKind;
  readonly table: DataTable;
}

/** Tells which table it is by its columns, unless that is given. */
export function readMountTable(file: NamedBytes, kinds: readonly TableKind[] = TABLE_KINDS): OpenedTable {
  const table = readDataTable(file, kinds.flatMap(columnsOf));
  const found = (kind: TableKind): number => columnsOf(kind).length - missingColumnsOf(kind, table).length;
  const kind = kinds.reduce((best, other) => (found(other) > found(best) ? other : best));
  return { kind, table };
}

const SELDOM_GIVEN = /^Hide|DamageModifier$/;

/** A misspelt header or a number that was deleted must not pass in silence. */
export function defaultsTakenInWords({ kind, table }: OpenedTable): string[] {
  const defaults: Record<string, unknown> = TABLES[kind].defaults;
  const wanted = columnsOf(kind).filter((column) => !SELDOM_GIVEN.test(column));
  const withDefault = (column: string): string => `${column} ${String(defaults[column])}`;
  const missing = wanted.filter((column) => columnIndexOf(table, column) < 0).map(withDefault);
  const empty = wanted.flatMap((column) => {
    const index = typeof defaults[column] === 'number' ? columnIndexOf(table, column) : -1;
    const row = index < 0 ? undefined : table.rows.find((cells) => !cells[index]?.trim());
    return row ? `${withDefault(column)} (first in row ${quoted(row[0]!)})` : [];
  });
  return Object.entries({ 'columns that it lacks': missing, 'empty cells': empty }).flatMap(([what, listed]) =>
    listed.length > 0 ? `${table.name}: ${what} take our defaults: ${listed.join(', ')}.` : [],
  );
}

/** One or two columns prove little: a table of creatures has a WalkSpeed too. */
export function doubtAboutKindInWords({ kind, table }: OpenedTable): string[] {
  const known = columnsOf(kind).filter((column) => columnIndexOf(table, column) >= 0);
  const unknownCount = table.columns.length - 1 - known.length;
  if (known.length > 2 || (known.length === 2 && unknownCount <= known.length)) return [];
  const shared = `it has only ${known.join(' and ')} of that table's ${columnsOf(kind).length} columns`;
  return [`${table.name} may not be a ${TABLES[kind].label} table: ${shared}. Undo brings back the one that was open.`];
}

/** Unreal's import drops these from a row's name: INVALID_NAME_CHARACTERS, in its NameTypes.h. */
const DROPPED_FROM_NAMES = /["' ,\n\r\t]/g;

/** Why Unreal will not take a row under this name, if it will not. */
export function rowNameFault(table: DataTable, rowName: string): string | undefined {
  const imported = rowName.replace(DROPPED_FROM_NAMES, '');
  const place = `${table.name}: row ${quoted(rowName)}`;
  if (imported === '' || isSameName(imported, 'None'))
    return `${place}: Unreal takes that for no name, and skips the row.`;
  if (imported === rowName.trim()) return undefined;
  return `${place}: Unreal drops spaces, commas and quotes from a name, and will call it ${quoted(imported)}.`;
}

/** Of the first such row only, since a table may have thousands. */
export function rowNameFaultInWords({ table }: OpenedTable): string[] {
  return rowNamesOf(table)
    .flatMap((name) => rowNameFault(table, name) ?? [])
    .slice(0, 1);
}

/** Warns that a cell which a spreadsheet would run as a formula gets an apostrophe on export. */
export function formulasInWords({ table }: OpenedTable): string[] {
  const formula = tableFormatOf(table) === 'csv' ? [table.columns, ...table.rows].flat().find(isFormula) : undefined;
  if (formula === undefined) return [];
  return [
    `${table.name}: a spreadsheet would run a cell such as ${quoted(formula)}, so export puts an apostrophe before it.`,
  ];
}
