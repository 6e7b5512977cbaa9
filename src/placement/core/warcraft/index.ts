export * from './linking';
export * from './obstacles';
export * from './planting';
export * from './tree-types';
