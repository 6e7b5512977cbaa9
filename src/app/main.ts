import { createSceneryView, createSkyView } from '../atmosphere/view';
import { createBodiesView, createSkins } from '../cob/view';
import { messageOf } from '../common/errors';
import { createFlyersView, createFlyNodesView } from '../flight/view';
import { addRideControls, createMountsView } from '../mounts/view';
import { createBoxesView, createPropsView } from '../placement/view';
import { createPlanetView } from '../planet/view';
import { addCameraControls } from '../render/camera-controls';
import { addPointerTools, type PointerTool } from '../render/pointer-tools';
import { detectQuality } from '../render/quality';
import { createStage, type View } from '../render/stage';
import { createSandtableStore, exampleLevel, keepBenchFitted } from '../store';
import { addTerrainPanel, showNewDialog } from '../terrain/panel';
import { createTerrainTools, createTerrainView } from '../terrain/view';
import { byId, element } from '../ui/dom';
import { showFirstHint } from '../ui/first-hint';
import { createKeyboard } from '../ui/keyboard';
import { reportFailure, showNotices } from '../ui/notices';
import { whenPartsLoaded } from '../ui/on-first-use';
import { addOverlayPanel } from '../ui/overlay-panel';
import { createPanels } from '../ui/panel';
import { showStatusLine } from '../ui/status-line';
import { showToolbar } from '../ui/toolbar';
import { addViewPanel } from '../ui/view-panel';
import { startFrameLoop } from './frame-loop';
import { reportGraphicsLoss } from './graphics-loss';
import { loadRestOnUse } from './load-rest';
import { createPageInterface, type App } from './page-interface';
import { keepPreferences } from './preferences';
import { loadSaving, type Saving } from './saving';
import { saveScreenshot } from './screenshot';
import { openServedFiles } from './served-files';
import { bindShortcuts } from './shortcuts';

const VIEWS = [
  createSkyView,
  createTerrainView,
  createPropsView,
  createBoxesView,
  createFlyNodesView,
  createMountsView,
  createPlanetView,
];

const sayOnSplash = (...parts: (string | Node)[]): void =>
  byId('splash').replaceChildren(...parts.map((part) => (typeof part === 'string' ? element('p', '', part) : part)));

async function start({ level, start: startSaving }: Saving): Promise<App> {
  const deviceQuality = detectQuality();
  if (!deviceQuality) throw new Error('It needs WebGL 2, which this browser lacks or has switched off.');
  document.documentElement.classList.toggle('software-drawn', deviceQuality === 'low');
  const store = createSandtableStore(level ?? exampleLevel());
  const keyboard = createKeyboard();
  keepPreferences(store, level !== undefined);
  const stage = createStage(byId('view') as HTMLCanvasElement, byId('sketch'), store, deviceQuality);
  const tools: PointerTool[] = [];
  const views: View[] = [];
  const panels = createPanels(store);
  const whenDrawable = (): Promise<unknown> =>
    Promise.all([skins.whenLoaded(), scenery.whenLoaded(), whenPartsLoaded()]);
  const scenery = createSceneryView(stage, store);
  const { runJob, files, ...dialogs } = loadRestOnUse({
    store,
    stage,
    keyboard,
    panels,
    tools,
    views,
    scenery,
    whenDrawable,
  });
  const showRecent = startSaving(store, runJob);
  const skins = createSkins(store, runJob);
  keepBenchFitted(store);
  reportGraphicsLoss(store, stage.canvas, files.download);

  const useTools = addPointerTools(stage.canvas, store, keyboard, tools);
  tools.push(...createTerrainTools(store, keyboard));
  const moveCamera = addCameraControls(stage.canvas, store, keyboard);
  const takeReins = addRideControls(stage.canvas, store, keyboard);

  const actions = {
    ...dialogs,
    showNew: () => reportFailure(store, showNewDialog(store, runJob)),
    chooseFiles: files.choose,
    chooseFolder: files.chooseFolder,
    showRecent: () => reportFailure(store, showRecent()),
    download: files.download,
    saveScreenshot: () => reportFailure(store, saveScreenshot(store, stage.canvas, draw)),
  };
  bindShortcuts(store, keyboard, stage.canvas, actions);
  showToolbar(store, actions);
  addTerrainPanel(panels.terrain, store, { keyboard, runJob, ...actions });
  addOverlayPanel(panels.overlays, store);
  addViewPanel(panels.view, store, deviceQuality);
  showStatusLine(store);
  showNotices(store);
  showFirstHint(store);

  views.unshift(
    scenery.view,
    ...VIEWS.map((createView) => createView(stage, store, keyboard)),
    createBodiesView(stage, skins),
    createFlyersView(stage, byId('labels')),
  );
  await openServedFiles(store, files);
  await whenDrawable();
  const draw = startFrameLoop(store, stage, views, (nowMs, elapsedSeconds) => {
    moveCamera(elapsedSeconds);
    takeReins(elapsedSeconds);
    useTools(nowMs);
  });
  byId('splash').remove();
  return { store, files, draw };
}

/** A page that cannot start still hands out the levels that it keeps. */
async function startOrSayWhy(): Promise<App> {
  const saving = await loadSaving(() => sayOnSplash('An older Sandtable is open in another tab. Close it to go on.'));
  try {
    return await start(saving);
  } catch (error) {
    const list = await saving.listToDownload().catch(() => undefined);
    const offer = list ? ['Your work is intact. Download a level here, and open it in another browser.', list] : [];
    sayOnSplash(`Sandtable cannot start. ${messageOf(error)}`, ...offer);
    throw error;
  }
}

window.sandtable = createPageInterface(startOrSayWhy());
// The splash has said why.
window.sandtable.ready.catch(() => undefined);
