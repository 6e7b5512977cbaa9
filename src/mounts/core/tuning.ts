import type { NamedBytes } from '../../common/bytes';
import { InputError, quoted } from '../../common/errors';
import type { Stance } from '../../common/maths';
import { memoByIdentity } from '../../common/memo';
import { numberCell, readDataTable, textCell, type DataTable } from './data-table';

export const CENTIMETERS_PER_METER = 100;

export const MOVING_MODES = ['Walk', 'Run', 'Sprint'] as const;
export type MovingMode = (typeof MOVING_MODES)[number];
export type MovementMode = 'Stationary' | MovingMode;

export const ACCEL_COLUMNS = {
  Stationary: 'AccelToStationary',
  Walk: 'AccelToWalking',
  Run: 'AccelToRunning',
  Sprint: 'AccelToSprinting',
} as const satisfies Record<MovementMode, string>;

export const RATE_COLUMNS = [
  ...Object.values(ACCEL_COLUMNS),
  'LeanTurnRateAccel',
  'TargetLeanTurnRate',
  'SteepTurnRate',
] as const;
export type RateColumn = (typeof RATE_COLUMNS)[number];

export interface MountTables {
  readonly saddles: DataTable;
  readonly rates: DataTable;
  /** The name of the saddle row in use. */
  readonly saddle: string;
}

export interface Mounts {
  readonly tables: MountTables;
  readonly start: Stance;
  /** Places that the horse can be moved to with one click. */
  readonly otherStarts: readonly Stance[];
}

/** The numbers of one saddle and its three rate rows, in centimetres, degrees and seconds. */
export interface Tuning {
  readonly topSpeed: Readonly<Record<MovementMode, number>>;
  readonly rates: Readonly<Record<MovingMode, Readonly<Record<RateColumn, number>>>>;
  readonly sprintEnduranceDrain: number;
  readonly enduranceRegeneration: number;
}

export function readSaddleTable(file: NamedBytes): DataTable {
  return readDataTable(file, 'RunSpeed');
}

export function readRateTable(file: NamedBytes): DataTable {
  return readDataTable(file, ACCEL_COLUMNS.Run);
}

export function rateRowName({ saddles, saddle }: MountTables, mode: MovingMode): string {
  return `${textCell(saddles, saddle, 'AccelerationProfile')}_${mode}`;
}

function recordOf<Key extends string, Value>(keys: readonly Key[], valueOf: (key: Key) => Value): Record<Key, Value> {
  return Object.fromEntries(keys.map((key) => [key, valueOf(key)])) as Record<Key, Value>;
}

/** Throws, naming the table, row and column, if the saddle cannot be ridden. */
export const tuningOf = memoByIdentity((tables: MountTables): Tuning => {
  const saddleCell = (column: string): number => numberCell(tables.saddles, tables.saddle, column);
  const { Walk, Run, Sprint } = recordOf(MOVING_MODES, (mode) => saddleCell(`${mode}Speed`));
  if (!(Walk > 0 && Walk <= Run && Run <= Sprint)) {
    const speeds = `WalkSpeed ${Walk}, RunSpeed ${Run} and SprintSpeed ${Sprint}`;
    throw new InputError(
      `${tables.saddles.name}: row ${quoted(tables.saddle)}: ${speeds} must rise in that order from above 0.`,
    );
  }
  return {
    topSpeed: { Stationary: 0, Walk, Run, Sprint },
    // Whether the game stores braking rates as negative is not known, so only the magnitude counts.
    rates: recordOf(MOVING_MODES, (mode) =>
      recordOf(RATE_COLUMNS, (column) => Math.abs(numberCell(tables.rates, rateRowName(tables, mode), column))),
    ),
    sprintEnduranceDrain: Math.abs(saddleCell('SprintEnduranceDrain')),
    enduranceRegeneration: Math.abs(saddleCell('EnduranceRegeneration')),
  };
});
