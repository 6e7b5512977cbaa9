import { extensionOf, stemOf } from '../../../common/bytes';
import { numberAt, textAt, type DataTable } from '../../../common/data-table';
import type { LazyFile } from '../../../common/zip-directory';
import { UNSUPPORTED_MODEL_FORMATS } from '../formats/read-model';
import { looksLikeUnitScript } from '../lua/sources';
import { elmosPerSecondOf, weaponsOf, type UnitDefinition, type WeaponDefinition } from './definitions';
import {
  ENGINE_MODEL_EXTENSIONS,
  partFinder,
  unitNameOf,
  type Found,
  type PartFinder,
  type Script,
} from './find-parts';
import { isPacked, layoutOf, type GameLayout } from './layout';
import { readGameData, readText, type GameData } from './read-definitions';

export interface GameUnit {
  /** The game's key for it, such as armpw, and the name that players see. */
  readonly name: string;
  readonly title: string;
  readonly description: string;
  /** The .lua or the .bos, or else the .cob. */
  readonly script?: LazyFile;
  /** The .cob of a .bos. */
  readonly compiled?: LazyFile;
  readonly model?: LazyFile;
  /** In place of `model`, if that is in a format which Sandtable cannot read. */
  readonly unreadModel?: LazyFile;
  /** The game's folder among the files, ending in a slash unless it is the top. Absent for loose files. */
  readonly root?: string;
  /** After the game's own processing. The four below are known only from it. */
  readonly definition?: DataTable;
  readonly elmosPerSecond?: number;
  readonly isUpright?: boolean;
  readonly canFly?: boolean;
  readonly weapons: readonly WeaponDefinition[];
  /** What its game lacks for it, in whole sentences. */
  readonly problems: readonly string[];
  /** What may make it differ from the unit in the game. */
  readonly warnings: readonly string[];
}

const PIECE_LIST = /^[ \t]*piece\s/im;

function unitOf(name: string, script: Script | undefined, model: LazyFile | undefined, problems: string[]): GameUnit {
  const format = model && UNSUPPORTED_MODEL_FORMATS.get(extensionOf(model.path));
  const unread = format ? [`Its model, ${model.path}, is ${format}, which Sandtable cannot read.`] : [];
  return {
    name,
    title: name,
    description: '',
    weapons: [],
    ...script,
    ...(model && (format ? { unreadModel: model } : { model })),
    problems: [...problems, ...unread],
    warnings: [],
  };
}

/** As the engine reads a switch: any number but 0 is on. */
function isSwitchedOn(fields: DataTable, key: string): boolean {
  return fields.get(key) === true || Boolean(numberAt(fields, key)) || textAt(fields, key)?.toLowerCase() === 'true';
}

function lackOf(part: 'model' | 'script', name: string, file: LazyFile | undefined, isExact = false): string[] {
  if (isExact) return [];
  return [`Its ${part}, ${name}, is not among the files.${file ? ` ${file.path} stands in for it.` : ''}`];
}

/** The only script and the only model among loose files, which belong together whatever their names. */
interface OnlyPair {
  readonly script?: Found<Script>;
  readonly model?: Found<LazyFile>;
}

function definedUnit(definition: UnitDefinition, find: PartFinder, data: GameData, only: OnlyPair): GameUnit {
  const { name, path, fields } = definition;
  const scriptName = textAt(fields, 'script') ?? `${name}.cob`;
  const modelName = textAt(fields, 'objectname') ?? name;
  const script = find.script(scriptName) ?? only.script;
  const model = find.model(modelName) ?? only.model;
  const problems = [
    ...lackOf('script', scriptName, script?.part.script, script?.isExact),
    ...lackOf('model', modelName, model?.part, model?.isExact),
  ];
  const warnings = [...data.warnings].flatMap(([failed, message]) => {
    if (failed === path) return `Its definition was only read as data, since it stops at ${message}`;
    return failed.startsWith('gamedata/') ? `The game's processing of its units stops at ${message}` : [];
  });
  const elmosPerSecond = elmosPerSecondOf(fields);
  return {
    ...unitOf(name, script?.part, model?.part, problems),
    title: textAt(fields, 'name') ?? name,
    description: textAt(fields, 'description') ?? '',
    definition: fields,
    isUpright: isSwitchedOn(fields, 'upright'),
    canFly: isSwitchedOn(fields, 'canfly'),
    weapons: weaponsOf(definition, data.sharedWeapons),
    ...(elmosPerSecond !== undefined && { elmosPerSecond }),
    warnings,
  };
}

