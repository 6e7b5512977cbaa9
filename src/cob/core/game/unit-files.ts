// Tells a unit's files from others by their paths.
import { baseNameOf, extensionOf, stemOf } from '../../../common/bytes';
import { memoByIdentity } from '../../../common/memo';
import { PICTURE_EXTENSIONS } from '../formats/pictures/read-picture';
import { MODEL_EXTENSIONS, UNSUPPORTED_MODEL_FORMATS } from '../formats/read-model';
import { TEAM_TILES_NAME } from '../formats/tiles';
import { buildOf } from '../units/unit-type';
import type { ScriptedUnit } from '../units/units';
import { findIn } from './find-in';

/** A unit's files, other than its pictures. */
export const UNIT_PART_EXTENSIONS = ['bos', 'cob', 'h', 'fbi', 'lua', 'tdf', 'bin', 'pal', ...MODEL_EXTENSIONS];
/** A game's list of team-coloured 3DO textures, and the only .txt that a unit needs. */
export const TEAM_TILES_FILE = baseNameOf(TEAM_TILES_NAME);
/** In a game's folder these are the game's too, though no unit here can use them all. */
const GAME_ONLY_EXTENSIONS = ['png', 'webp', 'mtl', ...UNSUPPORTED_MODEL_FORMATS.keys()];

const extensionsAmong = memoByIdentity((paths: readonly string[]) => new Set(paths.map(extensionOf)));

export function hasAnyExtension(paths: readonly string[], extensions: readonly string[]): boolean {
  return extensions.some((extension) => extensionsAmong(paths).has(extension));
}

/** Whether nothing came with it but files such as `land.jgw` and `land.jpg.aux.xml`, which describe `land.jpg`. */
function isAlone(path: string, among: readonly string[]): boolean {
  const start = `${stemOf(path).toLowerCase()}.`;
  return (
    among.every((other) => baseNameOf(other).toLowerCase().startsWith(start)) &&
    !hasAnyExtension(among, UNIT_PART_EXTENSIONS)
  );
}

/**
 * A PNG is a heightmap, unless it comes with a model or in a game's folder, or one of `units` asks for it. A JPEG, BMP or
 * TGA is more often a texture, so it must also come alone.
 */
export function isUnitFile(path: string, among: readonly string[], units: readonly ScriptedUnit[] = []): boolean {
  const extension = extensionOf(path);
  if (baseNameOf(path).toLowerCase() === TEAM_TILES_FILE) return true;
  const isInGame = path.includes('/') && hasAnyExtension(among, UNIT_PART_EXTENSIONS);
  if (isInGame && GAME_ONLY_EXTENSIONS.includes(extension)) return true;
  if (!PICTURE_EXTENSIONS.includes(extension)) return UNIT_PART_EXTENSIONS.includes(extension);
  if (extension === 'dds' || (extension !== 'png' && !isAlone(path, among))) return true;
  const askedFor = units.flatMap(({ type }) => [...buildOf(type).missing, ...type.extras.map(({ name }) => name)]);
  return hasAnyExtension(among, MODEL_EXTENSIONS) || askedFor.some((name) => findIn([{ path }], name));
}
