export * from './floors';
export * from './rays';
export * from './solids';
export * from './walls';
