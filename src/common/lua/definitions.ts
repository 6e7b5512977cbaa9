// Runs a file that only describes something, such as a unit or a map, and gives what it returns as plain data.
import type { NamedBytes } from '../bytes';
import { InputError } from '../errors';
import environment from './definitions.lua?raw';
import { gamePath, listFolder } from './paths';
import type { LuaLimits, LuaState } from './state';
import type { HostFunction, LuaData, LuaInput, LuaValue } from './values';

/** What VFS.Include, LoadFile, FileExists, DirList and SubDirs can reach. Paths are as `gamePath` writes them. */
export interface DefinitionFiles {
  /** A promise makes the definition start again once it is kept, so give bytes at once where many files are read. */
  read(path: string): Uint8Array | undefined | Promise<Uint8Array | undefined>;
  /** All of them, for listing folders. */
  readonly paths?: readonly string[];
}

export interface DefinitionOptions {
  readonly files?: DefinitionFiles;
  /** Lua of our own that runs first, to add globals. It gets `values` as `...`. */
  readonly prelude?: string;
  readonly values?: readonly LuaInput[];
  readonly limits?: LuaLimits;
}

export type RunDefinition = (file: NamedBytes, options?: DefinitionOptions) => Promise<LuaData>;

const DEFINITION_LIMITS: LuaLimits = { maxSteps: 100_000_000, maxBytes: 128 * 2 ** 20 };
const MAX_RESTARTS = 500;

/** Lua cannot wait for a promise, so this unwinds it. */
class NotYetRead extends Error {
  readonly isRead: Promise<unknown>;

  constructor(isRead: Promise<unknown>) {
    super();
    this.isRead = isRead;
  }
}

function pathIn(value: LuaValue): string {
  if (typeof value !== 'string') throw new InputError('a path must be a string');
  return value;
}

export function createDefinitionRunner(standard: LuaState): RunDefinition {
  /** Those of the run under way. Runs do not overlap, since each attempt is synchronous. */
  let files: DefinitionFiles;
  let awaited: Map<string, Uint8Array | undefined>;

  function read(path: string): Uint8Array | undefined {
    if (awaited.has(path)) return awaited.get(path);
    const bytes = files.read(path);
    if (!(bytes instanceof Promise)) return bytes;
    const ofThisRun = awaited;
    throw new NotYetRead(bytes.then((kept) => ofThisRun.set(path, kept)));
  }

  const lister =
    (kind: 'files' | 'folders'): HostFunction =>
    (folder, glob) => [listFolder(files.paths ?? [], pathIn(folder), pathIn(glob), kind)];
  const ready = standard.copy();
  ready.run(environment, '=[engine]', {
    read: (path) => [read(gamePath(pathIn(path)))],
    list: lister('files'),
    folders: lister('folders'),
  });

  return async (file, options = {}) => {
    const readSoFar = new Map<string, Uint8Array | undefined>();
    while (readSoFar.size <= MAX_RESTARTS) {
      files = options.files ?? { read: () => undefined };
      awaited = readSoFar;
      const state = ready.copy(options.limits ?? DEFINITION_LIMITS);
      let isRead: Promise<unknown>;
      try {
        if (options.prelude) state.run(options.prelude, '=[engine]', ...(options.values ?? []));
        return state.run(file.bytes, file.name)[0];
      } catch (error) {
        if (!(error instanceof NotYetRead)) throw error;
        isRead = error.isRead;
      } finally {
        state.close();
      }
      await isRead;
    }
    throw new InputError(`${file.name}: it reads more than ${MAX_RESTARTS} other files.`);
  };
}
