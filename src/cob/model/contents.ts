import { extensionOf, stemOf, type NamedBytes } from '../../common/bytes';
import type { Level, LevelContent } from '../../store';
import {
  buildOf,
  isCompiled,
  isLuaScript,
  MODEL_EXTENSIONS,
  PICTURE_EXTENSIONS,
  rigOf,
  writeCob,
  type UnitType,
} from '../core';

/** An include may have any extension, so source is whatever a model cannot use. */
const MODEL_FILE_EXTENSIONS = [...MODEL_EXTENSIONS, ...PICTURE_EXTENSIONS, 'bin', 'lua', 'pal', 'txt'];

const isOfModel = ({ name }: NamedBytes): boolean => MODEL_FILE_EXTENSIONS.includes(extensionOf(name));
const namesOf = (files: readonly NamedBytes[]): string[] => [...new Set(files.map(({ name }) => name))];
const typesIn = ({ cob }: Level): UnitType[] => [...new Set(cob.units.map(({ type }) => type))];

function sourcesOf({ script, extras }: UnitType): NamedBytes[] {
  if (isLuaScript(script)) return [];
  return [...(isCompiled(script) ? [] : [script]), ...extras.filter((file) => !isOfModel(file))];
}

/** With the program that it runs now in place of its source. */
function compiledType(type: UnitType): UnitType {
  if (isLuaScript(type.script)) return type;
  const compiled = { name: `${stemOf(type.script.name)}.cob`, bytes: writeCob(rigOf(type).program) };
  const script = isCompiled(type.script) ? type.script : compiled;
  return { ...type, script, extras: type.extras.filter(isOfModel), lastGood: null };
}

function withoutSources(level: Level): Level {
  const compiled = new Map(typesIn(level).map((type) => [type, compiledType(type)]));
  return { ...level, cob: { units: level.cob.units.map((unit) => ({ ...unit, type: compiled.get(unit.type)! })) } };
}

export function contentsOf(level: Level): LevelContent[] {
  const types = typesIn(level);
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
