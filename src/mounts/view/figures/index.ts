export { createAnimal, type Animal, type AnimalLook } from './animal';
export { createDummies, type DummyLook } from './dummies';
export { createRider, type Rider } from './rider';
export type { RiderLook, WeaponSwing } from './rider-look';
export type { SaddleStyle } from './tack';
