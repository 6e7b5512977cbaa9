// What dragging each handle of the selected path does.
import { distanceBetween, type Place, type Point } from '../../../common/maths';
import { GRAB_PIXELS, type Drag, type Pointer } from '../../../render/pointer-tools';
import { cancelGesture, orSayWhy, updateUi, type Gesture, type Store } from '../../../store';
import {
  canLoop,
  clampToLevel,
  editedPaths,
  insertPoint,
  isEndOf,
  movePoint,
  pathsOf,
  raisePoint,
  removePoint,
  setLoop,
  setPointWidth,
  type Path,
  type PathEdit,
} from '../../core';
import { drawingIn, putPaths, selectedPathIn } from '../../model';
import { pointOn, type PathHandle } from './path-handles';
import { pressureOf } from './pen';

/** A press that moves less than this is a click. */
export const CLICK_PIXELS = 4;
/** The least share of a path's width that a pen gives. */
export const MIN_WEIGHT = 0.2;

export interface PathPress {
  readonly store: Store;
  readonly path: Path;
  readonly pointer: Pointer;
  readonly gesture: Gesture;
}

interface DragSpec {
  /** The undo step's name, before "a road" or the like. */
  readonly verb: string;
  /** Whether the edit is made at the press, and not only once the pointer has moved. */
  readonly isImmediate?: boolean;
  editAt(pointer: Pointer): PathEdit | undefined;
  onEdit?(): void;
  onEnd?(isDragged: boolean): void;
}

/** Each frame edits the paths as they were at the press, so that a drag leaves no trace of where it has been. */
function dragPath({ store, path, pointer: press, gesture }: PathPress, spec: DragSpec): Drag {
  const { level, ui } = store.getState();
  const drawing = drawingIn(store.getState());
  const name = `${drawing ? 'Lay' : spec.verb} a ${path.kind}`;
  let isDragged = false;
  let shownFor = '';
  function update(pointer: Pointer): void {
    isDragged ||= pointer.screen.distanceTo(press.screen) > CLICK_PIXELS;
    const key = JSON.stringify([pointer.ray(), pointer.pressure]);
    const edit = key !== shownFor && (isDragged || spec.isImmediate) && spec.editAt(pointer);
    if (!edit) return;
    shownFor = key;
    orSayWhy(store, () => {
      putPaths(store, name, editedPaths(level.terrain, path.id, ui.symmetry, edit), drawing?.gesture ?? gesture);
      spec.onEdit?.();
    });
  }
  update(press);
  return {
    ground: level.terrain,
    update,
    end: () => spec.onEnd?.(isDragged),
    cancel() {
      if (drawing) putPaths(store, name, pathsOf(level.terrain), drawing.gesture);
      else cancelGesture(store, gesture);
      updateUi(store, { path: ui.path });
    },
  };
}

export function choosePoint(store: Store, point: number | null): void {
  const { path } = store.getState().ui;
  if (path && path.point !== point) updateUi(store, { path: { ...path, point } });
}

/** A click on the point runs `onClick`. An end that is dropped on the other end closes a loop. */
export function dragPoint(press: PathPress, handle: PathHandle, onClick: () => void): Drag {
  const { store, path } = press;
  const { terrain } = store.getState().level;
  const { index } = handle;
  const grabbed = press.pointer.ground(terrain) ?? handle;
  const last = path.points.length - 1;
  const canClose = isEndOf(path, index) && canLoop({ ...path, points: path.points.slice(1) });
  const otherEnd = pointOn(terrain, path, last - index);
  const closeLoop: PathEdit = (image, setting) => setLoop(true)(removePoint(index)(image, setting)!, setting);
  choosePoint(store, index);
  return dragPath(press, {
    verb: 'Move a point of',
    editAt(pointer) {
      if (canClose && pointer.pixelsTo([otherEnd]) < GRAB_PIXELS) return closeLoop;
      const hit = pointer.ground(terrain);
      const place = hit && { x: handle.x + hit.x - grabbed.x, z: handle.z + hit.z - grabbed.z };
      return place && movePoint(index, clampToLevel(terrain, place));
    },
    onEnd(isDragged) {
      if (!isDragged) onClick();
    },
  });
}

/** With a pen, the point's width follows the hardest pressure. `start` is where a click puts the point. */
export function dragNewPoint(
  press: PathPress,
  index: number,
  widthMeters: number,
  { start, onEnd }: { readonly start?: Place | undefined; readonly onEnd?: () => void },
): Drag {
  const { store, path } = press;
  const { level, ui } = store.getState();
  let weight = MIN_WEIGHT;
  return dragPath(press, {
    verb: 'Add a point to',
    isImmediate: start !== undefined,
    editAt(pointer) {
      weight = Math.max(weight, pressureOf(store, pointer));
      const isStill = pointer.screen.distanceTo(press.pointer.screen) <= CLICK_PIXELS;
      const place = (isStill && start) || pointer.ground(level.terrain);
      return place && insertPoint(index, place, weight < 1 ? weight * ui.toolbox[path.kind].width : widthMeters);
    },
    onEdit: () => choosePoint(store, index),
    onEnd: () => onEnd?.(),
  });
}

/** Where the pointer's ray meets the level plane through a point. */
function onPlaneOf(pointer: Pointer, { y }: Point): Place | undefined {
  const [origin, direction] = pointer.ray();
  const meters = (y - origin.y) / direction.y;
  if (!(meters > 0 && meters < Infinity)) return undefined;
  return { x: origin.x + direction.x * meters, z: origin.z + direction.z * meters };
}

export function dragWidth(press: PathPress, handle: PathHandle): Drag {
  const { store, path } = press;
  const { terrain } = store.getState().level;
  const point = path.points[handle.index]!;
  const grabbed = onPlaneOf(press.pointer, handle) ?? handle;
  const reachMeters = distanceBetween(point, handle);
  return dragPath(press, {
    verb: 'Change the width of',
    editAt(pointer) {
      const place = onPlaneOf(pointer, handle);
      if (!place) return undefined;
      const outwardMeters =
        ((place.x - grabbed.x) * (handle.x - point.x) + (place.z - grabbed.z) * (handle.z - point.z)) / reachMeters;
      const leastMeters = Math.min(terrain.cellMeters / 2, point.widthMeters);
      return setPointWidth(handle.index, Math.max(point.widthMeters + 2 * outwardMeters, leastMeters));
    },
  });
}

export function dragHeight(press: PathPress, handle: PathHandle): Drag {
  const metersPerPixel = press.pointer.metersPerPixelAt(handle);
  return dragPath(press, {
    verb: 'Change the height of',
    editAt: ({ screen }) => raisePoint(handle.index, (press.pointer.screen.y - screen.y) * metersPerPixel),
  });
}

/** For a tool's press, once the path is selected. */
export function pathPressOf(store: Store, pointer: Pointer, gesture: Gesture): PathPress | undefined {
  const path = selectedPathIn(store.getState());
  return path && { store, path, pointer, gesture };
}
