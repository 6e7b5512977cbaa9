// Reads a glTF or an OBJ into what a level keeps of it. The readers and their libraries load on first use.
import { extensionOf, startsWithAscii } from '../../../common/bytes';
import { InputError, messageOf } from '../../../common/errors';
import type { Point } from '../../../common/maths';
import type { OnProgress } from '../../../terrain/core';
import type { ModelContent } from './model';
import { sourcesOf, type SourceFile } from './sources';

export { readObj } from './obj';
export { tooLargeError, type SourceFile } from './sources';

export interface ModelReading {
  readonly content: ModelContent;
  /** The model's own, and those of the other files that it asked for. */
  readonly usedPaths: readonly string[];
  /** From where the first release took the middle of the model's floor to be, to where it is, in the file's units. */
  readonly looseOffset: Point;
  readonly warnings: readonly string[];
}

export async function readPropModel(
  file: SourceFile,
  others: readonly SourceFile[],
  onProgress: OnProgress = () => undefined,
): Promise<ModelReading> {
  const sources = sourcesOf(file, others);
  const bytes = await sources.read(file);
  if (bytes.length === 0) sources.refuse('the file is empty');
  if (startsWithAscii(bytes, 'version https://git-lfs'))
    sources.refuse('it is only a Git LFS pointer. Run "git lfs pull" to get the model');
  const { readScene } = await (extensionOf(file.path) === 'obj' ? import('./obj-scene') : import('./gltf-scene'));
  const { assemble, looseOffsetOf } = await import('./assemble');
  try {
    const scene = await readScene({ name: file.path, bytes }, sources, (share) => onProgress(0.8 * share));
    const content = await assemble(scene, sources);
    return {
      content,
      looseOffset: looseOffsetOf(scene),
      usedPaths: [...sources.usedPaths],
      warnings: [...sources.warnings],
    };
  } catch (error) {
    if (error instanceof InputError) throw error;
    return sources.refuse(`it is damaged (${messageOf(error)}). Export it again`);
  }
}
