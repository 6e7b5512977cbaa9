// What Place mode draws over the scene: routes, stances, the selection's handles and the tape.
import { Vector3 } from 'three';
import type { Stance } from '../../common/maths';
import { placeBeside } from '../../common/stance';
import { formatFixed } from '../../common/text';
import { draped, onSurface, type Sketch } from '../../render/sketch';
import type { Frame, Stage, View } from '../../render/stage';
import {
  cameraOf,
  isEditing,
  nameOfThing,
  routeOf,
  selectedIn,
  stanceOf,
  thingsIn,
  type PlacedThing,
  type Selected,
} from '../../store';
import { groundAt, type Terrain } from '../../terrain/core';
import { measure, type Box } from '../core';
import { asBox, isPlacing } from '../model';
import { boxMatrix } from './boxes';
import { bodyOf, handlesOf, leastArmMeters, trackOf, turnArmOf } from './handles';

// prettier-ignore
const ARROW = [[0, 1], [0.7, -0.7], [0, -0.3], [-0.7, -0.7], [0, 1]] as const;
// prettier-ignore
const BOX_TOP = [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]] as const;

function drawArrow(sketch: Sketch, terrain: Terrain, stance: Stance, meters: number, look: string): void {
  sketch.line(
    ARROW.map(([right, ahead]) => onSurface(terrain, placeBeside(stance, right * meters, ahead * meters))),
    look,
  );
}

function drawBox(sketch: Sketch, terrain: Terrain, box: Box): void {
  const matrix = boxMatrix(terrain, box);
  sketch.line(
    BOX_TOP.map(([x, z]) => new Vector3(x / 2, 0.5, z / 2).applyMatrix4(matrix)),
    'accent',
  );
}

function drawHandles(sketch: Sketch, frame: Frame, selected: Selected): void {
  const { item, routePoint } = selected;
  const { level } = frame;
  const route = routeOf(item);
  const armMeters = leastArmMeters(cameraOf(frame), level.terrain, item);
  if (route)
    sketch.line(
      [...route, route[0]!].map((place) => onSurface(level.terrain, place)),
      'faint dashed',
    );
  sketch.line(turnArmOf(level, selected, armMeters), 'faint');
  for (const handle of handlesOf(level, selected, armMeters)) {
    sketch.handle(
      handle.point,
      `${handle.look}${handle.look === 'round' && handle.routePoint === routePoint ? ' chosen' : ''}`,
    );
  }
}

function drawTape(sketch: Sketch, { level: { terrain }, ui: { tape } }: Frame): void {
  if (!tape) return;
  const ends = tape.map((end) => ({ ...end, y: groundAt(terrain, end) }));
  const { levelMeters, riseMeters, slopeDegrees } = measure(terrain, ...tape);
  sketch.line(draped(terrain, tape), 'faint dashed');
  sketch.line(ends, 'accent');
  for (const end of ends) sketch.handle(end, 'round');
  sketch.tag(
    ends[1]!,
    `${formatFixed(levelMeters, 1)} m · rise ${formatFixed(riseMeters, 1)} m · ${formatFixed(slopeDegrees, 0)}°`,
  );
}

function drawThing(sketch: Sketch, frame: Frame, thing: PlacedThing, isSelected: boolean): void {
  const { level } = frame;
  const { item, kind } = thing;
  const route = routeOf(item);
  const box = asBox(thing);
  const look = isSelected ? 'accent' : 'faint';
  if (route) sketch.line(trackOf(level.terrain, route), look);
  if (box && isSelected) drawBox(sketch, level.terrain, box);
  if (!route && !box) {
    const meters = Math.max(leastArmMeters(cameraOf(frame), level.terrain, item) / 3, 1.8);
    drawArrow(sketch, level.terrain, stanceOf(item), meters, look);
  }
  if (kind.showsName === 'always' || (kind.showsName === 'whenSelected' && isSelected)) {
    const body = bodyOf(frame, thing);
    sketch.tag({ ...body, y: body.y + 2 }, nameOfThing(level, thing));
  }
}

export function createPlaceMarksView({ sketch }: Stage): View {
  return (frame) => {
    if (isEditing(frame)) drawTape(sketch, frame);
    if (!isPlacing(frame)) return;
    const selected = selectedIn(frame);
    for (const thing of thingsIn(frame.registry.things, frame.level))
      drawThing(sketch, frame, thing, thing.kind === selected?.kind && thing.index === selected.index);
    if (selected) drawHandles(sketch, frame, selected);
  };
}
