import { counted } from '../../common/text';
import { isOnLevel, type GroundChange, type Level, type Mechanic, type UiState } from '../../store';
import type { MapTree, Terrain } from '../../terrain/core';
import { radiusFittedTo } from '../../terrain/model';
import { MAX_PROPS, NOTHING_PLACED, PLACEMENT_SECTION, PLACE_SETTING_PARAMS, withField, type Placement } from '../core';
import { BOX } from './box';
import { PLACE_COMMANDS } from './commands';
import { lakesideProps } from './lakeside';
import { changesToMap, DOODAD_EXPORTER, upgradeMapLevel } from './map-export';
import { MARKER_PARAM_IDS, MARKER_PARAMS, markerContentOf } from './map-markers';
import { PLACE_CONTROLS, PLACE_MODE, PLACE_TOOLS } from './mode';
import { MODEL_IMPORTER } from './model-importer';
import { ADD_MODELS, MODEL_PARAMS, modelBytesOnlyIn, modelDocumentsOf, READ_MODEL, REMOVE_MODEL } from './models';
import { placementParams } from './params';
import { PROP_SCATTER } from './prop';
import { PLACEMENT_SCENE } from './scene';
import { INITIAL_PLACEMENT_UI } from './state';
import { VALLEY } from './valley';

export * from './box';
export * from './commands';
export * from './extent';
export * from './images';
export * from './listing';
export { MARKER_PARAMS } from './map-markers';
export * from './mode';
export { sizeInWords } from './model-opening';
export { FLOOR_CLEARANCE_METERS, UNTURNED_DEGREES } from './model-places';
export * from './models';
export * from './prop';
export * from './scatter-rules';
export * from './selection-edits';
export { SELECTION_PLACE_PARAMS } from './selection-params';
export * from './snapping';
export { updatePlaceSettings, type MarkerSwitches } from './state';
export * from './transform';

/** Roughly what a list of props costs in memory: a reference to each, and each that no other list shares. */
const REFERENCE_BYTES = 8;
const PROP_BYTES = 96;

/** Trees, rocks and boxes belonged to the old ground, unless it was only cropped or resized. */
function onNewGround(placement: Placement, change: GroundChange, { terrain }: Level): Placement {
  if (change.kind === 'blank') return NOTHING_PLACED;
  const { props, boxes, models } = placement;
  if (change.kind === 'replaced') {
    const map = change.contents && { map: change.contents };
    return { props: change.trees?.slice(0, MAX_PROPS) ?? [], boxes: [], models, ...map };
  }
  // The opened map does not fit the new ground, so its markers and records stay behind.
  const moved = props.map((prop) => ({ ...withField(prop, 'mapRecord', undefined), ...change.mapPlace(prop) }));
  return { props: moved.filter((prop) => isOnLevel(terrain, prop)), boxes, models };
}

function bytesOnlyIn({ props }: Placement, neighbour: Placement): number {
  if (props === neighbour.props) return 0;
  const isEditedInPlace = props.length === neighbour.props.length;
  const ownCount = isEditedInPlace
    ? props.reduce((count, prop, index) => count + Number(prop !== neighbour.props[index]), 0)
    : Math.max(props.length - neighbour.props.length, 0);
  return REFERENCE_BYTES * props.length + PROP_BYTES * ownCount;
}

function countsOf({ props, boxes }: Placement): string[] {
  return [
    ...(props.length > 0 ? [counted(props.length, 'tree, rock or prop', 'trees, rocks and props')] : []),
    ...(boxes.length > 0 ? [counted(boxes.length, 'box', 'boxes')] : []),
  ];
}

function fitUi(ui: UiState, before: Terrain, terrain: Terrain): UiState {
  const stock = INITIAL_PLACEMENT_UI.place;
  const scatterRadius = radiusFittedTo(ui.place.scatterRadius, stock.scatterRadius, before, terrain);
  const eraseRadius = radiusFittedTo(ui.place.eraseRadius, stock.eraseRadius, before, terrain);
  return { ...ui, place: { ...ui.place, scatterRadius, eraseRadius }, tape: null };
}

/** For a file that holds a map's ground alone. */
function leftOutOfMap({ placement: { props, boxes } }: Level, name: string, trees: readonly MapTree[]): string[] {
  const isAsOpened =
    boxes.length === 0 &&
    props.length === trees.length &&
    props.every(({ x, z }, index) => x === trees[index]!.x && z === trees[index]!.z);
  if (isAsOpened) return [];
  return [`${name}: only the terrain is written, not the trees, rocks and boxes that were placed or erased here.`];
}

export const mechanic: Mechanic<Placement> = {
  key: 'placement',
  label: 'Place',
  section: PLACEMENT_SECTION,
  initial: () => NOTHING_PLACED,
  inOpeningLevel: (placement, terrain) => ({ ...placement, props: lakesideProps(terrain) }),
  onNewGround,
  documents: ({ props, boxes, models }) => [
    ...modelDocumentsOf(models),
    ...(props.length > 0 ? [{ key: 'props', name: 'the trees and rocks', content: [props], isList: true }] : []),
    ...(boxes.length > 0 ? [{ key: 'boxes', name: 'the boxes', content: [boxes] }] : []),
  ],
  upgrade: upgradeMapLevel,
  contents: (level) => [
    { id: 'props', label: 'What is placed', names: countsOf(level.placement) },
    markerContentOf(level),
    { id: 'models', label: 'Your models', names: level.placement.models.map(({ fileName }) => fileName) },
  ],
  bytesOnlyIn: (placement, neighbour) => bytesOnlyIn(placement, neighbour) + modelBytesOnlyIn(placement, neighbour),
  ui: INITIAL_PLACEMENT_UI,
  fitUi,
  withoutMarks: (ui) => ({ ...ui, tape: null }),
  params: (tools) => [...placementParams(tools), ...MODEL_PARAMS, ...Object.values(MARKER_PARAMS)],
  preferenceIds: ['place.tool', ...PLACE_SETTING_PARAMS.map(({ id }) => id), ...MARKER_PARAM_IDS],
  aidParamIds: MARKER_PARAM_IDS,
  modes: [PLACE_MODE],
  tools: PLACE_TOOLS,
  commands: [...PLACE_COMMANDS, ADD_MODELS, REMOVE_MODEL],
  controls: PLACE_CONTROLS,
  things: [BOX],
  examples: [VALLEY],
  scatter: PROP_SCATTER,
  importers: [MODEL_IMPORTER],
  exporters: [DOODAD_EXPORTER],
  jobs: [READ_MODEL],
  scene: PLACEMENT_SCENE,
  leftOutOfMap,
  changesToMap,
};
