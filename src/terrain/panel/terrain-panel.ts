import type GUI from 'lil-gui';
import { formatDecimal } from '../../common/text';
import type { State, Store } from '../../store';
import { commandButton } from '../../ui/command-button';
import type { PageContext } from '../../ui/page';
import { addHelp, addReadout, addRow, bindParams, showWhile } from '../../ui/panel';
import { DRY_METERS, paramsOfTool, TOOL_NAMES, type Tool } from '../core';
import { ERODE_COMMANDS, isTerrainTool, pathToolInHand, SCULPT_MODE_ID, selectedPathIn, TRACE_RIVER } from '../model';
import { CHOOSE_STAMP_IMAGE, CROP_TERRAIN, RESIZE_TERRAIN } from './commands';
import { addLayerRows } from './layer-rows';

function isChosen(tool: Tool): (state: State) => boolean {
  return ({ ui }) => ui.tool === tool;
}

/** The Path panel then has the width and the like, which would be confusing to show twice. */
function isEditingPath(state: State): boolean {
  return pathToolInHand(state.ui) !== undefined && selectedPathIn(state) !== undefined;
}

function chosenToolHelp({ registry, ui }: State): string {
  return registry.tools.find(({ mode, id }) => mode === SCULPT_MODE_ID && id === ui.tool)?.help ?? '';
}

function gridInWords({ level: { terrain } }: State): string {
  return `${terrain.columns} × ${terrain.rows}, ${formatDecimal(terrain.cellMeters, 3)} m cells`;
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
  for (const tool of TOOL_NAMES) {
    const paramIds = paramsOfTool(tool).map(({ id }) => id);
    showWhile(store, (state) => isChosen(tool)(state) && !isEditingPath(state), bindParams(panel, store, paramIds));
  }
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
}

export function addTerrainPanel(context: PageContext): void {
  const { store, panels } = context;
  const panel = panels.add({ title: 'Terrain', order: 10, opensIn: SCULPT_MODE_ID });
  addHelp(panel, store, chosenToolHelp);
  addToolRows(panel, context);
  showWhile(store, ({ ui }) => isTerrainTool(ui.tool), bindParams(panel, store, ['brush.symmetry']));
  showWhile(
    store,
    ({ ui }) => isTerrainTool(ui.tool) && ui.tool !== 'vertex' && ui.tool !== 'water',
    bindParams(panel, store, ['brush.pen']),
  );
  addReadout(panel, store, 'Grid', gridInWords);
  addRow(panel, 'calls', commandButton(context, RESIZE_TERRAIN), commandButton(context, CROP_TERRAIN));
  addLayerRows(panel, context);
}
