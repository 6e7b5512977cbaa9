export * from './bodies';
export * from './body-pose';
export * from './clips';
export type { GaitName } from './gait';
export type { Footing, Hoof } from './hoof';
export * from './legs';
export * from './limb';
