export * from './drainage';
export * from './lakes';
export * from './river';
export * from './settle';
export * from './terrain-water';
export { unlessTooLong, type Effort, type LakeTiles, type WaterGround } from './water-grid';
