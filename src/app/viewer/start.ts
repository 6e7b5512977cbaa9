// Starts an exported web page: the app's store, stage and clock, under a screen of its own.
import type { NamedBytes } from '../../common/bytes';
import { messageOf } from '../../common/errors';
import { readZip } from '../../common/zip';
import { addCameraControls } from '../../render/camera-controls';
import { addPointerTools } from '../../render/pointer-tools';
import { detectQuality } from '../../render/quality';
import { createStage } from '../../render/stage';
import {
  bytesOfBlocks,
  byUniqueId,
  createRegistry,
  createSandtableStore,
  getParam,
  inlineWorkers,
  jobRunner,
  LEVEL_EXTENSION,
  levelFromEntries,
  notify,
  setParam,
  upgraded,
  type Context,
  type Mechanic,
  type Store,
} from '../../store';
import { bindCommandKeys } from '../../ui/command-button';
import { byId, button, element } from '../../ui/dom';
import { createKeyboard } from '../../ui/keyboard';
import { createLoader } from '../../ui/loader';
import { showNotices } from '../../ui/notices';
import type { StageContext } from '../../ui/page';
import type { ViewerPage, ViewerParts } from '../../ui/viewer';
import { downloadFile } from '../download';
import { startFrameLoop } from '../frame-loop';
import { reportGraphicsLoss } from '../graphics-loss';
import { createRunningInterface, type Running, type Sandtable } from '../page-interface';
import { createQualityControl, FIXED_QUALITY } from '../quality-control';
import { createLookTool, LOOK_MODE, LOOK_TIPS, withoutEditors } from './look';
import { showScreen } from './screen';

/** The blocks are taken out of the document, which would hold a second and larger copy. */
function takeLevelFile(): Uint8Array {
  const blocks = [...document.querySelectorAll('.level-block')];
  for (const block of blocks) block.remove();
  return bytesOfBlocks(blocks.map(({ textContent }) => textContent));
}

function saveLevelFile(name: string, bytes: Uint8Array): void {
  downloadFile({ name: `${name}.${LEVEL_EXTENSION}`, bytes });
}

function showAsSent(store: Store): void {
  const opening = JSON.parse(byId('opening').textContent) as Record<string, unknown>;
  for (const [id, value] of Object.entries(opening)) if (getParam(store, id) !== value) setParam(store, id, value);
}

async function start(mechanics: readonly Mechanic[], pages: readonly ViewerPage[], file: NamedBytes): Promise<Running> {
  const deviceQuality = detectQuality();
  if (!deviceQuality) throw new Error('It needs WebGL 2, which this browser lacks or has switched off.');
  const registry = createRegistry(withoutEditors(mechanics));
  // A page on a disk cannot start workers in every browser, and its few jobs are short.
  const workers = inlineWorkers(registry);
  const stored = levelFromEntries(registry, file.name, await readZip(file));
  const { level, warnings } = await upgraded(registry, stored, (_, job, args) => workers.run(job, args));
  const store = createSandtableStore(registry, level);
  for (const warning of warnings) notify(store, 'warning', warning);
  showAsSent(store);

  const stage = createStage(byId('view') as HTMLCanvasElement, byId('sketch'), store, deviceQuality);
  const keyboard = createKeyboard(store);
  const loader = createLoader(store);
  const runJob = jobRunner(store, workers);
  const context: StageContext = { store, workers, runJob, stage, keyboard, loader, pages, deviceQuality };
  const parts = pages.map((page) => page.show?.(context) ?? {});
  const offers: ViewerParts[] = [{ tips: LOOK_TIPS }, ...pages.map((page) => page.offer?.(context) ?? {})];

  const download = (): void => saveLevelFile(level.name, file.bytes);
  const opensNothing = (): void => undefined;
  const screenCommands = showScreen(store, offers, download);
  const commands = byUniqueId('commands', [...screenCommands, ...offers.flatMap((offer) => offer.commands ?? [])]);
  const lent = { ...context, commands, download, chooseFiles: opensNothing, chooseFolder: opensNothing };
  bindCommandKeys<Context>(lent);
  const tools = [createLookTool(store, stage.canvas), ...parts.flatMap((part) => part.tools ?? [])];
  const useTools = addPointerTools(stage.canvas, store, keyboard, tools);
  const moveCamera = addCameraControls(stage.canvas, store, keyboard);
  showNotices(store);
  reportGraphicsLoss(store, stage.canvas, download);

  await Promise.all([loader.whenLoaded(), ...parts.flatMap((part) => part.whenDrawable?.() ?? [])]);
  const picture = { views: parts.flatMap((part) => part.views ?? []), scenes: {} };
  const qualityControl = deviceQuality === 'low' ? FIXED_QUALITY : createQualityControl(store);
  const draw = startFrameLoop(store, stage, picture, qualityControl, (nowMs, elapsedSeconds) => {
    moveCamera(elapsedSeconds);
    for (const part of [...parts, ...offers]) part.takeInput?.(elapsedSeconds);
    useTools(nowMs);
  });
  byId('splash').remove();
  return { store, draw };
}

/** A page that cannot show its level still hands it out. */
async function startOrSayWhy(mechanics: readonly Mechanic[], pages: readonly ViewerPage[]): Promise<Running> {
  let bytes: Uint8Array | undefined;
  try {
    // Lets the splash show first. A hidden tab would never give a frame to wait for.
    await new Promise((resolve) => setTimeout(resolve));
    bytes = takeLevelFile();
    return await start(mechanics, pages, { name: 'The level in this page', bytes });
  } catch (error) {
    const levelFile = bytes;
    const offer =
      levelFile && button({ label: 'Download the level', run: () => saveLevelFile(document.title, levelFile) });
    const reason = element('p', '', `This page cannot show its level. ${messageOf(error)}`);
    byId('splash').replaceChildren(element('h1', '', document.title), reason, offer ?? '');
    throw error;
  }
}

export function startViewer(mechanics: readonly Mechanic[], pages: readonly ViewerPage[]): void {
  const editingModeIds = mechanics.flatMap(({ modes = [] }) =>
    modes.filter(({ kind }) => kind !== 'play').map(({ id }) => id),
  );
  let running: Running | undefined;
  const ready = startOrSayWhy(mechanics, pages).then((started) => {
    running = started;
  });
  // The splash has said why.
  ready.catch(() => undefined);
  const shared = createRunningInterface(() => running);
  const offered: Pick<Sandtable, 'ready' | keyof typeof shared> = {
    ...shared,
    ready,
    // A program that was written for the app leaves a ride by naming one of its modes.
    set: (id, value) =>
      shared.set(id, id === 'mode' && editingModeIds.includes(value as string) ? LOOK_MODE.id : value),
  };
  Object.assign(window, { sandtable: offered });
}
