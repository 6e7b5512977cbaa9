// Decides what a press means for the paths: to grab a handle, add a point, select a path or start a new one.
import { distanceBetween } from '../../../common/maths';
import { GRAB_PIXELS, type Drag, type Pointer, type PointerTool } from '../../../render/pointer-tools';
import { cancelGesture, orSayWhy, type Gesture, type Store } from '../../../store';
import {
  canLoop,
  isEndOf,
  movePoint,
  nearestSampleOf,
  pathCovers,
  pathsOf,
  removePoint,
  sampleAt,
  setLoop,
  setPointWidth,
  type Path,
  type PathKind,
} from '../../core';
import {
  deletePathPoint,
  drawingIn,
  dropLastPoint,
  editSelectedPath,
  extendPath,
  finishDrawing,
  layPath,
  pathToolInHand,
  selectedPathIn,
  selectPath,
  startPath,
} from '../../model';
import {
  CLICK_PIXELS,
  dragHeight,
  dragNewPoint,
  dragPoint,
  dragWidth,
  MIN_WEIGHT,
  pathPressOf,
  type PathPress,
} from './path-drags';
import { pathHandlesIn, pointHandlesOf, type PathHandle } from './path-handles';
import { pressureOf } from './pen';

/** A path that is thin on the screen can be clicked from this far past its edge. */
const PICK_PIXELS = 5;
/** A brush that is held on a path for longer than this sculpts under it. */
const CLICK_MS = 400;

function handleUnder(pointer: Pointer, handles: readonly PathHandle[]): PathHandle | undefined {
  const near = handles.map((handle) => ({ handle, pixels: pointer.pixelsTo([handle]) }));
  return near.filter(({ pixels }) => pixels < GRAB_PIXELS).toSorted((a, b) => a.pixels - b.pixels)[0]?.handle;
}

/** Where paths overlap, it is the one whose middle is nearest. */
function pathUnder(store: Store, pointer: Pointer): Path | undefined {
  const hit = pointer.ground();
  if (!hit) return undefined;
  const marginMeters = PICK_PIXELS * pointer.metersPerPixelAt(hit);
  const metersTo = (path: Path): number => distanceBetween(nearestSampleOf(path, hit), hit);
  const near = pathsOf(store.getState().level.terrain).filter((path) => pathCovers(path, hit, marginMeters));
  return near.toSorted((a, b) => metersTo(a) - metersTo(b))[0];
}

/** A click on an end goes on drawing from it. While drawing, it closes a loop or, on the newest point, finishes. */
function clickPoint({ store, path }: PathPress, index: number): void {
  const drawing = drawingIn(store.getState());
  const end = index === 0 ? 'first' : 'last';
  if (!isEndOf(path, index) || !pathToolInHand(store.getState().ui)) return;
  if (!drawing) {
    extendPath(store, end);
    return;
  }
  if (end !== drawing.end && canLoop(path)) editSelectedPath(store, 'Lay', setLoop(true), drawing.gesture);
  finishDrawing(store);
}

function grab(press: PathPress, handle: PathHandle): Drag | undefined {
  const { store, path, pointer } = press;
  const { role, index } = handle;
  if (role === 'width') return dragWidth(press, handle);
  if (role === 'height') return dragHeight(press, handle);
  if (role === 'insert')
    return dragNewPoint(press, index, sampleAt(path, 'along', index - 0.5).widthMeters, { start: handle });
  if (!pointer.isCommandHeld) {
    const drag = dragPoint(press, handle, () => clickPoint(press, index));
    return { ...drag, end: (release) => endDrag(store, drag, release) };
  }
  const drawing = drawingIn(store.getState());
  if (drawing) editSelectedPath(store, 'Lay', removePoint(index), drawing.gesture);
  else deletePathPoint(store, index);
  return undefined;
}

/** A loop has no end left to draw from. */
function endDrag(store: Store, drag: Drag, release: Pointer): void {
  drag.end?.(release);
  if (selectedPathIn(store.getState())?.isLoop) finishDrawing(store);
}

/** A ramp is done at its second point, and any path once it has reached another. */
function finishIfDone(store: Store): void {
  const path = selectedPathIn(store.getState());
  const newest = drawingIn(store.getState())?.end === 'first' ? path?.points[0] : path?.points.at(-1);
  if (path?.kind === 'ramp' || newest?.joinedTo !== undefined) finishDrawing(store);
}

/** On the path's own surface a point goes between two others, and elsewhere it goes on from the end being drawn. */
function addPoint(press: PathPress): Drag | undefined {
  const { store, path, pointer } = press;
  const drawing = drawingIn(store.getState());
  const hit = pointer.ground();
  if (!hit) return undefined;
  const { along, widthMeters } = nearestSampleOf(path, hit);
  const isBetween =
    pathUnder(store, pointer) === path && (path.isLoop || (along > 0 && along < path.points.length - 1));
  if (isBetween) return dragNewPoint(press, Math.floor(along) + 1, widthMeters, { start: drawing && hit });
  if (!drawing) return undefined;
  const index = drawing.end === 'first' ? 0 : path.points.length;
  const neighbour = path.points[Math.max(index - 1, 0)]!;
  return dragNewPoint(press, index, neighbour.widthMeters, { start: hit, onEnd: () => finishIfDone(store) });
}

