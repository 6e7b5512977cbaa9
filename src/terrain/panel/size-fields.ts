// The fields that ask what a level is for, and for a size that suits it.
import { PURPOSE_LABELS, type Purpose } from '../../common/purpose';
import type { Field } from '../../ui/form-field';
import { CELL_FIELD, COLUMNS_FIELD, ROWS_FIELD } from '../../ui/terrain-fields';
import {
  fitsW3e,
  GAME_GRIDS,
  LENGTH_UNITS,
  MAX_SIDE_SQUARES,
  nearestGameLattice,
  sameLattice,
  sidesOffered,
  verticesAlong,
  type Game,
  type Lattice,
} from '../core';

export const PURPOSE_FIELD = {
  label: 'For',
  help: 'It decides the sizes on offer, the units in fields, which tools show and which export comes first.',
  choices: PURPOSE_LABELS,
};

function sideInWords(game: Game, vertices: number): string {
  const { cellsPerMeasure, cellMeters } = GAME_GRIDS[game];
  const side = (vertices - 1) / cellsPerMeasure;
  if (game === 'warcraft') return `${side} tiles`;
  return `${side} (${(vertices - 1) * cellMeters * LENGTH_UNITS.spring.perMeter} elmos)`;
}

/** The present size is offered too, since an opened map may have one that its editor no longer makes. */
function sideList(game: Game, label: string, vertices: number): Field {
  const grid = GAME_GRIDS[game];
  const offered = [...sidesOffered(grid).map((side) => verticesAlong(grid, side)), vertices];
  return {
    label,
    help: "One of the lengths that the game allows a map's side.",
    choices: Object.fromEntries(offered.map((count) => [count, sideInWords(game, count)])),
    value: String(vertices),
  };
}

export interface SizeFields {
  readonly columns: Field;
  readonly rows: Field;
  readonly cellMeters: Field | undefined;
}

/** A game has a list for each side, and its own size of cell. */
export function sizeFields(purpose: Purpose, { columns, rows, cellMeters }: Lattice): SizeFields {
  if (purpose === 'any') {
    return {
      columns: { ...COLUMNS_FIELD, value: columns },
      rows: { ...ROWS_FIELD, value: rows },
      cellMeters: { ...CELL_FIELD, value: cellMeters },
    };
  }
  return {
    columns: sideList(purpose, COLUMNS_FIELD.label, columns),
    rows: sideList(purpose, ROWS_FIELD.label, rows),
    cellMeters: undefined,
  };
}

/** What those fields hold. */
export function latticeIn(purpose: Purpose, typed: Record<keyof SizeFields, number | string>): Lattice {
  const cellMeters = purpose === 'any' ? Number(typed.cellMeters) : GAME_GRIDS[purpose].cellMeters;
  return { columns: Number(typed.columns), rows: Number(typed.rows), cellMeters };
}

export function sizeWarnings(purpose: Purpose, lattice: Lattice): string[] {
  if (purpose === 'spring' && Math.max(lattice.columns, lattice.rows) - 1 > MAX_SIDE_SQUARES) {
    const longest = MAX_SIDE_SQUARES / GAME_GRIDS.spring.cellsPerMeasure;
    return [
      `A playable map is exported up to ${longest} × ${longest}. A larger level exports as images for a map compiler.`,
    ];
  }
  if (purpose === 'any' || sameLattice(lattice, nearestGameLattice(purpose, lattice))) return [];
  if (purpose === 'spring')
    return ["A Spring map's sides are multiples of 128 squares, so an export will be padded or cropped."];
  return fitsW3e(lattice)
    ? ['The World Editor makes only sides that are multiples of 32 tiles.']
    : ['Warcraft III allows 480 tiles a side, so the level will be for any engine.'];
}
