// Over the ground: the numbers of the worst lurches, the area to mend, and the ground as the mend would leave it.
import type { Box2 } from 'three';
import type { Point } from '../../common/maths';
import { draped, onSurface, type Sketch } from '../../render/sketch';
import type { Frame, Stage } from '../../render/stage';
import { placeOfVertex, valueAt, type Rect, type Terrain } from '../../terrain/core';
import { placeOfLurch, type Mend } from '../core';
import { LURCH_CARD, percentOf, proposalIn } from '../model';
import { overlapOf, tagArea } from './screen-areas';

const MAX_NUMBERED = 10;

function drawArea(sketch: Sketch, terrain: Terrain, { firstColumn, firstRow, columns, rows }: Rect): void {
  const lastColumn = firstColumn + columns - 1;
  const lastRow = firstRow + rows - 1;
  const southWest = placeOfVertex(terrain, firstColumn, firstRow);
  const corners = [
    southWest,
    placeOfVertex(terrain, lastColumn, firstRow),
    placeOfVertex(terrain, lastColumn, lastRow),
    placeOfVertex(terrain, firstColumn, lastRow),
    southWest,
  ];
  sketch.line(draped(terrain, corners), 'dashed');
}

/** The lines of the new ground's grid, wherever they leave the old. Each run is all raised or all lowered. */
function drawNewGround(sketch: Sketch, { terrain, area, moveMeters }: Mend): void {
  function pointAt(east: number, north: number): Point {
    const column = area.firstColumn + east;
    const row = area.firstRow + north;
    return { ...placeOfVertex(terrain, column, row), y: valueAt(terrain.heightMeters, column, row) };
  }
  function drawRuns(count: number, moveAt: (index: number) => number, at: (index: number) => Point): void {
    for (let first = 0, end = 1; first < count; first = end++) {
      const way = Math.sign(moveAt(first));
      while (end < count && Math.sign(moveAt(end)) === way) end++;
      if (way === 0) continue;
      const points = Array.from({ length: end - first + 2 }, (_, index) => at(first - 1 + index));
      sketch.line(points, way > 0 ? 'thin raised' : 'thin lowered');
    }
  }
  const { columns, rows } = area;
  for (let north = 0; north < rows; north++)
    drawRuns(
      columns,
      (east) => moveMeters[north * columns + east]!,
      (east) => pointAt(east, north),
    );
  for (let east = 0; east < columns; east++)
    drawRuns(
      rows,
      (north) => moveMeters[north * columns + east]!,
      (north) => pointAt(east, north),
    );
}

/** The worse ones go first, and a tag that would cover another is left out. */
function drawTags(stage: Stage, { level: { terrain }, ui }: Frame, mend: Mend | undefined): Box2[] {
  const numbered = (ui.lurchReport?.lurches ?? []).slice(0, MAX_NUMBERED);
  const tags = [
    ...(mend?.leftovers ?? []).map((lurch) => ({ lurch, text: `${percentOf(lurch.slope)} remains` })),
    ...numbered.map((lurch, index) => ({ lurch, text: String(index + 1) })),
  ];
  const taken: Box2[] = [];
  for (const { lurch, text } of tags) {
    const point = onSurface(terrain, placeOfLurch(terrain, lurch));
    const area = tagArea(stage, point, text);
    if (taken.some((other) => overlapOf(area, other) > 0)) continue;
    taken.push(area);
    stage.sketch.handle(point, 'round small');
    stage.sketch.tag(point, text);
  }
  return taken;
}

/** Returns where its tags are in the window. */
export function drawLurchMarks(stage: Stage, frame: Frame): Box2[] {
  if (!LURCH_CARD.isOpen(frame)) return [];
  const proposal = proposalIn(frame);
  const mend = typeof proposal === 'object' ? proposal : undefined;
  if (frame.ui.mendArea) drawArea(stage.sketch, frame.level.terrain, frame.ui.mendArea);
  if (mend) drawNewGround(stage.sketch, mend);
  return drawTags(stage, frame, mend);
}
