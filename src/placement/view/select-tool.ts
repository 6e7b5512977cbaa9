// Select, and the tools that add things other than props.
import { Box2 } from 'three';
import { clamp, type Place } from '../../common/maths';
import { GRAB_PIXELS, type Drag, type Pointer, type PointerTool } from '../../render/pointer-tools';
import { onSurface } from '../../render/sketch';
import {
  cameraOf,
  membershipOf,
  orSayWhy,
  select,
  selectAll,
  selectedIn,
  stanceOf,
  updateUi,
  type Gesture,
  type PlacedThing,
  type Store,
  type ThingKind,
} from '../../store';
import { element } from '../../ui/dom';
import { BOX_METERS_RANGE } from '../core';
import {
  addThing,
  BOX,
  carried,
  changeThings,
  editableIn,
  hasThingTool,
  kindInHand,
  PROP,
  snapIn,
  toggleInSelection,
} from '../model';
import { bodyOf, groundShift, handlesIn, onPlaneOf } from './handles';
import { createBoxPicker, thingUnder } from './picking';
import './marquee.css';

const CLICK_PIXELS = 4;
/** A finger covers what it aims at. */
const FINGER_GRAB_PIXELS = 20;

/** What a press on the level has to work with. */
interface Press {
  readonly store: Store;
  readonly canvas: HTMLCanvasElement;
  readonly pointer: Pointer;
  readonly gesture: Gesture;
}

/** A drag that does nothing until the pointer has really moved, and is a click if it never does. */
function dragOrClick(
  { pointer: pressed }: Press,
  onMove: (pointer: Pointer) => void,
  onClick?: () => void,
): Required<Pick<Drag, 'update' | 'end'>> {
  let last: Pointer | undefined;
  function hasMoved({ screen, isShiftHeld, isCommandHeld }: Pointer): boolean {
    if (!last) return screen.distanceTo(pressed.screen) > CLICK_PIXELS;
    return !screen.equals(last.screen) || isShiftHeld !== last.isShiftHeld || isCommandHeld !== last.isCommandHeld;
  }
  return {
    update(pointer) {
      if (!hasMoved(pointer)) return;
      last = pointer;
      onMove(pointer);
    },
    end() {
      if (!last) onClick?.();
    },
  };
}

/** Gives what edits the level at each move of a drag. */
function editorOf(
  { store, gesture }: Press,
  verb: string,
  thingsAt: (pointer: Pointer) => readonly PlacedThing[] | undefined,
): (pointer: Pointer) => void {
  let { level } = store.getState();
  return (pointer) => {
    // After a key such as Delete or Undo, the indices that the drag holds may be those of other things.
    if (store.getState().level !== level) return;
    const things = thingsAt(pointer);
    if (things) orSayWhy(store, () => changeThings(store, verb, things, gesture));
    level = store.getState().level;
  };
}

/** Carries the whole selection by one of its things. */
function carry(press: Press, held: PlacedThing, onClick?: () => void): Drag {
  const state = press.store.getState();
  const things = editableIn(state.ui.selection);
  const stance = stanceOf(held.item);
  // What is grabbed high above the ground moves in its own plane.
  const body = bodyOf(state, held);
  const isGrabbedHigh = held.kind.isAirborne || held.kind === BOX || !press.pointer.ground();
  const [eye] = press.pointer.ray();
  const movesInPlane = held.kind !== PROP && isGrabbedHigh && body.y < eye.y - 1;
  const start = onPlaneOf(body, press.pointer);
  function shiftTo(pointer: Pointer): Place | undefined {
    if (!movesInPlane) return groundShift(state.level.terrain, stance, press.pointer, pointer);
    const place = onPlaneOf(body, pointer);
    return start && place && { x: place.x - start.x, z: place.z - start.z };
  }
  const move = editorOf(press, 'Move', (pointer) => {
    const by = shiftTo(pointer);
    return by && carried(state.level, things, stance, by, snapIn(state, pointer));
  });
  return dragOrClick(press, move, onClick);
}

function grabHandle(press: Press, onClick?: () => void): Drag | undefined {
  const { store, pointer: pressed } = press;
  const handles = handlesIn(store.getState());
  const pixels = handles.map(({ point }) => pressed.pixelsTo([point]));
  if (!(Math.min(...pixels) < (pressed.isFinger ? FINGER_GRAB_PIXELS : GRAB_PIXELS))) return undefined;
  const handle = handles[pixels.indexOf(Math.min(...pixels))]!;
  const { routePoint } = handle;
  function selectPoint(): void {
    const selected = selectedIn(store.getState());
    if (!selected || selected.routePoint === routePoint) return;
    select(store, { kind: selected.kind, index: selected.index, ...(routePoint !== undefined && { routePoint }) });
  }
  // A small handle's point does not exist until it has been dragged.
  if (!handle.look.includes('small')) selectPoint();
  const change = editorOf(press, handle.verb, (pointer) => handle.dragged(pointer, pressed));
  function onMove(pointer: Pointer): void {
    change(pointer);
    selectPoint();
  }
  return dragOrClick(press, onMove, onClick);
}

