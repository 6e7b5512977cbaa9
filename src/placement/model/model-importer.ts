// Opens glTF and OBJ files, with the files that they use, as the level's own models.
import { baseNameOf, extensionOf, stemOf } from '../../common/bytes';
import { InputError } from '../../common/errors';
import { memoByIdentity } from '../../common/memo';
import { counted } from '../../common/text';
import { applyOpenings, notify, openFiles, reportFailure, whileBusy } from '../../store';
import type { Context, FileType, GivenFile, Importer, Level, Opening } from '../../store';
import { byteCountOf, MODEL_LIMITS, MODEL_PICTURE_EXTENSIONS, PROP_MODEL_EXTENSIONS, tooLargeError } from '../core';
import type { ModelReading, Placement, SourceFile } from '../core';
import { modelsOpening, updatedInWords, type ModelFile } from './model-opening';
import { modelFromFile, READ_MODEL, sharedContent, withModelFile } from './models';

const IMPORTER_ID = 'props';
/** More than the ground's claim on a picture, and less than a unit's on its own files. */
const CLAIM = 2;
/** Of all the files that come together. A zip's are unpacked before any model says which it needs. */
const MAX_GIVEN_MEBIBYTES = 1024;
/** What exporters and download sites call every model, so that only its folder tells one from another. */
const COMMON_STEMS = ['scene', 'model', 'untitled'];

