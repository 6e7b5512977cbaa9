import { InvalidArgumentError, type Command } from 'commander';
import { loadRig, parseTraceCall, traceUnit, type TraceCall } from '../cob/core';
import { print, readInclude, readInput, warn } from './io';
import { wholeNumberUpTo } from './options';

const MAX_FRAMES = 100_000;

function addCall(text: string, calls: TraceCall[] = []): TraceCall[] {
  const call = parseTraceCall(text);
  if (!call)
    throw new InvalidArgumentError('Write Name:arg,arg@frame with 32-bit whole numbers, as in AimWeapon1:16384,0@2.');
  return [...calls, call];
}

export function addCobCommands(program: Command): void {
  program
    .command('cob')
    .description('work with Spring unit scripts')
    .command('trace')
    .description('run a script on a model, and print every piece in every frame as JSON')
    .argument('<model>', '.s3o')
    .argument('<script>', '.bos or .cob')
    .requiredOption('--frames <n>', 'the last frame; there are 30 a second', wholeNumberUpTo(MAX_FRAMES))
    .option('--call <Name:arg,arg@frame>', 'make a call-in; may be repeated', addCall)
    .action((model: string, script: string, options: { frames: number; call?: TraceCall[] }) => {
      const rig = loadRig(readInput(model), readInput(script), readInclude);
      const { calls, frames } = traceUnit(rig, options.frames, options.call ?? []);
      warn(
        calls
          .filter((call) => !call.status)
          .map((call) => `${call.function}@${call.frame} comes after the last frame.`),
      );
      warn([...new Set(frames.flatMap((frame) => frame.errors ?? []))].map((error) => `${script}: ${error}.`));
      const lines = frames.map((frame, index) => `${index > 0 ? ',' : ''}\n${JSON.stringify(frame)}`);
      return print([`{"calls":${JSON.stringify(calls)},\n"frames":[`, ...lines, '\n]}\n']);
    });
}