/** A pen presses harder after it lands, so a point's width is known only as the pen lifts. */
function dragStart(store: Store, press: Pointer): Drag {
  let weight = MIN_WEIGHT;
  function update(pointer: Pointer): void {
    const hit = pointer.ground();
    weight = Math.max(weight, pressureOf(store, pointer));
    if (hit) startPath(store, hit, weight);
  }
  selectPath(store, null);
  update(press);
  return { update, cancel: () => selectPath(store, null) };
}

function dragSecondPoint(store: Store, kind: PathKind, pointer: Pointer): Drag | undefined {
  const { level, ui } = store.getState();
  const hit = pointer.ground();
  // The second click of a double click lands on the first point.
  if (!hit || distanceBetween(hit, ui.pathStart!) < CLICK_PIXELS * pointer.metersPerPixelAt(hit)) return undefined;
  let weight = Math.max(pressureOf(store, pointer), MIN_WEIGHT);
  orSayWhy(store, () => layPath(store, kind, hit, weight));
  const drawing = drawingIn(store.getState());
  if (!drawing) return undefined;
  let shown = { place: hit, weight };
  return {
    ground: level.terrain,
    update(moved) {
      const place = moved.ground(level.terrain) ?? shown.place;
      weight = Math.max(weight, pressureOf(store, moved));
      if (distanceBetween(place, shown.place) === 0 && weight === shown.weight) return;
      shown = { place, weight };
      editSelectedPath(store, 'Lay', movePoint(1, place), drawing.gesture);
      editSelectedPath(store, 'Lay', setPointWidth(1, weight * ui.toolbox[kind].width), drawing.gesture);
    },
    end: () => finishIfDone(store),
    cancel: () => dropLastPoint(store),
  };
}

function handleOfSelection(store: Store, pointer: Pointer): PathHandle | undefined {
  return handleUnder(
    pointer,
    pathHandlesIn(store.getState(), (point) => pointer.metersPerPixelAt(point)),
  );
}

function pressWithPathTool(store: Store, kind: PathKind, pointer: Pointer, gesture: Gesture): Drag | undefined {
  const state = store.getState();
  if (state.ui.pathStart) return dragSecondPoint(store, kind, pointer);
  const isDrawing = drawingIn(state) !== undefined;
  if (pointer.isShiftHeld && !isDrawing) return dragStart(store, pointer);
  const press = pathPressOf(store, pointer, gesture);
  const handle = handleOfSelection(store, pointer);
  if (press && handle) return grab(press, handle);
  if (press && isDrawing) return addPoint(press);

  const path = pathUnder(store, pointer);
  if (!path) return dragStart(store, pointer);
  selectPath(store, path.id);
  if (path === press?.path) return addPoint(press);
  const point = handleUnder(pointer, pointHandlesOf(state.level.terrain, path));
  // The click that selects a path does nothing more, but a drag already moves the point that it began on.
  return point && dragPoint({ store, path, pointer, gesture }, point, () => undefined);
}

export function createPathTool(store: Store): PointerTool {
  return {
    isInHand: (ui) => pathToolInHand(ui) !== undefined,
    press: (pointer, gesture) => pressWithPathTool(store, pathToolInHand(store.getState().ui)!, pointer, gesture),
  };
}

/** Lets the selected path's handles be dragged while another tool is in hand. */
export function withPathHandles(store: Store, tool: PointerTool): PointerTool {
  return {
    ...tool,
    press(pointer, gesture) {
      const press = pathPressOf(store, pointer, gesture);
      const handle = handleOfSelection(store, pointer);
      return press && handle ? grab(press, handle) : tool.press(pointer, gesture);
    },
  };
}

/** A quick click with this brush selects the path under it, in place of a dab. A stroke still works under the path. */
export function withPathPicking(store: Store, brush: PointerTool): PointerTool {
  return {
    ...brush,
    press(press, gesture) {
      const path = press.isCommandHeld || press.isShiftHeld ? undefined : pathUnder(store, press);
      const drag = brush.press(press, gesture);
      if (!path || !drag) return drag;
      let isClick = true;
      return {
        ...drag,
        update(pointer) {
          isClick &&= pointer.screen.distanceTo(press.screen) <= CLICK_PIXELS;
          drag.update(pointer);
        },
        end(release) {
          drag.end?.(release);
          if (!isClick || release.timeMs - press.timeMs > CLICK_MS) return;
          cancelGesture(store, gesture);
          selectPath(store, path.id);
        },
      };
    },
  };
}
