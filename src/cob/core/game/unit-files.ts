// Tells a unit's files from others by their paths.
import { extensionOf } from '../../../common/bytes';
import { memoByIdentity } from '../../../common/memo';
import { PICTURE_EXTENSIONS } from '../formats/pictures/read-picture';
import { MODEL_EXTENSIONS, UNSUPPORTED_MODEL_FORMATS } from '../formats/read-model';
import { buildOf } from '../units/unit-type';
import type { ScriptedUnit } from '../units/units';
import { findIn } from './find-in';

/** A unit's files, other than its pictures. */
export const UNIT_PART_EXTENSIONS = ['bos', 'cob', 'h', 'fbi', 'lua', 'tdf', 'bin', ...MODEL_EXTENSIONS, '3do'];
/** In a game's folder these are the game's too, though no unit here can use them all. */
const GAME_ONLY_EXTENSIONS = ['png', 'webp', 'mtl', ...UNSUPPORTED_MODEL_FORMATS.keys()];

const extensionsAmong = memoByIdentity((paths: readonly string[]) => new Set(paths.map(extensionOf)));

export function hasAnyExtension(paths: readonly string[], extensions: readonly string[]): boolean {
  return extensions.some((extension) => extensionsAmong(paths).has(extension));
}

/** A PNG is a heightmap, unless it comes with a model or in a game's folder, or one of `units` asks for it. */
export function isUnitFile(path: string, among: readonly string[], units: readonly ScriptedUnit[] = []): boolean {
  const extension = extensionOf(path);
  const isInGame = path.includes('/') && hasAnyExtension(among, UNIT_PART_EXTENSIONS);
  if (isInGame && GAME_ONLY_EXTENSIONS.includes(extension)) return true;
  if (extension !== 'png') return UNIT_PART_EXTENSIONS.includes(extension) || PICTURE_EXTENSIONS.includes(extension);
  const askedFor = units.flatMap(({ type }) => [...buildOf(type).missing, ...type.extras.map(({ name }) => name)]);
  return hasAnyExtension(among, MODEL_EXTENSIONS) || askedFor.some((name) => findIn([{ path }], name));
}
