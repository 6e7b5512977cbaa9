// Where one class can go: a verdict for each cell, in tiles that are shared until an edit changes one.
import { length, type Place } from '../../../common/maths';
import {
  changedRects,
  clippedRect,
  editLayer,
  editRect,
  isEmptyRect,
  rectBetween,
  sameSize,
  tileRect,
  uniformLayer,
  valueAt,
  type Layer,
  type Rect,
} from '../../../terrain/core';
import { ELMOS_PER_METER } from '../elmos';
import {
  CELL_METERS,
  cellGridOf,
  cellPlaceOf,
  cellReaderOf,
  cellsTouchedBy,
  seaLineMetersOf,
  type CellPlace,
  type MoveGround,
} from './cells';
import { isSameRule, judgeOf, VERDICT, type MoveRule } from './move-class';

/** What stands on a closed cell is reached from an open one this near. */
const FOOTHOLD_METERS = 8;
/** How far a base spreads from its start. Its ships set out from the nearest water within that. */
export const BASE_RADIUS_METERS = 125;
/** Distances that differ by less are equal, so that mirrored places are treated alike. */
const TIE_CELLS = 1e-6;

export interface MoveMap {
  readonly terrain: MoveGround;
  readonly rule: MoveRule;
  /** `open`, `tooSteep` or `wrongDepth` for each cell, north row first. The unused part of a tile is `offMap`. */
  readonly verdicts: Layer;
}

function canCarryOver({ terrain: before, rule: ruleBefore }: MoveMap, terrain: MoveGround, rule: MoveRule): boolean {
  const isSameLattice = sameSize(before, terrain) && before.cellMeters === terrain.cellMeters;
  return isSameLattice && before.seaMeters === terrain.seaMeters && isSameRule(ruleBefore, rule);
}

/** Given the map of an earlier terrain, it judges only the cells whose heights have changed since. */
export function moveMapOf(terrain: MoveGround, rule: MoveRule, earlier?: MoveMap): MoveMap {
  const kept = earlier && canCarryOver(earlier, terrain, rule) ? earlier : undefined;
  const before = kept?.verdicts ?? uniformLayer(cellGridOf(terrain), VERDICT.offMap);
  const blocks: Rect[] = kept
    ? changedRects(kept.terrain.heightMeters, terrain.heightMeters).map((rect) => cellsTouchedBy(terrain, rect))
    : before.tiles.map((_, index) => tileRect(before, index));
  const judge = judgeOf(rule);
  const seaMeters = seaLineMetersOf(terrain) ?? -Infinity;
  const judgeMeters = (meters: number, slope: number): number => judge((meters - seaMeters) * ELMOS_PER_METER, slope);
  const verdicts = editLayer(before, (draft) => {
    for (const cells of blocks.filter((block) => !isEmptyRect(block))) {
      const verdictAt = cellReaderOf(terrain, cells, judgeMeters);
      editRect(draft, cells, (_, column, row) => verdictAt(column, row));
    }
  });
  return { terrain, rule, verdicts };
}

/** The open cells nearest to a place: one, several if they are equally near, or none if none is near enough. */
export function footholdsOf({ terrain, rule, verdicts }: MoveMap, place: Place): CellPlace[] {
  const reachCells = (rule.kind === 'ship' ? BASE_RADIUS_METERS : FOOTHOLD_METERS) / CELL_METERS;
  const at = cellPlaceOf(terrain, place);
  const around = rectBetween(at.column - reachCells, at.row - reachCells, at.column + reachCells, at.row + reachCells);
  const { firstColumn, firstRow, columns, rows } = clippedRect(around, verdicts);
  let nearest: CellPlace[] = [];
  let leastCells = reachCells;
  for (let row = firstRow; row < firstRow + rows; row++) {
    for (let column = firstColumn; column < firstColumn + columns; column++) {
      const cells = length(column - at.column, row - at.row);
      if (cells > leastCells + TIE_CELLS || valueAt(verdicts, column, row) !== VERDICT.open) continue;
      if (cells < leastCells - TIE_CELLS) nearest = [];
      nearest.push({ column, row });
      leastCells = cells;
    }
  }
  return nearest;
}
