import { addAtmospherePanel } from '../atmosphere/panel';
import { createAtmosphereView } from '../atmosphere/view';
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
import { byId, element } from '../ui/dom';
import { showFirstHint } from '../ui/first-hint';
import { createKeyGuide } from '../ui/key-guide';
import { createKeyboard } from '../ui/keyboard';
import { reportFailure, showNotices } from '../ui/notices';
import { addOverlayPanel } from '../ui/overlay-panel';
import { createPalette } from '../ui/palette';
import { showStatusLine } from '../ui/status-line';
import { showToolbar } from '../ui/toolbar';
import { addViewPanel } from '../ui/view-panel';
import { createFiles } from './files';
import { startFrameLoop } from './frame-loop';
import { reportGraphicsLoss } from './graphics-loss';
import { createPageInterface, type App } from './page-interface';
import { keepPreferences } from './preferences';
import { createJobRunner } from './run-job';
import { loadSaving, type Saving } from './saving';
import { saveScreenshot } from './screenshot';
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
const VIEWS = [createTerrainView, createPlacementView, createFlyNodesView, createRouteMarksView, createMountsView];

const sayOnSplash = (...parts: (string | Node)[]): void =>
  byId('splash').replaceChildren(...parts.map((part) => (typeof part === 'string' ? element('p', '', part) : part)));

async function start({ level, start: startSaving }: Saving): Promise<App> {
  const deviceQuality = detectQuality();
  if (!deviceQuality) throw new Error('It needs WebGL 2, which this browser lacks or has switched off.');
  const store = createSandtableStore(level ?? exampleLevel());
  const [keyboard, runJob] = [createKeyboard(), createJobRunner(store)];
  keepPreferences(store, level !== undefined);
  const showRecent = startSaving(store, runJob);

  const stage = createStage(byId('view') as HTMLCanvasElement, byId('sketch'), store, deviceQuality);
  const skins = createSkins(store, runJob);
  const atmosphere = createAtmosphereView(stage, store);
  const whenDrawable = (): Promise<unknown> => Promise.all([skins.whenLoaded(), atmosphere.whenLoaded()]);
  const files = createFiles(store, runJob, whenDrawable);
  keepBenchFitted(store);
  reportGraphicsLoss(store, stage.canvas, files.download);
  // Of two bindings for a key the first wins, so Esc ends a drag before it does anything else.
  const tools: PointerTool[] = [];
  const useTools = addPointerTools(stage.canvas, store, keyboard, tools);
  tools.push(
    atmosphere.tool,
    ...createTerrainTools(store, keyboard),
    ...createPlaceTools(store, keyboard),
    createInspectTool(store),
    createBenchTool(store),
  );
  const moveCamera = addCameraControls(stage.canvas, store, keyboard);
  const takeReins = addRideControls(stage.canvas, store, keyboard);

  const actions = {
    showNew: () => reportFailure(store, showNewDialog(store, runJob)),
    chooseFiles: files.choose,
    chooseFolder: files.chooseFolder,
    showRecent: () => reportFailure(store, showRecent()),
    download: files.download,
    saveScreenshot: () => reportFailure(store, saveScreenshot(store, stage.canvas, draw)),
    showPalette: createPalette(store),
    showKeys: createKeyGuide(),
  };
  bindShortcuts(store, keyboard, stage.canvas, actions);
  showToolbar(store, actions);
  for (const addPanel of PANELS) addPanel(store, { keyboard, runJob, ...actions });
  addViewPanel(store, deviceQuality);
  showStatusLine(store);
  showNotices(store);
  showFirstHint(store);

  await openServedFiles(store, files);
  await whenDrawable();
  const views = [
    ...atmosphere.views,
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
