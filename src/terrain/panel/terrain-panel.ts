import type GUI from 'lil-gui';
import { PURPOSE_LABELS, PURPOSE_PHRASES } from '../../common/purpose';
import { runCommand, sizeInWords, watch, type State, type Store } from '../../store';
import { commandButton } from '../../ui/command-button';
import { button, setText } from '../../ui/dom';
import type { PageContext } from '../../ui/page';
import { addHelp, addReadout, addRow, bindParams, showWhile } from '../../ui/panel';
import { CLIFF_ACTIONS, DRY_METERS, paramsOfTool, purposeOf, TOOL_NAMES, type Tool } from '../core';
import {
  CLIFF_ACTION_ID,
  ERODE_COMMANDS,
  isTerrainTool,
  PAINT_MATERIAL_ID,
  pathToolInHand,
  SCULPT_MODE_ID,
  selectedPathIn,
  TILE_ID,
  TRACE_RIVER,
} from '../model';
import { CHANGE_PURPOSE, CHOOSE_STAMP_IMAGE, CROP_TERRAIN, RESIZE_TERRAIN } from './commands';
import { addLayerRows } from './layer-rows';
import { addMaterialFolder, addMaterialSwatches } from './material-rows';
import { addCliffActions, addTileSwatches } from './warcraft-rows';

const CHOSEN_BY_BUTTONS = [PAINT_MATERIAL_ID, CLIFF_ACTION_ID, TILE_ID];
const CLIFF_SQUARE_ID = 'tool.cliff.square';

function isChosen(tool: Tool): (state: State) => boolean {
  return ({ ui }) => ui.tool === tool;
}

/** The Path panel then has the width and the like, which would be confusing to show twice. */
function isEditingPath(state: State): boolean {
  return pathToolInHand(state.ui) !== undefined && selectedPathIn(state) !== undefined;
}

function chosenToolHelp({ registry, ui }: State): string {
  if (ui.tool === 'cliff') return CLIFF_ACTIONS[ui.toolbox.cliff.action].help;
  return registry.tools.find(({ mode, id }) => mode === SCULPT_MODE_ID && id === ui.tool)?.help ?? '';
}

function addVertexRows(panel: GUI, store: Store): void {
  const fields = bindParams(panel, store, ['vertex.height', 'vertex.units']);
  showWhile(store, ({ ui }) => ui.tool === 'vertex' && ui.vertex !== null, fields);
  store.subscribe(
    ({ ui }) => ui.vertex,
    (vertex) => vertex && panel.open(),
  );
}

function addToolRows(panel: GUI, context: PageContext): void {
  const { store } = context;
  showWhile(store, isChosen('paint'), [addMaterialSwatches(panel, store)]);
  showWhile(store, isChosen('cliff'), [addCliffActions(panel, store)]);
  showWhile(store, isChosen('tiles'), [addTileSwatches(panel, store)]);
  for (const tool of TOOL_NAMES) {
    const paramIds = paramsOfTool(tool).flatMap(({ id }) =>
      CHOSEN_BY_BUTTONS.includes(id) || id === CLIFF_SQUARE_ID ? [] : [id],
    );
    showWhile(store, (state) => isChosen(tool)(state) && !isEditingPath(state), bindParams(panel, store, paramIds));
  }
  const hasShape = ({ ui }: State): boolean => ui.tool === 'cliff' && ui.toolbox.cliff.action !== 'ramp';
  showWhile(store, hasShape, bindParams(panel, store, [CLIFF_SQUARE_ID]));
  addVertexRows(panel, store);

  showWhile(store, isChosen('stamp'), [addRow(panel, 'calls wide', commandButton(context, CHOOSE_STAMP_IMAGE))]);
  showWhile(store, ({ ui }) => ui.tool === 'stamp' && ui.toolbox.stamp.image === 'own', [
    addReadout(panel, store, 'Your image', ({ ui }) => ui.customStamp?.name ?? 'None chosen'),
  ]);

  showWhile(store, isChosen('river'), [addRow(panel, 'calls wide', commandButton(context, TRACE_RIVER))]);

  for (const kind of ['hydraulic', 'thermal'] as const) {
    const erode = commandButton(context, ERODE_COMMANDS[kind], { label: 'Erode the whole map' });
    showWhile(store, isChosen(kind), [addRow(panel, 'calls wide', erode)]);
  }

  const showsSeaLevel = ({ ui, level }: State): boolean =>
    ui.tool === 'water' && level.terrain.seaMeters !== DRY_METERS;
  showWhile(store, isChosen('water'), bindParams(panel, store, ['sea.on']));
  showWhile(store, showsSeaLevel, bindParams(panel, store, ['sea.level']));

  showWhile(store, isChosen('paint'), [addMaterialFolder(panel, context)]);
}

/** It is in the way of everyone who has no pen, so it appears when one first comes near. */
function addPenRow(panel: GUI, store: Store): void {
  const takesPressure = ({ ui }: State): boolean =>
    isTerrainTool(ui.tool) && !['vertex', 'water', 'cliff', 'tiles'].includes(ui.tool);
  const rows = bindParams(panel, store, ['brush.pen']);
  const stopHiding = showWhile(store, () => false, rows);
  function onPointer({ pointerType }: PointerEvent): void {
    if (pointerType !== 'pen') return;
    window.removeEventListener('pointerover', onPointer);
    stopHiding();
    showWhile(store, takesPressure, rows);
  }
  window.addEventListener('pointerover', onPointer);
}

/** There is room for only one of the two. */
function gameOrGridInWords({ level }: State): string {
  const { columns, rows, cellMeters } = level.terrain;
  const purpose = purposeOf(level);
  return purpose === 'any' ? `${columns} × ${rows}, ${Number(cellMeters.toPrecision(3))} m` : PURPOSE_LABELS[purpose];
}

function addGridRow(panel: GUI, context: PageContext): void {
  const purpose = button({ label: '', run: () => runCommand(context, CHANGE_PURPOSE) });
  watch(context.store, gameOrGridInWords, (text) => {
    setText(purpose.querySelector('span')!, text);
    purpose.ariaLabel = text;
  });
  watch(
    context.store,
    ({ level }) => `For ${PURPOSE_PHRASES[purposeOf(level)]}: ${sizeInWords(level.terrain)}.`,
    (text) => (purpose.title = `${text} Click to change what the level is for`),
  );
  addRow(
    panel,
    'grid-size',
    purpose,
    commandButton(context, RESIZE_TERRAIN, { isTextOnly: true }),
    commandButton(context, CROP_TERRAIN, { isTextOnly: true }),
  );
}

export function addTerrainPanel(context: PageContext): void {
  const { store, panels } = context;
  const panel = panels.add({ title: 'Terrain', order: 10, opensIn: SCULPT_MODE_ID });
  addHelp(panel, store, chosenToolHelp);
  addToolRows(panel, context);
  showWhile(store, ({ ui }) => isTerrainTool(ui.tool), bindParams(panel, store, ['brush.symmetry']));
  addPenRow(panel, store);
  addGridRow(panel, context);
  addLayerRows(panel, context);
}
