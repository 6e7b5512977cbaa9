import { Box3, Ray, Vector3 } from 'three';
import { clamp, type Stance } from '../../common/maths';
import { GRAB_PIXELS, type Drag, type Pointer, type PointerTool } from '../../render/pointer-tools';
import { onSurface } from '../../render/sketch';
import {
  addThing,
  cameraOf,
  changeSelected,
  deleteSelected,
  duplicateSelected,
  isThingKind,
  movedItem,
  routeOf,
  select,
  selectedIn,
  stanceOf,
  thingsIn,
  turnSelected,
  type Gesture,
  type Item,
  type State,
  type Store,
  type Thing,
} from '../../store';
import type { Keyboard } from '../../ui/keyboard';
import { BOX_METERS_RANGE } from '../core';
import { boxMatrix } from './boxes';
import { bodyOf, handlesOf, leastArmMeters, onPlaneOf, trackOf } from './handles';

const CLICK_PIXELS = 4;
const TURN_DEGREES = 15;
/** About how far each kind of body reaches from its middle. */
const BODY_METERS = { flyer: 4, unit: 3, start: 2, dummy: 1.5 };
const UNIT_CUBE = new Box3(new Vector3(-0.5, -0.5, -0.5), new Vector3(0.5, 0.5, 0.5));

/** Under 1 is a hit, and the least wins: a body before a box, and a box before a route. */
function missOf(state: State, pointer: Pointer, thing: Thing & { item: Item }): number {
  const { terrain } = state.level;
  const { item, kind } = thing;
  if (kind === 'box') {
    const [origin, direction] = pointer.ray().map((point) => new Vector3().copy(point));
    const matrix = boxMatrix(terrain, item as Parameters<typeof boxMatrix>[1]);
    const hit = new Ray(origin, direction)
      .clone()
      .applyMatrix4(matrix.clone().invert())
      .intersectBox(UNIT_CUBE, new Vector3());
    return hit ? 0.6 - 1 / (10 + hit.applyMatrix4(matrix).distanceTo(origin!)) : 1;
  }
  const body = bodyOf(state, thing);
  const route = routeOf(item);
  const bodyMiss =
    pointer.pixelsTo([body]) / Math.max(BODY_METERS[kind] / pointer.metersPerPixelAt(body), 2 * GRAB_PIXELS);
  return bodyMiss < 1
    ? bodyMiss / 2
    : 0.6 + (0.4 * (route ? pointer.pixelsTo(trackOf(terrain, route)) : Infinity)) / GRAB_PIXELS;
}

/** Leaves the item alone until the pointer has really moved, so that a click is no edit. */
function dragTo(
  store: Store,
  press: Pointer,
  gesture: Gesture,
  itemAt: (pointer: Pointer) => Item | undefined,
  onFirstMove?: () => void,
): Drag {
  let last: Pointer | undefined;
  return {
    update(pointer) {
      if (
        last
          ? pointer.screen.equals(last.screen) && pointer.isShiftHeld === last.isShiftHeld
          : pointer.screen.distanceTo(press.screen) <= CLICK_PIXELS
      )
        return;
      const item = itemAt(pointer);
      if (item) changeSelected(store, item, gesture);
      if (!last) onFirstMove?.();
      last = pointer;
    },
  };
}

function carry(store: Store, press: Pointer, gesture: Gesture, thing: Thing & { item: Item }): Drag {
  const { level } = store.getState();
  const from = stanceOf(thing.item);
  // What is grabbed high above the ground moves in its own plane.
  const grip =
    thing.kind === 'flyer' || thing.kind === 'box' || !press.ground() ? bodyOf(store.getState(), thing) : undefined;
  const placeOf = (pointer: Pointer): { x: number; z: number } | undefined =>
    grip && grip.y < press.ray()[0].y - 1 ? onPlaneOf(grip, pointer) : pointer.ground();
  const start = placeOf(press);
  return dragTo(store, press, gesture, (pointer) => {
    const place = placeOf(pointer);
    return (
      start &&
      place &&
      movedItem(level, thing.item, { ...from, x: from.x + place.x - start.x, z: from.z + place.z - start.z })
    );
  });
}