/** Selects what is in the box as it is dragged out, besides what `keeps` the selection. */
function dragBox(press: Press, marquee: HTMLElement, keeps: boolean, onClick: () => void): Drag {
  const { store, canvas } = press;
  const before = store.getState().ui.selection;
  const kept = keeps ? before : [];
  const isKept = membershipOf(kept);
  let pick: ReturnType<typeof createBoxPicker> | undefined;
  function stretch(pointer: Pointer): void {
    const box = new Box2().setFromPoints([press.pointer.screen, pointer.screen]);
    const { min, max } = box;
    marquee.style.cssText = `left: ${min.x}px; top: ${min.y}px; width: ${max.x - min.x}px; height: ${max.y - min.y}px`;
    marquee.hidden = false;
    pick ??= createBoxPicker(canvas, store.getState());
    selectAll(store, [...kept, ...pick(box).filter((thing) => !isKept(thing))]);
  }
  const { level } = store.getState();
  // After an edit, the things that were found may have other indices.
  const isCurrent = (): boolean => store.getState().level === level;
  const drag = dragOrClick(press, (pointer) => isCurrent() && stretch(pointer), onClick);
  return {
    update: drag.update,
    end(pointer) {
      marquee.hidden = true;
      drag.end(pointer);
    },
    cancel() {
      marquee.hidden = true;
      if (isCurrent()) updateUi(store, { selection: before });
    },
  };
}

function pressToSelect(press: Press, marquee: HTMLElement): Drag {
  const { store, canvas, pointer } = press;
  const state = store.getState();
  const { selection, place } = state.ui;
  const thing = thingUnder(canvas, state, pointer);
  const adds = pointer.isShiftHeld || place.addsToSelection;
  const isSelected = thing !== undefined && membershipOf(selection)(thing);
  const click = (): void => (adds ? toggleInSelection(store, thing ? [thing] : []) : select(store, thing ?? null));
  // The handles of several stand among other things, which a click must still reach.
  const handleDrag = grabHandle(press, adds || selection.length > 1 ? () => thing && click() : undefined);
  if (handleDrag) return handleDrag;
  if (!thing || (adds && !isSelected)) return dragBox(press, marquee, adds, click);
  if (!isSelected) select(store, thing);
  return carry(press, thing, click);
}

/** A box is dragged out from corner to corner. Anything else follows the pointer until it is let go. */
function addAndDrag(press: Press, kind: ThingKind): Drag | undefined {
  const { store, gesture } = press;
  const state = store.getState();
  const hit = press.pointer.ground();
  if (!hit) return undefined;
  const from = snapIn(state, press.pointer).place(hit);
  const headingDegrees = kind === BOX ? 0 : Math.round(cameraOf(state).yawDegrees);
  if (!addThing(store, kind, { ...from, headingDegrees }, gesture)) return undefined;
  const added = selectedIn(store.getState())!;
  if (kind !== BOX) return carry(press, added);
  const resize = editorOf(press, 'Resize', (pointer) => {
    const place = pointer.ground() ?? onPlaneOf(onSurface(state.level.terrain, hit), pointer);
    if (!place) return undefined;
    const corner = snapIn(state, pointer).place(place);
    const side = (meters: number): number => clamp(Math.round(10 * Math.abs(meters)) / 10, 0.5, BOX_METERS_RANGE.max);
    const item = {
      ...added.item,
      x: (from.x + corner.x) / 2,
      z: (from.z + corner.z) / 2,
      widthMeters: side(corner.x - from.x),
      depthMeters: side(corner.z - from.z),
    };
    return [{ ...added, item }];
  });
  return dragOrClick(press, resize);
}

export function createSelectTool(store: Store, canvas: HTMLCanvasElement): PointerTool {
  const marquee = Object.assign(element('div', 'marquee'), { hidden: true });
  canvas.after(marquee);
  // A drag that another tool or another level cuts short gets no `end`.
  store.subscribe(
    ({ level, ui }) => `${level.id} ${hasThingTool(ui)}`,
    () => (marquee.hidden = true),
  );
  return {
    isInHand: hasThingTool,
    press(pointer, gesture) {
      const press = { store, canvas, pointer, gesture };
      const kind = kindInHand(store.getState());
      return kind ? (grabHandle(press) ?? addAndDrag(press, kind)) : pressToSelect(press, marquee);
    },
  };
}
