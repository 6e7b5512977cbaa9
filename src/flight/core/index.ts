export * from './fly-csv';
export * from './fly-surface';
export * from './flyers';
export * from './params';
export * from './lift-scale';
