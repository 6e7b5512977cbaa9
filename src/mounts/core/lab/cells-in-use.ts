import { gaitNameOf, type Legs } from '../body';
import { currentMode, isRegenerating } from '../ride/movement';
import { isSeated } from '../ride/rider';
import { riderClipOf } from '../ride/rider-clip';
import type { Ride } from '../ride/state';
import { activeSaddleOf } from '../tables/saddles';
import type { MountTables, TableKind } from '../tables/tables';
import { ACCEL_COLUMNS, rateRowName } from '../tables/tuning';

/** Without a column, the whole row is in use. */
export interface CellInUse {
  readonly kind: TableKind;
  readonly row: string;
  readonly column?: string;
}

function movementCells({ motion, rider }: Ride, tables: MountTables): CellInUse[] {
  const { tuning } = activeSaddleOf(tables);
  if (!tuning || !isSeated(rider)) return [];
  const mode = currentMode(tuning, motion.speedCmPerSecond);
  const row = rateRowName(tables, mode === 'Stationary' ? 'Walk' : mode);
  const isLeaning = motion.leanDegreesPerSecond !== 0;
  const rates = [
    (mode !== 'Stationary' || motion.target !== 'Stationary') && ACCEL_COLUMNS[motion.target],
    isLeaning && 'TargetLeanTurnRate',
    isLeaning && 'LeanTurnRateAccel',
    motion.steep !== 0 && 'SteepTurnRate',
  ];
  const saddle = [
    motion.target !== 'Stationary' && `${motion.target}Speed`,
    motion.target === 'Sprint' && 'SprintEnduranceDrain',
    isRegenerating(motion) && 'EnduranceRegeneration',
  ];
  return [
    ...rates.flatMap((column): CellInUse[] => (column ? [{ kind: 'rates', row, column }] : [])),
    ...saddle.flatMap((column): CellInUse[] => (column ? [{ kind: 'saddles', row: tables.saddle, column }] : [])),
  ];
}

export function cellsInUse(ride: Ride, legs: Legs, tables: MountTables): CellInUse[] {
  const { weapon, swap, attack } = ride.arms;
  const { body } = activeSaddleOf(tables).saddle;
  const { column } = riderClipOf(ride, gaitNameOf(legs), tables);
  const rows: [TableKind, string | null | undefined][] = [
    ['cameras', ride.cameraMode],
    ['weapons', weapon],
    ['weaponUses', swap?.row],
    ['attacks', attack?.row],
  ];
  return [
    ...movementCells(ride, tables),
    ...(column ? [{ kind: 'animals' as const, row: body, column }] : []),
    ...rows.flatMap(([kind, row]) => (row ? { kind, row } : [])),
  ];
}
