// Questions about the whole planet, answered by sampling it.
import { stemOf, type NamedBytes } from '../../common/bytes';
import { inContext } from '../../common/errors';
import { length } from '../../common/maths';
import { MAX_NAME_LENGTH } from '../../common/schema';
import type { Planet, PlanetDocument } from './planet';
import { parsePlanet } from './planet-file';
import { samplerOf } from './sampler';
import { directionOf, evenDirections, gridDirections, locationOf, type Location, type Site } from './site';

const SURVEY_POINTS = 2048;
const CLIMBERS = 4;
const CLIMB_STEPS = 12;
/** The poles and the equator, where a division by a coordinate or by the latitude fails. */
const AXES = [1, 0, 0, 0, 1, 0, 0, 0, 1, -1, 0, 0, 0, -1, 0, 0, 0, -1];

export interface Spot extends Location {
  readonly meters: number;
}

export interface Survey {
  readonly highest: Spot;
  readonly lowest: Spot;
  readonly seaShare: number;
}

/** Throws, naming the node, if a result is not finite at any of a few hundred places. */
export function checkResults(planet: Planet): void {
  const sampler = samplerOf(planet);
  const directions = Float64Array.of(...AXES, ...evenDirections(250));
  sampler.colours({ directions, heightsMeters: sampler.heights(directions) });
}

export function readPlanetFile(file: NamedBytes): PlanetDocument {
  const document = parsePlanet(file, stemOf(file.name).slice(0, MAX_NAME_LENGTH));
  inContext(file.name, () => checkResults(document.planet));
  return document;
}

function spotsAt(planet: Planet, directions: Float64Array): Spot[] {
  return Array.from(samplerOf(planet).heights(directions), (meters, index) => {
    const { latitudeDegrees, longitudeDegrees } = locationOf([
      directions[3 * index]!,
      directions[3 * index + 1]!,
      directions[3 * index + 2]!,
    ]);
    return { latitudeDegrees, longitudeDegrees, meters };
  });
}

/** A square of spots with the location in its middle. */
function spotsAround(planet: Planet, centre: Location, sizeMeters: number, side: number): Spot[] {
  const eastMeters = -sizeMeters / 2;
  const cellMeters = sizeMeters / (side - 1);
  const grid = { eastMeters, northMeters: eastMeters, cellMeters, columns: side, rows: side };
  return spotsAt(planet, gridDirections(centre, planet.radiusMeters, grid));
}

const best = (spots: readonly Spot[], score: (spot: Spot) => number): Spot =>
  spots.reduce((most, spot) => (score(spot) > score(most) ? spot : most));

/**
 * The highest or lowest spot. Evenly spread samples miss it by kilometres, so the best few are refined by hill
 * climbing.
 */
function extreme(planet: Planet, spots: readonly Spot[], sign: 1 | -1): Spot {
  const score = ({ meters }: Spot): number => sign * meters;
  const climbers = spots.toSorted((a, b) => score(b) - score(a)).slice(0, CLIMBERS);
  const ends = climbers.map((start) => {
    let spot = start;
    for (let step = 0, meters = planet.radiusMeters / 10; step < CLIMB_STEPS; step++, meters /= 2)
      spot = best(spotsAround(planet, spot, meters, 5), score);
    return spot;
  });
  return best(ends, score);
}

export function surveyPlanet(planet: Planet): Survey {
  checkResults(planet);
  const spots = spotsAt(planet, evenDirections(SURVEY_POINTS));
  const seaShare = spots.filter(({ meters }) => meters < 0).length / SURVEY_POINTS;
  return { highest: extreme(planet, spots, 1), lowest: extreme(planet, spots, -1), seaShare };
}

export function surveySite(planet: Planet, site: Site): Survey {
  const spots = spotsAround(planet, site, site.sizeMeters, 17);
  return {
    highest: best(spots, ({ meters }) => meters),
    lowest: best(spots, ({ meters }) => -meters),
    seaShare: spots.filter(({ meters }) => meters < 0).length / spots.length,
  };
}

/** The share of a level that a coast should leave to the sea. */
const COAST_SEA_SHARE = 0.3;

/** A place near the site where the ground crosses sea level, or undefined if none was found on the whole planet. */
export function findCoast(planet: Planet, site: Site): Location | undefined {
  const here = spotsAround(planet, site, 1, 3)[4]!;
  const from = directionOf(site);
  const isAcross = ({ meters }: Spot): boolean => meters < 0 !== here.meters < 0;
  const nearness = (spot: Spot): number =>
    -length(...(directionOf(spot).map((value, axis) => value - from[axis]!) as [number, number, number]));
  const across = [
    ...[1, 30, 900].flatMap((sizes) => spotsAround(planet, site, sizes * site.sizeMeters, 9)),
    ...spotsAt(planet, evenDirections(SURVEY_POINTS)),
  ].filter(isAcross);
  if (across.length === 0) return undefined;
  let near = here;
  let far = best(across, nearness);
  for (let halvings = 0; halvings < 30; halvings++) {
    const a = directionOf(near);
    const b = directionOf(far);
    const middle = spotsAround(planet, locationOf([a[0] + b[0], a[1] + b[1], a[2] + b[2]]), 1, 3)[4]!;
    if (isAcross(middle)) far = middle;
    else near = middle;
  }
  const fit = (spot: Spot): number => -Math.abs(surveySite(planet, { ...site, ...spot }).seaShare - COAST_SEA_SHARE);
  const candidates = spotsAround(planet, near, site.sizeMeters, 5).map((spot) => ({ ...spot, meters: fit(spot) }));
  return best(candidates, ({ meters }) => meters);
}
