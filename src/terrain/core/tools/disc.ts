// The loops under every round brush. Each visits only the vertices inside the circle.
import { overlapOf, rectBetween, slotOf, tileRect, tilesUnder, type Rect } from '../grid';
import type { LayerDraft, Tile } from '../layer';

/** In columns and rows. */
export interface Disc {
  readonly column: number;
  readonly row: number;
  readonly radius: number;
  /** The share of the radius over which the weight fades from 1 to 0. */
  readonly falloff: number;
}

/** Gives a vertex its new value from its old one and the disc's weight there. */
export type Change = (value: number, weight: number, column: number, row: number) => number;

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
  const [fadePerCell, fadeAtCentre] = [1 / disc.radius / disc.falloff, 1 / disc.falloff];
  eachRun(draft, disc, (tile, row, firstColumn, endColumn) => {
    const northSquared = (row - disc.row) * (row - disc.row);
    for (let column = firstColumn, slot = slotOf(column, row); column < endColumn; column++, slot++) {
      const east = column - disc.column;
      const weight = weightAt(Math.sqrt(east * east + northSquared), fadePerCell, fadeAtCentre);
      tile[slot] = change(tile[slot]!, weight, column, row);
    }
  });
}

/** Raise and lower are most of all sculpting, and run several times faster without a call for each vertex. */
export function liftDisc(draft: LayerDraft, disc: Disc, meters: number, limitMeters: number): void {
  const [fadePerCell, fadeAtCentre] = [1 / disc.radius / disc.falloff, 1 / disc.falloff];
  eachRun(draft, disc, (tile, row, firstColumn, endColumn) => {
    const northSquared = (row - disc.row) * (row - disc.row);
    const first = slotOf(firstColumn, row);
    liftRun(tile, first, first + endColumn - firstColumn, firstColumn - disc.column, northSquared, fadePerCell, fadeAtCentre, meters, limitMeters); // prettier-ignore
  });
}

// prettier-ignore
function liftRun(
  tile: Float32Array, firstSlot: number, endSlot: number, firstEast: number, northSquared: number,
  fadePerCell: number, fadeAtCentre: number, meters: number, limitMeters: number,
): void {
  for (let slot = firstSlot, east = firstEast; slot < endSlot; slot++, east++) {
    const height = tile[slot]! + meters * weightAt(Math.sqrt(east * east + northSquared), fadePerCell, fadeAtCentre);
    tile[slot] = Math.abs(height) <= limitMeters ? height : Math.sign(height) * limitMeters;
  }
}
