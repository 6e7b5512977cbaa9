// Tells BSL scripts and scenery from the rest of what is opened.
import { checkScriptSizes, SCENERY_EXTENSIONS, SCENERY_LIMITS } from '../atmosphere/core';
import { filesOfZip, type LazyFile } from '../cob/core';
import { extensionOf, stemOf, type NamedBytes } from '../common/bytes';
import { InputError } from '../common/errors';
import {
  addScenery,
  checkedScripts,
  notify,
  openScripts,
  SCRIPT_EXTENSION,
  undo,
  type Level,
  type Store,
} from '../store';
import type { PathedFile } from './drops';
import { lazyFile } from './unit-files';

const OF_SCENERY = ['mtl', 'bin', 'png', 'jpg', 'jpeg', 'webp', 'bmp', 'tga'];
const OF_UNITS = ['bos', 'cob', 'fbi', 'lua', 's3o'];
export const ATMOSPHERE_EXTENSIONS = [SCRIPT_EXTENSION, ...SCENERY_EXTENSIONS, 'mtl'];

const withExtension = (files: readonly PathedFile[], extensions: readonly string[]): PathedFile[] =>
  files.filter(({ path }) => extensions.includes(extensionOf(path)));

const read = (files: readonly LazyFile[]): Promise<NamedBytes[]> =>
  Promise.all(files.map(async (file) => ({ name: file.path, bytes: await file.read() })));

/** The file itself, or those in a zip. */
async function scriptsIn(file: PathedFile): Promise<LazyFile[]> {
  const members = extensionOf(file.path) === 'zip' ? await filesOfZip(lazyFile(file)) : [lazyFile(file)];
  return (members ?? []).filter(({ path }) => extensionOf(path) === SCRIPT_EXTENSION && !/(^|\/)\./.test(path));
}

/** A glTF is a unit's model if it comes with a unit's files, or a unit on the level lacks one or has its namesake. */
function isForUnit({ path }: PathedFile, files: readonly PathedFile[], { cob }: Level): boolean {
  const isWanted = cob.units.some(
    ({ type: { model } }) => !model || stemOf(model.name).toLowerCase() === stemOf(path).toLowerCase(),
  );
  return extensionOf(path) !== 'obj' && (isWanted || withExtension(files, OF_UNITS).length > 0);
}

async function readScenery(
  store: Store,
  files: readonly PathedFile[],
  asUnit: (files: readonly PathedFile[]) => void,
): Promise<() => void> {
  const { path } = files[0]!;
  if (files.reduce((sum, { file }) => sum + file.size, 0) > SCENERY_LIMITS.mebibytes * 2 ** 20)
    throw new InputError(`${path}: scenery may have ${SCENERY_LIMITS.mebibytes} MiB with its pictures.`);
  const named = (await read(files.map(lazyFile))).map(({ name, bytes }) => ({
    name: name.replace(/.*\//, '').slice(-255),
    bytes,
  }));
  const { size, used, missing } = await (await import('../atmosphere/view/load-scenery')).loadScenery(named);
  function run(): void {
    if (store.getState().level.atmosphere.scenery?.files === used) undo(store);
    asUnit(files);
  }
  return () => {
    addScenery(store, used, size, extensionOf(path) === 'obj' ? undefined : { label: 'Make it a unit', run });
    if (missing.length > 0)
      notify(store, 'warning', `${path} lacks ${missing.slice(0, 5).join(', ')}. Drop them together with it.`);
  };
}

/** Reads and checks the atmosphere's files, and changes nothing until `open` is called. */
export async function takeAtmosphereFiles(
  store: Store,
  files: readonly PathedFile[],
  asUnit: (files: readonly PathedFile[]) => void,
): Promise<{ rest: PathedFile[]; open: () => void }> {
  const withScripts = await Promise.all(files.map(async (file) => ({ file, own: await scriptsIn(file) })));
  const scripts = withScripts.flatMap(({ own }) => own);
  const models = withExtension(files, SCENERY_EXTENSIONS).filter(
    (file) => !isForUnit(file, files, store.getState().level),
  );
  if (models.length > 1)
    throw new InputError(`${models[0]!.path} and ${models[1]!.path}: a level holds one piece of scenery.`);
  const ofScenery = models.length > 0 ? [...models, ...withExtension(files, OF_SCENERY)] : [];
  checkScriptSizes(scripts.map(({ path, size }) => ({ name: path, size })));
  const checked = scripts.length > 0 && checkedScripts(store.getState(), await read(scripts));
  const openScenery = ofScenery.length > 0 && (await readScenery(store, ofScenery, asUnit));
  // Whatever else lies in an Oni level's folder is the game's.
  const isOniFolder = scripts.some(({ path }) => path.includes('/'));
  const taken = new Set([...withScripts.flatMap(({ file, own }) => (own.length > 0 ? file : [])), ...ofScenery]);
  return {
    rest: files.filter((file) => !taken.has(file) && !(isOniFolder && file.path.includes('/'))),
    open() {
      if (openScenery) openScenery();
      if (checked) openScripts(store, checked);
    },
  };
}
