// Lays a level on a grid that an engine takes. The two share a corner and their cells stay square, so nothing is stretched.
import { clamp } from '../../../common/maths';
import { formatDecimal } from '../../../common/text';
import { sameSize, type GridSize } from '../grid';
import type { Lattice } from '../terrain';

export type FirstRow = 'north' | 'south';

/** The heightmap's grid. It starts at the level's west edge and at `firstRow`, and is padded on the other two sides. */
export interface Fit extends GridSize {
  readonly firstRow: FirstRow;
  readonly spacingMeters: number;
  /** The samples that it takes to cover the level. */
  readonly covered: GridSize;
}

/** A length that is a whole number of samples must not gain one from rounding. */
const ROUNDING = 1e-6;

export function coveredBy({ columns, rows, cellMeters }: Lattice, spacingMeters: number): GridSize {
  const samplesFor = (vertices: number): number =>
    Math.max(Math.ceil(((vertices - 1) * cellMeters) / spacingMeters - ROUNDING), 1) + 1;
  return { columns: samplesFor(columns), rows: samplesFor(rows) };
}

/** The level's own cell, unless its longer side would then have more than this many. */
export function spacingWithin({ columns, rows, cellMeters }: Lattice, maxCells: number): number {
  return cellMeters * Math.max((Math.max(columns, rows) - 1) / maxCells, 1);
}

/** The level's column under one of the heightmap's. It may lie between two. */
export function levelColumnOf(level: Lattice, fit: Fit, column: number): number {
  return Math.min(column * (fit.spacingMeters / level.cellMeters), level.columns - 1);
}

/** The same for a row. Both are counted from the south. */
export function levelRowOf(level: Lattice, fit: Fit, row: number): number {
  const step = fit.spacingMeters / level.cellMeters;
  const levelRow = fit.firstRow === 'south' ? row * step : level.rows - 1 - (fit.rows - 1 - row) * step;
  return clamp(levelRow, 0, level.rows - 1);
}

/** How many samples there are to a cell, if each of the level's vertices has one. */
export function samplesPerCellOf({ cellMeters }: Lattice, { spacingMeters }: Fit): number | undefined {
  const count = Math.round(cellMeters / spacingMeters);
  return count >= 1 && Math.abs(cellMeters / spacingMeters - count) < ROUNDING ? count : undefined;
}

const sizeInWords = ({ columns, rows }: GridSize): string => `${columns} × ${rows}`;

/** What is done to the level, each as a clause without a capital. */
export function fitInWords(level: Lattice, fit: Fit): string[] {
  const clauses: string[] = [];
  if (fit.spacingMeters !== level.cellMeters) {
    const before = `${sizeInWords(level)} vertices ${formatDecimal(level.cellMeters, 4)} m apart`;
    const after = `${sizeInWords(fit.covered)}, ${formatDecimal(fit.spacingMeters, 4)} m apart`;
    const loss = samplesPerCellOf(level, fit) ? 'Each vertex keeps its height.' : 'Sharp peaks lose a little height.';
    clauses.push(`the ground is resampled from ${before} to ${after}. ${loss}`);
  }
  if (!sameSize(fit, fit.covered)) {
    const sides = [
      ...(fit.columns > fit.covered.columns ? ['east'] : []),
      ...(fit.rows > fit.covered.rows ? [fit.firstRow === 'south' ? 'north' : 'south'] : []),
    ];
    const sizes = `from ${sizeInWords(fit.covered)} to ${sizeInWords(fit)}`;
    clauses.push(`the heightmap is padded ${sizes}, with copies of its edge to the ${sides.join(' and ')}.`);
  }
  return clauses;
}
