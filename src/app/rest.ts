// All that the opening screen does not show: files and jobs, other modes' tools, what closed panels hold, and dialogs.
import { addAtmospherePanel } from '../atmosphere/panel';
import { createFigures, createFrustumMarks, createPlaneTool, type SceneryView } from '../atmosphere/view';
import { addUnitPanel } from '../cob/panel';
import { createBenchMarksView, createBenchTool } from '../cob/view';
import { addFlightPanel } from '../flight/panel';
import { createInspectTool, createRouteMarksView } from '../flight/view';
import { addMountPanel } from '../mounts/panel';
import { createRideMarksView } from '../mounts/view';
import { addPlacePanel } from '../placement/panel';
import { createPlaceMarksView, createScatterTool, createSelectTool, createTapeTool } from '../placement/view';
import { addPlanetPanelsOnUse } from '../planet/panel';
import type { PointerTool } from '../render/pointer-tools';
import type { Stage, View } from '../render/stage';
import type { RunJob, Store } from '../store';
import { createKeyGuide } from '../ui/key-guide';
import type { Keyboard } from '../ui/keyboard';
import { createPalette } from '../ui/palette';
import type { Panels } from '../ui/panel';
import { createFiles, type Files } from './files';
import { createJobRunner } from './run-job';

const TOOLS = [createSelectTool, createScatterTool, createTapeTool, createInspectTool, createBenchTool];
const VIEWS = [
  createFigures,
  createFrustumMarks,
  createPlaceMarksView,
  createRouteMarksView,
  createRideMarksView,
  createBenchMarksView,
];

/** What the first frame has set up, and the rest adds to. */
export interface Opening {
  readonly store: Store;
  readonly stage: Stage;
  readonly keyboard: Keyboard;
  readonly panels: Panels;
  readonly tools: PointerTool[];
  readonly views: View[];
  readonly scenery: SceneryView;
  readonly whenDrawable: () => Promise<unknown>;
}

export interface Rest {
  readonly runJob: RunJob;
  readonly files: Files;
  readonly showPalette: () => void;
  readonly showKeys: () => void;
}

export function addRest({ store, stage, keyboard, panels, tools, views, scenery, whenDrawable }: Opening): Rest {
  const runJob = createJobRunner(store);
  const files = createFiles(store, runJob, whenDrawable);
  // Placing the fog goes before whatever tool is in hand.
  tools.unshift(createPlaneTool(store, scenery));
  tools.push(...TOOLS.map((createTool) => createTool(store, keyboard)));
  views.push(...VIEWS.map((createView) => createView(stage)));

  const actions = {
    keyboard,
    runJob,
    download: files.download,
    chooseFiles: files.choose,
    chooseFolder: files.chooseFolder,
  };
  addPlacePanel(panels.place, store, actions);
  addUnitPanel(panels.unit, store, actions);
  addFlightPanel(panels.flight, store, actions);
  addAtmospherePanel(panels.atmosphere, store, actions);
  addMountPanel(panels.mount, store, actions);
  addPlanetPanelsOnUse(store, actions);
  return { runJob, files, showPalette: createPalette(store), showKeys: createKeyGuide() };
}
