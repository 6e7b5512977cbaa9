import { basename } from 'node:path';
import { InvalidArgumentError, Option, type Command } from 'commander';
import { examples } from '../cli/help';
import { includeFinder, print, readInput, warn } from '../cli/io';
import { wholeNumberUpTo } from '../cli/options';
import type { CliPart } from '../cli/part';
import { showPrintingProgress, showProgress } from '../cli/progress';
import { warnOfUnused } from '../cli/unused-options';
import { companionsOf } from './cli/companions';
import { compileFiles, ScriptCompiler, type CompilerFlags } from './cli/compile';
import { luaRigOf } from './cli/lua';
import {
  ATTACK,
  bindRig,
  ENGINES,
  isCompiled,
  isLuaScript,
  suitsCob,
  isUnitFile,
  LINEAR_CONSTANTS,
  needsRecoil,
  parseTraceCall,
  readCob,
  readModel,
  traceJson,
  traceOutcome,
  type CobProgram,
  type Engine,
  type LinearConstant,
  type PieceModel,
  type Rig,
  type TraceCall,
} from './core';

const MAX_FRAMES = 100_000;

const COMPILE_EXAMPLE = 'cob compile walker.bos';
const TRACE_EXAMPLE = 'cob trace walker.s3o walker.bos --frames 60 --call StartMoving:0@5';
const CALL_ADVICE =
  'Write Name:arg,arg@frame with 32-bit whole numbers, as in AimWeapon1:16384,0@2. Lua takes any number.';

interface TraceFlags {
  readonly frames: number;
  readonly engine?: Engine;
  readonly call?: readonly TraceCall[];
}

function addCall(text: string, calls: TraceCall[] = []): TraceCall[] {
  const call = parseTraceCall(text);
  if (!call) throw new InvalidArgumentError(CALL_ADVICE);
  return [...calls, call];
}

function linearConstant(text: string): LinearConstant {
  const constant = LINEAR_CONSTANTS.find((value) => String(value) === text);
  if (!constant) throw new InvalidArgumentError(`It must be ${LINEAR_CONSTANTS.join(' or ')}.`);
  return constant;
}

function addFolder(folder: string, folders: string[] = []): string[] {
  return [...folders, folder];
}

function withCompilerFlags(command: Command): Command {
  return command
    .option('--linear <65536|163840>', 'script units in [1] (default: 65536)', linearConstant)
    .addOption(
      new Option('--angular <kind>', '<1> as the usual 182, or exactly 65536 / 360')
        .choices(['usual', 'exact'])
        .default('usual'),
    )
    .option('-I, --include <dir>', 'look here too for includes; may be repeated', addFolder);
}

/** Spring would stop at the first of Recoil's instructions, so such a script runs on Spring only if that is asked for. */
function engineFor(program: CobProgram, scriptPath: string, chosen: Engine | undefined): Engine {
  if (chosen) return chosen;
  if (!needsRecoil(program)) return 'spring';
  warn([`${scriptPath}: it has instructions that only Recoil knows, so it is run as with --engine recoil.`]);
  return 'recoil';
}

async function readRig(modelPath: string, scriptPath: string, command: Command): Promise<Rig> {
  const { engine: chosen } = command.opts<TraceFlags>();
  const modelFor = (engine: Engine | undefined): PieceModel =>
    readModel(readInput(modelPath), (name) => includeFinder([])(name, modelPath), engine);
  const model = modelFor(chosen);
  const script = readInput(scriptPath);
  if (isLuaScript(script)) {
    warnOfUnused(command, ['--linear', '--angular'], `${scriptPath} is Lua`);
    return luaRigOf(script, model, chosen, command.opts<CompilerFlags>().include ?? []);
  }
  if (isCompiled(script))
    warnOfUnused(command, ['--linear', '--angular', '--include'], `${scriptPath} is compiled already`);
  const modelPieces = model.pieces.map(({ name }) => name);
  const { program, sourceMap } = isCompiled(script)
    ? { program: readCob(script), sourceMap: undefined }
    : new ScriptCompiler(command.opts<CompilerFlags>()).compile(script, modelPieces);
  const engine = engineFor(program, scriptPath, chosen);
  return bindRig(program, engine === (chosen ?? 'spring') ? model : modelFor(engine), sourceMap, engine);
}

async function printTrace(model: string, script: string, flags: TraceFlags, command: Command): Promise<void> {
  const unsuitable = isLuaScript({ name: script }) ? undefined : flags.call?.find((call) => !suitsCob(call));
  if (unsuitable)
    command.error(`error: --call ${unsuitable.function}:${unsuitable.args.join(',')} is invalid. ${CALL_ADVICE}`);
  const request = { rig: await readRig(model, script, command), lastFrame: flags.frames, orders: flags.call ?? [] };
  const outcome = traceOutcome(request, showProgress(`Running ${script}`));
  const lateCalls = outcome.calls.filter((call) => call.frame > flags.frames);
  warn(lateCalls.map((call) => `${call.function}@${call.frame} comes after the last frame.`));
  warn(outcome.errors.map((error) => `${script}: ${error}.`));
  return print(traceJson(request, outcome, showPrintingProgress(`Running ${script}`)));
}

function addCommands(program: Command): void {
  program
    .command('units')
    .description("load every unit of a Spring game, and print each one's files and problems as JSON")
    .argument('<game>', 'a folder, .sdz, .sd7, .zip or .7z')
    .addHelpText('after', examples('units balanced_annihilation.sdz'))
    .action(async (game: string) => (await import('./cli/units')).printUnits(game));

  const cob = program
    .command('cob')
    .description('work with Spring unit scripts')
    .addHelpText('after', examples(COMPILE_EXAMPLE, TRACE_EXAMPLE));

  withCompilerFlags(cob.command('compile'))
    .description('compile each script to NAME.cob, and go on past any that fails')
    .argument('<files...>', '.bos')
    .option('--out-dir <dir>', 'where to write (default: beside each source)')
    .addHelpText(
      'after',
      examples(COMPILE_EXAMPLE, 'cob compile scripts/units/*.bos -I scripts --linear 163840 --out-dir build'),
    )
    .action(compileFiles);

  withCompilerFlags(cob.command('trace'))
    .description('run a script on a model, and print every piece in every frame as JSON')
    .argument('<model>', '.s3o, .3do, .dae, .glb or .gltf')
    .argument('<script>', '.bos, .cob or .lua')
    .requiredOption('--frames <n>', 'the last frame; there are 30 a second', wholeNumberUpTo(MAX_FRAMES))
    .option(
      '--call <Name:arg,arg@frame>',
      `make a call-in, or with ${ATTACK}:x,y,z@frame let the engine aim and fire; may be repeated`,
      addCall,
    )
    .addOption(new Option('--engine <name>', 'whose rules to follow (default: spring)').choices(ENGINES))
    .addHelpText('after', examples(TRACE_EXAMPLE))
    .action(printTrace);
}

export const cli: CliPart = {
  addCommands,
  companionsOf,
  keepsFolder: (path, namedPaths) => isUnitFile(basename(path), namedPaths),
};
