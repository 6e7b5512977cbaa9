import { extensionOf, stemOf } from '../../../common/bytes';
import type { LazyFile } from '../../../common/zip-directory';
import { textAt, type DataTable } from '../../../common/data-table';
import { MODEL_EXTENSIONS, UNSUPPORTED_MODEL_FORMATS } from '../formats/read-model';
import { elmosPerSecondOf, weaponsOf, type UnitDefinition, type WeaponDefinition } from './definitions';
import { findIn } from './find-in';
import { readGameData, readText } from './read-definitions';

export interface GameUnit {
  /** The game's key for it, such as armpw, and the name that players see. */
  readonly name: string;
  readonly title: string;
  readonly description: string;
  /** The .bos if there is one, or else the .cob. */
  readonly script?: LazyFile;
  /** The .cob beside a .bos. */
  readonly compiled?: LazyFile;
  readonly model?: LazyFile;
  readonly elmosPerSecond?: number;
  /** Known only from a definition. */
  readonly isUpright?: boolean;
  readonly canFly?: boolean;
  readonly fields?: DataTable;
  readonly weapons: readonly WeaponDefinition[];
  /** What it lacks and why, in whole sentences. */
  readonly note?: string;
}

type Script = Required<Pick<GameUnit, 'script'>> & Pick<GameUnit, 'compiled'>;

/** What macOS adds to a zip, and a repository's own files. */
const CLUTTER = /(^|\/)(__MACOSX\/|\.git\/|\.svn\/|\._)/;
const PIECE_LIST = /^[ \t]*piece\s/im;

function withoutExtension(path: string): string {
  return path.replace(/\.[^./\\]*$/, '');
}

/** A .bos and the .cob beside it count as one script. It is listed under the .cob's path, as definitions name it. */
function scriptsOf(files: readonly LazyFile[]): (Script & { readonly path: string })[] {
  const byStem = new Map<string, { bos?: LazyFile; cob?: LazyFile }>();
  for (const file of files) {
    const stem = withoutExtension(file.path).toLowerCase();
    const extension = extensionOf(file.path);
    if (extension === 'bos' || extension === 'cob') byStem.set(stem, { ...byStem.get(stem), [extension]: file });
  }
  return [...byStem].map(([stem, { bos, cob }]) => ({
    path: `${stem}.cob`,
    script: (bos ?? cob)!,
    ...(bos && cob && { compiled: cob }),
  }));
}

/** A model that can be read comes before one of the same name that cannot. */
function findModel(models: readonly LazyFile[], name: string, from: string): LazyFile | undefined {
  const named = MODEL_EXTENSIONS.includes(extensionOf(name)) ? [name] : [];
  const others = [...MODEL_EXTENSIONS, ...UNSUPPORTED_MODEL_FORMATS.keys()].map(
    (end) => `${withoutExtension(name)}.${end}`,
  );
  const found = [...named, ...others].map((spelling) => findIn(models, `objects3d/${spelling}`, from));
  return found.find((file) => file !== undefined);
}

function unitOf(name: string, script: Script | undefined, model: LazyFile | undefined, notes: string[] = []): GameUnit {
  const unreadFormat = model && UNSUPPORTED_MODEL_FORMATS.get(extensionOf(model.path));
  const note = [
    ...notes,
    ...(unreadFormat ? [`Its model, ${model.path}, is ${unreadFormat}, which Sandtable cannot read.`] : []),
  ].join(' ');
  return {
    name,
    title: name,
    description: '',
    weapons: [],
    ...(script && { script: script.script }),
    ...(script?.compiled && { compiled: script.compiled }),
    ...(model && !unreadFormat && { model }),
    ...(note !== '' && { note }),
  };
}

function isSwitchedOn(fields: DataTable, key: string): boolean {
  return [true, 1, '1', 'true'].includes(fields.get(key) as string);
}

