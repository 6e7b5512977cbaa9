import { unzipSync } from 'fflate';
import { levelFromEntries } from '../../src/store';
import { REGISTRY } from './store';

/** For a sound zip. To test how a damaged one is refused, go through `readGroundFile`. */
export const readLevelFile = (file) =>
  levelFromEntries(REGISTRY, file.name, new Map(Object.entries(unzipSync(file.bytes))));
