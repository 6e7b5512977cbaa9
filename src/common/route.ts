import { distanceBetween, lerp, type Place, type Stance } from './maths';
import { memoByIdentity } from './memo';
import { atan2Degrees, cosDegrees, sinDegrees } from './portable-maths';
import { placeSchema, v } from './schema';

/** A closed patrol. Units cut its corners on a smooth curve. */
export type Route = readonly Place[];

export const routeSchema = v.pipe(v.array(placeSchema), v.minLength(2), v.maxLength(1000));

const ROUNDING_PASSES = 4;

function mix(from: Place, to: Place, share: number): Place {
  return { x: lerp(from.x, to.x, share), z: lerp(from.z, to.z, share) };
}

const curveOf = memoByIdentity((route: Route) => {
  let points = route;
  for (let pass = 0; pass < ROUNDING_PASSES; pass++) {
    points = points.flatMap((point, index, all) => {
      const next = all[(index + 1) % all.length]!;
      return [mix(point, next, 0.25), mix(point, next, 0.75)];
    });
  }
  points = [...points, points[0]!];
  let meters = 0;
  const reachedMeters = points.map((point, index) => (meters += distanceBetween(point, points[index - 1] ?? point)));
  return { points, reachedMeters, lapMeters: meters };
});

/** Where a unit is after travelling this far, over any number of laps. */
export function placeOnRoute(route: Route, travelledMeters: number): Place {
  const { points, reachedMeters, lapMeters } = curveOf(route);
  if (lapMeters === 0) return points[0]!;
  const meters = ((travelledMeters % lapMeters) + lapMeters) % lapMeters;
  const end = reachedMeters.findIndex((reached) => reached > meters);
  const share = (meters - reachedMeters[end - 1]!) / (reachedMeters[end]! - reachedMeters[end - 1]!);
  return mix(points[end - 1]!, points[end]!, share);
}

export function stanceOnRoute(route: Route, travelledMeters: number): Stance {
  // Sighting over a few metres hides the curve's small corners.
  const sightMeters = curveOf(route).lapMeters / 100;
  const behind = placeOnRoute(route, travelledMeters - sightMeters);
  const ahead = placeOnRoute(route, travelledMeters + sightMeters);
  const headingDegrees = atan2Degrees(ahead.x - behind.x, behind.z - ahead.z);
  return { ...placeOnRoute(route, travelledMeters), headingDegrees };
}

/** A clockwise oval that starts at a compass bearing from its centre. */
export function ovalRoute(centre: Place, radiusXMeters: number, radiusZMeters: number, startDegrees = 0): Route {
  return Array.from({ length: 8 }, (_, index) => ({
    x: centre.x + radiusXMeters * sinDegrees(startDegrees + index * 45),
    z: centre.z - radiusZMeters * cosDegrees(startDegrees + index * 45),
  }));
}
