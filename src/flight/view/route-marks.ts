// What the scene shows of the flyer in focus, and of the node that is being explained.
import type { Point } from '../../common/maths';
import { formatFixed } from '../../common/text';
import { draped, onSurface, type Sketch } from '../../render/sketch';
import type { Frame, Stage, View } from '../../render/stage';
import { isLayingOut } from '../../store';
import { placeOfVertex, WARCRAFT_UNITS_PER_METER, type Vertex } from '../../terrain/core';
import {
  clearanceOf,
  explainNode,
  lurchInWords,
  nearestNode,
  profileOf,
  type Flyer,
  type ProfileSample,
} from '../core';
import { airspaceOf, flyerInFocus, isExplainToolInHand } from '../model';

function drawRoute(sketch: Sketch, { level }: Frame, flyer: Flyer): void {
  const { samples, lurches, tightest } = profileOf(airspaceOf(level), flyer);
  const onPath = ({ x, z, pathMeters }: ProfileSample): Point => ({ x, y: pathMeters, z });
  sketch.line(samples.map(onPath), 'flight');
  let buried: ProfileSample[] = [];
  for (const sample of [...samples, undefined]) {
    if (sample && clearanceOf(sample) < 0) buried.push(sample);
    else if (buried.length > 0) {
      sketch.line(buried.map(onPath), 'danger');
      buried = [];
    }
  }
  if (clearanceOf(tightest) < 0)
    sketch.tag(
      onPath(tightest),
      `${formatFixed(-clearanceOf(tightest) * WARCRAFT_UNITS_PER_METER, 0)} u under`,
      'danger',
    );
  for (const lurch of flyer.holdUnits === null ? lurches : []) {
    sketch.handle(onPath(lurch.sample), 'round warning');
    sketch.tag(onPath(lurch.sample), lurchInWords(lurch, flyer), 'warning');
  }
}

function drawNode(sketch: Sketch, { level }: Frame, node: Vertex): void {
  const { terrain } = level;
  const { steps, flyMeters } = explainNode(airspaceOf(level), node);
  const at = (east: number, north: number): Point =>
    onSurface(terrain, placeOfVertex(terrain, node.column + east, node.row + north));
  sketch.line(draped(terrain, [at(-2, -2), at(2, -2), at(2, 2), at(-2, 2), at(-2, -2)]), 'faint');
  for (const { role, counts } of steps)
    for (const place of counts) sketch.handle(at((place % 5) - 2, Math.floor(place / 5) - 2), role);
  const top = { ...at(0, 0), y: flyMeters };
  sketch.line([at(0, 0), top], 'accent');
  sketch.handle(top, 'round chosen');
  sketch.tag(top, `${formatFixed(flyMeters * WARCRAFT_UNITS_PER_METER, 0)} u`);
}

export function createRouteMarksView({ sketch }: Stage): View {
  return (frame) => {
    const { level, ui } = frame;
    const flyer = flyerInFocus(frame)?.flyer;
    if (!isLayingOut(frame)) return;
    if (flyer && ui.showsProfile) drawRoute(sketch, frame, flyer);
    if (ui.explainedNode) drawNode(sketch, frame, ui.explainedNode);
    if (!isExplainToolInHand(ui) || !ui.pointer) return;
    const { column, row } = nearestNode(level.terrain, ui.pointer);
    sketch.handle(onSurface(level.terrain, placeOfVertex(level.terrain, column, row)), 'round small');
  };
}
