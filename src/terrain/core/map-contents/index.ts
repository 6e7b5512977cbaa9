import type * as Reader from './read';
import type * as Writer from './write';

export * from './contents';
export { STOCK_TREE_TYPES, tilesetOf } from './tree-types';
export type { Planting } from './write';

export function loadContentsReader(): Promise<typeof Reader> {
  return import('./read');
}

export function loadDoodadWriter(): Promise<typeof Writer> {
  return import('./write');
}
