// Finds a unit's model and script as the engine does, and a compiled script's source wherever it lies.
import { baseNameOf, extensionOf, stemOf } from '../../../common/bytes';
import { gamePath } from '../../../common/lua';
import type { LazyFile } from '../../../common/zip-directory';
import { UNSUPPORTED_MODEL_FORMATS } from '../formats/read-model';
import type { GameLayout } from './layout';

export interface Script {
  /** The .lua or the .bos, or else the .cob. */
  readonly script: LazyFile;
  /** The .cob of a .bos. */
  readonly compiled?: LazyFile;
}

export interface Found<Part> {
  readonly part: Part;
  /** False for a namesake that stands in, where the engine would find nothing. */
  readonly isExact: boolean;
}

export interface PartFinder {
  /** `name` is a definition's `objectname`. */
  model(name: string): Found<LazyFile> | undefined;
  /** `name` is a definition's `script`, with its extension. */
  script(name: string): Found<Script> | undefined;
  /** A .bos or a .cob with its other half. */
  pairOf(path: string): Script;
}

/** In the order in which the engine tries them, for a name without one. */
export const ENGINE_MODEL_EXTENSIONS = ['3do', 's3o', 'gltf', 'glb', 'dae', ...UNSUPPORTED_MODEL_FORMATS.keys()];

const withExtension = (path: string, extension: string): string => `${path.replace(/\.[^./]*$/, '')}.${extension}`;
const foldersOf = (path: string): string[] => path.split('/').slice(0, -1);

/** Nearest first: those under the same top folder as `wanted`, with the most of its folders, and then the fewest others. */
function byNearness(paths: readonly string[], wanted: string): string[] {
  const [top, ...folders] = foldersOf(wanted);
  const scoreOf = (path: string): number => {
    const own = foldersOf(path);
    return 1000 * Number(own[0] === top) + 20 * folders.filter((folder) => own.includes(folder)).length - own.length;
  };
  return paths.toSorted((a, b) => scoreOf(b) - scoreOf(a));
}

/** `looseLuaScripts` are the paths of Lua unit scripts that lie outside `scripts`. */
export function partFinder({ root, byPath }: GameLayout, looseLuaScripts: readonly string[]): PartFinder {
  const pathsByName = new Map<string, string[]>();
  for (const path of byPath.keys()) {
    const namesakes = pathsByName.get(baseNameOf(path)) ?? [];
    pathsByName.set(baseNameOf(path), namesakes);
    namesakes.push(path);
  }
  const namesakesOf = (path: string): string[] => byNearness(pathsByName.get(baseNameOf(path)) ?? [], path);
  /** Loose files have no places to be in. */
  const standIn = <Part>(part: Part): Found<Part> => ({ part, isExact: root === undefined });

  function model(name: string): Found<LazyFile> | undefined {
    const path = gamePath(name);
    const spellings = extensionOf(path) === '' ? ENGINE_MODEL_EXTENSIONS.map((end) => `${path}.${end}`) : [path];
    const exact = [...spellings, ...spellings.map((spelling) => `objects3d/${spelling}`)].find((at) => byPath.has(at));
    if (exact !== undefined) return { part: byPath.get(exact)!, isExact: true };
    const others = [...spellings, ...ENGINE_MODEL_EXTENSIONS.map((end) => withExtension(path, end))];
    const [namesake] = others
      .filter((spelling) => ENGINE_MODEL_EXTENSIONS.includes(extensionOf(spelling)))
      .flatMap((spelling) => namesakesOf(`objects3d/${spelling}`));
    return namesake === undefined ? undefined : standIn(byPath.get(namesake)!);
  }

  /** A namesake with a different .cob beside it is another unit's source, or an older version's. */
  function sourceOf(compiledPath: string): LazyFile | undefined {
    const beside = byPath.get(withExtension(compiledPath, 'bos'));
    const size = byPath.get(compiledPath)?.size;
    const isOwn = (path: string): boolean => (byPath.get(withExtension(path, 'cob'))?.size ?? size) === size;
    return beside ?? byPath.get(namesakesOf(withExtension(compiledPath, 'bos')).find(isOwn) ?? '');
  }

  function pairOf(path: string): Script {
    const compiledPath = withExtension(path, 'cob');
    const compiled = byPath.get(compiledPath);
    const source = compiled ? sourceOf(compiledPath) : byPath.get(path);
    return source ? { script: source, ...(compiled && { compiled }) } : { script: compiled! };
  }

  function script(name: string): Found<Script> | undefined {
    const path = gamePath(`scripts/${name}`);
    // The engine's Lua framework looks in all of `scripts`, and takes NAME.lua even where NAME.cob is asked for.
    const luaPath = path.replace(/\.cob$/, '.lua');
    const isInScripts = (at: string): boolean => (root === undefined ? /(^|\/)scripts\// : /^scripts\//).test(at);
    const lua = namesakesOf(luaPath).filter(
      (at) => at.endsWith('.lua') && (isInScripts(at) || looseLuaScripts.includes(at)),
    );
    if (lua.length > 0)
      return { part: { script: byPath.get(lua.includes(luaPath) ? luaPath : lua[0]!)! }, isExact: true };

    const halves = ['cob', 'bos'].map((extension) => withExtension(path, extension));
    const exact = halves.find((half) => byPath.has(half));
    if (exact !== undefined) return { part: pairOf(exact), isExact: extensionOf(path) === 'cob' };
    const [namesake] = halves.flatMap(namesakesOf);
    if (namesake === undefined) return undefined;
    const part = pairOf(namesake);
    // A game that keeps only its sources compiles them into place when it is packed.
    const isUnbuilt = extensionOf(path) === 'cob' && extensionOf(namesake) === 'bos' && isInScripts(namesake);
    return isUnbuilt ? { part, isExact: true } : standIn(part);
  }

  return { model, script, pairOf };
}

export const unitNameOf = ({ path }: LazyFile): string => stemOf(path).toLowerCase();
