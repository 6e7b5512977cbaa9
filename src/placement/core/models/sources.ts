// The files that came with a model. An address in a model is only ever a name to look for among them.
import { baseNameOf } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { MODEL_LIMITS } from './model';

/** A blob is handed to a worker without a copy, and is read only if the model asks for it. */
export interface SourceFile {
  readonly path: string;
  readonly blob: Blob;
}

export interface Sources {
  /** Of the model itself. */
  readonly path: string;
  readonly usedPaths: ReadonlySet<string>;
  /** Sentences on what the model has that will not be shown. */
  readonly warnings: Set<string>;
  read(file: SourceFile): Promise<Uint8Array>;
  find(address: string): SourceFile | undefined;
  readonly refuse: (problem: string) => never;
}

function unescaped(address: string): string {
  try {
    return decodeURIComponent(address);
  } catch {
    return address; // Some exporters leave a % unescaped.
  }
}

const stepsOf = (path: string): string[] => path.toLowerCase().split(/[\\/]+/);

function sharedCount(a: readonly string[], b: readonly string[]): number {
  const firstOther = a.findIndex((step, index) => step !== b[index]);
  return firstOther < 0 ? a.length : firstOther;
}

export function tooLargeError(path: string): InputError {
  return new InputError(`${path}: a model may have ${MODEL_LIMITS.fileMebibytes} MiB with its pictures.`);
}

export function sourcesOf({ path }: SourceFile, others: readonly SourceFile[]): Sources {
  const usedPaths = new Set<string>();
  let byteCount = 0;
  const lowerNameOf = (address: string): string => baseNameOf(address).toLowerCase();

  /** Of namesakes, the nearest to the model wins, and then the one whose folders are most like the address's. */
  function find(address: string): SourceFile | undefined {
    const names = [address, unescaped(address)].map(lowerNameOf);
    const wanted = [...stepsOf(path).slice(0, -1), ...stepsOf(unescaped(address)).filter((step) => step !== '.')];
    const nearness = (file: SourceFile): number => sharedCount(stepsOf(file.path), wanted);
    const likeness = (file: SourceFile): number => sharedCount(stepsOf(file.path).reverse(), wanted.toReversed());
    const namesakes = others.filter((file) => names.includes(lowerNameOf(file.path)));
    return namesakes.sort((a, b) => nearness(b) - nearness(a) || likeness(b) - likeness(a))[0];
  }

  return {
    path,
    usedPaths,
    warnings: new Set(),
    find,
    async read(file) {
      if (!usedPaths.has(file.path)) byteCount += file.blob.size;
      usedPaths.add(file.path);
      if (byteCount > MODEL_LIMITS.fileMebibytes * 2 ** 20) throw tooLargeError(path);
      const buffer = await file.blob.arrayBuffer().catch(() => {
        throw new InputError(`${file.path}: it cannot be read. It may have been moved.`);
      });
      return new Uint8Array(buffer);
    },
    refuse(problem) {
      throw new InputError(`${path}: ${problem}.`);
    },
  };
}
