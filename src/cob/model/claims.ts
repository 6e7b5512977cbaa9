// Which of the files that came together are a unit's. Models and their pictures may be props instead.
import { extensionOf, stemOf } from '../../common/bytes';
import { memoByIdentity } from '../../common/memo';
import type { GivenFile, Level } from '../../store';
import {
  findExtra,
  GLTF_EXTENSIONS,
  hasAnyExtension,
  isUnitFile,
  PICTURE_EXTENSIONS,
  type ScriptedUnits,
} from '../core';

/** Props claim 2, so with this claim a file that could be either is a unit's only if a prop is ruled out. */
const WEAK_CLAIM = 1;
const STRONG_CLAIM = 3;

/** The models that could be props too, and the files that such a model may need. */
const SHARED_MODEL_EXTENSIONS = [...GLTF_EXTENSIONS, 'obj'];
const COMPANION_EXTENSIONS = [...PICTURE_EXTENSIONS, 'webp', 'mtl', 'bin'];
/** Only a unit comes with one of these. */
const UNIT_ONLY_EXTENSIONS = ['bos', 'cob', 'fbi', 'lua', 's3o', '3do', 'dae'];

const pathsOf = memoByIdentity((files: readonly GivenFile[]) => files.map(({ path }) => path));
const isSharedModel = (path: string): boolean => SHARED_MODEL_EXTENSIONS.includes(extensionOf(path));

/** A glTF is a unit's model if it comes with a unit's files, or a unit on the level lacks one or has its namesake. */
function isUnitModel(path: string, among: readonly string[], { units }: ScriptedUnits): boolean {
  const comesWithUnit = hasAnyExtension(among, UNIT_ONLY_EXTENSIONS);
  // No unit can use an OBJ model, but one in a subfolder of a game is the game's.
  if (extensionOf(path) === 'obj') return comesWithUnit && path.split('/').length > 2;
  const stem = stemOf(path).toLowerCase();
  return comesWithUnit || units.some(({ type: { model } }) => !model || stemOf(model.name).toLowerCase() === stem);
}

/** Worked out once for all the files, since a game has thousands. */
const hasOnlyUnitModels = memoByIdentity((among: readonly string[]) =>
  memoByIdentity((cob: ScriptedUnits) => {
    const models = among.filter(isSharedModel);
    return models.length > 0 && models.every((path) => isUnitModel(path, among, cob));
  }),
);

export function claimUnitFile({ path }: GivenFile, files: readonly GivenFile[], { cob }: Level): number {
  const among = pathsOf(files);
  if (isSharedModel(path) && isUnitModel(path, among, cob)) return STRONG_CLAIM;
  if (COMPANION_EXTENSIONS.includes(extensionOf(path))) {
    if (hasOnlyUnitModels(among)(cob)) return STRONG_CLAIM;
    if (hasAnyExtension(among, GLTF_EXTENSIONS)) return WEAK_CLAIM;
    if (extensionOf(path) === 'bin' && cob.units.some(({ type }) => findExtra(type, path))) return STRONG_CLAIM;
  }
  return isUnitFile(path, among, cob.units) ? WEAK_CLAIM : 0;
}
