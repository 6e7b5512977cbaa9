// The simple panel. Its sliders are constants of the graph, found by their ids.
import { InputError } from '../../common/errors';
import { field, linearScale, logScale, type NumberParam, type Param } from '../../common/params';
import { CLOUD_INDICES, cloudParamsOf } from './cloud-params';
import { nodeOf } from './graph';
import {
  DEFAULT_AIR,
  DEFAULT_RADIUS_METERS,
  FOURTH_METERS_RANGE,
  RADIUS_METERS_RANGE,
  SKY_METERS_RANGE,
  type Planet,
} from './planet';
import { SEED_RANGE } from './values';

export const DIALS = ['seaShare', 'mountainHeight', 'roughness'] as const;
export type Dial = (typeof DIALS)[number];

export const hasDial = (planet: Planet, id: Dial): boolean => nodeOf(planet, id)?.type === 'constant';

type Figures = Pick<NumberParam<Planet>, 'label' | 'help' | 'unit' | 'min' | 'max' | 'decimals' | 'initial' | 'slider'>;

function dial(id: Dial, figures: Figures): NumberParam<Planet> {
  return {
    kind: 'number',
    id: `planet.${id}`,
    ...figures,
    help: `${figures.help} It is the constant "${id}" in the graph.`,
    read: (planet) => (hasDial(planet, id) ? (planet.nodes[id]!.value as number) : 0),
    write(planet, value) {
      if (!hasDial(planet, id)) throw new InputError(`planet.${id}: this planet's graph has no constant "${id}".`);
      if (planet.nodes[id]!.value === value) return planet;
      return { ...planet, nodes: { ...planet.nodes, [id]: { type: 'constant', value } } };
    },
  };
}

export const PLANET_PARAMS: readonly Param<Planet>[] = [
  {
    kind: 'number',
    id: 'planet.seed',
    label: 'Seed',
    help: 'Another seed is another world of the same kind.',
    unit: '',
    ...SEED_RANGE,
    decimals: 0,
    initial: 0,
    slider: false,
    read: (planet) => planet.seed,
    write: (planet, seed) => field<Planet, 'seed'>('seed').write(planet, Math.round(seed)),
  },
  dial('seaShare', {
    label: 'Sea share',
    help: 'How much of the surface lies below sea level.',
    unit: '',
    min: 0,
    max: 1,
    decimals: 2,
    initial: 0.65,
  }),
  dial('mountainHeight', {
    label: 'Mountain height',
    help: 'About the height of the highest peaks.',
    unit: 'm',
    min: 0,
    max: 100_000,
    decimals: 0,
    initial: 9000,
    slider: () => linearScale(0, 25_000),
  }),
  dial('roughness', {
    label: 'Roughness',
    help: 'The strength of each octave against the one before.',
    unit: '',
    min: 0,
    max: 1,
    decimals: 3,
    initial: 0.5,
    slider: () => linearScale(0.35, 0.65),
  }),
  {
    kind: 'number',
    id: 'planet.fourth',
    label: '4th dimension',
    help: 'Moves the planet through the fourth dimension, which morphs it. Small features change soonest.',
    unit: 'm',
    ...FOURTH_METERS_RANGE,
    decimals: 0,
    initial: 0,
    slider: ({ radiusMeters }) => linearScale(-radiusMeters / 3, radiusMeters / 3),
    ...field<Planet, 'fourthMeters'>('fourthMeters'),
  },
  {
    kind: 'number',
    id: 'planet.radius',
    label: 'Radius',
    help: 'From the centre to sea level. Features keep their size in metres.',
    unit: 'm',
    ...RADIUS_METERS_RANGE,
    decimals: 0,
    initial: DEFAULT_RADIUS_METERS,
    slider: () => logScale(100_000, 20_000_000),
    ...field<Planet, 'radiusMeters'>('radiusMeters'),
  },
  {
    kind: 'switch',
    id: 'planet.ocean',
    initial: true,
    label: 'Ocean',
    help: 'Fill all that lies below the radius with water.',
    read: ({ ocean }) => ocean.isPresent,
    write: (planet, isPresent) =>
      isPresent === planet.ocean.isPresent ? planet : { ...planet, ocean: { ...planet.ocean, isPresent } },
  },
  {
    kind: 'number',
    id: 'planet.air',
    label: 'Air height',
    help: 'How far the rim of air reaches above the radius. 0 is none.',
    unit: 'm',
    ...SKY_METERS_RANGE,
    decimals: 0,
    initial: DEFAULT_AIR.heightMeters,
    slider: () => linearScale(0, 300_000),
    read: ({ air }) => air.heightMeters,
    write: (planet, heightMeters) =>
      heightMeters === planet.air.heightMeters ? planet : { ...planet, air: { ...planet.air, heightMeters } },
  },
  ...CLOUD_INDICES.flatMap(cloudParamsOf),
];
