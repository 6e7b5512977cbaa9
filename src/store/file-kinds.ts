// What a file is when its name hides that, and which files of a folder are meant.
import { PICTURE_EXTENSIONS, UNREAD_MODELS } from '../cob/core';
import { extensionOf } from '../common/bytes';
import { decodeText } from '../common/text';
import { OPEN_EXTENSIONS } from './files';
import { UNIT_EXTENSIONS } from './open-units';
import { isTableFile, TABLE_EXTENSIONS } from './riding';

/** Enough to get past a licence at the top of a script. */
export const KIND_BYTES = 16_384;
export const MAX_FOLDER_FILES = 100_000;

/** What Notepad makes of a name that is typed into Save As. */
const NOTEPAD_NAME = /(\.(?:asc|bos|bsl|csv|fbi|gltf|h|json|lua|tdf|tsv))\.txt$/i;

const TEXT_KINDS: readonly (readonly [extension: string, sign: RegExp])[] = [
  ['gltf', /^\s*\{[^]*"asset"\s*:/],
  ['json', /^\s*(\{\s*"|\[\s*\{)/],
  ['bos', /^[ \t]*(piece\s+\w+\s*[,;]|static-var\s|#include\s*["<]|Create\s*\(\s*\))/im],
  ['bsl', /^[ \t]*(func[ \t]+\w|var[ \t]+(bool|int|float|string)\b|gl_fog_\w|gs_(fov|farclipplane)_set\b)/im],
];

/** A known format under .txt gets its own extension. `head` is the file's first KIND_BYTES, if they were read. */
export function trueNameOf(name: string, head: Uint8Array = new Uint8Array()): string {
  if (extensionOf(name) !== 'txt') return name;
  if (NOTEPAD_NAME.test(name)) return name.replace(NOTEPAD_NAME, '$1');
  const text = decodeText(head);
  const [extension] = TEXT_KINDS.find(([, sign]) => sign.test(text)) ?? [];
  if (extension) return name.slice(0, -'txt'.length) + extension;
  return isTableFile(name, head) ? `${name.slice(0, -'txt'.length)}csv` : name;
}

const isPicture = (path: string): boolean => PICTURE_EXTENSIONS.includes(extensionOf(path));
const isOfGame = (path: string): boolean =>
  UNIT_EXTENSIONS.includes(extensionOf(path)) || UNREAD_MODELS.has(extensionOf(path));

/**
 * Sorts one folder's files, whose paths start with its name, into a game's and others. It leaves out what merely lies
 * about there: notes, backups, screenshots, and a game's own settings.
 */
export function sortFolder<File extends { readonly path: string }>(
  files: readonly File[],
): { ofGame: File[]; others: File[] } {
  const isGame = files.some(({ path }) => isOfGame(path) && !isPicture(path));
  const kinds = [...OPEN_EXTENSIONS, ...TABLE_EXTENSIONS, 'bsl'];
  const others = files.filter(({ path }) => kinds.includes(extensionOf(path)) && !isPicture(path));
  const isBesideGame = ({ path }: File): boolean => path.split('/').length === 2 && extensionOf(path) !== 'json';
  const ofGame = files.filter(({ path }) => isOfGame(path));
  if (isGame) return { ofGame, others: others.filter(isBesideGame) };
  // Pictures alone are textures, or a heightmap.
  return { ofGame: [], others: others.length > 0 ? others : ofGame.filter(({ path }) => isPicture(path)) };
}
