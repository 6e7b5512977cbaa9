// Tells BSL scripts and scenery from the rest of what is opened.
import { checkScriptSizes, SCENERY_EXTENSIONS, SCENERY_LIMITS } from '../atmosphere/core';
import { extensionOf, stemOf, type NamedBytes } from '../common/bytes';
import { InputError } from '../common/errors';
import {
  addScenery,
  checkedScripts,
  notify,
  openScripts,
  SCRIPT_EXTENSION,
  type GivenFile,
  type Level,
  type Opening,
  type Store,
} from '../store';

const OF_SCENERY = ['mtl', 'bin', 'png', 'jpg', 'jpeg', 'webp', 'bmp', 'tga'];
const OF_UNITS = ['bos', 'cob', 'fbi', 'lua', 's3o'];

const withExtension = (files: readonly GivenFile[], extensions: readonly string[]): GivenFile[] =>
  files.filter(({ path }) => extensions.includes(extensionOf(path)));

const read = (files: readonly GivenFile[]): Promise<NamedBytes[]> =>
  Promise.all(files.map(async (file) => ({ name: file.path, bytes: await file.read() })));

/** A glTF is a unit's model if it comes with a unit's files, or a unit on the level lacks one or has its namesake. */
function isForUnit({ path }: GivenFile, files: readonly GivenFile[], { cob }: Level): boolean {
  const isWanted = cob.units.some(
    ({ type: { model } }) => !model || stemOf(model.name).toLowerCase() === stemOf(path).toLowerCase(),
  );
  const isWithUnits = files.some((other) => OF_UNITS.includes(extensionOf(other.path)));
  // A game's folder may hold OBJ models too, which no unit can use.
  return extensionOf(path) === 'obj' ? isWithUnits && path.split('/').length > 2 : isWanted || isWithUnits;
}

async function readScenery(
  files: readonly GivenFile[],
  asUnit: (files: readonly GivenFile[]) => void,
): Promise<Opening> {
  const { path } = files[0]!;
  if (files.reduce((sum, { size }) => sum + size, 0) > SCENERY_LIMITS.mebibytes * 2 ** 20)
    throw new InputError(`${path}: scenery may have ${SCENERY_LIMITS.mebibytes} MiB with its pictures.`);
  const named = (await read(files)).map(({ name, bytes }) => ({
    name: name.replace(/.*\//, '').slice(-255),
    bytes,
  }));
  const { size, used, missing } = await (await import('../atmosphere/view/load-scenery')).loadScenery(named);
  return (own) => {
    addScenery(own, used, size, extensionOf(path) === 'obj' ? undefined : () => asUnit(files));
    if (missing.length > 0)
      notify(own, 'warning', `${path} lacks ${missing.slice(0, 5).join(', ')}. Drop them together with it.`);
    // A folder may hold any number of pictures, but a loose one may have been meant as a heightmap.
    const unused = files.find((file, index) => !file.path.includes('/') && !used.includes(named[index]!));
    if (unused)
      notify(own, 'warning', `${unused.path} was left out, since ${path} does not use it. Open it by itself.`);
  };
}

/** Reads and checks the atmosphere's files, and changes nothing until `opening` is called. */
export async function takeAtmosphereFiles(
  store: Store,
  files: readonly GivenFile[],
  asUnit: (files: readonly GivenFile[]) => void,
): Promise<{ rest: GivenFile[]; opening: Opening | false }> {
  const scripts = withExtension(files, [SCRIPT_EXTENSION]);
  const models = withExtension(files, SCENERY_EXTENSIONS).filter(
    (file) => !isForUnit(file, files, store.getState().level),
  );
  if (models.length > 1)
    throw new InputError(`${models[0]!.path} and ${models[1]!.path}: a level holds one piece of scenery.`);
  const ofScenery = models.length > 0 ? [...models, ...withExtension(files, OF_SCENERY)] : [];
  checkScriptSizes(scripts.map(({ path, size }) => ({ name: path, size })));
  const checked = scripts.length > 0 && checkedScripts(store.getState(), await read(scripts));
  const openScenery = ofScenery.length > 0 && (await readScenery(ofScenery, asUnit));
  const taken = new Set([...scripts, ...ofScenery]);
  async function opening(own: Store): Promise<void> {
    if (openScenery) await openScenery(own);
    if (checked) openScripts(own, checked);
  }
  return { rest: files.filter((file) => !taken.has(file)), opening: taken.size > 0 && opening };
}
