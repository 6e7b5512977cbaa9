// One Lua world: its globals, its coroutines and its limits.
import { asciiBytes } from '../bytes';
import { InputError } from '../errors';
import { formatDecimal } from '../text';
import { ALL_RESULTS, DEBUG_RECORD, FIRST_UPVALUE_INDEX, GLOBALS_INDEX, HOOK } from './c-api';
import { LuaError, LuaLimitError, type LuaPlace } from './errors';
import { type Guest, type Image, type Library, OutOfMemory, type Runtime } from './runtime';
import { push, readData, readValue, textAt, withText } from './stack';
import type { HostFunction, LuaData, LuaHandle, LuaInput, LuaValue } from './values';

export interface LuaLimits {
  /** For each call from outside. A step is one of Lua's instructions, or one turn of a loop in its libraries. */
  readonly maxSteps: number;
  /** On top of what the state starts with. */
  readonly maxBytes: number;
}

export interface LuaFrame extends LuaPlace {
  /** As its caller named it. Empty for the first function of a coroutine. */
  readonly functionName: string;
  /** Where the function starts, or 0 for a file's top level. */
  readonly firstLine: number;
  readonly locals: readonly { readonly name: string; readonly value: LuaValue }[];
}

export type LineListener = (line: number, coroutine: LuaHandle) => void;

export interface LuaState {
  /**
   * Runs a file, which sees `values` as `...`, and copies what it returns. The name `=[engine]` marks code of our
   * own, which errors and frames pass over.
   * @throws LuaError
   */
  run(source: string | Uint8Array, name: string, ...values: LuaInput[]): LuaData[];
  /** Calls a global function. @throws LuaError */
  call(name: string, ...values: LuaInput[]): LuaData[];
  /** The first syntax error of a file, which is not run. */
  check(source: string | Uint8Array, name: string): LuaError | undefined;
  /** The calls under way in a coroutine, innermost first; by default in the running one. A host function may ask. */
  frames(coroutine?: LuaHandle, maxCount?: number): LuaFrame[];
  /** What a coroutine has died of, placed in a user's file where the message itself is not. */
  errorOf(message: LuaValue, coroutine: LuaHandle): LuaError;
  /** Calls `listener` before each line, in coroutines that are made from now on as well. */
  watchLines(listener: LineListener): void;
  /** For code of our own that looks into a copy. It would let a user's code out of its limits. */
  openDebugLibrary(): void;
  /** A state that goes on from here by itself. It calls the same host functions. */
  copy(limits?: LuaLimits): LuaState;
  /** Optional: it only saves the time to put this state aside. */
  close(): void;
}

/** A state that is not running. */
export interface Snapshot {
  readonly image: Image;
  /** Zero in a blank image. */
  readonly mainThread: number;
  readonly hostFunctions: readonly HostFunction[];
}

const HOOK_EVERY_INSTRUCTIONS = 1000;
/** The hook, which knows the exact line, gets this long to stop a loop before the count in C does. */
const GRACE_STEPS = 200_000;
/** About what a call to JavaScript costs. */
const STEPS_PER_HOST_CALL = 50;
const UNCOUNTED_STEPS = 2 ** 30;
const MAX_FRAMES = 40;
const MAX_LEVELS = 200;

class OutOfSteps extends Error {}

/** Lua shortens a long file name from the left, to three dots and its end. */
function errorFrom(message: LuaValue, fallback?: LuaPlace): LuaError {
  const text = typeof message === 'object' ? `error with a ${message.type}` : String(message ?? 'nil');
  const [, file, line, reason] = /^([^\n]+?):(\d+): ([^]*)$/.exec(text) ?? [];
  if (file === undefined || reason === undefined) return new LuaError(text, fallback);
  // Our own code, and text that a file has compiled for itself, are named in brackets.
  if (file.startsWith('[')) return new LuaError(reason, fallback);
  const isShortened = file.startsWith('...') && fallback?.file.endsWith(file.slice(3));
  return new LuaError(reason, { file: isShortened && fallback ? fallback.file : file, line: Number(line) });
}

