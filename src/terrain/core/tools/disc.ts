// The loops under every round brush. Each visits only the vertices inside the circle.
import { rasterAt, type Field } from '../field';
import { overlapOf, rectBetween, slotOf, tileRect, tilesUnder, type Rect } from '../grid';
import { valueAt, type Layer, type LayerDraft, type Tile } from '../layer';
import { MAX_HEIGHT_METERS } from '../terrain';
import type { Transform } from './symmetry';

/** In columns and rows. */
export interface Disc {
  readonly column: number;
  readonly row: number;
  readonly radius: number;
  /** The share of the radius over which the weight fades from 1 to 0. */
  readonly falloff: number;
}

/** Gives a vertex its new value from its old one and the disc's weight there. */
type Change = (value: number, weight: number, column: number, row: number) => number;

export function rectOfDisc({ column, row, radius }: Disc): Rect {
  return rectBetween(column - radius, row - radius, column + radius, row + radius);
}

function eachRun<Values extends Tile>(
  draft: LayerDraft<Values>,
  disc: Disc,
  visit: (tile: Values, row: number, firstColumn: number, endColumn: number) => void,
): void {
  const rect = rectOfDisc(disc);
  for (const index of tilesUnder(draft, rect)) {
    const { firstColumn, firstRow, columns, rows } = overlapOf(rect, tileRect(draft, index));
    for (let row = firstRow; row < firstRow + rows; row++) {
      const halfChord = Math.sqrt(disc.radius * disc.radius - (row - disc.row) * (row - disc.row));
      const first = Math.max(Math.floor(disc.column - halfChord) + 1, firstColumn);
      const end = Math.min(Math.ceil(disc.column + halfChord), firstColumn + columns);
      if (first < end) visit(draft.writableTile(index), row, first | 0, end | 0);
    }
  }
}

function weightAt(distance: number, fadePerCell: number, fadeAtCentre: number): number {
  const fade = fadeAtCentre - distance * fadePerCell;
  return fade >= 1 ? 1 : fade * fade * (3 - 2 * fade);
}

export function changeDisc(draft: LayerDraft<Tile>, disc: Disc, change: Change): void {
  const fadePerCell = 1 / disc.radius / disc.falloff;
  const fadeAtCentre = 1 / disc.falloff;
  eachRun(draft, disc, (tile, row, firstColumn, endColumn) => {
    const northSquared = (row - disc.row) * (row - disc.row);
    for (let column = firstColumn, slot = slotOf(column, row); column < endColumn; column++, slot++) {
      const east = column - disc.column;
      const weight = weightAt(Math.sqrt(east * east + northSquared), fadePerCell, fadeAtCentre);
      tile[slot] = change(tile[slot]!, weight, column, row);
    }
  });
}

function withinLimits(meters: number): number {
  return Math.abs(meters) <= MAX_HEIGHT_METERS ? meters : Math.sign(meters) * MAX_HEIGHT_METERS;
}

// The brushes that move the ground have loops of their own, which run several times faster than a call for each vertex.

export function liftDisc(draft: LayerDraft, disc: Disc, meters: number): void {
  const fadePerCell = 1 / disc.radius / disc.falloff;
  const fadeAtCentre = 1 / disc.falloff;
  eachRun(draft, disc, (tile, row, firstColumn, endColumn) => {
    const northSquared = (row - disc.row) * (row - disc.row);
    const endSlot = slotOf(firstColumn, row) + endColumn - firstColumn;
    for (let slot = slotOf(firstColumn, row), east = firstColumn - disc.column; slot < endSlot; slot++, east++) {
      tile[slot] = withinLimits(
        tile[slot]! + meters * weightAt(Math.sqrt(east * east + northSquared), fadePerCell, fadeAtCentre),
      );
    }
  });
}

export interface Shaping {
  readonly field: Field;
  /** Whether the field is heights to blend toward, or heights to add. */
  readonly isTarget: boolean;
  readonly amount: number;
  /** Takes a vertex to its place in the field. */
  readonly back: Transform;
  /** Steps that go on top of a target. */
  readonly cliffs: Layer | undefined;
}

export function shapeDisc(
  draft: LayerDraft,
  disc: Disc,
  { field, isTarget, amount, back: [a, b, c, d], cliffs }: Shaping,
): void {
  const fadePerCell = 1 / disc.radius / disc.falloff;
  const fadeAtCentre = 1 / disc.falloff;
  const middleColumn = (draft.columns - 1) / 2;
  const middleRow = (draft.rows - 1) / 2;
  const perCell = 1 / field.step;
  eachRun(draft, disc, (tile, row, firstColumn, endColumn) => {
    const northSquared = (row - disc.row) * (row - disc.row);
    const fieldColumn = middleColumn - a * middleColumn + b * (row - middleRow) - field.firstColumn;
    const fieldRow = middleRow - c * middleColumn + d * (row - middleRow) - field.firstRow;
    for (let column = firstColumn, slot = slotOf(column, row); column < endColumn; column++, slot++) {
      const east = column - disc.column;
      const share = amount * weightAt(Math.sqrt(east * east + northSquared), fadePerCell, fadeAtCentre);
      const value = rasterAt(field, (fieldColumn + a * column) * perCell, (fieldRow + c * column) * perCell);
      const rise = isTarget
        ? (value + (cliffs ? valueAt(cliffs, column, row) : 0) - tile[slot]!) * (share < 1 ? share : 1)
        : value * share;
      tile[slot] = withinLimits(tile[slot]! + rise);
    }
  });
}
