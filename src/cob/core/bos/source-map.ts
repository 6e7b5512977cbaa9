import type { Compilation } from './compilation';
import { outsideMacros } from './tokens';

export interface SourceMap {
  /** The main file comes first. */
  readonly files: readonly string[];
  /** For each word of code, its statement's file and line. For a macro, that is where it is used. */
  readonly fileAt: Uint16Array;
  readonly lineAt: Int32Array;
  readonly staticNames: readonly string[];
  /** By function, with its parameters first. */
  readonly localNames: readonly (readonly string[])[];
  readonly parameterCounts: readonly number[];
}

export function sourceMapOf({ code, statements, statics, functions }: Compilation, mainFile: string): SourceMap {
  const files = new Map([[mainFile, 0]]);
  const fileAt = new Uint16Array(code.length);
  const lineAt = new Int32Array(code.length);
  statements.forEach(({ token, start }, index) => {
    const { file, line } = outsideMacros(token);
    if (!files.has(file)) files.set(file, files.size);
    const fileIndex = files.get(file)!;
    const end = index + 1 < statements.length ? statements[index + 1]!.start : code.length;
    for (let at = start; at < end; at++) {
      fileAt[at] = fileIndex;
      lineAt[at] = line;
    }
  });
  return {
    files: [...files.keys()],
    fileAt,
    lineAt,
    staticNames: statics.spellings(),
    localNames: functions.map(({ locals }) => locals.spellings()),
    parameterCounts: functions.map(({ parameterCount }) => parameterCount),
  };
}
