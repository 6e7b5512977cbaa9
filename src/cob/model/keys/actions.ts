// All of Keys that loads on first use.
export * from './clips';
export * from './imports';
export * from './keying';
export * from './preview';
export * from './status';
