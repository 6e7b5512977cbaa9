import { unzipSync } from 'fflate';
import { levelFromEntries } from '../../src/store';

/** For a sound zip. To test how a damaged one is refused, go through `readUserFile`. */
export const readLevelFile = (file) => levelFromEntries(file.name, new Map(Object.entries(unzipSync(file.bytes))));
