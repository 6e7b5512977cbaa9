// A large model is slow to read, and a new one makes the views rebuild their meshes. So each file is read once.
import type { NamedBytes } from '../../../common/bytes';
import type { Engine } from '../program';
import type { FindFile, PieceModel } from './model';
import { readModel } from './read-model';

interface CachedModel {
  readonly engine: Engine;
  readonly model: PieceModel;
  /** What the reader found for each other file that it asked for, such as a glTF's .bin and .lua. */
  readonly companions: ReadonlyMap<string, Uint8Array | undefined>;
}

const modelsByFile = new WeakMap<NamedBytes, CachedModel>();

/** Like `readModel`, but gives the same model again until the engine or one of its other files changes. */
export function readModelOnce(file: NamedBytes, findFile: FindFile, engine: Engine = 'spring'): PieceModel {
  const cached = modelsByFile.get(file);
  if (cached?.engine === engine && [...cached.companions].every(([name, bytes]) => findFile(name)?.bytes === bytes))
    return cached.model;
  const companions = new Map<string, Uint8Array | undefined>();
  function findCompanion(name: string): NamedBytes | undefined {
    const companion = findFile(name);
    companions.set(name, companion?.bytes);
    return companion;
  }
  const model = readModel(file, findCompanion, engine);
  modelsByFile.set(file, { engine, model, companions });
  return model;
}
