export * from './actions';
export { isCliffTile, isRampAt, layerAt, layerOfCorner, type Corners } from './corners';
export { verticesUnder } from './edit';
export { cornersOf, tileColoursOf, tileTypesOf, withOpenedCorners } from './ground';
export { rampAt, rampSitesNear, vertexOfLane, type Ramp } from './ramps';
export * from './strokes';
export type { TileType } from './tiles';
