export * from './ground-colour';
export * from './limits';
export * from './linear-colour';
export * from './material';
export * from './patterns';
export * from './stock';
export { meanColourOf } from './texture';
