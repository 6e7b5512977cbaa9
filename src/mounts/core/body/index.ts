export * from './bodies';
export * from './carriage';
export * from './clips';
export type { GaitName } from './gait';
export type { Footing, Hoof } from './hoof';
export * from './legs';
export * from './limb';
