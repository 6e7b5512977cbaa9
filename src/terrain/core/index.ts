export * from './cliffs';
export * from './cover';
export * from './field';
export * from './formats';
export { MAX_FILE_SIDE } from './formats/grid-builder';
export { withoutNameSuffix } from './formats/name-suffix';
export * from './formats/presets';
export { presetRangeOf, usualRangeOf } from './formats/samples';
export * from './game-sizes';
export * from './generate';
export * from './grid';
export * from './lakeside';
export * from './layer';
export * from './length-units';
export * from './level-ground';
export * from './map-contents';
export * from './map-frame';
export * from './materials';
export { mapExtensionOf } from './origin';
export * from './paint';
export * from './params';
export * from './paths';
export * from './pick';
export * from './picture/picture';
export { MAX_TILE_FILES } from './picture/section';
export * from './picture/tint';
export * from './purpose';
export * from './reshape';
export * from './scene';
export * from './section';
export { withPaths, withSea } from './stack/compose';
export { addLayer, changeLayer, chooseLayer, mergeChosenLayer, removeChosenLayer } from './stack/layers';
export { checkShown } from './stack/sculpt';
export {
  BASE_ID,
  beneathPaths,
  chosenLayerOf,
  LAYER_TOOLS,
  layersOf,
  pathsOf,
  shownShareOf,
  stackOf,
  withoutStack,
  type SculptLayer,
} from './stack/stack';
export * from './statistics';
export * from './terrain';
export * from './tools/brushes';
export * from './tools/erode-map';
export { editGroundWithoutCliffs, editTerrain } from './tools/ground-draft';
export { RADIUS_RANGE, USUAL_SETTINGS, type SettingName, type ToolSettings } from './tools/settings';
export * from './tools/stamp';
export * from './tools/stroke';
export * from './tools/symmetry';
export * from './tools/toolbox';
export * from './tools/vertex';
export * from './water';
export * from './warcraft';
