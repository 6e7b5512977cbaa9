// What the scene shows of the flyer in focus, and of the node that is being explained.
import type { Box2 } from 'three';
import type { Point } from '../../common/maths';
import { formatFixed } from '../../common/text';
import { draped, onSurface } from '../../render/sketch';
import type { Frame, Stage } from '../../render/stage';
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
import { handleArea, overlapOf, tagArea } from './screen-areas';

/** Where the marks are in the window. */
export interface MarkAreas {
  readonly flags: readonly Box2[];
  /** The explained node itself, and that together with the vertices around it. */
  readonly node?: { readonly own: Box2; readonly whole: Box2 };
}

function drawRoute(stage: Stage, { level }: Frame, flyer: Flyer): Box2[] {
  const { sketch } = stage;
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
  const tags: Box2[] = [];
  /** On the first of its sides that is free. If neither is, the weightier tags that came before it stay readable. */
  function tag(point: Point, text: string, className: string, sides: readonly ('above' | 'below')[]): void {
    const side = sides.find((tried) =>
      tags.every((other) => overlapOf(tagArea(stage, point, text, tried), other) === 0),
    );
    if (!side) return;
    sketch.tag(point, text, side === 'below' ? `${className} below` : className);
    tags.push(tagArea(stage, point, text, side));
  }
  const unitsUnder = -clearanceOf(tightest) * WARCRAFT_UNITS_PER_METER;
  if (unitsUnder > 0) tag(onPath(tightest), `${formatFixed(unitsUnder, 0)} u under`, 'danger', ['above']);
  const flagged = flyer.holdUnits === null ? lurches : [];
  for (const lurch of flagged) {
    sketch.handle(onPath(lurch.sample), 'round warning');
    tag(
      onPath(lurch.sample),
      lurchInWords(lurch, flyer),
      'warning',
      lurch.slope > 0 ? ['above', 'below'] : ['below', 'above'],
    );
  }
  return [...tags, ...flagged.map(({ sample }) => handleArea(stage, onPath(sample)))];
}

function drawNode(stage: Stage, { level }: Frame, node: Vertex): NonNullable<MarkAreas['node']> {
  const { sketch } = stage;
  const { terrain } = level;
  const { steps, flyMeters } = explainNode(airspaceOf(level), node);
  const at = (east: number, north: number): Point =>
    onSurface(terrain, placeOfVertex(terrain, node.column + east, node.row + north));
  const outline = draped(terrain, [at(-2, -2), at(2, -2), at(2, 2), at(-2, 2), at(-2, -2)]);
  sketch.line(outline, 'faint');
  for (const { role, counts } of steps)
    for (const place of counts) sketch.handle(at((place % 5) - 2, Math.floor(place / 5) - 2), role);
  const top = { ...at(0, 0), y: flyMeters };
  sketch.line([at(0, 0), top], 'accent');
  sketch.handle(top, 'round chosen');
  const text = `${formatFixed(flyMeters * WARCRAFT_UNITS_PER_METER, 0)} u`;
  sketch.tag(top, text);
  const own = tagArea(stage, top, text)
    .union(handleArea(stage, top))
    .union(handleArea(stage, at(0, 0)));
  return { own, whole: outline.reduce((area, point) => area.union(handleArea(stage, point)), own.clone()) };
}

export function drawRouteMarks(stage: Stage, frame: Frame): MarkAreas {
  const { level, ui } = frame;
  const flyer = flyerInFocus(frame)?.flyer;
  if (!isLayingOut(frame)) return { flags: [] };
  const areas = {
    flags: flyer && ui.showsProfile ? drawRoute(stage, frame, flyer) : [],
    ...(ui.explainedNode && { node: drawNode(stage, frame, ui.explainedNode) }),
  };
  if (isExplainToolInHand(ui) && ui.pointer) {
    const { column, row } = nearestNode(level.terrain, ui.pointer);
    stage.sketch.handle(onSurface(level.terrain, placeOfVertex(level.terrain, column, row)), 'round small');
  }
  return areas;
}
