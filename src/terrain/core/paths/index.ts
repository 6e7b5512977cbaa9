export * from './carve';
export * from './centre-line';
export * from './cover';
export * from './fence';
export { tilesChangedBetween } from './footprint';
export * from './grading';
export * from './path';