const FILE_TYPES: readonly FileType[] = [
  { extension: 'gltf', role: 'part', reloads: true, isText: true, textSign: /^\s*\{[^]*"asset"\s*:/ },
  { extension: 'glb', role: 'part', reloads: true },
  { extension: 'obj', role: 'part', reloads: true, isText: true, textSign: /^v([ \t]+-?[\d.,]+(e[+-]?\d+)?){3}/im },
  { extension: 'mtl', role: 'attachment', reloads: true, isText: true },
  { extension: 'bin', role: 'attachment', reloads: true },
  // By itself a WebP is neither a heightmap nor a unit's texture, so a folder is not opened for its sake.
  ...MODEL_PICTURE_EXTENSIONS.map((extension): FileType => ({
    extension,
    role: extension === 'webp' ? 'attachment' : 'picture',
  })),
];

const isModel = ({ path }: GivenFile): boolean => PROP_MODEL_EXTENSIONS.includes(extensionOf(path));
const hasModel = memoByIdentity((files: readonly GivenFile[]) => files.some(isModel));

function typeAmong(fileTypes: readonly FileType[], { path }: GivenFile): FileType | undefined {
  return fileTypes.find(({ extension }) => extension === extensionOf(path));
}

/** An MTL or a buffer that changes on disk comes without its model. */
function claim(file: GivenFile, among: readonly GivenFile[], { placement }: Level): number {
  const type = typeAmong(FILE_TYPES, file);
  return type && (hasModel(among) || (type.reloads && placement.models.length > 0)) ? CLAIM : 0;
}

/** What a model is known by: its bare name, with as many of its folders as tell it from the others. */
function fileNameOf({ path }: GivenFile, models: readonly GivenFile[]): string {
  const steps = path.split('/');
  const isShared = (name: string): boolean =>
    models.some((other) => other.path !== path && `/${other.path}`.toLowerCase().endsWith(`/${name}`.toLowerCase()));
  let stepCount = COMMON_STEMS.includes(stemOf(path).toLowerCase()) ? 2 : 1;
  while (stepCount < steps.length && isShared(steps.slice(-stepCount).join('/'))) stepCount++;
  return steps.slice(-stepCount).join('/').slice(-255);
}

function checkLimits(models: readonly GivenFile[], others: readonly GivenFile[]): void {
  const { path } = models[0]!;
  const tooLarge = models.find(({ size }) => size > MODEL_LIMITS.fileMebibytes * 2 ** 20);
  if (tooLarge) throw tooLargeError(tooLarge.path);
  if (models.length > MODEL_LIMITS.count)
    throw new InputError(
      `${path} and ${counted(models.length - 1, 'other')}: a level may have ${MODEL_LIMITS.count} models.`,
    );
  if ([...models, ...others].reduce((sum, { size }) => sum + size, 0) > MAX_GIVEN_MEBIBYTES * 2 ** 20)
    throw new InputError(
      `${path}: the files that came with it have over ${MAX_GIVEN_MEBIBYTES} MiB. Open fewer at a time.`,
    );
}

const sourceOf = async ({ path, blob }: GivenFile): Promise<SourceFile> => ({ path, blob: await blob() });

/** One after another, since each may take much memory. `files` are all that came together. */
async function readModels(
  models: readonly GivenFile[],
  files: readonly GivenFile[],
  { store, workers }: Context,
  placement: Placement,
): Promise<(ModelFile & ModelReading)[]> {
  const others = files.filter((file) => !isModel(file));
  checkLimits(models, others);
  const what = models.length === 1 ? baseNameOf(models[0]!.path) : counted(models.length, 'model');
  return whileBusy(store, `Reading ${what}`, async ({ signal, onProgress }) => {
    const sources = await Promise.all(others.map(sourceOf));
    const readings: (ModelFile & ModelReading)[] = [];
    let byteCount = 0;
    for (const [index, model] of models.entries()) {
      const options = { signal, onProgress: (share: number) => onProgress((index + share) / models.length) };
      const reading = await workers.run(READ_MODEL, [await sourceOf(model), sources], options);
      const fileName = fileNameOf(model, files.filter(isModel));
      readings.push({ ...reading, fileName, content: sharedContent(placement, fileName, reading.content) });
      byteCount += byteCountOf(reading.content);
      // What has been read is enough to be refused.
      if (byteCount > MODEL_LIMITS.totalMebibytes * 2 ** 20) break;
    }
    return readings;
  });
}

/** What opens a lone glTF again with another importer, if one lists its type. No unit can use an OBJ. */
function unitOpenerFor(context: Context, files: readonly GivenFile[]): (() => void) | undefined {
  const { store } = context;
  const [model, secondModel] = files.filter(isModel);
  const others = store.getState().registry.importers.filter(({ id }) => id !== IMPORTER_ID);
  if (
    secondModel ||
    extensionOf(model!.path) === 'obj' ||
    !others.some(({ fileTypes }) => typeAmong(fileTypes, model!))
  )
    return undefined;
  return () => reportFailure(store, openFiles(context, files, { except: IMPORTER_ID }));
}

/** For files that came without a model, or with one which another importer has taken. */
function leftOutOpening(files: readonly GivenFile[]): Opening {
  const { path } = files[0]!;
  const warning =
    files.length === 1
      ? `${path} was left out, since no prop's model came with it.`
      : `${path} and ${counted(files.length - 1, 'other file')} were left out, since no prop's model came with them.`;
  return { apply: (level) => level, warnings: [warning] };
}

/** A folder may hold any number of pictures, but a loose one may have been meant as a heightmap. */
function unusedWarningsOf(files: readonly GivenFile[], readings: readonly (ModelFile & ModelReading)[]): string[] {
  const usedPaths = new Set(readings.flatMap((reading) => reading.usedPaths));
  const unused = files.find(({ path }) => !path.includes('/') && !usedPaths.has(path));
  const why = readings.length === 1 ? `${readings[0]!.fileName} does not use it` : 'none of the models uses it';
  return unused ? [`${unused.path} was left out, since ${why}. Open it by itself.`] : [];
}

/** Updates those of the level's models that have changed on disk. It places nothing, and the camera stays. */
async function reload(changed: readonly GivenFile[], all: readonly GivenFile[], context: Context): Promise<void> {
  const { placement } = context.store.getState().level;
  const served = all.filter(isModel);
  const folderOf = ({ path }: GivenFile): string => path.slice(0, path.lastIndexOf('/') + 1);
  const mayHaveChanged = (model: GivenFile): boolean =>
    changed.some((file) => (isModel(file) ? file.path === model.path : file.path.startsWith(folderOf(model))));
  const models = served.filter((model) => mayHaveChanged(model) && modelFromFile(placement, fileNameOf(model, served)));
  if (models.length === 0) return;
  const readings = await readModels(models, all, context, placement);
  const newer = readings.filter(({ fileName, content }) => content !== modelFromFile(placement, fileName)!.content);
  if (newer.length === 0) return;
  const opening: Opening = {
    warnings: newer.flatMap(({ warnings }) => warnings),
    apply: (level) => ({
      ...level,
      placement: newer.reduce((made, { fileName, content }) => withModelFile(made, fileName, content), level.placement),
    }),
    show(store) {
      const { level } = store.getState();
      notify(store, 'info', updatedInWords(level, level.placement.models.slice(-newer.length)));
    },
  };
  await applyOpenings(context, newer.length === 1 ? newer[0]!.fileName : counted(newer.length, 'model'), [opening]);
}

export const MODEL_IMPORTER: Importer = {
  id: IMPORTER_ID,
  label: 'Props: glTF or OBJ models, with their materials and pictures',
  order: 30,
  fileTypes: FILE_TYPES,
  claim,
  async read(files, context) {
    const models = files.filter(isModel);
    if (models.length === 0) return leftOutOpening(files);
    const readings = await readModels(models, files, context, context.level.placement);
    const options = { isUnattended: !context.askAboutGround, openAsUnit: unitOpenerFor(context, files) };
    const warnings = [...readings.flatMap((reading) => reading.warnings), ...unusedWarningsOf(files, readings)];
    return { ...modelsOpening(readings, options), warnings };
  },
  reload,
};
