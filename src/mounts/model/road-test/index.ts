export * from './camera';
export * from './commands';
export * from './follow';
export * from './colours';
export * from './state';
