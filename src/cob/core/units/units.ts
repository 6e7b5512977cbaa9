import { clamp, type Place } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { ovalRoute, type Route } from '../../../common/route';
import { findLevelGround, halfExtentOf, type Terrain } from '../../../terrain/core';
import { boundsOf, ELMOS_PER_METER, type PieceModel } from '../formats/model';
import { rigOf, type UnitType } from './unit-type';

export const TEAM_COLOURS = {
  orange: [238, 116, 44],
  blue: [40, 110, 255],
  red: [225, 40, 35],
  green: [45, 190, 70],
  yellow: [250, 215, 40],
  purple: [165, 75, 225],
} as const;

export type Team = keyof typeof TEAM_COLOURS;

export interface ScriptedUnit {
  readonly type: UnitType;
  readonly route: Route;
  readonly elmosPerSecond: number;
  /** Otherwise it tilts with the ground. */
  readonly isUpright: boolean;
  readonly team: Team;
  /** How many copies there are. The extra ones march in formation around it. */
  readonly count: number;
}

export interface ScriptedUnits {
  readonly units: readonly ScriptedUnit[];
}

export const DEFAULT_UNIT = { isUpright: true, team: 'orange', count: 1 } as const;
export const MAX_UNITS = 100;
/** The limit on the sum of `count` over a level's units. */
export const MAX_HEADCOUNT = 2000;
export const SPEED_RANGE = { min: 0, max: 1000 };
export const PATROL_RADIUS_METERS = 9;

export function headcountOf(units: readonly Pick<ScriptedUnit, 'count'>[]): number {
  return units.reduce((sum, { count }) => sum + count, 0);
}

/** A model's size, measured from its vertices, since the radius and height in its header are often far off. */
export const modelSizeOf = memoByIdentity(
  ({ pieces }: PieceModel): { readonly radiusMeters: number; readonly topMeters: number } => {
    const [[left, right], [, top], [back, front]] = boundsOf(pieces) as [
      [number, number],
      [number, number],
      [number, number],
    ];
    const radiusElmos = Math.max(top / 1.8, 0.7 * Math.max(-left, right, -back, front));
    return {
      radiusMeters: clamp(radiusElmos / ELMOS_PER_METER, 0.5, 500),
      topMeters: Math.max(top, 0) / ELMOS_PER_METER,
    };
  },
);

/** Roughly the unit's radius. The camera's framing and the size of effects are scaled by it. */
export function radiusMetersOf(type: UnitType): number {
  return modelSizeOf(rigOf(type).model).radiusMeters;
}

/** A round patrol on level ground, away from the places in `taken`. Its centre is appended to `taken`. */
export function patrolOnFreeGround(
  terrain: Terrain,
  wantedMeters: number,
  taken: Place[],
  trees?: readonly Place[],
): Route {
  const half = halfExtentOf(terrain);
  const radiusMeters = Math.min(wantedMeters, half.x / 3, half.z / 3);
  taken.push(findLevelGround(terrain, radiusMeters, taken, trees));
  return ovalRoute(taken.at(-1)!, radiusMeters, radiusMeters);
}

export function patrolMetersOf({ type, elmosPerSecond }: Pick<ScriptedUnit, 'type' | 'elmosPerSecond'>): number {
  return Math.max(
    PATROL_RADIUS_METERS,
    2.5 * radiusMetersOf(type),
    Math.min((2 * elmosPerSecond) / ELMOS_PER_METER, 24),
  );
}

export function placeUnitsOn(terrain: Terrain, { units }: ScriptedUnits): ScriptedUnits {
  const taken: Place[] = [];
  return { units: units.map((unit) => ({ ...unit, route: patrolOnFreeGround(terrain, patrolMetersOf(unit), taken) })) };
}
