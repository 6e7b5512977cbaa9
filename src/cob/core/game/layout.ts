// A game's files as the engine's virtual file system shows them: from the game's own folder, in lower case.
import { gamePath } from '../../../common/lua';
import type { LazyFile } from '../../../common/zip-directory';

export interface GameLayout {
  /** The game's folder, ending in a slash unless it is the top. Undefined for loose files, and for several games. */
  readonly root: string | undefined;
  /** By `gamePath` from the root, or else from the top. Nothing outside the root is among them. */
  readonly byPath: ReadonlyMap<string, LazyFile>;
}

/** Up to this many files count as loose ones, among which a definition may be in any folder. */
export const FEW_FILES = 64;
/** What macOS adds to a zip, and a repository's own files. */
const CLUTTER = /(^|\/)(__MACOSX\/|\.git\/|\.svn\/|\._)/;
/** Each gives the folder that a game would be in. A game that is being made may have no modinfo yet. */
const ROOT_SIGNS = [/^(.*\/|)modinfo\.(?:lua|tdf)$/i, /^(|.*?\/)units\/.*\.(?:lua|fbi)$/i];
/** These may have a `units` subfolder, which holds no definitions. */
const IN_OTHER_FOLDER = /(^|\/)(scripts|objects3d|luarules|luaui|features|effects)\//i;

/** The one folder with a sign that holds all the others, if there is one. A game may keep a copy of another. */
function rootOf(files: readonly LazyFile[]): string | undefined {
  for (const sign of ROOT_SIGNS) {
    const folders = files.flatMap(({ path }) => sign.exec(path)?.[1] ?? []).filter((at) => !IN_OTHER_FOLDER.test(at));
    const [top] = folders.toSorted((a, b) => a.length - b.length);
    if (top !== undefined) return folders.every((folder) => folder.startsWith(top)) ? top : undefined;
  }
  return undefined;
}

export function layoutOf(allFiles: readonly LazyFile[]): GameLayout {
  const files = allFiles.filter(({ path }) => !CLUTTER.test(path));
  const root = rootOf(files);
  const inside = files.filter(({ path }) => path.startsWith(root ?? ''));
  return { root, byPath: new Map(inside.map((file) => [gamePath(file.path.slice(root?.length)), file])) };
}

/** Whether a definition could lie there, among files that have no root. */
export function mayHoldDefinitions(path: string): boolean {
  return !IN_OTHER_FOLDER.test(path);
}

/** Whether it is a whole game, and not a few files that have only been sorted into a game's folders. */
export function isPacked({ root, byPath }: GameLayout): boolean {
  return root !== undefined && (byPath.size > FEW_FILES || byPath.has('modinfo.lua') || byPath.has('modinfo.tdf'));
}
