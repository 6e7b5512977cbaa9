import { extensionOf, stemOf, type NamedBytes } from '../../common/bytes';
import type { Level, LevelContent } from '../../store';
import {
  buildOf,
  isCompiled,
  isLuaScript,
  MODEL_EXTENSIONS,
  PICTURE_EXTENSIONS,
  rigOf,
  typesOf,
  writeCob,
  type UnitType,
} from '../core';

/** An include may have any extension, so source is whatever a model cannot use. */
const MODEL_FILE_EXTENSIONS = [...MODEL_EXTENSIONS, ...PICTURE_EXTENSIONS, 'bin', 'lua', 'pal', 'txt'];

const isOfModel = ({ name }: NamedBytes): boolean => MODEL_FILE_EXTENSIONS.includes(extensionOf(name));
const namesOf = (files: readonly NamedBytes[]): string[] => [...new Set(files.map(({ name }) => name))];

function sourcesOf({ script, extras }: UnitType): NamedBytes[] {
  if (isLuaScript(script)) return [];
  return [...(isCompiled(script) ? [] : [script]), ...extras.filter((file) => !isOfModel(file))];
}

/** With the program that it runs now in place of its source. */
function compiledType(type: UnitType): UnitType {
  if (isLuaScript(type.script)) return type;
  const bare = { ...type, extras: type.extras.filter(isOfModel), lastGood: null };
  if (isCompiled(type.script)) return bare;
  const script = { name: `${stemOf(type.script.name)}.cob`, bytes: writeCob(rigOf(type).program) };
  // Keys are source too, and could not find their code again in what is compiled.
  return { ...bare, script, keys: undefined };
}

function withoutSources(level: Level): Level {
  const compiled = new Map(typesOf(level.cob).map((type) => [type, compiledType(type)]));
  return { ...level, cob: { units: level.cob.units.map((unit) => ({ ...unit, type: compiled.get(unit.type)! })) } };
}

export function contentsOf(level: Level): LevelContent[] {
  const types = typesOf(level.cob);
  const luaFiles = types.flatMap((type) => (isLuaScript(type.script) ? [type.script, ...buildOf(type).includes] : []));
  const files = types.flatMap(({ model, extras, script }) => [
    ...(model ? [model] : []),
    ...extras.filter((file) => isOfModel(file) && !luaFiles.includes(file)),
    ...(isCompiled(script) ? [script] : []),
  ]);
  return [
    { id: 'units', label: 'Units', names: namesOf(files) },
    {
      id: 'luaScripts',
      label: 'Lua unit scripts, which run from their source',
      names: namesOf(luaFiles),
      addOn: 'lua',
    },
    {
      id: 'unitSources',
      label: "Unit scripts' source",
      names: namesOf(types.flatMap(sourcesOf)),
      optional: { effect: 'The units still move: the page holds their scripts compiled.', leaveOut: withoutSources },
    },
  ];
}
