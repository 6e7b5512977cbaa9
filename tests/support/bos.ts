import { buildBos, formatDiagnostic } from '../../src/cob/core';
import { InputError } from '../../src/common/errors';
import { textFile } from './files';

/** Builds unit.bos from text. `includes` maps a path to its text. */
export const build = (source, { includes = {}, ...options } = {}) =>
  buildBos(textFile('unit.bos', source), {
    findInclude: (path) => (Object.hasOwn(includes, path) ? textFile(path, includes[path]) : undefined),
    ...options,
  });

/** The program, or an InputError that lists every error. */
export function compileBos(file, findInclude) {
  const { program, diagnostics } = buildBos(file, { findInclude });
  if (!program) throw new InputError(diagnostics.map(formatDiagnostic).join('\n'));
  return program;
}
