export * from './placement';
export * from './scatter';
export * from './settings';
export * from './tape';
