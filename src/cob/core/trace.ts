import { callIn } from './machine/interpreter';
import { pieceMatrices } from './machine/matrices';
import { createUnit, tickMachine } from './machine/scheduler';
import { createMachine, isAlive, type Context, type Rig, type World } from './machine/state';

export interface TraceCall {
  readonly frame: number;
  readonly function: string;
  readonly args: readonly number[];
  status?: 'finished' | 'running' | 'missing';
  /** The final values of a finished call's parameters. */
  out?: number[];
}

export interface TraceFrame {
  readonly frame: number;
  readonly pieces: Record<string, { matrix: number[]; pos: number[]; rot: number[] }>;
  readonly errors?: string[];
  readonly prints?: number[][];
}

const CALL = /^(\w+)(?::(-?\d+(?:,-?\d+)*)?)?(?:@(\d+))?$/;

/** Reads `Name:arg,arg@frame`, where the arguments and the frame are optional. */
export function parseTraceCall(text: string): TraceCall | undefined {
  const [, name, list, frame = '0'] = CALL.exec(text) ?? [];
  const args = list?.split(',').map(Number) ?? [];
  return name && args.every((value) => value === (value | 0))
    ? { frame: Number(frame), function: name, args }
    : undefined;
}

function perform(context: Context, call: TraceCall): TraceCall {
  const thread = callIn(context, call.function, call.args);
  if (!thread || isAlive(thread)) return { ...call, status: thread ? 'running' : 'missing' };
  const out = call.args.map((_, index) => thread.stack[index] ?? 0);
  return { ...call, status: 'finished', ...(out.length > 0 && { out }) };
}

function recordPieces({ rig, machine }: Context): TraceFrame['pieces'] {
  const rounded = (values: Iterable<number>): number[] =>
    Array.from(values, (value) => Math.round(value * 1e6) / 1e6 + 0);
  const matrices = pieceMatrices(rig, machine);
  return Object.fromEntries(
    rig.model.pieces.map(({ name, offset }, index) => {
      const pos = rounded(offset.map((rest, axis) => machine.positions[index * 3 + axis]! - rest));
      return [
        name,
        { matrix: rounded(matrices[index]!), pos, rot: rounded(machine.rotations.subarray(index * 3, index * 3 + 3)) },
      ];
    }),
  );
}

/** Frames 0 to `lastFrame` of a unit that stands still on flat ground, at x = z = 256 elmos with heading 0. */
export function traceUnit(
  rig: Rig,
  lastFrame: number,
  orders: readonly TraceCall[],
  groundElmos = 0,
): { calls: TraceCall[]; frames: TraceFrame[] } {
  let [prints, errors]: [number[][], string[]] = [[], []];
  const world: World = {
    positionElmos: { x: 256, y: groundElmos, z: 256 },
    heading: 0,
    elmosPerFrame: 0,
    maxElmosPerFrame: 0,
    groundElmosAt: () => groundElmos,
    print: (values) => prints.push(values),
    warn: (message) => errors.push(message),
  };
  const context = { rig, machine: createMachine(rig), world };
  let calls = [...orders];
  const frames: TraceFrame[] = [];
  createUnit(context);
  for (let frame = 0; frame <= lastFrame; frame++) {
    if (frame > 0) tickMachine(context);
    calls = calls.map((call) => (call.frame === frame ? perform(context, call) : call));
    frames.push({
      frame,
      pieces: recordPieces(context),
      ...(errors.length > 0 && { errors }),
      ...(prints.length > 0 && { prints }),
    });
    [prints, errors] = [[], []];
  }
  return { calls, frames };
}
