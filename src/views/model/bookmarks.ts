// What can be done with the level's bookmarks. Each is known by its place in the list.
import type { CameraPose } from '../../common/camera';
import { clamp, wrapAngle } from '../../common/maths';
import { MAX_NAME_LENGTH } from '../../common/schema';
import {
  editPart,
  lensOf,
  returnToEditing,
  setParam,
  updateUi,
  viewpointOf,
  type State,
  type Store,
} from '../../store';
import {
  freshBookmarkName,
  isSamePose,
  SAME_VIEW_TOLERANCE,
  viewsOf,
  type Bookmark,
  type View,
  type Views,
} from '../core';

declare module '../../store/state' {
  interface Level {
    readonly views: Views;
  }
}

/** Another mechanic's parameters, which are passed over where it is absent. */
const FOV_PARAM_ID = 'frustum.fov';
const FROM_OUTSIDE_PARAM_ID = 'frustum.outside';

/** What is on the screen, whether the editor's camera shows it or a mode's. */
function viewIn(state: State): View {
  const { pose, fovDegrees, seesAll } = viewpointOf(state);
  const camera: CameraPose = {
    x: pose.x,
    y: pose.y,
    z: pose.z,
    yawDegrees: wrapAngle(pose.yawDegrees, 360),
    pitchDegrees: clamp(pose.pitchDegrees, -90, 90),
  };
  return { camera, fovDegrees, isClearView: seesAll };
}

/** The place in the list of the bookmark that the screen shows, or −1. */
export function shownBookmarkIndex(state: State): number {
  const { bookmarks } = state.level.views;
  if (bookmarks.length === 0) return -1;
  const shown = viewIn(state);
  return bookmarks.findIndex(
    ({ camera, fovDegrees }) =>
      isSamePose(camera, shown.camera) && Math.abs(fovDegrees - shown.fovDegrees) < SAME_VIEW_TOLERANCE,
  );
}

function editBookmarks(store: Store, step: string, change: (list: readonly Bookmark[]) => readonly Bookmark[]): void {
  editPart(store, step, 'views', ({ bookmarks }) => viewsOf(change(bookmarks)));
}

function changeBookmark(store: Store, step: string, index: number, changes: Partial<Bookmark>): void {
  const before = store.getState().level.views.bookmarks[index];
  if (!before) return;
  const bookmark = { ...before, ...changes };
  if (JSON.stringify(bookmark) !== JSON.stringify(before))
    editBookmarks(store, step, (list) => list.with(index, bookmark));
}

const tidied = (name: string): string => name.trim().slice(0, MAX_NAME_LENGTH);

export function addBookmark(store: Store, name = ''): void {
  const state = store.getState();
  const bookmark = { name: tidied(name) || freshBookmarkName(state.level.views), ...viewIn(state) };
  editBookmarks(store, 'Add a bookmark', (list) => [...list, bookmark]);
}

/** An empty name changes nothing. */
export function renameBookmark(store: Store, index: number, name: string): void {
  if (tidied(name)) changeBookmark(store, 'Rename a bookmark', index, { name: tidied(name) });
}

/** It keeps its name, and takes the view that is on the screen. */
export function updateBookmark(store: Store, index: number): void {
  changeBookmark(store, 'Update a bookmark', index, viewIn(store.getState()));
}

export function removeBookmark(store: Store, index: number): void {
  if (store.getState().level.views.bookmarks[index])
    editBookmarks(store, 'Remove a bookmark', (list) => list.toSpliced(index, 1));
}

/** The editor's camera with the level's own FOV, whatever the screen makes of them. */
export function editorViewIn(state: State): View {
  const fovDegrees = state.registry.params.get(FOV_PARAM_ID)?.read(state) ?? lensOf(state).fovDegrees;
  return { camera: state.ui.camera, fovDegrees: Number(fovDegrees), isClearView: state.ui.clearView };
}

/** The FOV belongs to the level, so a view with another FOV makes an undo step. */
export function goToView(store: Store, { camera, fovDegrees, isClearView }: View): void {
  const state = store.getState();
  const { params } = state.registry;
  returnToEditing(store);
  if (params.get(FROM_OUTSIDE_PARAM_ID)?.read(state)) setParam(store, FROM_OUTSIDE_PARAM_ID, false);
  if (params.has(FOV_PARAM_ID) && editorViewIn(state).fovDegrees !== fovDegrees)
    setParam(store, FOV_PARAM_ID, fovDegrees);
  updateUi(store, { camera, returnCamera: null, clearView: isClearView });
}

export function goToBookmark(store: Store, index: number): void {
  const bookmark = store.getState().level.views.bookmarks[index];
  if (bookmark) goToView(store, bookmark);
}

/** The one after the bookmark that is shown, or else the first. */
export function goToNextBookmark(store: Store): void {
  const state = store.getState();
  goToBookmark(store, (shownBookmarkIndex(state) + 1) % state.level.views.bookmarks.length);
}
