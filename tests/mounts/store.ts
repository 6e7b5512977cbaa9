import { stockLevel, withThingsSet } from '../../src/store';
import { openStore, REGISTRY } from '../support/store';
import { groundOf, NORTH } from './course';

/** The stock horse in the middle of flat ground, facing north. */
export function newStore(terrain = groundOf()) {
  return openStore(withThingsSet(REGISTRY, stockLevel(REGISTRY, terrain), { unit: [], start: [NORTH] }));
}
