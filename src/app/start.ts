// Starts the page with a list of mechanics.
import { messageOf } from '../common/errors';
import { addCameraControls } from '../render/camera-controls';
import { addPointerTools } from '../render/pointer-tools';
import { detectQuality } from '../render/quality';
import { createStage, type Picture } from '../render/stage';
import {
  createRegistry,
  createSandtableStore,
  jobRunner,
  notify,
  openingLevel,
  upgraded,
  type Mechanic,
  type Registry,
  type ViewerBundle,
} from '../store';
import { bindCommandKeys } from '../ui/command-button';
import { byId, element } from '../ui/dom';
import { keepDrawerClear } from '../ui/drawer';
import { showFirstHint } from '../ui/first-hint';
import { allowHidingPanels } from '../ui/hide-panels';
import { createKeyGuide } from '../ui/key-guide';
import { createKeyboard } from '../ui/keyboard';
import { createLoader } from '../ui/loader';
import { showNotices } from '../ui/notices';
import type { Page, PageContext, PageParts } from '../ui/page';
import { createPalette } from '../ui/palette';
import { createPanels } from '../ui/panels';
import { showStatusLine } from '../ui/status-line';
import { showToolRails } from '../ui/tool-rail';
import { showToolbar } from '../ui/toolbar';
import { addViewPanel } from '../ui/view-panel';
import { allCommands, type AppContext } from './commands';
import { acceptDrops } from './drops';
import { createFiles } from './files';
import { startFrameLoop } from './frame-loop';
import { reportGraphicsLoss } from './graphics-loss';
import { createPageInterface, type App } from './page-interface';
import { keepPreferences } from './preferences';
import { createQualityControl, FIXED_QUALITY } from './quality-control';
import { loadSaving, type Saving } from './saving';
import { createCheckpoints } from './saving/checkpoints';
import { createScreenshots } from './screenshot';
import { openServedFiles } from './served-files';
import { createWorkerPool } from './worker-pool';

export interface AppSetup {
  readonly mechanics: readonly Mechanic[];
  readonly pages: readonly Page[];
  /** Starts a worker that has called `serveJobs` with the same mechanics. */
  readonly startWorker: () => Worker;
  /** Without it, no web page can be exported. */
  readonly loadViewer?: () => Promise<ViewerBundle>;
}

function sayOnSplash(...parts: (string | Node)[]): void {
  byId('splash').replaceChildren(...parts.map((part) => (typeof part === 'string' ? element('p', '', part) : part)));
}

function showShell(context: PageContext): void {
  bindCommandKeys(context);
  showToolbar(context);
  showToolRails(context);
  addViewPanel(context);
  showStatusLine(context);
  showNotices(context.store);
  showFirstHint(context.store);
  keepDrawerClear();
  allowHidingPanels(context);
}

function pictureOf(parts: readonly PageParts[]): Picture {
  return {
    views: parts.flatMap(({ views = [] }) => views),
    scenes: Object.fromEntries(parts.flatMap(({ scenes = {} }) => Object.entries(scenes))),
  };
}

async function start(registry: Registry, { pages, startWorker, loadViewer }: AppSetup, saving: Saving): Promise<App> {
  const deviceQuality = detectQuality();
  if (!deviceQuality) throw new Error('It needs WebGL 2, which this browser lacks or has switched off.');
  document.documentElement.classList.toggle('software-drawn', deviceQuality === 'low');
  const workers = createWorkerPool(startWorker, navigator.hardwareConcurrency);
  const { level, warnings } = await upgraded(
    registry,
    saving.level ?? openingLevel(registry),
    (activity, job, args) => {
      sayOnSplash(`${activity}…`);
      return workers.run(job, args);
    },
  );
  const store = createSandtableStore(registry, level);
  for (const warning of warnings) notify(store, 'warning', warning);
  keepPreferences(store, saving.level !== undefined);

  const stage = createStage(byId('view') as HTMLCanvasElement, byId('sketch'), store, deviceQuality);
  const keyboard = createKeyboard(store);
  const loader = createLoader(store);
  const runJob = jobRunner(store, workers);
  const whenDrawable = (): Promise<unknown> =>
    Promise.all([loader.whenLoaded(), ...parts.flatMap((part) => part.whenDrawable?.() ?? [])]);
  const checkpoints = createCheckpoints({ store, workers, runJob });
  const files = createFiles(
    { store, workers, runJob, keepCheckpoint: checkpoints.keep, ...(loadViewer && { loadViewer }) },
    whenDrawable,
    pages,
  );
  const context: AppContext = {
    ...files,
    stage,
    keyboard,
    loader,
    pages,
    deviceQuality,
    panels: createPanels(store),
    commands: allCommands(registry, pages),
    showRecent: saving.start({ store, runJob }, checkpoints),
    screenshots: () => createScreenshots(store, stage, pictureOf(parts), draw),
    showPalette: () => showPalette(),
    showKeyGuide: () => showKeyGuide(),
  };
  const showPalette = createPalette(context);
  const showKeyGuide = createKeyGuide(context);
  showShell(context);
  const parts = pages.flatMap((page) => [page.show?.(context) ?? {}, page.start(context)]);

  const tools = parts.flatMap(({ tools = [] }) => tools);
  const useTools = addPointerTools(stage.canvas, store, keyboard, tools);
  const moveCamera = addCameraControls(stage.canvas, store, keyboard);
  acceptDrops(files.drop);
  reportGraphicsLoss(store, stage.canvas, files.download);
  await openServedFiles(files);
  await whenDrawable();
  const qualityControl = deviceQuality === 'low' ? FIXED_QUALITY : createQualityControl(store);
  const draw = startFrameLoop(store, stage, pictureOf(parts), qualityControl, (nowMs, elapsedSeconds) => {
    moveCamera(elapsedSeconds);
    for (const part of parts) part.takeInput?.(elapsedSeconds);
    useTools(nowMs);
  });
  byId('splash').remove();
  return { store, files, draw };
}

/** A page that cannot start still hands out the levels that it keeps. */
async function startOrSayWhy(setup: AppSetup): Promise<App> {
  const registry = createRegistry(setup.mechanics);
  const onWait = (): void => sayOnSplash('An older Sandtable is open in another tab. Close it to go on.');
  const saving = await loadSaving(registry, onWait);
  try {
    return await start(registry, setup, saving);
  } catch (error) {
    const list = await saving.listToDownload().catch(() => undefined);
    const offer = list ? ['Your work is intact. Download a level here, and open it in another browser.', list] : [];
    sayOnSplash(`Sandtable cannot start. ${messageOf(error)}`, ...offer);
    throw error;
  }
}

export function startApp(setup: AppSetup): void {
  window.sandtable = createPageInterface(startOrSayWhy(setup));
  // The splash has said why.
  window.sandtable.ready.catch(() => undefined);
}
