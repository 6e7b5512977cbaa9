import type GUI from 'lil-gui';
import {
  ArrowDownToLine,
  ArrowUpFromLine,
  AudioWaveform,
  CircleDot,
  CloudRain,
  Droplet,
  Equal,
  MountainSnow,
  Paintbrush,
  Route,
  ScanSearch,
  ChartNoAxesColumnIncreasing,
  Stamp,
  TriangleRight,
  Waves,
  Spline,
} from 'lucide';
import { InputError } from '../../common/errors';
import { formatDecimal } from '../../common/text';
import {
  applyDraft,
  cancelDraft,
  draftIn,
  erodeLevel,
  OPEN_EXTENSIONS,
  setParam,
  terrainIn,
  updateUi,
  type RunJob,
  type State,
  type Store,
} from '../../store';
import { button, chooseFiles } from '../../ui/dom';
import { reportFailure } from '../../ui/notices';
import { addHelp, addReadout, addRow, bindParams, showWhile, type PanelActions } from '../../ui/panel';
import { addToolRail } from '../../ui/tool-rail';
import { DRY_METERS, paramsOfTool, stampImageOf, TOOL_NAMES, TOOLS, type Tool } from '../core';

const ICONS = {
  raise: ArrowUpFromLine,
  lower: ArrowDownToLine,
  smooth: Waves,
  flatten: Equal,
  noise: AudioWaveform,
  terrace: ChartNoAxesColumnIncreasing,
  stamp: Stamp,
  vertex: CircleDot,
  ramp: TriangleRight,
  road: Route,
  river: Spline,
  hydraulic: CloudRain,
  thermal: MountainSnow,
  paint: Paintbrush,
  water: Droplet,
  inspect: ScanSearch,
};

const withTool =
  (...tools: Tool[]) =>
  ({ ui }: State): boolean =>
    tools.includes(ui.tool);

export async function showNewDialog(store: Store, runJob: RunJob): Promise<void> {
  await (await import('./new-dialog')).askForNewTerrain(store, runJob);
}

async function loadStamp(store: Store, { runJob }: PanelActions, file: File): Promise<void> {
  const image = stampImageOf(terrainIn(await runJob(`Reading ${file.name}`, 'read', [file, {}])));
  if (!image) throw new InputError(`${file.name}: it is the same height all over, so it would stamp nothing.`);
  updateUi(store, { ownStamp: { name: file.name, image } });
  setParam(store, 'tool.stamp.image', 'own');
}

function addToolRows(panel: GUI, store: Store, actions: PanelActions): void {
  for (const tool of TOOL_NAMES)
    showWhile(
      store,
      withTool(tool),
      bindParams(
        panel,
        store,
        paramsOfTool(tool).map(({ id }) => id),
      ),
    );

  const vertexFields = bindParams(panel, store, ['vertex.height', 'vertex.units']);
  showWhile(store, ({ ui }) => ui.tool === 'vertex' && ui.vertex !== null, vertexFields);
  store.subscribe(
    ({ ui }) => ui.vertex,
    (vertex) => {
      if (!vertex) return;
      const field = vertexFields[store.getState().level.terrain.origin?.kind === 'w3e' ? 1 : 0]!;
      panel.open();
      field.domElement.querySelector('input')?.focus();
    },
  );

  const choose = (): void =>
    chooseFiles(OPEN_EXTENSIONS, false, ([file]) => file && reportFailure(store, loadStamp(store, actions, file)));
  showWhile(store, withTool('stamp'), [
    addRow(
      panel,
      'calls wide',
      button({ label: 'Choose an image…', help: 'A PNG, or any other heightmap', run: choose }),
    ),
  ]);
  showWhile(store, ({ ui }) => ui.tool === 'stamp' && ui.toolbox.stamp.image === 'own', [
    addReadout(panel, store, 'Your image', ({ ui }) => ui.ownStamp?.name ?? 'None chosen'),
  ]);

  const apply = button({ label: 'Apply', help: 'Keep it (Enter)', run: () => applyDraft(store) });
  const drop = button({ label: 'Cancel', help: 'Take it back (Esc)', run: () => cancelDraft(store) });
  showWhile(store, (state) => (draftIn(state)?.points.length ?? 0) > 1, [
    addRow(panel, 'calls', Object.assign(apply, { className: 'plain' }), drop),
  ]);

  for (const kind of ['hydraulic', 'thermal'] as const) {
    const erode = button({
      label: 'Erode the whole map',
      help: 'At this strength, and with the symmetry',
      run: () => reportFailure(store, erodeLevel(store, actions.runJob, kind)),
    });
    showWhile(store, withTool(kind), [addRow(panel, 'calls wide', erode)]);
  }
  showWhile(store, withTool('water'), bindParams(panel, store, ['sea.on']));
  showWhile(
    store,
    ({ ui, level }) => ui.tool === 'water' && level.terrain.seaMeters !== DRY_METERS,
    bindParams(panel, store, ['sea.level']),
  );
}

export function addTerrainPanel(panel: GUI, store: Store, actions: PanelActions): void {
  addToolRail(store, actions.keyboard, { mode: 'sculpt', paramId: 'brush.tool', tools: TOOLS, icons: ICONS });
  addHelp(panel, store, ({ ui }) => TOOLS[ui.tool].help);
  addToolRows(panel, store, actions);
  showWhile(store, ({ ui }) => ui.tool !== 'inspect', bindParams(panel, store, ['brush.symmetry']));
  showWhile(store, (state) => !withTool('inspect', 'vertex')(state), bindParams(panel, store, ['brush.pen']));
  addReadout(
    panel,
    store,
    'Grid',
    ({ level: { terrain } }) => `${terrain.columns} × ${terrain.rows}, ${formatDecimal(terrain.cellMeters, 3)} m cells`,
  );
  const reshape = (ask: 'askToResize' | 'askToCrop') => () =>
    reportFailure(
      store,
      import('./reshape-dialogs').then((dialogs) => dialogs[ask](store, actions.runJob)),
    );
  addRow(
    panel,
    'calls',
    button({ label: 'Resize…', help: 'Resample to another number of vertices', run: reshape('askToResize') }),
    button({ label: 'Crop…', help: 'Cut cells off the sides, or add some', run: reshape('askToCrop') }),
  );
}
