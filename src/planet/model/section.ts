import { integerIn, numberIn, v } from '../../common/schema';
import type { Section } from '../../common/section';
import { planetFromJson, planetToJson, SITE_METERS_RANGE } from '../core';
import { documentOf, levelPlanetOf, type LevelPlanet } from './state';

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

export const PLANET_SECTION: Section<LevelPlanet> = {
  version: 1,
  write: (part) => ({ data: { planet: planetToJson(documentOf(part)), cut: part.cut } }),
  read(source) {
    const { planet, cut } = source.data(schema);
    return levelPlanetOf(planetFromJson(source.name, planet), cut);
  },
};
