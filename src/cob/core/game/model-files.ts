import { baseNameOf, extensionOf, type NamedBytes } from '../../../common/bytes';
import type { LazyFile } from '../../../common/zip-directory';
import { readModelOnce } from '../formats/model-cache';
import { isModelSettings } from '../formats/model-settings';
import { companionNamesOf, engineOfModel } from '../formats/read-model';
import { pictureNamesOf } from '../formats/skin';
import { findIn } from './find-in';

export async function readNamed(file: LazyFile): Promise<NamedBytes> {
  return { name: baseNameOf(file.path), bytes: await file.read() };
}

/**
 * Reads a model and those of `files` that `readModel` and `loadSkin` will ask for. They come under their bare names,
 * by which `findIn` finds them again.
 */
export async function readModelFiles(
  modelFile: LazyFile,
  files: readonly LazyFile[],
): Promise<{ model: NamedBytes; extras: NamedBytes[] }> {
  function readAll(names: readonly string[]): Promise<NamedBytes[]> {
    const found = new Set(names.flatMap((name) => findIn(files, name, modelFile.path) ?? []));
    return Promise.all([...found].map(readNamed));
  }
  const model = await readNamed(modelFile);
  const companions = (await readAll(companionNamesOf(model))).filter(
    (file) => extensionOf(file.name) !== 'lua' || isModelSettings(file),
  );
  const byPath = companions.map((file) => ({ ...file, path: file.name }));
  const findCompanion = (name: string): NamedBytes | undefined => findIn(byPath, name);
  const engine = engineOfModel(model, findCompanion);
  const pictures = await readAll(pictureNamesOf(readModelOnce(model, findCompanion, engine)));
  return { model, extras: [...companions, ...pictures] };
}
