import { Box3, Ray, Vector3 } from 'three';
import { clamp, type Place } from '../../common/maths';
import { GRAB_PIXELS, type Drag, type Pointer, type PointerTool } from '../../render/pointer-tools';
import { onSurface } from '../../render/sketch';
import {
  cameraOf,
  movedItem,
  routeOf,
  select,
  selectedIn,
  stanceOf,
  thingsIn,
  type Gesture,
  type Item,
  type PlacedThing,
  type State,
  type Store,
  type ThingKind,
} from '../../store';
import type { Terrain } from '../../terrain/core';
import { BOX_METERS_RANGE, type Box } from '../core';
import { addThing, asBox, BOX, changeSelected, hasThingTool, kindInHand } from '../model';
import { boxMatrix } from './boxes';
import { bodyOf, handlesOf, leastArmMeters, onPlaneOf, trackOf } from './handles';

const CLICK_PIXELS = 4;
const DEFAULT_RADIUS_METERS = 2;
const UNIT_CUBE = new Box3(new Vector3(-0.5, -0.5, -0.5), new Vector3(0.5, 0.5, 0.5));

/** What a press on the level has to work with. */
interface Press {
  readonly store: Store;
  readonly pointer: Pointer;
  readonly gesture: Gesture;
}

function metersToBox(terrain: Terrain, box: Box, pointer: Pointer): number | undefined {
  const [origin, direction] = pointer.ray().map((point) => new Vector3().copy(point));
  const matrix = boxMatrix(terrain, box);
  const rayInBox = new Ray(origin, direction).clone().applyMatrix4(matrix.clone().invert());
  return rayInBox.intersectBox(UNIT_CUBE, new Vector3())?.applyMatrix4(matrix).distanceTo(origin!);
}

/**
 * Under 1 is a hit, and the least wins. Bodies score up to 0.5, boxes from there to 0.6 with the nearest first, and
 * routes above that.
 */
function pickScore(state: State, pointer: Pointer, thing: PlacedThing): number {
  const { terrain } = state.level;
  const box = asBox(thing);
  if (box) {
    const meters = metersToBox(terrain, box, pointer);
    return meters === undefined ? 1 : 0.6 - 1 / (10 + meters);
  }
  const body = bodyOf(state, thing);
  const radiusPixels = (thing.kind.radiusMeters ?? DEFAULT_RADIUS_METERS) / pointer.metersPerPixelAt(body);
  const radiiFromBody = pointer.pixelsTo([body]) / Math.max(radiusPixels, 2 * GRAB_PIXELS);
  if (radiiFromBody < 1) return radiiFromBody / 2;
  const route = routeOf(thing.item);
  return route ? 0.6 + (0.4 * pointer.pixelsTo(trackOf(terrain, route))) / GRAB_PIXELS : 1;
}

/** Leaves the item alone until the pointer has really moved, so that a click is no edit. */
function dragSelected(
  { store, pointer: pressed, gesture }: Press,
  verb: string,
  itemAt: (pointer: Pointer) => Item | undefined,
  onFirstMove?: () => void,
): Drag {
  let last: Pointer | undefined;
  function hasMoved({ screen, isShiftHeld }: Pointer): boolean {
    if (!last) return screen.distanceTo(pressed.screen) > CLICK_PIXELS;
    return !screen.equals(last.screen) || isShiftHeld !== last.isShiftHeld;
  }
  return {
    update(pointer) {
      if (!hasMoved(pointer)) return;
      const item = itemAt(pointer);
      if (item) changeSelected(store, verb, item, gesture);
      if (!last) onFirstMove?.();
      last = pointer;
    },
  };
}

function carry(press: Press, thing: PlacedThing): Drag {
  const state = press.store.getState();
  const from = stanceOf(thing.item);
  // What is grabbed high above the ground moves in its own plane.
  const body = bodyOf(state, thing);
  const isGrabbedHigh = thing.kind.isAirborne || thing.kind === BOX || !press.pointer.ground();
  const [eye] = press.pointer.ray();
  const placeOf = (pointer: Pointer): Place | undefined =>
    isGrabbedHigh && body.y < eye.y - 1 ? onPlaneOf(body, pointer) : pointer.ground();
  const start = placeOf(press.pointer);
  return dragSelected(press, 'Move', (pointer) => {
    const place = placeOf(pointer);
    if (!start || !place) return undefined;
    return movedItem(state.level, thing.item, {
      ...from,
      x: from.x + place.x - start.x,
      z: from.z + place.z - start.z,
    });
  });
}

function grabHandle(press: Press): Drag | undefined {
  const state = press.store.getState();
  const selected = selectedIn(state);
  if (!selected) return undefined;
  const handles = handlesOf(state.level, selected, leastArmMeters(cameraOf(state), state.level.terrain, selected.item));
  const pixels = handles.map(({ point }) => press.pointer.pixelsTo([point]));
  if (!(Math.min(...pixels) < GRAB_PIXELS)) return undefined;
  const handle = handles[pixels.indexOf(Math.min(...pixels))]!;
  const { kind, index } = selected;
  const { routePoint } = handle;
  const selectPoint = (): void => select(press.store, { kind, index, ...(routePoint !== undefined && { routePoint }) });
  // A small handle's point does not exist until it has been dragged.
  if (!handle.look.includes('small')) selectPoint();
  return dragSelected(press, handle.verb, (pointer) => handle.dragged(pointer, press.pointer), selectPoint);
}

function grabThing(press: Press): Drag | undefined {
  const state = press.store.getState();
  const [nearest] = thingsIn(state.registry.things, state.level)
    .map((thing) => ({ thing, score: pickScore(state, press.pointer, thing) }))
    .filter(({ score }) => score < 1)
    .sort((a, b) => a.score - b.score);
  select(press.store, nearest?.thing ?? null);
  return nearest && carry(press, nearest.thing);
}

/** A box is dragged out from corner to corner. Anything else follows the pointer until it is let go. */
function addAndDrag(press: Press, kind: ThingKind): Drag | undefined {
  const { store, gesture } = press;
  const state = store.getState();
  const hit = press.pointer.ground();
  if (!hit) return undefined;
  const headingDegrees = kind === BOX ? 0 : Math.round(cameraOf(state).yawDegrees);
  addThing(store, kind, { x: hit.x, z: hit.z, headingDegrees }, gesture);
  const added = selectedIn(store.getState());
  if (!added) return undefined;
  if (kind !== BOX) return carry(press, added);
  return dragSelected(press, 'Resize', (pointer) => {
    const corner = pointer.ground() ?? onPlaneOf(onSurface(state.level.terrain, hit), pointer);
    if (!corner) return undefined;
    const side = (meters: number): number => clamp(Math.round(10 * Math.abs(meters)) / 10, 0.5, BOX_METERS_RANGE.max);
    return {
      ...added.item,
      x: (hit.x + corner.x) / 2,
      z: (hit.z + corner.z) / 2,
      widthMeters: side(corner.x - hit.x),
      depthMeters: side(corner.z - hit.z),
    };
  });
}

export function createSelectTool(store: Store): PointerTool {
  return {
    isInHand: hasThingTool,
    press(pointer, gesture) {
      const press = { store, pointer, gesture };
      const kind = kindInHand(store.getState());
      return grabHandle(press) ?? (kind ? addAndDrag(press, kind) : grabThing(press));
    },
  };
}