/** Lua is a unit's script only if it reads like one. A whole game's are known from its definitions. */
async function luaScriptsIn({ root, byPath }: GameLayout, hasDefinitions: boolean): Promise<string[]> {
  if (root !== undefined && hasDefinitions) return [];
  const paths: string[] = [];
  for (const [path, file] of byPath) {
    const mayBeOne = extensionOf(path) === 'lua' && (root === undefined || path.startsWith('scripts/'));
    if (mayBeOne && looksLikeUnitScript(await readText(file))) paths.push(path);
  }
  return paths;
}

/** Every script once. A source that lies apart from its .cob comes with that. */
function scriptsIn({ byPath }: GameLayout, find: PartFinder, luaPaths: readonly string[]): Script[] {
  const pathsOf = (extension: string): string[] => [...byPath.keys()].filter((path) => path.endsWith(extension));
  const compiled = pathsOf('.cob').map((path) => find.pairOf(path));
  const tied = new Set(compiled.map(({ script }) => script));
  const others = [...pathsOf('.bos'), ...luaPaths].map((path) => byPath.get(path)!).filter((file) => !tied.has(file));
  return [...compiled, ...others.map((script) => ({ script }))];
}

/** Games keep animations in files that others include. Those have no .cob, no model and no pieces of their own. */
async function withoutIncludes(scripts: readonly Script[], find: PartFinder): Promise<readonly Script[]> {
  const unitScripts: Script[] = [];
  for (const item of scripts) {
    const { script, compiled } = item;
    const extension = extensionOf(script.path);
    const isKnown = extension === 'cob' || (compiled ?? find.model(stemOf(script.path))) !== undefined;
    const sign = extension === 'lua' ? /\bscript\.Create\b/ : PIECE_LIST;
    if (isKnown || sign.test(await readText(script))) unitScripts.push(item);
  }
  return unitScripts.length > 0 ? unitScripts : scripts;
}

/** The units among a game's files or a few loose ones, by name. Those that the game defines have a `definition`. */
export async function listUnits(
  files: readonly LazyFile[],
  onProgress: (share: number) => void = () => undefined,
): Promise<GameUnit[]> {
  const layout = layoutOf(files);
  const { root, byPath } = layout;
  const data = await readGameData(layout, onProgress);
  const isWholeGame = isPacked(layout) && data.definitions.length > 0;
  const luaPaths = await luaScriptsIn(layout, isWholeGame);
  const find = partFinder(layout, luaPaths);
  const models = [...byPath].flatMap(([path, file]) =>
    ENGINE_MODEL_EXTENSIONS.includes(extensionOf(path)) ? file : [],
  );
  const allScripts = scriptsIn(layout, find, luaPaths);
  const scripts = isWholeGame ? allScripts : await withoutIncludes(allScripts, find);
  const isOnePair = !isWholeGame && scripts.length === 1 && models.length === 1 && data.definitions.length <= 1;
  const only = isOnePair
    ? { script: { part: scripts[0]!, isExact: true }, model: { part: models[0]!, isExact: true } }
    : {};

  const units = data.definitions
    .map((definition) => definedUnit(definition, find, data, only))
    .filter(({ script, model }) => root !== undefined || (script ?? model));
  const names = new Set(units.map(({ name }) => name));
  const used = new Set(units.flatMap(({ script, compiled, model }) => [script, compiled, model]));
  function addWithoutDefinition(name: string, script?: Script, model?: LazyFile, problems: string[] = []): void {
    units.push(
      unitOf(names.has(name) ? `${name} (${(script?.script ?? model)?.path})` : name, script, model, problems),
    );
    names.add(name);
    used.add(script?.script).add(model);
  }

  for (const [path, message] of data.failures) {
    const name = stemOf(path);
    if (names.has(name)) continue;
    addWithoutDefinition(name, find.script(`${name}.cob`)?.part, find.model(name)?.part, [
      `Its definition stops at ${message}`,
    ]);
  }
  for (const script of scripts.filter((item) => !used.has(item.script))) {
    const name = unitNameOf(script.script);
    const model = find.model(name) ?? only.model;
    // A whole game is full of backups and leftovers. Only what could be a unit but for its definition is offered.
    const isOffered = !isWholeGame || (model?.isExact && !names.has(name) && find.script(`${name}.cob`)?.isExact);
    if (isOffered) addWithoutDefinition(name, isWholeGame ? find.script(`${name}.cob`)?.part : script, model?.part);
  }
  const isGame = isWholeGame || (scripts.length > 0 && models.some(({ path }) => /(^|\/)objects3d\//i.test(path)));
  for (const model of isGame ? [] : models.filter((item) => !used.has(item)))
    addWithoutDefinition(unitNameOf(model), undefined, model);

  onProgress(1);
  return units
    .map((unit) => (root === undefined ? unit : { ...unit, root }))
    .sort((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)));
}
