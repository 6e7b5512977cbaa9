export * from './floors';
export * from './rays';
export { isNearSolid, nameOfSolid, solidsNear, solidsOf, type Solid, type Solids } from './solids';
export * from './walls';
