import { field, linearScale, type NumberParam, type Param } from '../../common/params';
import { routeSchema } from '../../common/route';
import { integerIn, nameSchema, numberIn, v } from '../../common/schema';
import type { Section } from '../../common/section';
import { WARCRAFT_UNITS_PER_METER } from '../../terrain/core';
import { MAX_FLYERS, type Flight, type Flyer } from './flyers';
import { FLY_MODELS, STOCK_RULES, type FlyModel, type FlyRules } from './rules';

const FLY_HEIGHT_RANGE = { min: 0, max: 10_000 };
const SPEED_RANGE = { min: 0, max: 5000 };
export const HOLD_RANGE = { min: -1e8, max: 1e8 };
export const RADIUS_CELLS_RANGE = { min: 0, max: 32 };
export const SMOOTH_LEVELS_RANGE = { min: 0, max: 5 };

export const IN_WARCRAFT_UNITS = {
  kind: 'number',
  unit: 'u',
  decimals: 0,
  metric: { unit: 'm', perUnit: 1 / WARCRAFT_UNITS_PER_METER },
} as const;

/** Of one flyer. Their ids are the last part of `flyer.height` and `flyer.2.height`. */
export const FLYER_PARAMS: readonly Omit<NumberParam<Flyer>, 'slider'>[] = [
  {
    id: 'height',
    label: 'Fly height',
    help: "The unit's own fly height, in Warcraft units. The game adds it to the natural height.",

    ...IN_WARCRAFT_UNITS,
    ...FLY_HEIGHT_RANGE,
    ...field<Flyer, 'flyHeightUnits'>('flyHeightUnits'),
  },
  {
    ...IN_WARCRAFT_UNITS,
    id: 'speed',
    label: 'Speed',
    help: 'How fast it patrols, in Warcraft units a second. At 0 it hovers.',
    unit: 'u/s',
    metric: { unit: 'm/s', perUnit: 1 / WARCRAFT_UNITS_PER_METER },

    ...SPEED_RANGE,
    ...field<Flyer, 'speedUnitsPerSecond'>('speedUnitsPerSecond'),
  },
];

function wholeNumber(
  key: 'maximizeRadius' | 'smoothLevels',
  unit: string,
): Pick<NumberParam<FlyRules>, 'kind' | 'unit' | 'decimals' | 'initial' | 'read' | 'write'> {
  const { read, write } = field<FlyRules, typeof key>(key);
  return {
    kind: 'number',
    unit,
    decimals: 0,
    initial: STOCK_RULES[key],
    read,
    write: (rules, value) => write(rules, Math.round(value)),
  };
}

export const RULE_PARAMS: readonly Param<FlyRules>[] = [
  {
    kind: 'choice',
    id: 'fly.model',
    initial: STOCK_RULES.model,
    label: 'Model',
    help: "The article's rule, found by eye, or the game's procedure as OpenRealm describes it, which counts trees too.",
    choices: FLY_MODELS,
    read: ({ model }) => model,
    write: (rules, model) => (model === rules.model ? rules : { ...rules, model: model as FlyModel }),
  },
  {
    id: 'fly.maximizeRadius',
    label: 'MaximizeRadius',
    help: 'How far each pathing cell looks for the highest point, in cells of 32 units. From [FlyerMap] in MiscData.txt.',
    ...RADIUS_CELLS_RANGE,
    ...wholeNumber('maximizeRadius', 'cells'),
  },
  {
    id: 'fly.smoothLevels',
    label: 'SmoothLevels',
    help: 'How often the grid of cells is halved by averaging. From [FlyerMap] in MiscData.txt.',
    ...SMOOTH_LEVELS_RANGE,
    ...wholeNumber('smoothLevels', 'times'),
  },
  {
    id: 'fly.treeHeight',
    label: 'Tree fly-over',
    help: "How far a tree or rock lifts the cells under it. A map's canopy trees and custom types keep their own.",
    initial: STOCK_RULES.treeUnits,
    slider: () => linearScale(0, 600),
    ...IN_WARCRAFT_UNITS,
    ...FLY_HEIGHT_RANGE,
    ...field<FlyRules, 'treeUnits'>('treeUnits'),
  },
];

// What is optional came with version 2.
const flyerSchema = v.object({
  name: nameSchema,
  route: routeSchema,
  flyHeightUnits: numberIn(FLY_HEIGHT_RANGE),
  speedUnitsPerSecond: numberIn(SPEED_RANGE),
  holdUnits: v.optional(v.nullable(numberIn(HOLD_RANGE)), null),
});
const rulesSchema = v.object({
  model: v.picklist(['article', 'engine']),
  maximizeRadius: integerIn(RADIUS_CELLS_RANGE),
  smoothLevels: integerIn(SMOOTH_LEVELS_RANGE),
  treeUnits: numberIn(FLY_HEIGHT_RANGE),
});

export const FLIGHT_SECTION: Section<Flight> = {
  version: 2,
  write: (flight) => ({ data: flight }),
  read: (source) =>
    source.data(
      v.object({
        flyers: v.pipe(v.array(flyerSchema), v.maxLength(MAX_FLYERS)),
        rules: v.optional(rulesSchema, STOCK_RULES),
      }),
    ),
};