function grabHandle(store: Store, press: Pointer, gesture: Gesture): Drag | undefined {
  const state = store.getState();
  const selected = selectedIn(store.getState());
  if (!selected) return undefined;
  const handles = handlesOf(
    state.level,
    selected.item,
    leastArmMeters(cameraOf(state), state.level.terrain, selected.item),
  );
  const pixels = handles.map(({ point }) => press.pixelsTo([point]));
  if (!(Math.min(...pixels) < GRAB_PIXELS)) return undefined;
  const handle = handles[pixels.indexOf(Math.min(...pixels))]!;
  const { kind, index } = selected;
  const choose = (): void =>
    select(store, { kind, index, ...(handle.routePoint !== undefined && { routePoint: handle.routePoint }) });
  if (!handle.look.includes('small')) choose();
  return dragTo(store, press, gesture, (pointer) => handle.dragged(pointer, press), choose);
}

function grabThing(store: Store, press: Pointer, gesture: Gesture): Drag | undefined {
  const state = store.getState();
  const [nearest] = thingsIn(state.level)
    .map((thing) => ({ thing, miss: missOf(state, press, thing) }))
    .filter(({ miss }) => miss < 1)
    .sort((a, b) => a.miss - b.miss);
  select(store, nearest?.thing ?? null);
  return nearest && carry(store, press, gesture, nearest.thing);
}

/** A box is dragged out from corner to corner. Anything else follows the pointer until it is let go. */
function addAndDrag(store: Store, press: Pointer, gesture: Gesture): Drag | undefined {
  const state = store.getState();
  const hit = press.ground();
  const kind = state.ui.place.tool;
  if (!hit || !isThingKind(kind)) return undefined;
  const stance: Stance = {
    x: hit.x,
    z: hit.z,
    headingDegrees: kind === 'box' ? 0 : Math.round(cameraOf(state).yawDegrees),
  };
  addThing(store, kind, stance, gesture, kind === 'start' ? stance : undefined);
  const added = selectedIn(store.getState());
  if (!added) return undefined;
  if (kind !== 'box') return carry(store, press, gesture, added);
  return dragTo(store, press, gesture, (pointer) => {
    const corner = pointer.ground() ?? onPlaneOf(onSurface(state.level.terrain, hit), pointer);
    const side = (meters: number): number => clamp(Math.round(10 * Math.abs(meters)) / 10, 0.5, BOX_METERS_RANGE.max);
    return (
      corner && {
        ...added.item,
        x: (hit.x + corner.x) / 2,
        z: (hit.z + corner.z) / 2,
        widthMeters: side(corner.x - hit.x),
        depthMeters: side(corner.z - hit.z),
      }
    );
  });
}

/** Select, and the tools that add things. The selection's handles work with all of them. */
export function createSelectTool(store: Store, keyboard: Keyboard): PointerTool {
  const isInHand: PointerTool['isInHand'] = ({ mode, place }) =>
    mode === 'place' && (place.tool === 'select' || isThingKind(place.tool));
  const when = (): boolean => isInHand(store.getState().ui) && selectedIn(store.getState()) !== undefined;
  keyboard.bind({ keys: ['Delete', 'Backspace'], when, run: () => deleteSelected(store) });
  keyboard.bind({ keys: ['Mod+KeyD'], when, run: () => duplicateSelected(store) });
  keyboard.bind({ keys: ['[', 'BracketLeft'], when, repeats: true, run: () => turnSelected(store, -TURN_DEGREES) });
  keyboard.bind({ keys: [']', 'BracketRight'], when, repeats: true, run: () => turnSelected(store, TURN_DEGREES) });
  keyboard.bind({ keys: ['Escape'], when, run: () => select(store, null) });
  return {
    isInHand,
    press: (pointer, gesture) =>
      grabHandle(store, pointer, gesture) ??
      (store.getState().ui.place.tool === 'select' ? grabThing : addAndDrag)(store, pointer, gesture),
  };
}
