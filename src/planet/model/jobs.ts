// All of the planet's work that runs on workers.
import type { NamedBytes } from '../../common/bytes';
import { defineJob, type AnyJob, type Job } from '../../store';
import {
  arraysOf,
  buildSkyMap,
  buildTile,
  crossSectionOf,
  cutTile,
  findCoast,
  mapStrip,
  readPlanetFile,
  surveyPlanet,
  surveySite,
  thumbnailsOf,
  writeMap,
  type Planet,
  type Tile,
  type TileAddress,
} from '../core';

/** A worker keeps the planet between runs, and so compiles its graph only once. */
function planetJob<Args extends [Planet, ...unknown[]], Result>(
  name: string,
  work: (...args: Args) => Result | Promise<Result>,
): Job<Args, Result> {
  return { id: `planet.${name}`, keepsFirstArgument: true, run: (_context, ...args) => work(...args) };
}

function buildTiles(planet: Planet, addresses: readonly TileAddress[], texels: number): Tile[] {
  return addresses.map((address) => buildTile(planet, address, texels));
}

export const BUILD_TILES: Job<Parameters<typeof buildTiles>, Tile[]> = {
  ...planetJob('buildTiles', buildTiles),
  transfers: (tiles) => tiles.flatMap(arraysOf).map(({ buffer }) => buffer),
};
export const BUILD_SKY_MAP = planetJob('buildSkyMap', buildSkyMap);
export const CROSS_SECTION = planetJob('crossSection', crossSectionOf);
export const CUT_TILE = planetJob('cutTile', cutTile);
export const FIND_COAST = planetJob('findCoast', findCoast);
export const MAP_STRIP = planetJob('mapStrip', mapStrip);
export const SURVEY_PLANET = planetJob('survey', surveyPlanet);
export const SURVEY_SITE = planetJob('surveySite', surveySite);
export const THUMBNAILS = planetJob('thumbnails', thumbnailsOf);
export const WRITE_MAP = planetJob('writeMap', writeMap);
export const READ_PLANET = defineJob({ id: 'planet.read', run: (_context, file: NamedBytes) => readPlanetFile(file) });

export const JOBS: readonly AnyJob[] = [
  BUILD_SKY_MAP,
  BUILD_TILES,
  CROSS_SECTION,
  CUT_TILE,
  FIND_COAST,
  MAP_STRIP,
  READ_PLANET,
  SURVEY_PLANET,
  SURVEY_SITE,
  THUMBNAILS,
  WRITE_MAP,
];
