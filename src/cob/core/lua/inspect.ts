// What the Threads pane shows of a Lua script. Looking never changes how it goes on.
import type { NamedBytes } from '../../../common/bytes';
import { quoted } from '../../../common/errors';
import { LuaError, type LuaFrame, type LuaValue } from '../../../common/lua';
import { counted, shortestFloat32 } from '../../../common/text';
import type { ThreadSummary, Variable } from '../bench/threads';
import type { PieceModel } from '../formats/model';
import { animationOfKey } from '../machine/animation';
import type { Machine } from '../machine/state';
import { FRAME_MS } from '../program';
import { codeOf } from './sources';
import type { LuaThread } from './state';
import listVariables from './variables.lua?raw';

const MAX_THREADS_SHOWN = 200;
const INSPECTING_LIMITS = { maxSteps: 5_000_000, maxBytes: 64 * 2 ** 20 };
const FUNCTION_NAME = /\bfunction\s+(?:script\.)?([\w.:]+)|(\w+)\s*=\s*function\b/;

function inWords(value: LuaValue): string {
  if (typeof value === 'object') return value.type;
  if (typeof value === 'number') return String(shortestFloat32(value));
  return typeof value === 'string' ? quoted(value) : String(value ?? 'nil');
}

/** Lua knows a function only by the name that its caller used, and a thread's first function has no caller. */
function functionNameOf({ file, firstLine }: LuaFrame, sources: readonly NamedBytes[]): string {
  if (firstLine === 0) return file;
  const source = sources.find(({ name }) => name === file);
  const [, declared, assigned] =
    FUNCTION_NAME.exec((source && codeOf(source.bytes).split('\n')[firstLine - 1]) ?? '') ?? [];
  return declared ?? assigned ?? 'function';
}

function stateOf({ pause }: LuaThread, { clockMs, lua }: Machine, { pieces }: PieceModel): string {
  if (!pause) return 'running';
  if (pause.queues === lua?.sleepers) return `sleeps ${counted(pause.key - clockMs / FRAME_MS, 'frame')}`;
  const { kind, slot } = animationOfKey(pause.key);
  const axis = kind === 'scale' ? '' : ` ${'xyz'[slot % 3]!}`;
  return `waits for ${pieces[Math.floor(slot / 3)]!.name} to ${kind}${axis}`;
}

export function threadsOf(machine: Machine, model: PieceModel, sources: readonly NamedBytes[]): ThreadSummary[] {
  const { state, threads, framesAtBreak } = machine.lua ?? {};
  if (!state || !threads) return [];
  const summaryOf = (id: number, frames: readonly LuaFrame[], stateInWords: string, mask: LuaValue): ThreadSummary => ({
    id,
    functions: frames.length > 0 ? frames.map((frame) => functionNameOf(frame, sources)).reverse() : ['call-in'],
    place: frames[0] && { file: frames[0].file, line: frames[0].line },
    state: stateInWords,
    signalMask: inWords(mask),
    locals: (frames[0]?.locals ?? []).map(({ name, value }) => [name, inWords(value)]),
  });
  const summaries = [...threads.values()]
    .slice(0, MAX_THREADS_SHOWN)
    .map((thread) =>
      summaryOf(thread.id, state.frames(thread.coroutine), stateOf(thread, machine, model), thread.mask),
    );
  const isOutsideThreads = framesAtBreak?.threadId === 0;
  return isOutsideThreads ? [...summaries, summaryOf(0, framesAtBreak.frames, 'running', 0)] : summaries;
}

export function variablesOf({ lua }: Machine, { pieces }: PieceModel): Variable[] {
  const copy = lua?.state?.copy(INSPECTING_LIMITS);
  if (!copy) return [];
  try {
    copy.openDebugLibrary();
    const pieceNumbers = new Map(pieces.map(({ name }, index) => [name.toLowerCase(), index + 1]));
    const rows = copy.run(listVariables, '=[engine]', pieceNumbers) as string[];
    return rows.map((row) => [row.slice(0, row.indexOf('=')), row.slice(row.indexOf('=') + 1)]);
  } catch (error) {
    // A script may have changed the libraries that the listing uses.
    if (error instanceof LuaError) return [];
    throw error;
  } finally {
    copy.close();
  }
}
