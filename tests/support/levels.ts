import { readZip } from '../../src/common/zip';
import { levelFromEntries } from '../../src/store';

export const readLevelFile = (file) => levelFromEntries(file.name, readZip(file));
