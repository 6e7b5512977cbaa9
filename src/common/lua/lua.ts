// Lua itself, with its WebAssembly built in, so that it needs no address. Import it lazily, through `loadLua`.
import build from 'wasmoon-lua5.1/dist/liblua5.1.wasm?deflated';
import { asciiBytes } from '../bytes';
import { inflateAtMost } from '../inflate';
import { memoByIdentity } from '../memo';
import { createDefinitionRunner, type RunDefinition } from './definitions';
import { createRuntime } from './runtime';
import { STANDARD_HOST } from './standard';
import standardLibraries from './standard.lua?raw';
import { createState, type LuaLimits, type LuaState } from './state';

const MAX_WASM_BYTES = 2 ** 20;
const STARTING_LIMITS: LuaLimits = { maxSteps: 1_000_000, maxBytes: 2 ** 20 };

export interface Lua {
  /** A new state with the base, math, string, table and coroutine libraries, as Spring has them. */
  open(limits: LuaLimits): LuaState;
  /** What the file returns. It has VFS, lowerkeys, and options that are all unset. @throws LuaError */
  readonly runDefinition: RunDefinition;
}

async function createLua(): Promise<Lua> {
  const runtime = await createRuntime(inflateAtMost(asciiBytes(atob(build)), MAX_WASM_BYTES));
  const blank = { image: runtime.blankImage, mainThread: 0, hostFunctions: [] };
  const standard = createState(runtime, blank, STARTING_LIMITS);
  standard.run(standardLibraries, '=[engine]', STANDARD_HOST);
  return { open: (limits) => standard.copy(limits), runDefinition: createDefinitionRunner(standard) };
}

const createOnce = memoByIdentity((create: typeof createLua) => create());

export const sharedLua = (): Promise<Lua> => createOnce(createLua);
