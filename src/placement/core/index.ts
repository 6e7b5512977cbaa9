export * from './kit';
export * from './placement';
export * from './scatter';
export * from './section';
export * from './settings';
export * from './tape';
