// What is drawn over a Warcraft level's ground: a square brush, where ramps fit, and that a brush will leave a cliff.
import type { Place } from '../../../common/maths';
import { draped, onSurface, type Sketch } from '../../../render/sketch';
import type { Frame } from '../../../render/stage';
import {
  cliffMetersOf,
  clippedRect,
  columnAt,
  cornersOf,
  isRampAt,
  nearestVertex,
  placeOfVertex,
  rampAt,
  rampSitesNear,
  rectAround,
  rowAt,
  symmetricPlacesOf,
  valueAt,
  vertexOfLane,
  type Ramp,
  type Terrain,
  type Tool,
  type Vertex,
} from '../../core';
import { terrainToolInHand } from '../../model';

const HEIGHT_BRUSHES: readonly Tool[] = [
  'raise',
  'lower',
  'smooth',
  'flatten',
  'noise',
  'terrace',
  'hydraulic',
  'thermal',
];
/** Ramp sites are shown this far around the pointer. */
const SITE_REACH_CELLS = 32;

function drawThrough(sketch: Sketch, terrain: Terrain, vertices: readonly Vertex[], className: string): void {
  const places = vertices.map(({ column, row }) => placeOfVertex(terrain, column, row));
  sketch.line(draped(terrain, places), className);
}

/** Halfway between the vertices that it covers and the next. */
function drawSquare(sketch: Sketch, terrain: Terrain, centre: Place, radiusMeters: number): void {
  const { firstColumn, firstRow, columns, rows } = rectAround(terrain, centre, radiusMeters);
  const isEmpty = columns < 1 || rows < 1;
  const west = (isEmpty ? Math.round(columnAt(terrain, centre.x)) : firstColumn) - 0.5;
  const south = (isEmpty ? Math.round(rowAt(terrain, centre.z)) : firstRow) - 0.5;
  const east = west + (isEmpty ? 1 : columns);
  const north = south + (isEmpty ? 1 : rows);
  // prettier-ignore
  const corners = [[west, south], [east, south], [east, north], [west, north], [west, south]] as const;
  const vertices = corners.map(([column, row]) => ({ column, row }));
  drawThrough(sketch, terrain, vertices, 'accent');
}

function outlineOf(ramp: Ramp): Vertex[] {
  const first = ramp[0]!;
  const last = ramp.at(-1)!;
  return [first.top, last.top, vertexOfLane(last, 2), vertexOfLane(first, 2), first.top];
}

function drawRampGuides(sketch: Sketch, { level: { terrain }, ui }: Frame, pointer: Place): void {
  for (const site of rampSitesNear(terrain, pointer, SITE_REACH_CELLS * terrain.cellMeters))
    drawThrough(sketch, terrain, [site[0]!.top, site.at(-1)!.top], 'dashed');
  const { column, row } = nearestVertex(terrain, pointer);
  const isOnRamp = isRampAt(cornersOf(terrain)!, column, row);
  for (const [index, image] of symmetricPlacesOf(ui.symmetry, pointer).entries()) {
    const found = rampAt(terrain, image, ui.toolbox.cliff.radius);
    if ('ramp' in found) drawThrough(sketch, terrain, outlineOf(found.ramp), 'accent');
    else if (index === 0) sketch.tag(onSurface(terrain, image), isOnRamp ? 'There is a ramp here.' : found.problem);
  }
}

function coversCliff(terrain: Terrain, centre: Place, radiusMeters: number): boolean {
  const cliffs = cliffMetersOf(terrain)!;
  // The square inside the ring.
  const box = rectAround(terrain, centre, Math.SQRT1_2 * radiusMeters);
  const { firstColumn, firstRow, columns, rows } = clippedRect(box, terrain);
  const firstMeters = valueAt(cliffs, firstColumn, firstRow);
  for (let row = firstRow; row < firstRow + rows; row++) {
    for (let column = firstColumn; column < firstColumn + columns; column++)
      if (valueAt(cliffs, column, row) !== firstMeters) return true;
  }
  return false;
}

export function drawCliffGuides(sketch: Sketch, frame: Frame): void {
  const { level, ui } = frame;
  const { terrain } = level;
  const { pointer } = ui;
  const tool = terrainToolInHand(ui);
  if (!pointer || !tool || terrain.origin?.kind !== 'w3e') return;
  const { radius, square, action } = ui.toolbox[tool];
  if (tool === 'cliff' && action === 'ramp') drawRampGuides(sketch, frame, pointer);
  else if (square)
    for (const image of symmetricPlacesOf(ui.symmetry, pointer)) drawSquare(sketch, terrain, image, radius);
  else if (HEIGHT_BRUSHES.includes(tool) && ui.isButtonHeld && coversCliff(terrain, pointer, radius))
    sketch.tag(onSurface(terrain, pointer), 'Cliffs keep their steps. The Cliff tool changes them.');
}
