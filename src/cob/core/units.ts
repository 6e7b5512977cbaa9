import { extensionOf, type NamedBytes } from '../../common/bytes';
import { inContext, InputError } from '../../common/errors';
import type { Place } from '../../common/maths';
import { memoByIdentity } from '../../common/memo';
import { ovalRoute, routeSchema, type Route } from '../../common/route';
import { nameSchema, numberIn, v } from '../../common/schema';
import type { Section } from '../../common/section';
import { findLevelGround, halfExtentOf, type Terrain } from '../../terrain/core';
import { compileBos } from './bos/compile';
import type { FindInclude } from './bos/preprocessor';
import { readCob } from './formats/cob-file';
import { readS3o } from './formats/s3o';
import { bindRig, type Rig } from './machine/state';

/** A unit's files, as a game would hold them. */
export interface UnitType {
  readonly model: NamedBytes;
  readonly script: NamedBytes;
  /** Textures and includes. */
  readonly extras: readonly NamedBytes[];
}

export interface ScriptedUnit {
  readonly type: UnitType;
  readonly route: Route;
  readonly elmosPerSecond: number;
}

export interface Scripted {
  readonly units: readonly ScriptedUnit[];
}

export function loadRig(model: NamedBytes, script: NamedBytes, findInclude: FindInclude): Rig {
  const isCompiled =
    extensionOf(script.name) === 'cob' || (extensionOf(script.name) !== 'bos' && script.bytes[3] === 0);
  const pieces = readS3o(model);
  return bindRig(isCompiled ? readCob(script) : compileBos(script, findInclude), pieces);
}

export function extraNamed({ extras }: UnitType, name: string): NamedBytes | undefined {
  return extras.find((file) => file.name.toLowerCase() === name.toLowerCase());
}

export const rigOf = memoByIdentity((type: UnitType) =>
  loadRig(type.model, type.script, (path) => extraNamed(type, path)),
);

export const MAX_UNITS = 100;
export const PATROL_RADIUS_METERS = 9;

export function placeUnitsOn(terrain: Terrain, { units }: Scripted): Scripted {
  const half = halfExtentOf(terrain);
  const radiusMeters = Math.min(PATROL_RADIUS_METERS, half.x / 3, half.z / 3);
  const taken: Place[] = [];
  function patrolOnFreeGround(): Route {
    taken.push(findLevelGround(terrain, radiusMeters, taken));
    return ovalRoute(taken.at(-1)!, radiusMeters, radiusMeters);
  }
  return { units: units.map((unit) => ({ ...unit, route: patrolOnFreeGround() })) };
}

const unitSchema = v.object({
  model: nameSchema,
  script: nameSchema,
  extras: v.array(nameSchema),
  route: routeSchema,
  elmosPerSecond: numberIn({ min: 0, max: 1000 }),
});

export const COB_SECTION: Section<Scripted> = {
  version: 1,
  write({ units }) {
    const files = units.flatMap(({ type }, index) =>
      [type.model, type.script, ...type.extras].map(({ name, bytes }) => [`${index}/${name}`, bytes] as const),
    );
    const stored = units.map(({ type: { model, script, extras }, route, elmosPerSecond }) => {
      return { model: model.name, script: script.name, extras: extras.map(({ name }) => name), route, elmosPerSecond };
    });
    return { data: { units: stored }, files: Object.fromEntries(files) };
  },
  read(source) {
    const stored = source.data(v.object({ units: v.pipe(v.array(unitSchema), v.maxLength(MAX_UNITS)) }));
    const units = stored.units.map(({ model, script, extras, route, elmosPerSecond }, index) => {
      const file = (name: string): NamedBytes => {
        if (name.includes('..')) throw new InputError(`${source.name}: the file name ${name} leaves its folder.`);
        return { name, bytes: source.file(`${index}/${name}`).bytes };
      };
      const type = { model: file(model), script: file(script), extras: extras.map(file) };
      inContext(source.name, () => rigOf(type));
      return { type, route, elmosPerSecond };
    });
    return { units };
  },
};
