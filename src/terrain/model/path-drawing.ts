// Drawing a path click by click. It is in the level from its second point on, and all of one drawing is one undo step.
import type { Place } from '../../common/maths';
import { cancelGesture, updateUi, type State, type Stop, type Store, type UiState } from '../../store';
import {
  PATH_KINDS,
  pathsWithImages,
  pathThrough,
  removePoint,
  setWidth,
  widestOf,
  type PathKind,
  type Symmetry,
  type Toolbox,
} from '../core';
import { addPath, editSelectedPath, putPaths, selectedPathIn, selectPath } from './path-edits';
import { SCULPT_MODE_ID, terrainToolInHand, type PathDrawing } from './state';

export function pathToolInHand(ui: UiState): PathKind | undefined {
  return PATH_KINDS.find((kind) => kind === terrainToolInHand(ui));
}

/** Undo ends a drawing, by taking away the step that it has made. */
export function drawingIn(state: State): PathDrawing | undefined {
  const drawing = state.ui.path?.drawing;
  return drawing && selectedPathIn(state) && state.history.later.length <= drawing.redoCount ? drawing : undefined;
}

export function isDrawingPath(state: State): boolean {
  return state.ui.pathStart !== null || drawingIn(state) !== undefined;
}

/** The first click. `weight` is the share of the tool's width, which a pen's pressure sets. */
export function startPath(store: Store, { x, z }: Place, weight = 1): void {
  updateUi(store, { path: null, pathStart: { x, z, weight } });
}

function goOnDrawing(store: Store, drawing: Omit<PathDrawing, 'redoCount'>): void {
  const { ui, history } = store.getState();
  if (ui.path) updateUi(store, { path: { ...ui.path, drawing: { ...drawing, redoCount: history.later.length } } });
}

/** The second click, which makes the path. */
export function layPath(store: Store, kind: PathKind, place: Place, weight = 1): void {
  const { level, ui } = store.getState();
  if (!ui.pathStart) return;
  const { width, shoulder, depth } = ui.toolbox[kind];
  const places = [ui.pathStart, { ...place, weight }].map((end) => ({ ...end, widthMeters: end.weight * width }));
  const options = { widthMeters: width, shoulderMeters: shoulder, depthMeters: depth };
  const gesture = Symbol();
  addPath(store, pathThrough(level.terrain, kind, places, options), gesture);
  goOnDrawing(store, { end: 'last', isNew: true, gesture });
}

/** The next clicks add points to this end of the selected path. */
export function extendPath(store: Store, end: PathDrawing['end']): void {
  goOnDrawing(store, { end, isNew: false, gesture: Symbol() });
}

export function finishDrawing(store: Store): void {
  const { path } = store.getState().ui;
  selectPath(store, path?.id ?? null, path?.point);
}

/** A new path goes even if other edits have come in between its clicks. */
export function cancelDrawing(store: Store): void {
  const drawing = drawingIn(store.getState());
  if (drawing) cancelGesture(store, drawing.gesture);
  if (drawing?.isNew) editSelectedPath(store, 'Delete', () => undefined);
  selectPath(store, selectedPathIn(store.getState())?.id ?? null);
}

export function dropLastPoint(store: Store): void {
  const drawing = drawingIn(store.getState());
  const path = selectedPathIn(store.getState());
  if (drawing && path && path.points.length > 2) {
    const index = drawing.end === 'last' ? path.points.length - 1 : 0;
    editSelectedPath(store, 'Lay', removePoint(index), drawing.gesture);
    return;
  }
  cancelDrawing(store);
  if (drawing?.isNew && path) startPath(store, path.points[0]!);
}

function takeUpSettings(store: Store, toolbox: Toolbox, before: Toolbox): void {
  const drawing = drawingIn(store.getState());
  const path = selectedPathIn(store.getState());
  if (!drawing?.isNew || !path || toolbox[path.kind] === before[path.kind]) return;
  const { width, shoulder, depth } = toolbox[path.kind];
  const widen = setWidth((widestOf(path) * width) / before[path.kind].width);
  editSelectedPath(
    store,
    'Lay',
    (image, setting) => widen({ ...image, shoulderMeters: shoulder, depthMeters: depth }, setting),
    drawing.gesture,
  );
}

function takeUpSymmetry(store: Store, symmetry: Symmetry, before: Symmetry): void {
  const drawing = drawingIn(store.getState());
  const path = selectedPathIn(store.getState());
  if (!drawing?.isNew || !path) return;
  const paths = pathsWithImages(store.getState().level.terrain, path, before, symmetry);
  putPaths(store, `Lay a ${path.kind}`, paths, drawing.gesture);
}

/** A new path follows its tool's settings and the symmetry until it is finished, which another editing mode does too. */
export function keepDrawingCurrent(store: Store): Stop {
  const stops = [
    store.subscribe(
      ({ ui }) => ui.toolbox,
      (toolbox, before) => takeUpSettings(store, toolbox, before),
    ),
    store.subscribe(
      ({ ui }) => ui.symmetry,
      (symmetry, before) => takeUpSymmetry(store, symmetry, before),
    ),
    store.subscribe(
      ({ ui }) => ui.editMode === SCULPT_MODE_ID,
      () => finishDrawing(store),
    ),
  ];
  return () => stops.forEach((stop) => stop());
}
