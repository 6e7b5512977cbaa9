// What a file is when its name hides that, and which files of a folder are meant to be opened.
import { baseNameOf, extensionOf } from '../../common/bytes';
import { InputError } from '../../common/errors';
import { decodeText } from '../../common/text';
import { isInMapFolder, isPresetHeightmap, PRESET_LEVEL_FILE } from '../../terrain/core';
import type { Registry } from '../registry';

/**
 * What a file is to the folder or zip that it lies in. A folder opens as the first of these that it holds:
 *
 * | It holds    | What opens                                                                                   |
 * | ----------- | -------------------------------------------------------------------------------------------- |
 * | a `map`     | Its maps alone, since a map comes with scripts and models of its own                         |
 * | a `part`    | It is a game: its parts, pictures, attachments and programs, and the documents at its top    |
 * | a `program` | Its programs                                                                                 |
 * | documents   | Each `document`, and its `settings`, which in a game would be the game's own                 |
 * | a `picture` | Its pictures, which are textures or a heightmap                                              |
 *
 * A `sidecar` opens only with the terrain that it belongs to. An engine preset opens as its level, or else its heightmap.
 */
export type FileRole = 'map' | 'part' | 'program' | 'document' | 'settings' | 'picture' | 'attachment' | 'sidecar';

export interface FileType {
  /** In lower case, without the dot. */
  readonly extension: string;
  readonly role: FileRole;
  /** In lower case, where a folder's other files with this extension are not meant. */
  readonly onlyName?: string;
  /** Whether it is text, which Notepad may have saved with .txt after its own extension. */
  readonly isText?: boolean;
  /** What tells it from other text, for a loose file whose only extension is .txt. */
  readonly textSign?: RegExp;
  /** Whether it is taken in again when it changes on disk: it is one that people keep open in their own editor. */
  readonly reloads?: boolean;
}

/** Enough to get past a licence at the top of a script. */
export const KIND_BYTES = 16_384;
export const MAX_FOLDER_FILES = 100_000;
/** Archives that stand for a folder. */
export const ARCHIVE_EXTENSIONS = ['zip', 'sdz', '7z', 'sd7'];
/** Every engine preset has one of these material maps. */
const PRESET_SIGN = /^(splat-grass-dirt-rock-sand|layer-grass)\.png$/;
/** Hidden files, and what macOS adds to a zip. */
const CLUTTER = /\/(\.|__MACOSX\/)/;

/** Last importer first, so that the tables' loose signs are tried after the stricter ones of scripts and models. */
function fileTypesOf({ importers }: Registry): FileType[] {
  return importers.toReversed().flatMap(({ fileTypes }) => fileTypes);
}

function extensionsWhere(registry: Registry, holds: (type: FileType) => boolean | undefined): Set<string> {
  return new Set(fileTypesOf(registry).flatMap((type) => (holds(type) && !type.onlyName ? type.extension : [])));
}

/** What the file picker offers. */
export function knownExtensions(registry: Registry): string[] {
  return [...extensionsWhere(registry, () => true), ...ARCHIVE_EXTENSIONS, 'txt', 'html'];
}

export function reloadsOnChange(registry: Registry, path: string): boolean {
  return extensionsWhere(registry, ({ reloads }) => reloads).has(extensionOf(path));
}

export function extensionsInWords(extensions: readonly string[]): string {
  return extensions.map((extension) => `.${extension}`).join(', ');
}

/** A known format under .txt gets its own extension. `head` is the file's first KIND_BYTES, if they were read. */
export function trueNameOf(registry: Registry, name: string, head: Uint8Array = new Uint8Array()): string {
  if (extensionOf(name) !== 'txt') return name;
  const stem = name.slice(0, -'.txt'.length);
  if (extensionsWhere(registry, ({ isText }) => isText).has(extensionOf(stem))) return stem;
  const text = decodeText(head);
  const type = fileTypesOf(registry).find(({ textSign }) => textSign?.test(text));
  return type ? `${stem}.${type.extension}` : name;
}

/**
 * Those files of one folder or zip that are meant to be opened; see FileRole. Their paths start with its name. The
 * rest merely lies about there: notes, backups, screenshots, and a game's own settings.
 */
export function filesToOpenIn<File extends { readonly path: string }>(
  registry: Registry,
  folder: string,
  all: readonly File[],
): File[] {
  const files = all.filter(({ path }) => !CLUTTER.test(path));
  function having(...roles: FileRole[]): File[] {
    const extensions = extensionsWhere(registry, ({ role }) => roles.includes(role));
    const names = fileTypesOf(registry).flatMap(({ role, onlyName }) => (roles.includes(role) && onlyName) || []);
    return files.filter(
      ({ path }) => extensions.has(extensionOf(path)) || names.includes(baseNameOf(path).toLowerCase()),
    );
  }
  const documentsAtTop = having('document').filter(({ path }) => path.split('/').length === 2);
  const game = [...new Set([...having('part', 'picture', 'attachment', 'program'), ...documentsAtTop])];
  const hasPresetFiles = files.some(({ path }) => PRESET_SIGN.test(baseNameOf(path)));
  const choices = [
    files.filter(({ path }) => baseNameOf(path) === PRESET_LEVEL_FILE),
    hasPresetFiles ? files.filter(({ path }) => isPresetHeightmap(path)) : [],
    [...having('map'), ...files.filter(({ path }) => isInMapFolder(path))],
    having('part').length > 0 ? game : [],
    having('program'),
    having('document', 'settings'),
    having('picture'),
  ];
  const chosen = choices.find(({ length }) => length > 0);
  if (!chosen) throw new InputError(`${folder}: there is nothing in it that Sandtable opens.`);
  return chosen;
}
