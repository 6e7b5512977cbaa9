import { keepToolsSuited, levelParam, openingLevel, type Mechanic } from '../../store';
import { TERRAIN_PARAMS, TERRAIN_SECTION, type Terrain } from '../core';
import { COMMANDS, CONTROLS } from './commands';
import { terrainContentsOf } from './contents';
import { EXPORTERS } from './exporters';
import { FIGURES } from './figures';
import { toolboxFittedTo } from './fit-tools';
import { bytesOnlyIn } from './history-bytes';
import { ERODE_BAND, KEEP_TERRAIN, RAISE_SECTOR, GENERATE_TERRAIN, RESHAPE_TERRAIN } from './jobs';
import { LAYER_COMMANDS, LAYER_STRENGTH } from './layers';
import { CHANGE_LAKES } from './lakes';
import { MATERIAL_PARAMS } from './material-params';
import { SCULPT_MODE, SCULPT_TOOLS } from './modes';
import { OVERLAY_COMMANDS, OVERLAY_PARAMS } from './overlays';
import { PATH_COMMANDS, PATH_CONTROLS } from './path-commands';
import { keepDrawingCurrent } from './path-drawing';
import { PATH_PARAMS } from './path-params';
import { migratePreferences, PREFERENCE_IDS } from './preferences';
import { READ_SCENE_GROUND, SCENE_IMPORTER, TERRAIN_SCENE } from './scene';
import { keepLakesSettled, SETTLE_LAKES } from './settling';
import { INITIAL_TERRAIN_UI } from './state';
import { toolParams } from './tool-params';
import { FIND_DRAINAGE, stopTracingWithOtherTools, TRACE_RIVER } from './trace-river';
import { VERTEX_PARAMS } from './vertex-params';

export { ERODE_COMMANDS } from './commands';
export { erodeLevel } from './erode';
export { pathInWords, positionInWords } from './figures';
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
export * from './material-params';
export { changePurpose, newTerrain, reshapeLevel } from './new-ground';
export { contourMetersOf, OVERLAY_COMMANDS, overlayCommand } from './overlays';
export * from './path-commands';
export * from './path-drawing';
export * from './path-edits';
export { settleLargeLakesInJobs } from './settling';
export { isTerrainTool, SCULPT_MODE_ID, terrainToolInHand } from './state';
export { radiusScale, TOOL_PARAM_ID } from './tool-params';
export { TRACE_RIVER, traceRiver } from './trace-river';
export { chosenTileIn, CLIFF_ACTION_ID, TILE_ID } from './warcraft-tools';

export const mechanic: Mechanic<Terrain> = {
  key: 'terrain',
  label: 'Terrain',
  section: TERRAIN_SECTION,
  initial: (terrain) => terrain,
  documents: (terrain) => [{ key: 'ground', name: 'the ground', content: [terrain] }],
  contents: terrainContentsOf,
  bytesOnlyIn,

  ui: INITIAL_TERRAIN_UI,
  fitUi: (ui, before, terrain) => ({
    ...ui,
    toolbox: toolboxFittedTo(ui.toolbox, before, terrain),
    path: null,
    pathStart: null,
    vertex: null,
  }),
  withoutMarks: (ui) => ({ ...ui, vertex: null, path: null, pathStart: null, isTracingRiver: false }),
  follow(store) {
    keepToolsSuited(store);
    keepDrawingCurrent(store);
    keepLakesSettled(store);
    stopTracingWithOtherTools(store);
  },

  params: (tools) => [
    ...TERRAIN_PARAMS.map((param) => levelParam('terrain', param)),
    ...OVERLAY_PARAMS,
    ...toolParams(tools),
    ...VERTEX_PARAMS,
    ...PATH_PARAMS,
    ...MATERIAL_PARAMS,
    LAYER_STRENGTH,
  ],
  preferenceIds: PREFERENCE_IDS,
  aidParamIds: ['overlay.contours', 'overlay.slope', 'overlay.grid'],
  migratePreferences,
  modes: [SCULPT_MODE],
  tools: SCULPT_TOOLS,
  commands: [...COMMANDS, ...PATH_COMMANDS, TRACE_RIVER, ...LAYER_COMMANDS, ...OVERLAY_COMMANDS],
  controls: [...CONTROLS, ...PATH_CONTROLS],
  importers: [SCENE_IMPORTER],
  exporters: EXPORTERS,
  scene: TERRAIN_SCENE,
  examples: [
    { id: 'terrain', label: 'Terrain: Lakeside', invitation: 'Drag on the ground to sculpt it.', level: openingLevel },
  ],
  jobs: [
    GENERATE_TERRAIN,
    RESHAPE_TERRAIN,
    KEEP_TERRAIN,
    ERODE_BAND,
    RAISE_SECTOR,
    CHANGE_LAKES,
    SETTLE_LAKES,
    FIND_DRAINAGE,
    READ_SCENE_GROUND,
  ],
  figures: FIGURES,
  firstTip: { title: 'Sculpt.', text: 'Drag under a flyer, and watch it climb.' },
};
