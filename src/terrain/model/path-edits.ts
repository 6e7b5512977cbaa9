// Selecting a path, and changing it as a named undo step.
import { MAX_NAME_LENGTH } from '../../common/schema';
import { editPart, updateUi, type Gesture, type State, type Store } from '../../store';
import {
  editedPaths,
  freePathId,
  pathsOf,
  pathsWith,
  removePoint,
  withPaths,
  type Path,
  type PathEdit,
  type PathPoint,
} from '../core';

export interface SelectedPoint extends PathPoint {
  readonly index: number;
}

export function selectedPathIn({ level, ui }: State): Path | undefined {
  return pathsOf(level.terrain).find(({ id }) => id === ui.path?.id);
}

/** Undefined if no point is chosen, or if Undo has taken it away. */
export function selectedPointIn(state: State): SelectedPoint | undefined {
  const index = state.ui.path?.point ?? -1;
  const point = selectedPathIn(state)?.points[index];
  return point && { ...point, index };
}

/** Ends any drawing. `point` is the index of the point whose width and height are offered. */
export function selectPath(store: Store, id: number | null, point: number | null = null): void {
  updateUi(store, { path: id === null ? null : { id, point, drawing: null }, pathStart: null });
}

export function putPaths(store: Store, name: string, paths: readonly Path[], gesture?: Gesture): void {
  editPart(store, name, 'terrain', (terrain) => withPaths(terrain, paths), gesture);
}

/** Adds it with its images under the symmetry, and selects it. */
export function addPath(store: Store, path: Path, gesture?: Gesture): void {
  const { level, ui } = store.getState();
  const id = freePathId(pathsOf(level.terrain));
  putPaths(store, `Lay a ${path.kind}`, pathsWith(level.terrain, { ...path, id }, ui.symmetry), gesture);
  selectPath(store, id);
}

/** The step is named by the verb and the path's kind, as in "Delete a road". */
export function editSelectedPath(store: Store, verb: string, edit: PathEdit, gesture?: Gesture): void {
  const { level, ui } = store.getState();
  const path = selectedPathIn(store.getState());
  if (!path) return;
  putPaths(store, `${verb} a ${path.kind}`, editedPaths(level.terrain, path.id, ui.symmetry, edit), gesture);
}

export function deleteSelectedPath(store: Store): void {
  editSelectedPath(store, 'Delete', () => undefined);
  selectPath(store, null);
}

export function deletePathPoint(store: Store, index: number): void {
  editSelectedPath(store, 'Delete a point of', removePoint(index));
  selectPath(store, selectedPathIn(store.getState())?.id ?? null);
}

/** A blank name leaves the old one. */
export function renameSelectedPath(store: Store, typed: string): void {
  const path = selectedPathIn(store.getState());
  const name = typed.trim().slice(0, MAX_NAME_LENGTH);
  if (!path || !name) return;
  const paths = editedPaths(store.getState().level.terrain, path.id, 'none', () => ({ ...path, name }));
  putPaths(store, `Rename a ${path.kind}`, paths);
}
