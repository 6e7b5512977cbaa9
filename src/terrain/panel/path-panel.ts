// The panel of the selected path.
import type { Controller, GUI } from 'lil-gui';
import { isEditing, watch, type State, type Store } from '../../store';
import { commandButton } from '../../ui/command-button';
import type { PageContext } from '../../ui/page';
import { addHelp, addRow, bindParams, showWhile } from '../../ui/panel';
import { canLoop, type Path } from '../core';
import {
  BRANCH_PATH,
  CANCEL_PATH,
  DELETE_PATH,
  DELETE_PATH_POINT,
  drawingIn,
  FINISH_PATH,
  FOLLOW_GROUND,
  pathInWords,
  renameSelectedPath,
  SCULPT_MODE_ID,
  selectedPathIn,
  selectedPointIn,
} from '../model';
import { createNameField } from './name-field';

function ofPath<Value>(read: (path: Path) => Value, otherwise: Value): (state: State) => Value {
  return (state) => {
    const path = selectedPathIn(state);
    return path ? read(path) : otherwise;
  };
}

function nameField(store: Store): HTMLElement {
  const nameIn = ofPath(({ name }) => name, '');
  const input = createNameField(
    'Path name',
    () => nameIn(store.getState()),
    (name) => renameSelectedPath(store, name),
  );
  input.title = 'Rename the path';
  watch(store, nameIn, (name) => (input.value = name));
  return input;
}

function addShapeRows(panel: GUI, store: Store): void {
  const row = (id: string, label: string): Controller[] =>
    bindParams(panel, store, [id]).map((control) => control.name(label));
  row('path.width', 'Width');
  row('path.shoulder', 'Shoulder');
  showWhile(
    store,
    ofPath(({ kind }) => kind === 'river', false),
    row('path.depth', 'Depth'),
  );
  showWhile(
    store,
    ofPath(({ kind }) => kind === 'road', false),
    bindParams(panel, store, ['path.fence']),
  );
  showWhile(store, ofPath(canLoop, false), bindParams(panel, store, ['path.loop']));
}

/** The card is the mounts', which may have been removed. */
function isTestRideOpen(state: State): boolean {
  return state.registry.cards.some((card) => card.id === 'ride.roadTest' && card.isOpen(state));
}

/** The command is the mounts', which may have been removed. */
function addTestRideRow(panel: GUI, context: PageContext): void {
  const command = context.commands.get('ride.testRoad');
  if (!command) return;
  const isRoad = ofPath(({ kind }) => kind !== 'river', false);
  showWhile(context.store, (state) => isRoad(state) && !drawingIn(state), [
    addRow(panel, 'calls wide', commandButton(context, command)),
  ]);
}

export function addPathPanel(context: PageContext): void {
  const { store, panels } = context;
  const isShown = (state: State): boolean => state.ui.mode === SCULPT_MODE_ID && selectedPathIn(state) !== undefined;
  // A brush that is taken up meanwhile needs the Terrain panel.
  const leadsWhile = (state: State): boolean => isTestRideOpen(state) && (isShown(state) || !isEditing(state));
  const isDrawing = (state: State): boolean => drawingIn(state) !== undefined;
  const panel = panels.add({ title: 'Path', order: 9, opensIn: SCULPT_MODE_ID, isShown, leadsWhile });
  addRow(panel, 'path-name', nameField(store), commandButton(context, DELETE_PATH, { isIconOnly: true }));
  addHelp(panel, store, (state) => ofPath((path) => pathInWords(state.level, path), '')(state));
  addTestRideRow(panel, context);
  addShapeRows(panel, store);

  const pointButtons = [
    commandButton(context, BRANCH_PATH, { label: 'Branch off' }),
    commandButton(context, DELETE_PATH_POINT, { label: 'Delete point' }),
  ];
  const pointFields = bindParams(panel, store, ['path.point.width', 'path.point.height']);
  showWhile(store, (state) => selectedPointIn(state) !== undefined, pointFields);
  showWhile(store, (state) => selectedPointIn(state) !== undefined && !isDrawing(state), [
    addRow(panel, 'calls', ...pointButtons),
  ]);

  const finish = commandButton(context, FINISH_PATH, { label: 'Finish' });
  finish.className = 'plain';
  showWhile(store, isDrawing, [
    addRow(panel, 'calls', finish, commandButton(context, CANCEL_PATH, { label: 'Cancel' })),
  ]);
  const fit = commandButton(context, FOLLOW_GROUND, { label: 'Fit to ground' });
  showWhile(store, (state) => !isDrawing(state), [addRow(panel, 'calls wide', fit)]);
}
