// The one instance of Lua's WebAssembly. The library's JavaScript is not used: all that Lua can reach is listed here.
// A browser allows only about a hundred memories, so states take turns in this one, each with a heap of its own.
import { asciiBytes } from '../bytes';
import { adaptBuild, HEAP_START, PAGE_BYTES, STATIC_END, STEPS_LEFT_ADDRESS, WRITE_NUMBER_IMPORT } from './adapt-build';
import type { LuaApi } from './c-api';
import { numberText } from './values';
import { callbackModule } from './wasm-code';

/** Copying this many bytes counts as a step. */
const BYTES_PER_STEP = 64;

/** All that a state is, while another has the memory. It always comes back to the same addresses. */
export interface Image {
  /** The static data, then the heap. */
  bytes: Uint8Array;
  heapBytes: number;
}

/** A state, as the runtime sees it. */
export interface Guest {
  readonly image: Image;
  readonly maxHeapBytes: number;
  onHostCall(thread: number): number;
  onHook(thread: number, record: number): void;
}

/** Not io, os or package. */
export type Library = 'base' | 'math' | 'string' | 'table' | 'debug';

export class OutOfMemory extends Error {}

export interface Runtime {
  readonly api: LuaApi;
  /** Pointers to the functions that call the guest's `onHostCall` and `onHook`. */
  readonly hostPointer: number;
  readonly hookPointer: number;
  readonly libraryPointers: Readonly<Record<Library, number>>;
  readonly blankImage: Image;
  /** The coroutine that runs, or that ran when a limit was reached. */
  runningThread: number;
  stepsLeft: number;
  bytes(): Uint8Array;
  view(): DataView;
  /** Runs `work` with the guest's state in memory. */
  enter<Result>(guest: Guest, work: () => Result): Result;
  /** Brings the guest's image up to date. */
  save(guest: Guest): void;
  /** Spares the copy that would be made for a guest that will not run again. */
  forget(guest: Guest): void;
}

async function instantiate(wasm: Uint8Array, imports: WebAssembly.Imports): Promise<WebAssembly.Exports> {
  return (await WebAssembly.instantiate(wasm as Uint8Array<ArrayBuffer>, imports)).instance.exports;
}

export async function createRuntime(build: Uint8Array): Promise<Runtime> {
  const longJump = new Error('longjmp');
  let resident: Guest | undefined;
  let isEntered = false;
  let bytes = new Uint8Array();
  let view = new DataView(bytes.buffer);

  function reserve(byteCount: number): void {
    if (byteCount <= bytes.length) return;
    api.memory.grow(Math.max(0, Math.ceil((byteCount - api.memory.buffer.byteLength) / PAGE_BYTES)));
    bytes = new Uint8Array(api.memory.buffer);
    view = new DataView(api.memory.buffer);
  }

  const supplied: Record<string, (...values: [number, number, number]) => unknown> = {
    // Emscripten's setjmp: every protected call and every resume passes through here.
    invoke_vii(pointer, thread, data) {
      const stack = api.stackSave();
      const caller = runtime.runningThread;
      runtime.runningThread = thread;
      try {
        (api.__indirect_function_table.get(pointer) as (...values: number[]) => void)(thread, data);
      } catch (error) {
        if (error !== longJump) throw error;
        api.stackRestore(stack);
        api.setThrew(1, 0);
      }
      runtime.runningThread = caller;
    },
    // The C library asks for the environment's variables as it starts. There are none.
    environ_sizes_get(countPointer, sizePointer) {
      for (const pointer of [countPointer, sizePointer]) view.setUint32(pointer, 0);
      return 0;
    },
    environ_get: () => 0,
    _emscripten_throw_longjmp() {
      throw longJump;
    },
    emscripten_memcpy_js(to, from, count) {
      runtime.stepsLeft -= Math.floor(count / BYTES_PER_STEP);
      bytes.copyWithin(to, from, from + count);
    },
    emscripten_resize_heap(end) {
      const heapBytes = (end >>> 0) - HEAP_START;
      if (heapBytes > resident!.maxHeapBytes) throw new OutOfMemory();
      reserve(end);
      resident!.image.heapBytes = heapBytes;
      return 1;
    },
    [WRITE_NUMBER_IMPORT.name](to, _format, values) {
      const text = numberText(view.getFloat64(values, true));
      bytes.set(asciiBytes(`${text}\0`), to);
    },
  };
  // The rest are files, clocks and the like, for libraries that are never opened.
  const refuse = (name: string) => (): never => {
    throw new Error(`Lua has no ${name}.`);
  };
  const system = new Proxy(supplied, { get: (known, name: string) => known[name] ?? refuse(name) });
  const imports = { env: system, wasi_snapshot_preview1: system };
  const api = (await instantiate(adaptBuild(build), imports)) as unknown as LuaApi;
  const callbacks = await instantiate(callbackModule(), {
    env: {
      host: (thread: number) => resident!.onHostCall(thread),
      hook: (thread: number, record: number) => resident!.onHook(thread, record),
    },
  });
  function pointerTo(callback: unknown): number {
    // WebKit cannot call a function that was passed to `grow` itself.
    const pointer = api.__indirect_function_table.grow(1);
    api.__indirect_function_table.set(pointer, callback);
    return pointer;
  }
  reserve(HEAP_START);
  const emptyStack = api.stackSave();

  function save({ image }: Guest): void {
    const size = STATIC_END + image.heapBytes;
    if (image.bytes.length < size) image.bytes = new Uint8Array(Math.ceil(size * 1.25));
    image.bytes.set(bytes.subarray(0, STATIC_END));
    image.bytes.set(bytes.subarray(HEAP_START, HEAP_START + image.heapBytes), STATIC_END);
  }

  function moveIn(guest: Guest): void {
    if (resident) save(resident);
    const { image } = guest;
    reserve(HEAP_START + image.heapBytes);
    bytes.set(image.bytes.subarray(0, STATIC_END));
    bytes.set(image.bytes.subarray(STATIC_END, STATIC_END + image.heapBytes), HEAP_START);
    resident = guest;
  }

  const runtime: Runtime = {
    api,
    hostPointer: pointerTo(callbacks.host),
    hookPointer: pointerTo(callbacks.hook),
    libraryPointers: {
      base: pointerTo(api.luaopen_base),
      math: pointerTo(api.luaopen_math),
      string: pointerTo(api.luaopen_string),
      table: pointerTo(api.luaopen_table),
      debug: pointerTo(api.luaopen_debug),
    },
    blankImage: { bytes: bytes.slice(0, STATIC_END), heapBytes: 0 },
    runningThread: 0,
    get stepsLeft() {
      return view.getInt32(STEPS_LEFT_ADDRESS, true);
    },
    set stepsLeft(count) {
      view.setInt32(STEPS_LEFT_ADDRESS, count, true);
    },
    bytes: () => bytes,
    view: () => view,
    enter(guest, work) {
      if (isEntered) throw new Error('Lua is already running: a host function cannot run it again.');
      if (resident !== guest) moveIn(guest);
      isEntered = true;
      try {
        return work();
      } finally {
        isEntered = false;
        api.stackRestore(emptyStack);
      }
    },
    save(guest) {
      if (resident === guest) save(guest);
    },
    forget(guest) {
      if (resident === guest) resident = undefined;
    },
  };
  return runtime;
}
