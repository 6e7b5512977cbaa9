export { compileBos } from './bos/compile';
export type { FindInclude } from './bos/preprocessor';
export * from './controls';
export { readCob } from './formats/cob-file';
export * from './formats/s3o';
export { bindRig, type Rig } from './machine/state';
export * from './trace';
export * from './unit-sim';
export * from './units';
