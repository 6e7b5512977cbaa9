import { integerIn, numberIn, v } from '../../common/schema';
import type { Section } from '../../common/section';
import type { PlanetDocument } from './planet';
import { planetFromJson, planetToJson } from './planet-file';
import { SITE_METERS_RANGE, type Site } from './site';

/** The level's part of the planet. */
export interface World extends PlanetDocument {
  /** Where the terrain was cut from, or null if it came from elsewhere. */
  readonly cut: Site | null;
}

const schema = v.object({
  planet: v.unknown(),
  cut: v.nullable(
    v.object({
      latitudeDegrees: numberIn({ min: -90, max: 90 }),
      longitudeDegrees: numberIn({ min: -180, max: 180 }),
      sizeMeters: numberIn(SITE_METERS_RANGE),
      vertices: integerIn({ min: 2, max: 4097 }),
    }),
  ),
});

export const PLANET_SECTION: Section<World> = {
  version: 1,
  write: (world) => ({ data: { planet: planetToJson(world), cut: world.cut } }),
  read(source) {
    const { planet, cut } = source.data(schema);
    return { ...planetFromJson(source.name, planet), cut };
  },
};
