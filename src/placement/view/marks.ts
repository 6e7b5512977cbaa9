// What Place mode draws over the scene: routes, starts, the selection's handles and the tape.
import { Vector3 } from 'three';
import { draped, onSurface, type Sketch } from '../../render/sketch';
import type { Frame, Stage, View } from '../../render/stage';
import { cameraOf, nameOfThing, routeOf, selectedIn, thingsIn, type Item } from '../../store';
import { groundAt, type Terrain } from '../../terrain/core';
import { measure, placeBeside, type Box } from '../core';
import { boxMatrix } from './boxes';
import { bodyOf, handlesOf, leastArmMeters, trackOf, turnArmOf } from './handles';
import { formatFixed } from '../../common/text';
import type { Stance } from '../../common/maths';

// prettier-ignore
const ARROW = [[0, 1], [0.7, -0.7], [0, -0.3], [-0.7, -0.7], [0, 1]] as const;
// prettier-ignore
const BOX_TOP = [[-1, -1], [1, -1], [1, 1], [-1, 1], [-1, -1]] as const;

function drawStart(sketch: Sketch, terrain: Terrain, start: Stance, meters: number, look: string): void {
  sketch.line(
    ARROW.map(([right, ahead]) => onSurface(terrain, placeBeside(start, right * meters, ahead * meters))),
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

function drawHandles(sketch: Sketch, frame: Frame, item: Item, routePoint: number | undefined): void {
  const { level } = frame;
  const route = routeOf(item);
  const armMeters = leastArmMeters(cameraOf(frame), level.terrain, item);
  if (route)
    sketch.line(
      [...route, route[0]!].map((place) => onSurface(level.terrain, place)),
      'faint dashed',
    );
  sketch.line(turnArmOf(level, item, armMeters), 'faint');
  for (const handle of handlesOf(level, item, armMeters)) {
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

export function createPlaceMarksView({ sketch }: Stage): View {
  return (frame) => {
    const { level, ui } = frame;
    const selected = selectedIn(frame);
    if (ui.mode !== 'ride') drawTape(sketch, frame);
    if (ui.mode !== 'place') return;
    for (const thing of thingsIn(level)) {
      const { item } = thing;
      const route = routeOf(thing.item);
      const isSelected = thing.kind === selected?.kind && thing.index === selected.index;
      const look = isSelected ? 'accent' : 'faint';
      if (route) sketch.line(trackOf(level.terrain, route), look);
      else if ('widthMeters' in item) {
        if (isSelected) drawBox(sketch, level.terrain, item);
      } else
        drawStart(
          sketch,
          level.terrain,
          item as Stance,
          Math.max(leastArmMeters(cameraOf(frame), level.terrain, item) / 3, 1.8),
          look,
        );
      if (thing.kind === 'start' || (isSelected && thing.kind === 'unit')) {
        const body = bodyOf(frame, thing);
        sketch.tag({ ...body, y: body.y + 2 }, nameOfThing(level, thing));
      }
    }
    if (selected) drawHandles(sketch, frame, selected.item, selected.routePoint);
  };
}
