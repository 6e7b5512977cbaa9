import { stemOf, type NamedBytes } from '../../../common/bytes';
import { inContext, InputError } from '../../../common/errors';
import { routeSchema } from '../../../common/route';
import { integerIn, nameSchema, numberIn, v } from '../../../common/schema';
import type { Section, SectionSource } from '../../../common/section';
import { LINEAR_CONSTANTS } from '../bos/expressions';
import { unitKeysSchema } from '../keys/clip';
import { isLuaScript } from '../lua/sources';
import { ENGINES, MAX_WEAPONS } from '../program';
import { buildOf, DEFAULT_TYPE_SETTINGS, type UnitType } from './unit-type';
import {
  ALTITUDE_RANGE,
  headcountOf,
  MAX_HEADCOUNT,
  MAX_UNITS,
  SPEED_RANGE,
  TEAM_COLOURS,
  typesOf,
  DEFAULT_UNIT,
  type ScriptedUnits,
  type ScriptedUnit,
  type Team,
} from './units';

const atMost = <Item>(count: number, item: v.GenericSchema<unknown, Item>): v.GenericSchema<unknown, Item[]> =>
  v.pipe(v.array(item), v.maxLength(count));
const indexSchema = integerIn({ min: 0, max: 1e6 });
const secondsSchema = numberIn({ min: 0, max: Infinity });
const fileSchema = v.object({ name: v.string(), file: indexSchema });
const patrolSchema = { route: routeSchema, elmosPerSecond: numberIn(SPEED_RANGE) };

const typeSchema = v.object({
  name: v.string(),
  model: v.nullable(fileSchema),
  script: fileSchema,
  extras: v.array(fileSchema),
  lastGood: v.nullable(fileSchema),
  linear: v.picklist(LINEAR_CONSTANTS),
  isLinearChosen: v.exactOptional(v.literal(true)),
  keys: v.optional(unitKeysSchema),
  angular: v.picklist(['usual', 'exact']),
  engine: v.exactOptional(v.picklist(ENGINES)),
  definition: v.exactOptional(v.string()),
  weapons: v.nullable(
    atMost(
      MAX_WEAPONS,
      v.object({
        number: integerIn({ min: 1, max: MAX_WEAPONS }),
        reloadSeconds: secondsSchema,
        burst: numberIn({ min: 1, max: Infinity }),
        burstSeconds: secondsSchema,
      }),
    ),
  ),
});

const unitSchema = v.object({
  ...patrolSchema,
  type: indexSchema,
  isUpright: v.boolean(),
  altitudeElmos: v.exactOptional(numberIn(ALTITUDE_RANGE)),
  team: v.picklist(Object.keys(TEAM_COLOURS) as Team[]),
  count: integerIn({ min: 1, max: MAX_HEADCOUNT }),
});

/** In version 1 each unit has a numbered folder, which holds its files under their names. */
function readVersion1(source: SectionSource): ScriptedUnit[] {
  const schema = v.object({ ...patrolSchema, model: nameSchema, script: nameSchema, extras: v.array(nameSchema) });
  return source
    .data(v.object({ units: atMost(MAX_UNITS, schema) }))
    .units.map(({ model, script, extras, ...patrol }, index) => {
      const file = (name: string): NamedBytes => ({ name, bytes: source.file(`${index}/${name}`).bytes });
      const files = { model: file(model), script: file(script), extras: extras.map(file) };
      return { ...DEFAULT_UNIT, ...patrol, type: { ...DEFAULT_TYPE_SETTINGS, name: stemOf(script), ...files } };
    });
}

/** Version 3 only adds Lua scripts and optional fields. */
function readVersion2Or3(source: SectionSource): ScriptedUnit[] {
  const stored = source.data(v.object({ types: atMost(MAX_UNITS, typeSchema), units: atMost(MAX_UNITS, unitSchema) }));
  const read = ({ name, file }: v.InferOutput<typeof fileSchema>): NamedBytes => ({
    name,
    bytes: source.file(`files/${file}`).bytes,
  });
  const types = stored.types.map(({ model, script, extras, lastGood, ...settings }): UnitType => ({
    ...settings,
    model: model && read(model),
    script: read(script),
    extras: extras.map(read),
    lastGood: lastGood && read(lastGood),
  }));
  if (headcountOf(stored.units) > MAX_HEADCOUNT)
    throw new InputError(`${source.name}: its units count more than ${MAX_HEADCOUNT} in all.`);
  return stored.units.map((unit) => {
    const type = types[unit.type];
    if (!type) throw new InputError(`${source.name}: a unit is of type ${unit.type}, which is not listed.`);
    return { ...unit, type };
  });
}

export const COB_SECTION: Section<ScriptedUnits> = {
  version: 3,
  write({ units }) {
    const types = typesOf({ units });
    // Shared files are stored once. Models and textures come before scripts, so a script edit does not renumber them.
    const all = [
      ...types.flatMap(({ model, extras }) => [model, ...extras]),
      ...types.flatMap(({ script, lastGood }) => [script, lastGood]),
    ];
    const contents = [...new Set(all.flatMap((file) => (file ? [file.bytes] : [])))];
    const stored = (file: NamedBytes | null): object | null =>
      file && { name: file.name, file: contents.indexOf(file.bytes) };
    const needsVersion3 = units.some(
      ({ type, altitudeElmos }) =>
        type.isLinearChosen ?? type.keys ?? type.engine ?? (altitudeElmos !== undefined || isLuaScript(type.script)),
    );
    return {
      data: {
        // Written as version 2 where that is enough, so that an older Sandtable can open the level.
        version: needsVersion3 ? 3 : 2,
        types: types.map((type) => ({
          ...type,
          model: stored(type.model),
          script: stored(type.script),
          extras: type.extras.map(stored),
          lastGood: stored(type.lastGood),
        })),
        units: units.map((unit) => ({ ...unit, type: types.indexOf(unit.type) })),
      },
      files: Object.fromEntries(contents.map((bytes, index) => [`files/${index}`, bytes])),
    };
  },
  read(source) {
    const units =
      source.data(v.object({ version: v.number() })).version === 1 ? readVersion1(source) : readVersion2Or3(source);
    for (const { type } of units) inContext(source.name, () => buildOf(type));
    return { units };
  },
};
