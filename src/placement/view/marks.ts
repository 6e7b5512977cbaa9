// What Place mode draws over the scene: routes, stances, the selection's handles and the tape.
import { Vector3 } from 'three';
import type { Stance } from '../../common/maths';
import { memoByIdentity } from '../../common/memo';
import { placeBeside } from '../../common/stance';
import { formatFixed } from '../../common/text';
import { draped, onSurface, type Sketch } from '../../render/sketch';
import type { Frame, Stage, View } from '../../render/stage';
import {
  isEditing,
  membershipOf,
  nameOfThing,
  routeOf,
  selectedIn,
  stanceOf,
  thingsIn,
  type Level,
  type PlacedThing,
} from '../../store';
import { groundAt, lengthInWords, type Terrain } from '../../terrain/core';
import { isProtected, measure, pointInWorld, poseOf, shapeOf, type Box, type Prop } from '../core';
import { asBox, asProp, hasThingTool, isPlacing } from '../model';
import { boxMatrix } from './boxes';
import { armMetersAt, bodyOf, handlesIn, pointOnRing, ringIn, trackOf } from './handles';
import { MOST_OUTLINED } from './selection-dots';

const membershipIn = memoByIdentity(membershipOf);

const RING_STEPS = 48;
/** One line along every edge of a box. The bits of a corner's number say whether it is at the far end of x, y and z. */
const BOX_EDGES = [0, 1, 5, 4, 0, 2, 3, 1, 3, 7, 5, 7, 6, 4, 6, 2];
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

/** The box around what stands above its floor. */
function drawProp(sketch: Sketch, { terrain, placement }: Level, prop: Prop): void {
  const { min, max } = shapeOf(placement, prop.kind);
  const pose = poseOf(terrain, prop);
  sketch.line(
    BOX_EDGES.map((corner) =>
      pointInWorld(pose, corner & 1 ? max.x : min.x, corner & 2 ? max.y : 0, corner & 4 ? max.z : min.z),
    ),
    isProtected(prop) ? 'faint' : 'accent thin',
  );
}

function drawHandles(sketch: Sketch, frame: Frame): void {
  const selected = selectedIn(frame);
  const route = selected && routeOf(selected.item);
  const ring = ringIn(frame);
  if (route)
    sketch.line(
      [...route, route[0]!].map((place) => onSurface(frame.level.terrain, place)),
      'faint dashed',
    );
  if (ring)
    sketch.line(
      Array.from({ length: RING_STEPS + 1 }, (_, step) => pointOnRing(ring, (360 * step) / RING_STEPS)),
      'ring',
    );
  for (const { point, stem, look, label, routePoint } of handlesIn(frame)) {
    const isChosen = look === 'round' && routePoint !== undefined && routePoint === selected?.routePoint;
    if (stem) sketch.line([stem, point], 'faint');
    sketch.handle(point, isChosen ? `${look} chosen` : look);
    if (label) sketch.tag(point, label, look.includes('turn') ? 'below' : '');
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
    `${lengthInWords({ terrain }, levelMeters)} · rise ${lengthInWords({ terrain }, riseMeters)} · ${formatFixed(slopeDegrees, 0)}°`,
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
  if (!route && !box && !kind.isRound) {
    const meters = Math.max(armMetersAt(frame, onSurface(level.terrain, stanceOf(item))) / 3, 1.8);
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
    const { selection } = frame.ui;
    const isSelected = membershipIn(selection);
    for (const thing of thingsIn(frame.registry.things, frame.level))
      drawThing(sketch, frame, thing, isSelected(thing));
    if (!hasThingTool(frame.ui)) return;
    const outlined = selection.length > MOST_OUTLINED ? [] : selection;
    for (const prop of outlined.flatMap((thing) => asProp(thing) ?? [])) drawProp(sketch, frame.level, prop);
    drawHandles(sketch, frame);
  };
}
