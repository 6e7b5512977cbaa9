import { InputError } from '../../common/errors';
import { linearScale, logScale, type NumberParam } from '../../common/params';
import { DEFAULT_CLOUDS, PLANET_LIMITS, SKY_METERS_RANGE, type CloudLayer, type Planet } from './planet';
import { FEATURE_METERS_RANGE } from './values';

export function withCloudLayer(planet: Planet, index: number, changes: Partial<CloudLayer>): Planet {
  const layer = planet.clouds[index];
  if (!layer) throw new InputError(`This planet has no cloud layer ${index + 1}.`);
  return { ...planet, clouds: planet.clouds.with(index, { ...layer, ...changes }) };
}

/** Adds a layer above the others, with less cover than the default. */
export function withAnotherCloudLayer(planet: Planet): Planet {
  const { clouds } = planet;
  if (clouds.length === 0) return { ...planet, clouds: [DEFAULT_CLOUDS] };
  const altitudeMeters = Math.min(
    Math.max(...clouds.map((layer) => layer.altitudeMeters)) + 4000,
    SKY_METERS_RANGE.max,
  );
  const seed = [0, 1, 2, 3].find((free) => clouds.every((layer) => layer.seed !== free))!;
  return { ...planet, clouds: [...clouds, { ...DEFAULT_CLOUDS, altitudeMeters, cover: 0.15, seed }] };
}

const FIELDS = {
  altitude: {
    key: 'altitudeMeters',
    label: 'Altitude',
    help: 'Above the radius, not the ground. The layer is hidden wherever the ground is higher.',
    unit: 'm',
    decimals: 0,
    ...SKY_METERS_RANGE,
    slider: () => linearScale(0, 20_000),
  },
  cover: {
    key: 'cover',
    label: 'Cover',
    help: 'The share of the sky that it covers.',
    unit: '',
    decimals: 2,
    min: 0,
    max: 1,
  },
  feature: {
    key: 'largestFeatureMeters',
    label: 'Largest feature',
    help: 'The size of its weather systems.',
    unit: 'm',
    decimals: 0,
    ...FEATURE_METERS_RANGE,
    slider: () => logScale(10_000, 10_000_000),
  },
} as const;

export function cloudParamsOf(index: number): NumberParam<Planet>[] {
  return Object.entries(FIELDS).map(([name, { key, ...figures }]) => ({
    kind: 'number',
    id: `planet.clouds${index + 1}.${name}`,
    ...figures,
    initial: DEFAULT_CLOUDS[key],
    read: ({ clouds }) => clouds[index]?.[key] ?? 0,
    write: (planet, value) =>
      planet.clouds[index]?.[key] === value ? planet : withCloudLayer(planet, index, { [key]: value }),
  }));
}

export const CLOUD_INDICES = Array.from({ length: PLANET_LIMITS.clouds }, (_, index) => index);
