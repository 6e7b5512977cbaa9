export * from './drainage';
export * from './lakes';
export { settleAllLakes } from './leaks';
export * from './river';
export * from './settling';
export * from './terrain-water';
export { unlessTooLong, type Effort, type LakeTiles, type WaterGround } from './water-grid';
