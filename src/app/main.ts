import { addAtmospherePanel } from '../atmosphere/panel';
import { createSkyView } from '../atmosphere/view/sky';
import { addUnitPanel } from '../cob/panel';
import { createUnitsView } from '../cob/view';
import { messageOf } from '../common/errors';
import { addFlightPanel } from '../flight/panel';
import { createFlyersView, createFlyNodesView } from '../flight/view';
import { addMountPanel } from '../mounts/panel';
import { addRideControls, createHorseView } from '../mounts/view';
import { createPropsView } from '../placement/view';
import { addCameraControls } from '../render/camera-controls';
import { detectQuality } from '../render/quality';
import { createStage } from '../render/stage';
import { createSandtableStore, exampleLevel } from '../store';
import { addTerrainPanel } from '../terrain/panel';
import { addSculptTool, createTerrainView } from '../terrain/view';
import { byId } from '../ui/dom';
import { createKeyGuide } from '../ui/key-guide';
import { createKeyboard } from '../ui/keyboard';
import { showNotices } from '../ui/notices';
import { showStatusLine } from '../ui/status-line';
import { showToolbar } from '../ui/toolbar';
import { addViewPanel } from '../ui/view-panel';
import { loadAutosave } from './autosave';
import { createFiles, openServedFiles } from './files';
import { startFrameLoop } from './frame-loop';
import { createPageInterface, type App } from './page-interface';
import { keepPreferences } from './preferences';
import { bindShortcuts } from './shortcuts';

const PANELS = [addTerrainPanel, addFlightPanel, addUnitPanel, addAtmospherePanel, addMountPanel];
const VIEWS = [createSkyView, createTerrainView, createPropsView, createFlyNodesView, createUnitsView, createHorseView];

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

  const stage = createStage(byId('view') as HTMLCanvasElement, store, deviceQuality);
  const files = createFiles(store, stage.maxTextureSide);
  const actions = { chooseFiles: files.choose, download: files.download, showKeys: createKeyGuide() };
  showToolbar(store, actions);
  for (const addPanel of PANELS) addPanel(store);
  addViewPanel(store, deviceQuality);
  showStatusLine(store);
  showNotices(store);

  const keyboard = createKeyboard();
  bindShortcuts(store, keyboard, actions);
  addRideControls(store, keyboard);
  const [moveCamera, sculpt] = [
    addCameraControls(stage.canvas, store, keyboard),
    addSculptTool(stage.canvas, store, keyboard),
  ];

  await openServedFiles(store, files);
  const views = [...VIEWS.map((createView) => createView(stage)), createFlyersView(stage, byId('labels'))];
  const draw = startFrameLoop(store, stage, views, (nowMs, elapsedSeconds) => {
    moveCamera(elapsedSeconds);
    sculpt(nowMs);
  });
  byId('splash').remove();
  return { store, files, draw };
}

window.sandtable = createPageInterface(start());
window.sandtable.ready.catch(
  (error: unknown) => (byId('splash').textContent = `Sandtable cannot start. ${messageOf(error)}`),
);
