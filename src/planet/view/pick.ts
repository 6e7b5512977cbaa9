// Finds the ground on the tiles that are built, which costs the same however heavy the planet's graph is.
import type { Vector3 } from 'three';
import { DEEPEST_LEVEL, keyOf, locationOf, meshAltitudeAt, placeOnTile, ROOTS, type Planet, type Tile } from '../core';
import type { GlobePointer } from '../model';
import { crossingsOf, groundAltitudeAt, tripleOf } from './camera/eye';

export type BuiltTiles = (key: number) => Tile | undefined;

/** Of the finest tile that is there, in the direction of a point. */
export function builtAltitudeAt(built: BuiltTiles, point: Vector3): number | undefined {
  const place = placeOnTile(tripleOf(point), DEEPEST_LEVEL);
  for (let levelsUp = 0; levelsUp <= DEEPEST_LEVEL; levelsUp++) {
    const tile = built(keyOf(place, levelsUp));
    const count = 1 << levelsUp;
    if (tile)
      return meshAltitudeAt(
        tile,
        ((place.column % count) + place.across) / count,
        ((place.row % count) + place.up) / count,
      );
  }
  return undefined;
}

/** Where a unit ray first meets the ground or the sea. */
export function pickSurface(
  built: BuiltTiles,
  radiusMeters: number,
  origin: Vector3,
  ray: Vector3,
): Vector3 | undefined {
  const highMeters = Math.max(...ROOTS.map((address) => built(keyOf(address))?.highMeters ?? 0));
  const [enter, leave] = crossingsOf(origin, ray, radiusMeters + 3 * Math.abs(highMeters) + 0.002 * radiusMeters) ?? [
    0, 0,
  ];
  const pointAt = (meters: number): Vector3 => origin.clone().addScaledVector(ray, meters);
  const clearanceAt = (meters: number): number =>
    pointAt(meters).length() - radiusMeters - (builtAltitudeAt(built, pointAt(meters)) ?? 0);
  let above = Math.max(enter, 0);
  let below = Math.max(enter, 0);
  for (let clearance = clearanceAt(below); clearance > 0; clearance = clearanceAt(below)) {
    if (below > leave) return undefined;
    above = below;
    below += Math.max(0.7 * clearance, 0.01 * (below - Math.max(enter, 0)), 0.02);
  }
  for (let halving = 0; halving < 24; halving++) {
    const middle = (above + below) / 2;
    if (clearanceAt(middle) > 0) above = middle;
    else below = middle;
  }
  return pointAt(below);
}

/** The altitude is the graph's own at that place, and under the sea it is the sea bed's. */
export function readingAt(planet: Planet, point: Vector3): GlobePointer {
  const location = locationOf(tripleOf(point));
  const altitudeMeters = groundAltitudeAt(planet, location);
  const at = (meters: number): number[] =>
    point
      .clone()
      .setLength(planet.radiusMeters + meters)
      .toArray();
  return { ...location, altitudeMeters, worldPosition: at(altitudeMeters), surfacePos: at(0) };
}
