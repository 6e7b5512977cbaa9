// A path is in the level from its second point on, as one gesture. Applying it only stops it from being a draft.
import {
  cancelGesture,
  edit,
  scatterIn,
  updateUi,
  withScatterCleared,
  type State,
  type Stop,
  type Store,
} from '../../store';
import { applyPath, type PathKind, type DraftPoint } from '../core';
import { SCULPT_MODE_ID, terrainToolInHand, type PathDraft } from './state';

export function draftIn({ level, ui }: State): PathDraft | undefined {
  const { path } = ui;
  return path?.shown === level.terrain && path.kind === terrainToolInHand(ui) ? path : undefined;
}

/** Begins a draft or moves its points. With the same points, it takes up changed settings. */
export function showPath(store: Store, kind: PathKind, points: readonly DraftPoint[]): void {
  const { registry, level, ui } = store.getState();
  const { before, scatter, gesture } = draftIn(store.getState()) ?? {
    before: level.terrain,
    scatter: scatterIn(registry, level),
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
  const cleared = withScatterCleared(registry, level, (place) => laid?.isOnPath(place) ?? false, scatter);
  if (terrain !== level.terrain || cleared !== level) {
    // A path that has lost its second point leaves no undo step, unless other edits have followed it.
    const isTakenBack = !laid && cancelGesture(store, gesture);
    if (!isTakenBack) edit(store, `Lay a ${kind}`, () => ({ ...cleared, terrain }), gesture);
  }
  const shown = store.getState().level.terrain;
  updateUi(store, { path: points.length > 0 ? { kind, points, before, scatter, shown, gesture } : null });
}

function changeDraft(store: Store, change: (points: readonly DraftPoint[]) => readonly DraftPoint[]): void {
  const draft = draftIn(store.getState());
  if (draft) showPath(store, draft.kind, change(draft.points));
}

export function applyDraft(store: Store): void {
  updateUi(store, { path: null });
}

export function cancelDraft(store: Store): void {
  changeDraft(store, () => []);
}

export function dropLastPoint(store: Store): void {
  changeDraft(store, (points) => points.slice(0, -1));
}

/** Lays the draft again when its settings change, and applies it when another editing mode begins. */
export function keepDraftCurrent(store: Store): Stop {
  const layAgain = (): void => changeDraft(store, (points) => points);
  const stops = [
    store.subscribe(({ ui }) => ui.toolbox[ui.tool], layAgain),
    store.subscribe(({ ui }) => ui.symmetry, layAgain),
    store.subscribe(
      ({ ui }) => ui.editMode === SCULPT_MODE_ID,
      () => applyDraft(store),
    ),
  ];
  return () => stops.forEach((stop) => stop());
}
