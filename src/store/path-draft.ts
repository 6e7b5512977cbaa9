// A path is in the level from its second point on, as one gesture. Applying it only stops it from being a draft.
import { applyPath, type PathKind, type PathPoint } from '../terrain/core';
import { cancelGesture, edit } from './commands';
import { updateUi, type State, type Store } from './store';
import type { PathDraft } from './ui-state';

export function draftIn({ level, ui: { path, tool, mode } }: State): PathDraft | undefined {
  return path?.shown === level.terrain && path.kind === tool && mode === 'sculpt' ? path : undefined;
}

/** Begins a draft or moves its points. With the same points, it takes up changed settings. */
export function showPath(store: Store, kind: PathKind, points: readonly PathPoint[]): void {
  const { level, ui } = store.getState();
  const { before, props, gesture } = draftIn(store.getState()) ?? {
    before: level.terrain,
    props: level.placement.props,
    gesture: Symbol(),
  };
  const { width, shoulder, depth } = ui.toolbox[kind];
  const path = {
    kind,
    points,
    widthMeters: width,
    shoulderMeters: shoulder,
    depthMeters: depth,
    symmetry: ui.symmetry,
  };
  const laid = points.length < 2 ? undefined : applyPath(before, path);
  const terrain = laid?.terrain ?? before;
  const kept = laid ? props.filter((prop) => !laid.isOnPath(prop)) : props;
  const placement = { ...level.placement, props: kept.length === props.length ? props : kept };
  const isShown = terrain === level.terrain && placement.props === level.placement.props;
  if (!isShown && (laid || !cancelGesture(store, gesture)))
    edit(store, { kind: 'replaceLevel', level: { ...level, terrain, placement } }, gesture);
  updateUi(store, {
    path: points.length > 0 ? { kind, points, before, props, shown: store.getState().level.terrain, gesture } : null,
  });
}

export function applyDraft(store: Store): void {
  updateUi(store, { path: null });
}

export function cancelDraft(store: Store): void {
  const draft = draftIn(store.getState());
  if (draft) showPath(store, draft.kind, []);
}