function definedUnit(
  definition: UnitDefinition,
  script: Script | undefined,
  model: LazyFile | undefined,
  sharedWeapons: DataTable,
): GameUnit {
  const { name, fields } = definition;
  const scriptName = textAt(fields, 'script') ?? `${name}.cob`;
  const modelName = textAt(fields, 'objectname') ?? name;
  const notes: string[] = [];
  if (extensionOf(scriptName) === 'lua') {
    notes.push(`Its script, ${scriptName}, is Lua, which Sandtable does not run.`);
    if (script) notes.push(`${script.script.path} stands in for it.`);
  } else if (!script) notes.push(`Its script, ${scriptName}, is not among the files.`);
  if (!model) notes.push(`Its model, ${modelName}, is not among the files.`);
  const elmosPerSecond = elmosPerSecondOf(fields);
  return {
    ...unitOf(name, script, model, notes),
    title: textAt(fields, 'name') ?? name,
    description: textAt(fields, 'description') ?? '',
    isUpright: isSwitchedOn(fields, 'upright'),
    canFly: isSwitchedOn(fields, 'canfly'),
    weapons: weaponsOf(definition, sharedWeapons),
    ...(elmosPerSecond !== undefined && { elmosPerSecond }),
  };
}

/** Games keep animations in .bos files that others include. Those have no .cob, no model and no pieces of their own. */
async function withoutIncludes<Item extends Script>(scripts: Item[], models: readonly LazyFile[]): Promise<Item[]> {
  const unitScripts: Item[] = [];
  for (const item of scripts) {
    const { script, compiled } = item;
    const isKnown = compiled ?? findModel(models, stemOf(script.path), script.path);
    const text = isKnown || extensionOf(script.path) === 'cob' ? undefined : await readText(script);
    if (typeof text !== 'string' || PIECE_LIST.test(text)) unitScripts.push(item);
  }
  return unitScripts.length > 0 ? unitScripts : scripts;
}

/** The units among a game's files or a few loose ones, by name. Definitions are read as data and never run. */
export async function listUnits(
  allFiles: readonly LazyFile[],
  onProgress: (share: number) => void = () => undefined,
): Promise<GameUnit[]> {
  const files = allFiles.filter(({ path }) => !CLUTTER.test(path));
  const { definitions, sharedWeapons, failures } = await readGameData(files, onProgress);
  const models = files.filter(({ path }) =>
    [...MODEL_EXTENSIONS, ...UNSUPPORTED_MODEL_FORMATS.keys()].includes(extensionOf(path)),
  );
  const allScripts = scriptsOf(files);
  const scripts = await withoutIncludes(allScripts, models);
  const isOnePair = scripts.length === 1 && models.length === 1 && definitions.length <= 1;
  const [onlyScript, onlyModel] = isOnePair ? [scripts[0], models[0]] : [];
  const units: GameUnit[] = [];
  const used = new Set<Script | LazyFile | undefined>();

  for (const definition of definitions) {
    const { name, path, fields } = definition;
    const scriptName = textAt(fields, 'script') ?? name;
    const script = findIn(allScripts, `scripts/${withoutExtension(scriptName)}.cob`, path) ?? onlyScript;
    const model = findModel(models, textAt(fields, 'objectname') ?? name, path) ?? onlyModel;
    used.add(script).add(model);
    if (script ?? model) units.push(definedUnit(definition, script, model, sharedWeapons));
  }

  const failureByName = new Map([...failures].map(([path, message]) => [stemOf(path).toLowerCase(), [message]]));
  const names = new Set(units.map(({ name }) => name));
  function addWithoutDefinition({ path }: LazyFile, script: Script | undefined, model: LazyFile | undefined): void {
    const stem = stemOf(path).toLowerCase();
    const name = names.has(stem) ? `${stem} (${path})` : stem;
    names.add(name);
    used.add(model);
    units.push(unitOf(name, script, model, failureByName.get(stem)));
  }
  for (const script of scripts.filter((item) => !used.has(item))) {
    addWithoutDefinition(
      script.script,
      script,
      findModel(models, stemOf(script.path), script.script.path) ?? onlyModel,
    );
  }
  const isGame = scripts.length > 0 && models.some(({ path }) => /(^|\/)objects3d\//i.test(path));
  for (const model of isGame ? [] : models.filter((item) => !used.has(item)))
    addWithoutDefinition(model, undefined, model);

  onProgress(1);
  return units.sort((a, b) => (a.name < b.name ? -1 : Number(a.name > b.name)));
}
