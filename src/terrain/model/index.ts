import { levelParam, openingLevel, type Mechanic } from '../../store';
import { TERRAIN_PARAMS, TERRAIN_SECTION, type Terrain } from '../core';
import { COMMANDS, CONTROLS } from './commands';
import { EXPORTERS } from './exporters';
import { FIGURES } from './figures';
import { toolboxFittedTo } from './fit-tools';
import { bytesOnlyIn } from './history-bytes';
import { ERODE_TERRAIN, GENERATE_TERRAIN, RESHAPE_TERRAIN } from './jobs';
import { LAYER_COMMANDS, LAYER_STRENGTH } from './layers';
import { CHANGE_LAKES } from './lakes';
import { SCULPT_MODE, SCULPT_TOOLS } from './modes';
import { OVERLAY_COMMANDS, OVERLAY_PARAMS } from './overlays';
import { keepDraftCurrent } from './path-draft';
import { migratePreferences, PREFERENCE_IDS } from './preferences';
import { keepLakesSettled, SETTLE_LAKES } from './settling';
import { INITIAL_TERRAIN_UI } from './state';
import { toolParams } from './tool-params';
import { VERTEX_PARAMS } from './vertex-params';

export { APPLY_PATH, CANCEL_PATH, ERODE_COMMANDS } from './commands';
export { erodeLevel } from './erode';
export { heightInWords } from './figures';
export { radiusFittedTo, stockRadiusOn } from './fit-tools';
export {
  ADD_LAYER,
  LAYER_STRENGTH,
  MERGE_LAYER,
  REMOVE_LAYER,
  renameLayer,
  selectLayer,
  toggleLayer,
  withLayerForTool,
} from './layers';
export { clickLakes, lakeClicksAt } from './lakes';
export { newTerrain, reshapeLevel } from './new-ground';
export { contourMetersOf, OVERLAY_COMMANDS, overlayCommand } from './overlays';
export { applyDraft, cancelDraft, draftIn, showPath } from './path-draft';
export { settleLargeLakesInJobs } from './settling';
export { isTerrainTool, SCULPT_MODE_ID, terrainToolInHand } from './state';
export { radiusScale, TOOL_PARAM_ID } from './tool-params';

export const mechanic: Mechanic<Terrain> = {
  key: 'terrain',
  label: 'Terrain',
  section: TERRAIN_SECTION,
  initial: (terrain) => terrain,
  documents: (terrain) => [{ key: 'ground', name: 'the ground', content: [terrain] }],
  bytesOnlyIn,

  ui: INITIAL_TERRAIN_UI,
  fitUi: (ui, before, terrain) => ({
    ...ui,
    toolbox: toolboxFittedTo(ui.toolbox, before, terrain),
    path: null,
    vertex: null,
  }),
  withoutMarks: (ui) => ({ ...ui, vertex: null }),
  follow(store) {
    keepDraftCurrent(store);
    keepLakesSettled(store);
  },

  params: (tools) => [
    ...TERRAIN_PARAMS.map((param) => levelParam('terrain', param)),
    ...OVERLAY_PARAMS,
    ...toolParams(tools),
    ...VERTEX_PARAMS,
    LAYER_STRENGTH,
  ],
  preferenceIds: PREFERENCE_IDS,
  migratePreferences,
  modes: [SCULPT_MODE],
  tools: SCULPT_TOOLS,
  commands: [...COMMANDS, ...LAYER_COMMANDS, ...OVERLAY_COMMANDS],
  controls: CONTROLS,
  exporters: EXPORTERS,
  examples: [
    { id: 'terrain', label: 'Terrain: Lakeside', invitation: 'Drag on the ground to sculpt it.', level: openingLevel },
  ],
  jobs: [GENERATE_TERRAIN, RESHAPE_TERRAIN, ERODE_TERRAIN, CHANGE_LAKES, SETTLE_LAKES],
  figures: FIGURES,
  firstTip: { title: 'Sculpt.', text: 'Drag on the ground under a flyer, and watch it climb.' },
};
