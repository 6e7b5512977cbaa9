import { InputError } from '../../common/errors';
import type { NumberParam } from '../../common/params';
import { linearScale } from '../../common/params';
import { routeSchema } from '../../common/route';
import { nameSchema, numberIn, v } from '../../common/schema';
import type { Section } from '../../common/section';
import { WARCRAFT_UNITS_PER_METER } from '../../terrain/core';
import { STOCK_FLYERS, type Flight } from './flyers';

const FLY_HEIGHT_RANGE = { min: 0, max: 10_000 };
const SPEED_RANGE = { min: 0, max: 5000 };

function flyerField(
  index: number,
  key: 'flyHeightUnits' | 'speedUnitsPerSecond',
): Pick<NumberParam<Flight>, 'kind' | 'decimals' | 'initial' | 'read' | 'write'> {
  return {
    kind: 'number',
    decimals: 0,
    initial: STOCK_FLYERS[index]![key],
    read: ({ flyers }) => flyers[index]?.[key] ?? 0,
    write(flight, value) {
      const flyer = flight.flyers[index];
      if (!flyer) throw new InputError(`This level has no flyer ${index + 1}.`);
      return flyer[key] === value ? flight : { flyers: flight.flyers.with(index, { ...flyer, [key]: value }) };
    },
  };
}

export const FLIGHT_PARAMS = STOCK_FLYERS.flatMap(({ name }, index): NumberParam<Flight>[] => [
  {
    id: `flyer.${index + 1}.height`,
    label: `${name} height`,
    help: "The unit's own fly height, in Warcraft units. The game adds it to the natural height.",
    unit: 'u',
    metric: { unit: 'm', perUnit: 1 / WARCRAFT_UNITS_PER_METER },
    slider: () => linearScale(0, 1500),
    ...FLY_HEIGHT_RANGE,
    ...flyerField(index, 'flyHeightUnits'),
  },
  {
    id: `flyer.${index + 1}.speed`,
    label: `${name} speed`,
    help: 'How fast it patrols, in Warcraft units a second. At 0 it hovers.',
    unit: 'u/s',
    metric: { unit: 'm/s', perUnit: 1 / WARCRAFT_UNITS_PER_METER },
    slider: () => linearScale(0, 1500),
    ...SPEED_RANGE,
    ...flyerField(index, 'speedUnitsPerSecond'),
  },
]);

const flyerSchema = v.object({
  name: nameSchema,
  route: routeSchema,
  flyHeightUnits: numberIn(FLY_HEIGHT_RANGE),
  speedUnitsPerSecond: numberIn(SPEED_RANGE),
});

export const FLIGHT_SECTION: Section<Flight> = {
  version: 1,
  write: (flight) => ({ data: flight }),
  read: (source) => source.data(v.object({ flyers: v.pipe(v.array(flyerSchema), v.maxLength(100)) })),
};