export function createState(runtime: Runtime, from: Snapshot, limits: LuaLimits): LuaState {
  const { api } = runtime;
  const hostFunctions = [...from.hostFunctions];
  let main = from.mainThread;
  let isRunning = false;
  let stoppedBy: Error | undefined;
  let lineListener: LineListener | undefined;

  const pushAll = (thread: number, values: readonly LuaInput[]): void =>
    values.forEach((value) => push(runtime, thread, value, hostFunctions));
  const field = (record: number, offset: number): number => runtime.view().getInt32(record + offset, true);

  const guest: Guest = {
    image: { bytes: from.image.bytes.slice(), heapBytes: from.image.heapBytes },
    maxHeapBytes: from.image.heapBytes + limits.maxBytes,
    onHostCall(thread) {
      runtime.stepsLeft -= STEPS_PER_HOST_CALL;
      const values: LuaValue[] = [];
      for (let index = 1, count = api.lua_gettop(thread); index <= count; index++)
        values.push(readValue(runtime, thread, index));
      let results: readonly LuaInput[];
      try {
        results = hostFunctions[api.lua_tonumber(thread, FIRST_UPVALUE_INDEX)]!(...values) ?? [];
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        const [place] = framesOf(thread, 1);
        pushAll(thread, [new LuaError(error.message, place).message]);
        return api.lua_error(thread);
      }
      pushAll(thread, results);
      return results.length;
    },
    onHook(thread, record) {
      if (runtime.stepsLeft < GRACE_STEPS) throw new OutOfSteps();
      if (field(record, DEBUG_RECORD.event) === HOOK.lineEvent)
        lineListener?.(field(record, DEBUG_RECORD.currentLine), { type: 'thread', address: thread });
    },
  };

  function localsOf(thread: number, record: number): LuaFrame['locals'] {
    const locals = [];
    for (let index = 1; ; index++) {
      const name = textAt(runtime, api.lua_getlocal(thread, record, index));
      if (name === '') return locals;
      // Lua's own temporaries are named in brackets.
      if (!name.startsWith('(')) locals.push({ name, value: readValue(runtime, thread, -1) });
      api.lua_settop(thread, -2);
    }
  }

  /** It allocates nothing and spends no steps, so looking at a state never changes what it goes on to do. */
  function framesOf(thread: number, maxCount: number): LuaFrame[] {
    const { stepsLeft } = runtime;
    runtime.stepsLeft = UNCOUNTED_STEPS;
    const stack = api.stackSave();
    const record = api.stackAlloc(DEBUG_RECORD.bytes + 4);
    const what = record + DEBUG_RECORD.bytes;
    runtime.bytes().set(asciiBytes('Sln\0'), what);
    const frames: LuaFrame[] = [];
    for (let level = 0; level < MAX_LEVELS && frames.length < maxCount; level++) {
      if (!api.lua_getstack(thread, level, record)) break;
      api.lua_getinfo(thread, what, record);
      const source = textAt(runtime, field(record, DEBUG_RECORD.source));
      if (!source.startsWith('@')) continue;
      frames.push({
        file: source.slice(1),
        line: Math.max(1, field(record, DEBUG_RECORD.currentLine)),
        functionName: textAt(runtime, field(record, DEBUG_RECORD.name)),
        firstLine: field(record, DEBUG_RECORD.lineDefined),
        locals: localsOf(thread, record),
      });
    }
    api.stackRestore(stack);
    runtime.stepsLeft = stepsLeft;
    return frames;
  }

  function limitReached(error: unknown): string | undefined {
    if (error instanceof OutOfMemory)
      return `it needs more than ${formatDecimal(limits.maxBytes / 2 ** 20, 1)} MB of memory.`;
    if (error instanceof OutOfSteps || (error instanceof WebAssembly.RuntimeError && runtime.stepsLeft < 0))
      return `it ran ${limits.maxSteps.toLocaleString('en')} steps without a pause.`;
    // Only a pattern recurses without a bound of Lua's own. Firefox calls a full stack an InternalError.
    const isOverflow = error instanceof RangeError || (error instanceof Error && error.name === 'InternalError');
    return isOverflow ? 'a pattern is too complex.' : undefined;
  }

  /** Anything but a LuaError has unwound C's stack behind its back, which leaves the state unfit to go on. */
  function enter<Result>(work: () => Result): Result {
    if (stoppedBy) throw stoppedBy;
    return runtime.enter(guest, () => {
      runtime.stepsLeft = limits.maxSteps + GRACE_STEPS;
      runtime.runningThread = main;
      isRunning = true;
      try {
        if (main !== 0) api.lua_settop(main, 0);
        return work();
      } catch (error) {
        if (error instanceof LuaError) throw error;
        const reason = limitReached(error);
        stoppedBy = reason ? new LuaLimitError(reason, placeOfStop()) : (error as Error);
        throw stoppedBy;
      } finally {
        isRunning = false;
      }
    });
  }

  function placeOfStop(): LuaPlace | undefined {
    const frame = framesOf(runtime.runningThread, 1)[0] ?? framesOf(main, 1)[0];
    return frame && { file: frame.file, line: frame.line };
  }

  function load(source: string | Uint8Array, name: string): LuaError | undefined {
    const status = withText(runtime, source, (text, byteCount) => {
      const bytes = runtime.bytes();
      // Lua would take an escape for the start of bytecode, which it runs unchecked.
      if (bytes[text] === 0x1b) bytes[text] = 0x3f;
      const markBytes = bytes[text] === 0xef && bytes[text + 1] === 0xbb && bytes[text + 2] === 0xbf ? 3 : 0;
      return withText(runtime, name.startsWith('=') ? name : `@${name}`, (chunkName) =>
        api.luaL_loadbuffer(main, text + markBytes, byteCount - markBytes, chunkName),
      );
    });
    return status === 0 ? undefined : errorFrom(readValue(runtime, main, -1), { file: name, line: 1 });
  }

  function callTop(values: readonly LuaInput[], fallback?: LuaPlace): LuaData[] {
    pushAll(main, values);
    if (api.lua_pcall(main, values.length, ALL_RESULTS, 0) !== 0)
      throw errorFrom(readValue(runtime, main, -1), fallback);
    runtime.stepsLeft = UNCOUNTED_STEPS;
    return Array.from({ length: api.lua_gettop(main) }, (_, index) => readData(runtime, main, index + 1));
  }

  function frames(coroutine?: LuaHandle, maxCount = MAX_FRAMES): LuaFrame[] {
    const read = (): LuaFrame[] => framesOf(coroutine?.address ?? runtime.runningThread, maxCount);
    if (isRunning) return read();
    return stoppedBy ? [] : enter(read);
  }

  const setHook = (mask: number): number => api.lua_sethook(main, runtime.hookPointer, mask, HOOK_EVERY_INSTRUCTIONS);

  if (main === 0) {
    enter(() => {
      api.__wasm_call_ctors();
      main = api.luaL_newstate();
      for (const name of ['base', 'math', 'string', 'table'] as const) openLibrary(runtime, main, name);
      setHook(HOOK.countMask);
    });
  }

  return {
    run: (source, name, ...values) =>
      enter(() => {
        const error = load(source, name);
        if (error) throw error;
        return callTop(values, { file: name, line: 1 });
      }),
    call: (name, ...values) =>
      enter(() => {
        pushAll(main, [name]);
        api.lua_rawget(main, GLOBALS_INDEX);
        return callTop(values);
      }),
    check: (source, name) => enter(() => load(source, name)),
    frames,
    errorOf(message, coroutine) {
      const [frame] = frames(coroutine, 1);
      return errorFrom(message, frame && { file: frame.file, line: frame.line });
    },
    openDebugLibrary: () => enter(() => openLibrary(runtime, main, 'debug')),
    watchLines(listener) {
      lineListener = listener;
      enter(() => setHook(HOOK.countMask | HOOK.lineMask));
    },
    copy(newLimits = limits) {
      runtime.save(guest);
      return createState(runtime, { image: guest.image, mainThread: main, hostFunctions }, newLimits);
    },
    close() {
      stoppedBy = new Error('This Lua state is closed.');
      runtime.forget(guest);
    },
  };
}

/** It must be called from Lua, which gives it its environment. */
function openLibrary({ api, libraryPointers }: Runtime, thread: number, name: Library): void {
  api.lua_pushcclosure(thread, libraryPointers[name], 0);
  api.lua_pcall(thread, 0, 0, 0);
}
