import { Trash2 } from 'lucide';
import { setParam, type Command, type Control, type State } from '../../store';
import { followGround } from '../core';
import { cancelDrawing, dropLastPoint, finishDrawing, isDrawingPath, pathToolInHand, startPath } from './path-drawing';
import { deletePathPoint, deleteSelectedPath, editSelectedPath, selectedPathIn, selectedPointIn } from './path-edits';
import { SCULPT_MODE_ID } from './state';
import { TOOL_PARAM_ID } from './tool-params';

const OF_PATHS = { modes: [SCULPT_MODE_ID], place: 'Terrain › Path' };

const isEditingPath = (state: State): boolean => selectedPathIn(state) !== undefined && !isDrawingPath(state);
const isEditingPoint = (state: State): boolean => selectedPointIn(state) !== undefined && !isDrawingPath(state);

export const FINISH_PATH: Command = {
  id: 'terrain.applyPath',
  label: 'Finish the path',
  help: 'Stop adding points. It can still be changed',
  keywords: 'apply',
  ...OF_PATHS,
  keys: ['Enter'],
  row: 'path',
  when: isDrawingPath,
  hint: { text: 'finish', order: 1, when: ({ ui }) => ui.pathStart === null },
  run: ({ store }) => finishDrawing(store),
};

export const CANCEL_PATH: Command = {
  id: 'terrain.cancelPath',
  label: 'Cancel the path',
  help: 'Take back what has been drawn',
  ...OF_PATHS,
  keys: ['Escape'],
  row: 'path',
  when: isDrawingPath,
  hint: { text: 'cancel', order: 2 },
  run: ({ store }) => cancelDrawing(store),
};

export const DELETE_PATH_POINT: Command = {
  id: 'terrain.dropLastPoint',
  label: 'Delete a point',
  help: 'Delete the chosen point of the path, or the last one while drawing',
  ...OF_PATHS,
  keys: ['Backspace', 'Delete'],
  row: 'delete',
  when: (state) => isDrawingPath(state) || isEditingPoint(state),
  run({ store }) {
    const point = selectedPointIn(store.getState());
    if (isDrawingPath(store.getState())) dropLastPoint(store);
    else if (point) deletePathPoint(store, point.index);
  },
};

export const DELETE_PATH: Command = {
  id: 'terrain.deletePath',
  label: 'Delete the path',
  help: 'Delete the selected path. The ground and the trees under it come back',
  keywords: 'remove road river ramp',
  icon: Trash2,
  ...OF_PATHS,
  keys: ['Backspace', 'Delete'],
  row: 'delete',
  when: (state) => selectedPathIn(state) !== undefined,
  keysWhen: (state) => isEditingPath(state) && !isEditingPoint(state),
  run: ({ store }) => deleteSelectedPath(store),
};

export const FOLLOW_GROUND: Command = {
  id: 'terrain.followGround',
  label: 'Fit the path to the ground',
  help: 'Take all its heights from the ground as it is now',
  keywords: 'regrade drape',
  ...OF_PATHS,
  when: (state) => selectedPathIn(state) !== undefined,
  run: ({ store }) => editSelectedPath(store, 'Refit', followGround),
};

export const BRANCH_PATH: Command = {
  id: 'terrain.branchPath',
  label: 'Branch off the path',
  help: 'Start a new path that is joined to this one at the chosen point',
  keywords: 'junction fork',
  ...OF_PATHS,
  when: isEditingPoint,
  run({ store }) {
    const path = selectedPathIn(store.getState());
    const point = selectedPointIn(store.getState());
    if (!path || !point) return;
    setParam(store, TOOL_PARAM_ID, path.kind);
    startPath(store, point);
  },
};

export const PATH_COMMANDS = [FINISH_PATH, CANCEL_PATH, DELETE_PATH_POINT, DELETE_PATH, FOLLOW_GROUND, BRANCH_PATH];

function hint(key: string, text: string, when: (state: State) => boolean): Control {
  return { modes: [SCULPT_MODE_ID], keys: [key], label: text, isHintOnly: true, hint: { text, order: 3, when } };
}

export const PATH_CONTROLS: readonly Control[] = [
  hint('Ctrl click', 'delete a point', (state) => selectedPathIn(state) !== undefined && !!pathToolInHand(state.ui)),
  hint(
    'Shift click',
    'trace downhill',
    (state) => pathToolInHand(state.ui) === 'river' && !isDrawingPath(state) && !selectedPathIn(state),
  ),
  hint('Shift click', 'branch off', (state) => isEditingPath(state) && !!pathToolInHand(state.ui)),
];
