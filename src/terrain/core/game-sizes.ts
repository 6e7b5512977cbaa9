// The grids that each game's maps have, and what makes a terrain one of them.
import { clamp } from '../../common/maths';
import type { Purpose } from '../../common/purpose';
import { formatDecimal } from '../../common/text';
import { asWarcraftGround } from './formats/w3e-new';
import { withPurpose } from './purpose';
import type { Lattice, Terrain } from './terrain';

export type Game = Exclude<Purpose, 'any'>;

/** A side is a number of the game's own measure: Warcraft counts tiles, and Spring blocks of 64 squares. */
export interface GameGrid {
  readonly cellMeters: number;
  readonly cellsPerMeasure: number;
  /** A side is a multiple of this, up to `longest`. */
  readonly step: number;
  readonly longest: number;
  readonly usual: number;
}

export const GAME_GRIDS: Readonly<Record<Game, GameGrid>> = {
  warcraft: { cellMeters: 2, cellsPerMeasure: 1, step: 32, longest: 480, usual: 96 },
  spring: { cellMeters: 1, cellsPerMeasure: 64, step: 2, longest: 40, usual: 8 },
};

/** The longest side of a new, playable Spring map: 32. Its texture has 16,384 pixels a side, and takes 170 MiB. */
export const MAX_SIDE_SQUARES = 2048;

export function sidesOffered({ step, longest }: GameGrid): number[] {
  return Array.from({ length: longest / step }, (_, index) => (index + 1) * step);
}

function sideOf(grid: GameGrid, vertices: number, cellMeters: number): number {
  return ((vertices - 1) * cellMeters) / (grid.cellMeters * grid.cellsPerMeasure);
}

export function verticesAlong({ cellsPerMeasure }: GameGrid, side: number): number {
  return side * cellsPerMeasure + 1;
}

/** Such as "96 × 128" for Warcraft, and "12 × 16" for Spring. */
export function gameSizeInWords(game: Game, { columns, rows, cellMeters }: Lattice): string {
  return [columns, rows]
    .map((vertices) => formatDecimal(sideOf(GAME_GRIDS[game], vertices, cellMeters), 2))
    .join(' × ');
}

/** Of the grids that the game allows, the one that covers most nearly the same ground. */
export function nearestGameLattice(game: Game, { columns, rows, cellMeters }: Lattice): Lattice {
  const grid = GAME_GRIDS[game];
  function fitted(vertices: number): number {
    const side = sideOf(grid, vertices, cellMeters);
    return verticesAlong(grid, clamp(Math.round(side / grid.step) * grid.step, grid.step, grid.longest));
  }
  return { columns: fitted(columns), rows: fitted(rows), cellMeters: grid.cellMeters };
}

export function sameLattice(a: Lattice, b: Lattice): boolean {
  return a.columns === b.columns && a.rows === b.rows && a.cellMeters === b.cellMeters;
}

/** A .w3e can hold more sizes than the World Editor makes. */
export function fitsW3e({ columns, rows, cellMeters }: Lattice): boolean {
  const grid = GAME_GRIDS.warcraft;
  return cellMeters === grid.cellMeters && Math.max(columns, rows) <= verticesAlong(grid, grid.longest);
}

/** Warcraft's tools work on the bytes of a .w3e, so ground without one gets one. If none can hold it, it is for any engine. */
export function madeFor(terrain: Terrain, purpose: Purpose): Terrain {
  if (purpose !== 'warcraft' || terrain.origin?.kind === 'w3e') return withPurpose(terrain, purpose);
  const plain = withPurpose({ ...terrain, origin: null }, 'any');
  return fitsW3e(terrain) ? withPurpose(asWarcraftGround(plain), purpose) : plain;
}
