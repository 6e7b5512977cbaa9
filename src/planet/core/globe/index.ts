export { surfaceOf } from './build-mesh';
export * from './build-tile';
export * from './cube-sphere';
export * from './quadtree';
export * from './sky-map';
export * from './tile';
export * from './tile-cache';
export type { GlobeView } from './tile-view';
