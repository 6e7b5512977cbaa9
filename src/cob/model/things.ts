import { Bot } from 'lucide';
import { InputError } from '../../common/errors';
import { ovalRoute, placeOnRoute } from '../../common/route';
import type { ThingKind } from '../../store';
import { surfaceAt } from '../../terrain/core';
import {
  ELMOS_PER_METER,
  headcountOf,
  MAX_HEADCOUNT,
  MAX_UNITS,
  PATROL_RADIUS_METERS,
  type ScriptedUnit,
} from '../core';
import { updateBench } from './bench-ui';
import { STOCK_UNIT } from './stock';

/** A placed patrol has half as many points, so the curve through them lies further inside. */
const PLACED_RADIUS_METERS = 1.3 * PATROL_RADIUS_METERS;
const BODY_RADIUS_METERS = 3;

export const UNIT_THING: ThingKind<ScriptedUnit> = {
  id: 'unit',
  noun: 'Unit',
  order: 3,
  tool: {
    help: 'Click to add a scripted unit and its patrol.',
    keywords: 'robot walker character',
    icon: Bot,
    key: '3',
  },
  limit: MAX_UNITS,
  radiusMeters: BODY_RADIUS_METERS,
  showsName: 'whenSelected',
  list: ({ cob }) => cob.units,
  withList(level, units) {
    if (headcountOf(units) > MAX_HEADCOUNT)
      throw new InputError(`A level holds at most ${MAX_HEADCOUNT} units, with their ranks.`);
    return { ...level, cob: { ...level.cob, units } };
  },
  create: ({ cob }, stance) => ({
    ...(cob.units.at(-1) ?? STOCK_UNIT),
    count: 1,
    route: ovalRoute(stance, PLACED_RADIUS_METERS, PLACED_RADIUS_METERS, 180).filter((_, index) => index % 2 === 0),
  }),
  nameOf({ cob }, unit) {
    const { name } = unit.type;
    const namesakes = cob.units.filter(({ type }) => type.name === name);
    return namesakes.length > 1 ? `${name} ${namesakes.indexOf(unit) + 1}` : name;
  },
  // A unit's files are not exported, so its model's name stands for them. Its number counts all units.
  exported: ({ type, elmosPerSecond }, index) => ({
    name: `${type.name} ${index + 1}`,
    model: type.model?.name,
    elmosPerSecond,
  }),
  shownAt({ level, sim }, { route, altitudeElmos = 0 }, index) {
    const { x, z } = placeOnRoute(route, sim.cob.units[index]?.travelledMeters ?? 0);
    return { x, y: surfaceAt(level.terrain, { x, z }) + altitudeElmos / ELMOS_PER_METER + BODY_RADIUS_METERS, z };
  },
  onSelect: (store, unitIndex) => updateBench(store, { unitIndex }),
};
