// What the rest of the mechanic may know of a map's files before their code is loaded.
import type * as MapFileCode from '.';

export type { MapContents } from './contents';
export { isFeatureModel, modelFileNameOf, propOfFeature } from './feature-props';
export type { MapFiles, MapSky, OpenedMap } from './map-level';
export type { MapPlan } from './plan';
export type { NewTiles } from './smt';

export const loadMapFiles = (): Promise<typeof MapFileCode> => import('.');
