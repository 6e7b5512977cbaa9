import type { NamedBytes } from '../../../common/bytes';
import { functionsOf, type CobProgram } from '../program';
import { Compilation } from './compilation';
import { Cursor } from './cursor';
import { compileScript } from './declarations';
import { tryParse, Report, type Diagnostic } from './diagnostics';
import type { AngularConstant, LinearConstant } from './expressions';
import { MAX_SOURCE_BYTES, Preprocessor, type FindInclude } from './preprocessor';
import { scanText } from './scanner';
import { sourceMapOf, type SourceMap } from './source-map';
import { lintScript } from './lint';

export interface CompileOptions {
  readonly findInclude?: FindInclude | undefined;
  /** 65536 unless given. */
  readonly linear?: LinearConstant | undefined;
  /** 'usual' unless given. */
  readonly angular?: AngularConstant | undefined;
  /** If given, a piece of the script that is not among them gets a warning. */
  readonly modelPieces?: readonly string[] | undefined;
}

export interface BuildResult {
  /** Absent, like the source map, if there is any error. */
  readonly program?: CobProgram;
  readonly sourceMap?: SourceMap;
  /** Errors, or warnings if there is no error, in the order of the main file. */
  readonly diagnostics: readonly Diagnostic[];
  readonly includes: readonly NamedBytes[];
  readonly missingIncludes: readonly string[];
  /** As spelled, and as far as they could be read. */
  readonly names: Readonly<Record<'pieces' | 'statics' | 'functions' | 'macros', readonly string[]>>;
}

/** Why a file cannot be a script at all, and what to do about it. */
function whyNotAScript({ bytes }: NamedBytes): [message: string, hint: string] | undefined {
  if (bytes.length === 0) return ['the file is empty.', 'A script starts with its pieces, as in: piece base;'];
  // Text has no two zero bytes in a row at an even offset, even in UTF-16.
  if (bytes.subarray(0, 64).some((byte, at) => byte === 0 && at % 2 === 0 && bytes[at + 1] === 0))
    return ['this is not text.', 'Give the .bos source, not a compiled script or a model.'];
  if (bytes.length > MAX_SOURCE_BYTES)
    return [`a script may have at most ${MAX_SOURCE_BYTES >> 20} MiB.`, 'Check that this is the right file.'];
  return undefined;
}

function programOf({ code, functions, functionNames, pieces, statics, soundNames }: Compilation): CobProgram {
  const starts = functions.map(({ start }) => start);
  return {
    functions: functionsOf(functionNames.spellings(), starts, code.length),
    pieceNames: pieces.spellings(),
    staticCount: statics.tokens.length,
    code: new Int32Array(code),
    ...(soundNames.length > 0 && { soundNames }),
  };
}

/** Compiles BOS source to COB bytecode. Faults in the source come back as diagnostics, never as exceptions. */
export function buildBos(file: NamedBytes, options: CompileOptions = {}): BuildResult {
  const { findInclude = () => undefined, linear = 65536, angular = 'usual', modelPieces } = options;
  const report = new Report();
  const preprocessor = new Preprocessor(file, findInclude, report);
  let compilation = undefined as Compilation | undefined;
  tryParse('script', () => {
    const rejection = whyNotAScript(file);
    if (rejection) report.abort('script', scanText(file.name, '').end, ...rejection);
    compilation = new Compilation(new Cursor(preprocessor.run(), report), preprocessor.macros, linear, angular);
    compileScript(compilation);
    if (!report.hasErrors) lintScript(compilation, modelPieces);
  });
  return {
    ...(compilation &&
      !report.hasErrors && { program: programOf(compilation), sourceMap: sourceMapOf(compilation, file.name) }),
    diagnostics: report.diagnostics(),
    includes: [...preprocessor.includes.values()],
    missingIncludes: [...preprocessor.missingIncludes],
    names: {
      pieces: compilation?.pieces.spellings() ?? [],
      statics: compilation?.statics.spellings() ?? [],
      functions: compilation?.functionNames.spellings() ?? [],
      macros: preprocessor.macros.names(),
    },
  };
}
