// What the terrain tools draw over the ground: a stamp's outline, a vertex, and the symmetry.
import type { Place } from '../../../common/maths';
import { cosDegrees, sinDegrees } from '../../../common/portable-maths';
import { formatDecimal } from '../../../common/text';
import { draped, type Sketch } from '../../../render/sketch';
import type { Frame } from '../../../render/stage';
import {
  groundAt,
  halfExtentOf,
  lengthUnitOf,
  nearestVertex,
  placeOfVertex,
  symmetricPlacesOf,
  transformed,
  transformsOf,
  type Symmetry,
  type Vertex,
} from '../../core';
import { SCULPT_MODE_ID } from '../../model';

/** The compass bearings of the lines between a symmetry's copies. */
// prettier-ignore
const AXES: Readonly<Record<Symmetry, readonly number[]>> = {
  none: [], mirrorX: [0, 180], mirrorZ: [90, 270], mirrorBoth: [0, 90, 180, 270], mirrorDiagonal: [45, 225],
  rotate2: [0, 180], rotate3: [0, 120, 240], rotate4: [0, 90, 180, 270], rotate6: [0, 60, 120, 180, 240, 300],
};

function drawAxes(sketch: Sketch, { level: { terrain }, ui }: Frame): void {
  const half = halfExtentOf(terrain);
  for (const degrees of AXES[ui.symmetry]) {
    const east = sinDegrees(degrees);
    const south = -cosDegrees(degrees);
    const meters = Math.min(half.x / Math.abs(east), half.z / Math.abs(south));
    sketch.line(draped(terrain, [{ x: 0, z: 0 }, { x: east * meters, z: south * meters }]), 'faint dashed'); // prettier-ignore
  }
}

function drawStamp(sketch: Sketch, { level: { terrain }, ui }: Frame, centre: Place): void {
  const { radius, heading, image } = ui.toolbox.stamp;
  const { columns, rows } = (image === 'own' && ui.customStamp?.image) || { columns: 2, rows: 2 };
  const reachOf = (pixels: number): number => (radius * (pixels - 1)) / (Math.max(columns, rows) - 1);
  const right = reachOf(columns);
  const up = reachOf(rows);
  // The notch marks the image's top.
  // prettier-ignore
  const corners = [[-1, 1], [-0.1, 1], [0, 1.12], [0.1, 1], [1, 1], [1, -1], [-1, -1], [-1, 1]].map(([x, y]) => ({
    x: centre.x + x! * right * cosDegrees(heading) + y! * up * sinDegrees(heading),
    z: centre.z + x! * right * sinDegrees(heading) - y! * up * cosDegrees(heading),
  }));
  for (const transform of transformsOf(ui.symmetry))
    sketch.line(
      draped(
        terrain,
        corners.map((corner) => transformed(transform, corner)),
      ),
      'accent',
    );
}

function drawVertex(
  sketch: Sketch,
  { level: { terrain }, ui }: Frame,
  { column, row }: Vertex,
  isChosen: boolean,
): void {
  const points = symmetricPlacesOf(ui.symmetry, placeOfVertex(terrain, column, row)).map((place) => ({
    ...place,
    y: groundAt(terrain, place),
  }));
  for (const point of points) sketch.handle(point, isChosen ? 'round chosen' : 'round small');
  const kind = column % 2 === 1 && row % 2 === 1 ? 'odd' : 'even';
  const { y } = points[0]!;
  const { symbol, perMeter } = lengthUnitOf({ terrain });
  if (isChosen) sketch.tag(points[0]!, `${column}, ${row} (${kind}) · ${formatDecimal(y * perMeter, 2)} ${symbol}`);
}

/** A brush of another mode follows the symmetry too, so `hasBrushRing` shows the axes there. */
export function drawGuides(sketch: Sketch, frame: Frame, hasBrushRing: boolean): void {
  const { mode, tool, pointer, vertex } = frame.ui;
  if (mode === SCULPT_MODE_ID || hasBrushRing) drawAxes(sketch, frame);
  if (mode !== SCULPT_MODE_ID) return;
  if (tool === 'stamp' && pointer) drawStamp(sketch, frame, pointer);
  if (tool === 'vertex' && pointer) drawVertex(sketch, frame, nearestVertex(frame.level.terrain, pointer), false);
  if (tool === 'vertex' && vertex) drawVertex(sketch, frame, vertex, true);
}
