import { distanceBetween, lerp, type Place, type Stance } from './maths';
import { memoByIdentity } from './memo';
import { atan2Degrees, cosDegrees, sinDegrees } from './portable-maths';
import { placeSchema, v } from './schema';

/** A closed patrol. Units cut its corners on a smooth curve. */
export type Route = readonly Place[];

export const MAX_ROUTE_POINTS = 1000;
export const routeSchema = v.pipe(v.array(placeSchema), v.minLength(2), v.maxLength(MAX_ROUTE_POINTS));

const ROUNDING_PASSES = 4;

export function placeBetween(from: Place, to: Place, share: number): Place {
  return { x: lerp(from.x, to.x, share), z: lerp(from.z, to.z, share) };
}

/** The route with its corners cut (Chaikin's algorithm), and the distance along it to each point. */
const curveOf = memoByIdentity((route: Route) => {
  let points = route;
  for (let pass = 0; pass < ROUNDING_PASSES; pass++) {
    points = points.flatMap((point, index, all) => {
      const next = all[(index + 1) % all.length]!;
      return [placeBetween(point, next, 0.25), placeBetween(point, next, 0.75)];
    });
  }
  points = [...points, points[0]!];
  let lapMeters = 0;
  const cumulativeMeters: number[] = [];
  for (const [index, point] of points.entries()) {
    lapMeters += distanceBetween(point, points[index - 1] ?? point);
    cumulativeMeters.push(lapMeters);
  }
  return { points, cumulativeMeters, lapMeters };
});

export function lapMetersOf(route: Route): number {
  return curveOf(route).lapMeters;
}

/** Where a unit is after travelling this far, over any number of laps. */
export function placeOnRoute(route: Route, travelledMeters: number): Place {
  const { points, cumulativeMeters, lapMeters } = curveOf(route);
  if (lapMeters === 0) return points[0]!;
  const meters = ((travelledMeters % lapMeters) + lapMeters) % lapMeters;
  let start = 0;
  let end = points.length - 1;
  while (end - start > 1) {
    const middle = (start + end) >> 1;
    if (cumulativeMeters[middle]! > meters) end = middle;
    else start = middle;
  }
  const share = (meters - cumulativeMeters[start]!) / (cumulativeMeters[end]! - cumulativeMeters[start]!);
  return placeBetween(points[start]!, points[end]!, share);
}

export function stanceOnRoute(route: Route, travelledMeters: number): Stance {
  // The heading runs from a little behind to a little ahead, which smooths over the curve's small corners.
  const lookAheadMeters = curveOf(route).lapMeters / 100;
  const behind = placeOnRoute(route, travelledMeters - lookAheadMeters);
  const ahead = placeOnRoute(route, travelledMeters + lookAheadMeters);
  const headingDegrees = atan2Degrees(ahead.x - behind.x, behind.z - ahead.z);
  const { x, z } = placeOnRoute(route, travelledMeters);
  return { x, z, headingDegrees };
}

/** A clockwise oval that starts at a compass bearing from its centre. */
export function ovalRoute(centre: Place, radiusXMeters: number, radiusZMeters: number, startDegrees = 0): Route {
  return Array.from({ length: 8 }, (_, index) => ({
    x: centre.x + radiusXMeters * sinDegrees(startDegrees + index * 45),
    z: centre.z - radiusZMeters * cosDegrees(startDegrees + index * 45),
  }));
}
