import type { Point } from '../../common/maths';
import type { Context, World } from './machine/context';
import { FLAT_WORLD_PLACE_ELMOS, flatWorld } from './machine/flat-world';
import { pieceMatrices } from './machine/matrices';
import type { Rig } from './machine/rig';
import { createContext, createUnit } from './machine/run';
import { createMachine, VALUE } from './machine/state';
import { createWeapon, defaultWeapon, updateWeapon } from './machine/weapons';

/** The pseudo-call that gives the unit one weapon, and a target at an offset in elmos. */
export const ATTACK = '+attack';

export interface TraceCall {
  readonly frame: number;
  readonly function: string;
  readonly args: readonly number[];
  status?: 'finished' | 'running' | 'missing';
  /** The final values of a finished call's parameters. */
  out?: number[];
}

/** The four numbers of a `get PRINT`, or the one text of a `Spring.Echo`. */
type Print = number[] | [string];

export interface TraceFrame {
  readonly frame: number;
  readonly pieces: Record<string, { matrix: number[]; pos: number[]; rot: number[] }>;
  readonly errors?: string[];
  readonly prints?: Print[];
}

const NUMBER = String.raw`-?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?`;
const CALL = new RegExp(
  String.raw`^(\w+|\+attack(?=:[-\d]+,[-\d]+,[-\d]+(?:@|$)))(?::(${NUMBER}(?:,${NUMBER})*)?)?(?:@(\d+))?$`,
);

/** Reads `Name:arg,arg@frame`, where the arguments and the frame are optional. */
export function parseTraceCall(text: string): TraceCall | undefined {
  const [, name, list, frame = '0'] = CALL.exec(text) ?? [];
  const args = list?.split(',').map(Number) ?? [];
  return name && args.every(Number.isFinite) ? { frame: Number(frame), function: name, args } : undefined;
}

/** Only Lua takes fractions. */
export function suitsCob({ args }: TraceCall): boolean {
  return args.every((value) => value === (value | 0));
}

function callScript(context: Context, call: TraceCall): TraceCall {
  const outcome = context.script.call(context, call.function, call.args);
  if (!outcome || outcome.isRunning) return { ...call, status: outcome ? 'running' : 'missing' };
  const out = [...outcome.out];
  return { ...call, status: 'finished', ...(out.length > 0 && { out }) };
}

function recordPieces({ rig, machine }: Context): TraceFrame['pieces'] {
  const rounded = (values: ArrayLike<number>): number[] =>
    Array.from(values, (value) => Math.round(value * 1e6) / 1e6 + 0);
  const matrixOf = pieceMatrices(rig.model, machine);
  return Object.fromEntries(
    rig.model.pieces.map(({ name, offset }, index) => {
      const pos = rounded(offset.map((rest, axis) => machine.positions[index * 3 + axis]! - rest));
      return [
        name,
        { matrix: rounded(matrixOf(index)), pos, rot: rounded(machine.rotations.subarray(index * 3, index * 3 + 3)) },
      ];
    }),
  );
}

export interface TraceRequest {
  readonly rig: Rig;
  readonly lastFrame: number;
  readonly orders: readonly TraceCall[];
  readonly groundElmos?: number;
}

/** How the calls ended, and each different error once. */
export interface TraceOutcome {
  readonly calls: readonly TraceCall[];
  readonly errors: readonly string[];
}

interface PlayedFrame {
  readonly frame: number;
  /** Its machine is in this frame's state only until the next frame is played. */
  readonly context: Context;
  readonly calls: readonly TraceCall[];
  readonly errors: string[];
  readonly prints: Print[];
}

/** Frames 0 to `lastFrame` of a unit that stands still on flat ground, at x = z = 256 elmos with heading 0. */
function* playFrames(request: TraceRequest, onProgress?: (share: number) => void): Generator<PlayedFrame> {
  const { rig, lastFrame, orders, groundElmos = 0 } = request;
  let prints: Print[] = [];
  let errors: string[] = [];
  const targets: Point[] = [];
  const weapons = orders.some((call) => call.function === ATTACK) ? [createWeapon(defaultWeapon(1))] : [];
  const world: World = {
    ...flatWorld(groundElmos),
    weapon: (number) => weapons[number - 1],
    echo: (text) => prints.push([text]),
    print: (values) => prints.push(values),
    warn: (problem, place) => errors.push(place ? `${problem} at ${place.file}:${place.line}` : problem),
  };
  const context = createContext(rig, createMachine(rig), world);
  function performCall(call: TraceCall): TraceCall {
    if (call.function !== ATTACK) return callScript(context, call);
    const [x = 0, y = 0, z = 0] = call.args;
    targets.push({ x: FLAT_WORLD_PLACE_ELMOS + x, y: groundElmos + y, z: FLAT_WORLD_PLACE_ELMOS + z });
    return call;
  }
  let calls = [...orders];
  context.machine.unitValues[VALUE.UPRIGHT] = 1;
  createUnit(context, weapons);
  for (let frame = 0; frame <= lastFrame; frame++) {
    if (frame > 0) {
      for (const target of targets.slice(-1)) updateWeapon(context, weapons[0]!, target);
      context.script.tick(context.machine, () => context);
    }
    calls = calls.map((call) => (call.frame === frame ? performCall(call) : call));
    yield { frame, context, calls, errors, prints };
    prints = [];
    errors = [];
    onProgress?.(frame / (lastFrame + 1));
  }
}

/** Plays the whole trace without recording its pieces, which is most of the work. */
export function traceOutcome(request: TraceRequest, onProgress?: (share: number) => void): TraceOutcome {
  let calls = request.orders;
  const errors = new Set<string>();
  for (const played of playFrames(request, onProgress)) {
    calls = played.calls;
    for (const error of played.errors) errors.add(error);
  }
  return { calls, errors: [...errors] };
}

/**
 * The trace as JSON, a frame at a time, so that memory does not grow with its length. The calls' results come before
 * the frames, so they are taken from an earlier run. A script plays the same way every time.
 */
export function* traceJson(
  request: TraceRequest,
  { calls }: TraceOutcome,
  onProgress?: (share: number) => void,
): Generator<string> {
  yield `{"calls":${JSON.stringify(calls)},\n"frames":[`;
  for (const { frame, context, errors, prints } of playFrames(request, onProgress)) {
    const recorded: TraceFrame = {
      frame,
      pieces: recordPieces(context),
      ...(errors.length > 0 && { errors }),
      ...(prints.length > 0 && { prints }),
    };
    yield `${frame > 0 ? ',' : ''}\n${JSON.stringify(recorded)}`;
  }
  yield '\n]}\n';
}
