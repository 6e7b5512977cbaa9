import { TICK_SECONDS } from '../../common/clock';
import type { Point, Stance } from '../../common/maths';
import { ovalRoute, stanceOnRoute, type Route } from '../../common/route';
import { groundAt, halfExtentOf, WARCRAFT_UNITS_PER_METER, type Terrain } from '../../terrain/core';
import { flyHeightAt } from './fly-surface';

export interface Flyer {
  readonly name: string;
  readonly route: Route;
  /** The unit's own fly height, as set in the object editor. */
  readonly flyHeightUnits: number;
  readonly speedUnitsPerSecond: number;
}

export interface Flight {
  readonly flyers: readonly Flyer[];
}

/** One entry a flyer. Place and height follow from the level, so they track a stroke even while the clock is paused. */
export type FlightSim = { travelledMeters: number; lastStepMeters: number }[];

export interface FlyerPose extends Stance, Point {
  readonly groundMeters: number;
  /** The fly surface: where the flyer would be with no fly height of its own. */
  readonly naturalMeters: number;
}

export const STOCK_FLYERS = [
  { name: 'Ember', flyHeightUnits: 720, speedUnitsPerSecond: 520 },
  { name: 'Frost', flyHeightUnits: 900, speedUnitsPerSecond: 440 },
  { name: 'Dusk', flyHeightUnits: 600, speedUnitsPerSecond: 400 },
] as const;

/** Keeps each flyer's settings, and gives it a patrol that fits the terrain. */
export function placeFlyersOn(terrain: Terrain, flight: Flight): Flight {
  const half = halfExtentOf(terrain);
  const flyers = flight.flyers.map((flyer, index) => {
    const [shareX, shareZ] = ([[0.75, 0.35], [0.35, 0.75], [0.6, 0.6]] as const)[index % 3]!; // prettier-ignore
    return { ...flyer, route: ovalRoute({ x: 0, z: 0 }, half.x * shareX, half.z * shareZ, 225 + index * 120) };
  });
  return { flyers };
}

export function fitFlightSim(sim: FlightSim, { flyers }: Flight): FlightSim {
  return flyers.map((_, index) => sim[index] ?? { travelledMeters: 0, lastStepMeters: 0 });
}

export function tickFlight(sim: FlightSim, { flyers }: Flight): void {
  for (const [index, patrol] of sim.entries()) {
    patrol.lastStepMeters = (flyers[index]!.speedUnitsPerSecond / WARCRAFT_UNITS_PER_METER) * TICK_SECONDS;
    patrol.travelledMeters += patrol.lastStepMeters;
  }
}

export function flyerPose(terrain: Terrain, flyer: Flyer, travelledMeters: number): FlyerPose {
  const stance = stanceOnRoute(flyer.route, travelledMeters);
  const naturalMeters = flyHeightAt(terrain, stance);
  const y = naturalMeters + flyer.flyHeightUnits / WARCRAFT_UNITS_PER_METER;
  return { ...stance, y, naturalMeters, groundMeters: groundAt(terrain, stance) };
}
