export * from './building';
export * from './cells';
export * from './choose-starts';
export * from './fairness';
export * from './move-class';
export * from './move-map';
export * from './reach';
export * from './walk';
