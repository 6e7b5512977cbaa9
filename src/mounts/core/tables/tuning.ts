import { InputError, quoted } from '../../../common/errors';
import { clamp } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { RATE_DEFAULTS } from './columns';
import { hasRow, readRow, rowOf, type MountTables } from './tables';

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

export type RateColumn = keyof typeof RATE_DEFAULTS;
export const RATE_COLUMNS = Object.keys(RATE_DEFAULTS) as RateColumn[];

/** The numbers of one saddle and its three rate rows, in centimetres, degrees and seconds. */
export interface Tuning {
  readonly topSpeed: Readonly<Record<MovementMode, number>>;
  readonly rates: Readonly<Record<MovingMode, Readonly<Record<RateColumn, number>>>>;
  readonly sprintEnduranceDrain: number;
  readonly enduranceRegeneration: number;
  /** The share of damage that costs no endurance. */
  readonly mitigation: { readonly rider: number; readonly mount: number };
}

export function rateRowName(tables: MountTables, mode: MovingMode, saddle = tables.saddle): string {
  return `${rowOf(tables, 'saddles', saddle).AccelerationProfile}_${mode}`;
}

function recordOf<Key extends string, Value>(keys: readonly Key[], valueOf: (key: Key) => Value): Record<Key, Value> {
  return Object.fromEntries(keys.map((key) => [key, valueOf(key)])) as Record<Key, Value>;
}

/** Funcom's Mounts page calls it a percentage without giving a value, so anything above 1 is taken as one. */
function shareOf(modifier: number): number {
  return clamp(modifier > 1 ? modifier / 100 : modifier, 0, 1);
}

/** Throws, naming the table and row, if the saddle cannot be ridden. */
export function tuningOfSaddle(tables: MountTables, name: string): Tuning {
  const saddle = readRow('saddles', tables.saddles, name);
  const { WalkSpeed: Walk, RunSpeed: Run, SprintSpeed: Sprint } = saddle;
  const place = `${tables.saddles.name}: row ${quoted(name)}`;
  if (!(Walk > 0 && Walk <= Run && Run <= Sprint)) {
    const speeds = `WalkSpeed ${Walk}, RunSpeed ${Run} and SprintSpeed ${Sprint}`;
    throw new InputError(`${place}: ${speeds} must rise in that order from above 0.`);
  }
  const missing = MOVING_MODES.map((mode) => rateRowName(tables, mode, name)).find((row) => !hasRow(tables.rates, row));
  if (missing)
    throw new InputError(`${tables.rates.name}: there is no row ${quoted(missing)}, which ${quoted(name)} needs.`);
  return {
    topSpeed: { Stationary: 0, Walk, Run, Sprint },
    // Whether the game stores braking rates as negative is not known, so only the magnitude counts.
    rates: recordOf(MOVING_MODES, (mode) => {
      const row = readRow('rates', tables.rates, rateRowName(tables, mode, name));
      return recordOf(RATE_COLUMNS, (column) => Math.abs(row[column]));
    }),
    sprintEnduranceDrain: Math.abs(saddle.SprintEnduranceDrain),
    enduranceRegeneration: Math.abs(saddle.EnduranceRegeneration),
    mitigation: {
      rider: shareOf(saddle.RiderEnduranceDamageModifier),
      mount: shareOf(saddle.MountEnduranceDamageModifier),
    },
  };
}

export const tuningOf = memoByIdentity((tables: MountTables): Tuning => tuningOfSaddle(tables, tables.saddle));
