import { buildBos } from '../../src/cob/core';
import { textFile } from './files';

/** Builds unit.bos from text. `includes` maps a path to its text. */
export const build = (source, { includes = {}, ...options } = {}) =>
  buildBos(textFile('unit.bos', source), {
    findInclude: (path) => (Object.hasOwn(includes, path) ? textFile(path, includes[path]) : undefined),
    ...options,
  });
