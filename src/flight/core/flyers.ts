import { TICK_SECONDS } from '../../common/clock';
import type { Point, Stance } from '../../common/maths';
import { ovalRoute, stanceOnRoute, type Route } from '../../common/route';
import { groundAt, halfExtentOf, WARCRAFT_UNITS_PER_METER, type Terrain } from '../../terrain/core';
import { flyHeightAt } from './fly-surface';
import type { Airspace, FlyRules } from './rules';

export const MAX_FLYERS = 100;

export interface Flyer {
  readonly name: string;
  readonly route: Route;
  /** The unit's own fly height, as set in the object editor. */
  readonly flyHeightUnits: number;
  readonly speedUnitsPerSecond: number;
  /** The absolute height that a trigger keeps it at, in place of its own fly height. */
  readonly holdUnits: number | null;
}

export interface Flight {
  readonly flyers: readonly Flyer[];
  readonly rules: FlyRules;
}

/** One entry a flyer. Place and height follow from the level, so they track a stroke even while the clock is paused. */
export type FlightSim = { readonly route: Route; travelledMeters: number; lastStepMeters: number }[];

export interface FlyerPose extends Stance, Point {
  readonly groundMeters: number;
  /** The fly surface: where the flyer would be with no fly height of its own. */
  readonly naturalMeters: number;
}

export const STOCK_FLYERS = [
  { name: 'Ember', flyHeightUnits: 720, speedUnitsPerSecond: 520, holdUnits: null },
  { name: 'Frost', flyHeightUnits: 900, speedUnitsPerSecond: 440, holdUnits: null },
  { name: 'Dusk', flyHeightUnits: 600, speedUnitsPerSecond: 400, holdUnits: null },
] as const;

/** Gives each flyer a patrol that fits the terrain. It keeps its settings, but for an absolute height. */
export function placeFlyersOn(terrain: Terrain, flight: Flight): Flight {
  const half = halfExtentOf(terrain);
  const flyers = flight.flyers.map((flyer, index) => {
    const [shareX, shareZ] = ([[0.75, 0.35], [0.35, 0.75], [0.6, 0.6]] as const)[index % 3]!; // prettier-ignore
    return {
      ...flyer,
      holdUnits: null,
      route: ovalRoute({ x: 0, z: 0 }, half.x * shareX, half.z * shareZ, 225 + index * 120),
    };
  });
  return { ...flight, flyers };
}

/** A flyer is known by its route, or by its place in the list while that route is being edited. */
export function fitFlightSim(sim: FlightSim, { flyers }: Flight): FlightSim {
  return flyers.map(({ route }, index) => {
    const onSameRoute = sim[index]?.route === route ? sim[index] : sim.find((patrol) => patrol.route === route);
    const before = onSameRoute ?? (sim.length === flyers.length ? sim[index] : undefined);
    return { travelledMeters: 0, lastStepMeters: 0, ...before, route };
  });
}

export function tickFlight(sim: FlightSim, { flyers }: Flight): void {
  for (const [index, patrol] of sim.entries()) {
    patrol.lastStepMeters = (flyers[index]!.speedUnitsPerSecond / WARCRAFT_UNITS_PER_METER) * TICK_SECONDS;
    patrol.travelledMeters += patrol.lastStepMeters;
  }
}

/** The absolute height of a flyer over a fly surface of this height. */
export function flownMeters({ flyHeightUnits, holdUnits }: Flyer, naturalMeters: number): number {
  return holdUnits === null
    ? naturalMeters + flyHeightUnits / WARCRAFT_UNITS_PER_METER
    : holdUnits / WARCRAFT_UNITS_PER_METER;
}

export function flyerPose(airspace: Airspace, flyer: Flyer, travelledMeters: number): FlyerPose {
  const stance = stanceOnRoute(flyer.route, travelledMeters);
  const naturalMeters = flyHeightAt(airspace, stance);
  return {
    ...stance,
    y: flownMeters(flyer, naturalMeters),
    naturalMeters,
    groundMeters: groundAt(airspace.terrain, stance),
  };
}
