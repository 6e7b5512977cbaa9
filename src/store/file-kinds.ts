// What a file is when its name hides that, and which files of a folder are meant.
import { SCENERY_EXTENSIONS } from '../atmosphere/core';
import { PICTURE_EXTENSIONS, UNREAD_MODELS } from '../cob/core';
import { extensionOf } from '../common/bytes';
import { InputError } from '../common/errors';
import { decodeText } from '../common/text';
import { OPEN_EXTENSIONS } from './files';
import { GAME_EXTENSIONS, UNIT_EXTENSIONS } from './open-units';
import { TABLE_EXTENSIONS } from './ride-tables';
import { SCRIPT_EXTENSION } from './script-files';

/** Enough to get past a licence at the top of a script. */
export const KIND_BYTES = 16_384;
export const MAX_FOLDER_FILES = 100_000;

const SKIN_EXTENSIONS = [...PICTURE_EXTENSIONS, 'webp', 'mtl'];
const PART_EXTENSIONS = [
  ...new Set([...UNIT_EXTENSIONS, ...SCENERY_EXTENSIONS, ...UNREAD_MODELS.keys(), ...SKIN_EXTENSIONS]),
];
const WHOLE_EXTENSIONS = [
  ...OPEN_EXTENSIONS.filter((extension) => extension !== 'png'),
  ...TABLE_EXTENSIONS,
  SCRIPT_EXTENSION,
];
/** What the file picker offers. */
export const KNOWN_EXTENSIONS = [...WHOLE_EXTENSIONS, ...PART_EXTENSIONS, ...GAME_EXTENSIONS, 'txt'];

/** What Notepad makes of a name that is typed into Save As. */
const NOTEPAD_NAME = /(\.(?:asc|bos|bsl|csv|fbi|gltf|h|json|lua|mtl|obj|tdf|tsv))\.txt$/i;

/** A grid is not here, since terrain is known by its content under any name. */
const TEXT_KINDS: readonly (readonly [extension: string, sign: RegExp])[] = [
  ['gltf', /^\s*\{[^]*"asset"\s*:/],
  ['json', /^\s*(\{\s*"|\[\s*\{)/],
  ['bos', /^[ \t]*(piece\s+\w+\s*[,;]|static-var\s|#include\s*["<]|Create\s*\(\s*\))/im],
  ['bsl', /^[ \t]*(func[ \t]+\w|var[ \t]+(bool|int|float|string)\b|gl_fog_\w|gs_(fov|farclipplane)_set\b)/im],
  ['obj', /^v([ \t]+-?[\d.,]+(e[+-]?\d+)?){3}/im],
  ['csv', /Run[ _]?Speed|Accel[ _]?To[ _]?Running|^"?---"?[,;\t]/im],
];

/** A known format under .txt gets its own extension. `head` is the file's first KIND_BYTES, if they were read. */
export function trueNameOf(name: string, head: Uint8Array = new Uint8Array()): string {
  if (extensionOf(name) !== 'txt') return name;
  if (NOTEPAD_NAME.test(name)) return name.replace(NOTEPAD_NAME, '$1');
  const text = decodeText(head);
  const [extension] = TEXT_KINDS.find(([, sign]) => sign.test(text)) ?? [];
  return extension ? name.slice(0, -'txt'.length) + extension : name;
}

/** Hidden files, and what macOS adds to a zip. */
const CLUTTER = /\/(\.|__MACOSX\/)/;

/**
 * Of the files of one folder or zip, whose paths start with its name, those that are meant. The rest merely lies about
 * there: notes, backups, screenshots, and a game's own settings.
 */
export function meantInFolder<File extends { readonly path: string }>(folder: string, all: readonly File[]): File[] {
  const files = all.filter(({ path }) => !CLUTTER.test(path));
  const having = (extensions: readonly string[]): File[] =>
    files.filter(({ path }) => extensions.includes(extensionOf(path)));
  const parts = having(PART_EXTENSIONS);
  const wholes = having(WHOLE_EXTENSIONS);
  const isGame = parts.length > having(SKIN_EXTENSIONS).length;
  const isBesideGame = ({ path }: File): boolean =>
    extensionOf(path) === SCRIPT_EXTENSION || (path.split('/').length === 2 && extensionOf(path) !== 'json');
  const choices = [
    // A Spring map comes with scripts and models of its own.
    having(['smf']),
    isGame ? [...parts, ...wholes.filter(isBesideGame)] : [],
    having([SCRIPT_EXTENSION]),
    wholes,
    // Pictures alone are textures, or a heightmap.
    having(PICTURE_EXTENSIONS),
  ];
  const meant = choices.find(({ length }) => length > 0);
  if (!meant) throw new InputError(`${folder}: there is nothing in it that Sandtable opens.`);
  return meant;
}
