export * from './fly-csv';
export { flyHeightAt } from './fly-surface';
export * from './fly-tile';
export * from './flyers';
export * from './params';
export * from './lift-scale';
