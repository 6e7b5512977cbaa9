// Turns drags into strokes of the Cliff and Tiles tools.
import { distanceBetween, type Place } from '../../../common/maths';
import { placeBetween } from '../../../common/route';
import type { Drag, Pointer, PointerTool } from '../../../render/pointer-tools';
import { editPart, notify, setParam, type Gesture, type State, type Store } from '../../../store';
import {
  beginCliffStroke,
  beginRampRemoval,
  beginTileStroke,
  CLIFF_ACTIONS,
  nearestVertex,
  rampAt,
  tileAt,
  type CliffAction,
  type CornerStroke,
} from '../../core';
import { chosenTileIn, terrainToolInHand, TILE_ID } from '../../model';

const OPPOSITES: Partial<Record<CliffAction, CliffAction>> = { raise: 'lower', lower: 'raise' };
/** Marks this close leave no gap even under the smallest brush. */
const MARK_CELLS = 0.5;
const MARKS_PER_RADIUS = 8;

interface NamedStroke {
  readonly stepName: string;
  readonly stroke: CornerStroke;
}

function beginStroke(state: State, start: Place, isInverted: boolean): NamedStroke {
  const { level, ui } = state;
  const { radius, square, action: chosen } = ui.toolbox[ui.tool]!;
  const brush = { radiusMeters: radius, isSquare: square, symmetry: ui.symmetry };
  if (ui.tool === 'tiles')
    return { stepName: 'Paint tiles', stroke: beginTileStroke(start, chosenTileIn(state), brush) };
  if (chosen === 'ramp' && isInverted) {
    const pointed = { ...brush, radiusMeters: level.terrain.cellMeters };
    return { stepName: 'Remove a ramp', stroke: beginRampRemoval(start, pointed) };
  }
  const action = (isInverted && OPPOSITES[chosen]) || chosen;
  return { stepName: CLIFF_ACTIONS[action].stepName, stroke: beginCliffStroke(level.terrain, start, action, brush) };
}

function beginDrag(store: Store, start: Place, { stepName, stroke }: NamedStroke, gesture: Gesture): Drag {
  // The pointer is picked against the ground as it was, or a rising cliff would creep toward the camera.
  const ground = store.getState().level.terrain;
  const { tool, toolbox } = store.getState().ui;
  const markMeters = Math.max(MARK_CELLS * ground.cellMeters, toolbox[tool]!.radius / MARKS_PER_RADIUS);
  let last = start;
  let marks = [start];
  function sample(pointer: Pointer): void {
    const hit = pointer.ground(ground);
    if (!hit) return;
    const count = Math.ceil(distanceBetween(last, hit) / markMeters);
    for (let mark = 1; mark <= count; mark++) marks.push(placeBetween(last, hit, mark / count));
    last = hit;
  }
  return {
    ground,
    sample,
    update(pointer) {
      sample(pointer);
      const due = marks;
      marks = [];
      editPart(store, stepName, 'terrain', (terrain) => due.reduce(stroke, terrain), gesture);
    },
  };
}

export function createCornerTool(store: Store): PointerTool {
  function sayWhyNoRamp(start: Place): void {
    const { level, ui } = store.getState();
    const found = rampAt(level.terrain, start, ui.toolbox.cliff.radius);
    if ('problem' in found) notify(store, 'info', found.problem);
  }
  return {
    isInHand: (ui) => terrainToolInHand(ui) === 'cliff' || terrainToolInHand(ui) === 'tiles',
    press(pointer, gesture) {
      const start = pointer.ground();
      if (!start) return undefined;
      const state = store.getState();
      const { level, ui } = state;
      if (ui.tool === 'tiles' && pointer.isCommandHeld) {
        setParam(store, TILE_ID, tileAt(level.terrain, nearestVertex(level.terrain, start)));
        return undefined;
      }
      const drag = beginDrag(store, start, beginStroke(state, start, pointer.isCommandHeld), gesture);
      if (ui.tool === 'tiles' || ui.toolbox.cliff.action !== 'ramp' || pointer.isCommandHeld) return drag;
      // A finger has no hover, so it never saw the reason beside the pointer.
      return { ...drag, end: () => pointer.isFinger && sayWhyNoRamp(start) };
    },
  };
}
