// Which saddles can be ridden, on which animal, and the edits that keep one of them in use.
import { InputError, messageOf, quoted } from '../../../common/errors';
import { memoByIdentity } from '../../../common/memo';
import { BODIES, BODY_NAMES, type BodyName } from '../body';
import {
  columnIndexOf,
  numberCell,
  rowNamesOf,
  withCell,
  withNumberCell,
  withRowCopied,
  type DataTable,
} from '../data-table';
import type { Animal } from './columns';
import { checkTable, hasRow, isSameName, rowOf, type MountTables, type TableKind } from './tables';
import { MOVING_MODES, rateRowName, tuningOf, tuningOfSaddle, type Tuning } from './tuning';

export const SADDLE_KINDS = ['Defense', 'Maneuverability', 'Speed'] as const;
export type SaddleKind = (typeof SADDLE_KINDS)[number];

export interface Saddle {
  readonly name: string;
  readonly target: string;
  readonly body: BodyName;
  /** Whether its target names none of our animals, so that the body is the user's choice. */
  readonly isTargetUnknown: boolean;
  /** Why it cannot be ridden. */
  readonly fault?: string;
}

function saddleNamed(tables: MountTables, name: string): Saddle {
  let target = '';
  let fault = undefined as string | undefined;
  try {
    target = rowOf(tables, 'saddles', name).TargetCharacter;
    tuningOfSaddle(tables, name);
  } catch (error) {
    fault = messageOf(error);
  }
  // Only the class's name counts, since a folder in its path may be named after another animal.
  const className = target.replace(/.*\//, '').toLowerCase();
  const named = BODY_NAMES.find((body) => className.includes(body.toLowerCase()));
  const chosen = tables.bodies.find((choice) => choice.target === target)?.body;
  return { name, target, body: named ?? chosen ?? BODY_NAMES[0], isTargetUnknown: !named, ...(fault && { fault }) };
}

export const saddlesOf = memoByIdentity((tables: MountTables): Saddle[] =>
  rowNamesOf(tables.saddles).map((name) => saddleNamed(tables, name)),
);

/** The saddle in use, with all that follows from it. Without a tuning the mount stands still. */
export interface Outfit {
  readonly saddle: Saddle;
  readonly tuning: Tuning | undefined;
  readonly animal: Animal;
}

export const activeSaddleOf = memoByIdentity((tables: MountTables): Outfit => {
  const saddle = saddleNamed(tables, tables.saddle);
  return { saddle, tuning: saddle.fault ? undefined : tuningOf(tables), animal: rowOf(tables, 'animals', saddle.body) };
});

/** The game keeps this in the ItemTable, so here the row's name has to say it. */
export function saddleKindOf(name: string): SaddleKind | undefined {
  return SADDLE_KINDS.find((kind) => name.toLowerCase().includes(kind.toLowerCase()));
}

export function withSaddle(tables: MountTables, name: string): MountTables {
  const { fault } = saddleNamed(tables, name);
  if (fault) throw new InputError(fault);
  return name === tables.saddle ? tables : { ...tables, saddle: name };
}

/** Takes the first saddle that fits it. */
export function withAnimal(tables: MountTables, body: BodyName): MountTables {
  if (activeSaddleOf(tables).saddle.body === body) return tables;
  const fitting = saddlesOf(tables).filter((saddle) => saddle.body === body);
  const saddle = fitting.find(({ fault }) => !fault) ?? fitting[0];
  if (saddle) return withSaddle(tables, saddle.name);
  const animal = BODIES[body].label.toLowerCase();
  throw new InputError(`${tables.saddles.name}: no saddle has the ${animal} as its TargetCharacter.`);
}

export function withBodyFor(tables: MountTables, target: string, body: BodyName): MountTables {
  return { ...tables, bodies: [...tables.bodies.filter((choice) => choice.target !== target), { target, body }] };
}

/** Throws at a cell of the wrong type. The saddle in use stays if its row does, even when that is disabled. */
export function withTable(tables: MountTables, kind: TableKind, table: DataTable): MountTables {
  if (table === tables[kind]) return tables;
  const changed = { ...tables, [kind]: checkTable(kind, table) };
  const kept = saddlesOf(changed).find(({ name }) => isSameName(name, tables.saddle));
  return { ...changed, saddle: (kept ?? saddlesOf(changed)[0]!).name };
}

/** After an import: a saddle that can be ridden, if there is one. */
export function withUsableSaddle(tables: MountTables): MountTables {
  const usable = saddlesOf(tables).find(({ fault }) => !fault);
  return activeSaddleOf(tables).tuning || !usable ? tables : { ...tables, saddle: usable.name };
}

export function saddleRemarks(tables: MountTables): string[] {
  const disabled = saddlesOf(tables).filter(({ fault }) => fault);
  const unknown = saddlesOf(tables).find(
    ({ isTargetUnknown, fault, target }) =>
      isTargetUnknown && !fault && tables.bodies.every((choice) => choice.target !== target),
  );
  const count = disabled.length > 1 ? `${disabled.length} saddles are disabled. The first` : 'One saddle is disabled';
  return [
    ...(disabled[0] ? [`${count}: ${disabled[0].fault}`] : []),
    ...(unknown
      ? [`Saddle ${quoted(unknown.name)} is for an animal that is not known here. Choose its Body under Mount.`]
      : []),
  ];
}

/** A rate counts by its magnitude, so a cell that the file has as negative stays so. */
export function withSignedCell(table: DataTable, row: string, column: string, magnitude: number): DataTable {
  return withNumberCell(table, row, column, numberCell(table, row, column, 0) < 0 ? -magnitude : magnitude);
}

/** The copy has a profile of its own, so that tuning it leaves the others alone. An item number is followed by the next free one. */
export function withCopyOfSaddle(tables: MountTables): MountTables {
  // This throws if the saddle in use is disabled.
  tuningOf(tables);
  const isFree = (name: string): boolean =>
    !hasRow(tables.saddles, name) && MOVING_MODES.every((mode) => !hasRow(tables.rates, `${name}_${mode}`));
  const nameAt = (count: number): string =>
    /^\d{1,9}$/.test(tables.saddle) ? `${Number(tables.saddle) + count}` : `${tables.saddle}_${count + 1}`;
  let count = 1;
  while (!isFree(nameAt(count))) count++;
  const saddle = nameAt(count);
  const saddles = withRowCopied(tables.saddles, tables.saddle, saddle);
  const column = columnIndexOf(saddles, 'AccelerationProfile');
  if (column < 0) return { ...tables, saddle, saddles };
  const rates = MOVING_MODES.reduce(
    (table, mode) => withRowCopied(table, rateRowName(tables, mode), `${saddle}_${mode}`),
    tables.rates,
  );
  return { ...tables, saddle, rates, saddles: withCell(saddles, saddles.rows.length - 1, column, saddle) };
}
