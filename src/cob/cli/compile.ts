import { existsSync, statSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { fileFinder, includeFinder, makeFolder, readInput, warn } from '../../cli/io';
import { createOutputWriter } from '../../cli/outputs';
import { showProgress } from '../../cli/progress';
import { stemOf, type NamedBytes } from '../../common/bytes';
import { InputError } from '../../common/errors';
import {
  buildBos,
  detectLinearConstant,
  formatDiagnostic,
  readCob,
  writeCob,
  type AngularConstant,
  type CobProgram,
  type SourceMap,
  type CompileOptions,
  type LinearConstant,
} from '../core';

/** The flags of every command that compiles. */
export interface CompilerFlags {
  readonly linear?: LinearConstant;
  readonly angular?: AngularConstant;
  readonly include?: readonly string[];
}

/** Compiles scripts with one set of flags, and prints their warnings. */
export class ScriptCompiler {
  readonly #options: CompileOptions;
  readonly #findFile = fileFinder();

  constructor({ linear, angular, include = [] }: CompilerFlags) {
    const unusable = include.filter((folder) => !existsSync(folder) || !statSync(folder).isDirectory());
    warn(unusable.map((folder) => `-I ${folder} has no effect, since there is no such folder.`));
    this.#options = { linear, angular, findInclude: includeFinder(include) };
  }

  /** Throws an InputError that lists the script's errors. */
  compile(
    source: NamedBytes,
    modelPieces?: readonly string[],
  ): { program: CobProgram; sourceMap: SourceMap | undefined } {
    const { program, sourceMap, diagnostics } = buildBos(source, { ...this.#options, modelPieces });
    const messages = diagnostics.map(formatDiagnostic);
    if (!program) throw new InputError(messages.join('\n'));
    if (this.#options.linear === undefined && this.#wasBuiltWithLargeConstant(source, program)) {
      messages.push(
        `${source.name}:1:1: warning: the .cob beside it was compiled with [1] as 163840, and this run uses 65536.\n` +
          '  Every move is now 2.5 times shorter. Give --linear 163840 to keep the lengths, or --linear 65536 to confirm.',
      );
    }
    if (messages.length > 0) warn([messages.join('\n')]);
    return { program, sourceMap };
  }

  #wasBuiltWithLargeConstant(source: NamedBytes, program: CobProgram): boolean {
    const path = this.#findFile(dirname(source.name), `${stemOf(source.name)}.cob`);
    if (path === undefined) return false;
    try {
      const earlier = readInput(path);
      if (Buffer.compare(earlier.bytes, writeCob(program)) === 0) return false;
      return detectLinearConstant(source, readCob(earlier), this.#options.findInclude) === 163840;
    } catch (error) {
      // A damaged .cob is no evidence, and no reason not to replace it.
      if (error instanceof InputError) return false;
      throw error;
    }
  }
}

/** Goes on past a file that fails, and throws at the end if any did. */
export async function compileFiles(
  paths: readonly string[],
  flags: CompilerFlags & { readonly outDir?: string },
): Promise<void> {
  const compiler = new ScriptCompiler(flags);
  const outputOf = (path: string): string => join(flags.outDir ?? dirname(path), `${stemOf(path)}.cob`);
  const sources = [...new Map(paths.map((path) => [resolve(path), path])).values()];
  // Names that differ only in case are one file on Windows and macOS, and to the engine.
  const keyOf = (path: string): string => resolve(outputOf(path)).toLowerCase();
  const writers = new Map<string, string[]>();
  for (const path of sources) writers.set(keyOf(path), [...(writers.get(keyOf(path)) ?? []), path]);

  const output = createOutputWriter(sources);

  async function compileFile(path: string): Promise<void> {
    const rival = writers.get(keyOf(path))!.find((other) => other !== path);
    if (rival !== undefined)
      throw new InputError(
        `${path}: it and ${rival} would both write ${outputOf(path)}. Rename one, or give each its own --out-dir.`,
      );
    if (resolve(path).toLowerCase() === keyOf(path))
      throw new InputError(`${path}: its output would replace it. Give the .bos source.`);
    await output.refresh({ path: outputOf(path), bytes: writeCob(compiler.compile(readInput(path)).program) });
  }

  if (flags.outDir !== undefined) makeFolder(flags.outDir);
  let failures = 0;
  const onProgress = showProgress(`Compiling ${sources.length} scripts`);
  for (const [index, path] of sources.entries()) {
    onProgress(index / sources.length);
    try {
      await compileFile(path);
    } catch (error) {
      if (!(error instanceof InputError) || sources.length === 1) throw error;
      warn([error.message]);
      failures++;
    }
  }
  if (failures > 0) throw new InputError(`${failures} of ${sources.length} scripts failed.`);
}
