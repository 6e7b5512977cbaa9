import { addAtmospherePanel } from '../atmosphere/panel';
import { createSkyView } from '../atmosphere/view/sky';
import { addUnitPanel } from '../cob/panel';
import { createBenchTool, createSkins, createUnitsView } from '../cob/view';
import { messageOf } from '../common/errors';
import { addFlightPanel } from '../flight/panel';
import { createFlyersView, createFlyNodesView, createInspectTool, createRouteMarksView } from '../flight/view';
import { addMountPanel } from '../mounts/panel';
import { addRideControls, createMountsView } from '../mounts/view';
import { addPlacePanel } from '../placement/panel';
import { createPlacementView, createPlaceTools } from '../placement/view';
import { PLANET_PANELS } from '../planet/panel';
import { PLANET_VIEWS } from '../planet/view';
import { addCameraControls } from '../render/camera-controls';
import { addPointerTools, type PointerTool } from '../render/pointer-tools';
import { detectQuality } from '../render/quality';
import { createStage } from '../render/stage';
import { createSandtableStore, exampleLevel, keepBenchFitted } from '../store';
import { addTerrainPanel, showNewDialog } from '../terrain/panel';
import { createTerrainTools, createTerrainView } from '../terrain/view';
import { byId } from '../ui/dom';
import { createKeyGuide } from '../ui/key-guide';
import { createKeyboard } from '../ui/keyboard';
import { reportFailure, showNotices } from '../ui/notices';
import { addOverlayPanel } from '../ui/overlay-panel';
import { showStatusLine } from '../ui/status-line';
import { showToolbar } from '../ui/toolbar';
import { addViewPanel } from '../ui/view-panel';
import { loadAutosave } from './autosave';
import { createFiles } from './files';
import { startFrameLoop } from './frame-loop';
import { createPageInterface, type App } from './page-interface';
import { keepPreferences } from './preferences';
import { createJobRunner } from './run-job';
import { openServedFiles } from './served-files';
import { bindShortcuts } from './shortcuts';

const PANELS = [
  addTerrainPanel,
  addPlacePanel,
  addUnitPanel,
  addOverlayPanel,
  addFlightPanel,
  addAtmospherePanel,
  addMountPanel,
  ...PLANET_PANELS,
];
const VIEWS = [
  createSkyView,
  createTerrainView,
  createPlacementView,
  createFlyNodesView,
  createRouteMarksView,
  createMountsView,
];

async function start(): Promise<App> {
  const deviceQuality = detectQuality();
  if (!deviceQuality) throw new Error('It needs WebGL 2, which this browser lacks or has switched off.');
  const autosave = await loadAutosave();
  const store = createSandtableStore(autosave.level ?? exampleLevel());
  keepPreferences(store, autosave.level !== undefined);
  autosave.start(store);
  window.addEventListener('beforeunload', (event) => {
    const { ui, history } = store.getState();
    if (ui.autosave === 'failed' && history.earlier.length > 0) event.preventDefault();
  });

  const stage = createStage(byId('view') as HTMLCanvasElement, byId('sketch'), store, deviceQuality);
  const [keyboard, runJob] = [createKeyboard(), createJobRunner(store)];
  const skins = createSkins(store, runJob);
  const files = createFiles(store, runJob, skins.whenLoaded);
  keepBenchFitted(store);
  // Of two bindings for a key the first wins, so Esc ends a drag before it does anything else.
  const tools: PointerTool[] = [];
  const useTools = addPointerTools(stage.canvas, store, keyboard, tools);
  tools.push(
    ...createTerrainTools(store, keyboard),
    ...createPlaceTools(store, keyboard),
    createInspectTool(store),
    createBenchTool(store),
  );
  const moveCamera = addCameraControls(stage.canvas, store, keyboard);
  const takeReins = addRideControls(stage.canvas, store, keyboard);

  const showNew = (): void => reportFailure(store, showNewDialog(store, runJob));
  const actions = { showNew, chooseFiles: files.choose, download: files.download, showKeys: createKeyGuide() };
  bindShortcuts(store, keyboard, stage.canvas, actions);
  showToolbar(store, actions);
  for (const addPanel of PANELS) addPanel(store, { keyboard, runJob, ...actions, chooseFolder: files.chooseFolder });
  addViewPanel(store, deviceQuality);
  showStatusLine(store);
  showNotices(store);

  await openServedFiles(store, files);
  await skins.whenLoaded();
  const views = [
    ...VIEWS.map((createView) => createView(stage)),
    createUnitsView(stage, skins),
    createFlyersView(stage, byId('labels')),
    ...PLANET_VIEWS.map((createView) => createView(stage, store, keyboard)),
  ];
  const draw = startFrameLoop(store, stage, views, (nowMs, elapsedSeconds) => {
    moveCamera(elapsedSeconds);
    takeReins(elapsedSeconds);
    useTools(nowMs);
  });
  byId('splash').remove();
  return { store, files, draw };
}

window.sandtable = createPageInterface(start());
window.sandtable.ready.catch(
  (error: unknown) => (byId('splash').textContent = `Sandtable cannot start. ${messageOf(error)}`),
);
