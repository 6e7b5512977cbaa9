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
  /** An aircraft's height above the ground or the water. A unit without one stands on the ground. */
  readonly altitudeElmos?: number;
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
export const ALTITUDE_RANGE = { min: 0, max: 5000 };
export const PATROL_RADIUS_METERS = 9;

const AIRCRAFT_PIECE_NAME = /(?<!s)wing|thrust|rotor/i;

/** Each type once, however many units are of it. */
export function typesOf({ units }: ScriptedUnits): UnitType[] {
  return [...new Set(units.map(({ type }) => type))];
}

export function headcountOf(units: readonly Pick<ScriptedUnit, 'count'>[]): number {
  return units.reduce((sum, { count }) => sum + count, 0);
}

export interface ModelSize {
  readonly radiusMeters: number;
  readonly topMeters: number;
  /** How far it reaches below its origin. */
  readonly depthElmos: number;
}

/** A model's size, measured from its vertices, since the radius and height in its header are often far off. */
export const modelSizeOf = memoByIdentity(({ pieces }: PieceModel): ModelSize => {
  const [[left, right], [bottom, top], [back, front]] = boundsOf(pieces) as [
    [number, number],
    [number, number],
    [number, number],
  ];
  const radiusElmos = Math.max(top / 1.8, 0.7 * Math.max(-left, right, -back, front));
  return {
    radiusMeters: clamp(radiusElmos / ELMOS_PER_METER, 0.5, 500),
    topMeters: Math.max(top, 0) / ELMOS_PER_METER,
    depthElmos: Math.max(-bottom, 0),
  };
});

/** Roughly the unit's radius. The camera's framing and the size of effects are scaled by it. */
export function radiusMetersOf(type: UnitType): number {
  return modelSizeOf(rigOf(type).model).radiusMeters;
}

/**
 * The altitude that a unit starts with, which is 0 unless it is an aircraft. That hovers with its underside one radius
 * above the ground, so that the workbench shows both. `canFly` comes from its definition. Without one, an aircraft is
 * a model that reaches below its origin and has a piece named as a wing, a thruster or a rotor.
 */
export function hoverElmosOf(type: UnitType, canFly?: boolean): number {
  const { model } = rigOf(type);
  const { depthElmos, radiusMeters } = modelSizeOf(model);
  const isAircraft = canFly ?? (depthElmos > 1 && model.pieces.some(({ name }) => AIRCRAFT_PIECE_NAME.test(name)));
  return isAircraft ? Math.min(Math.ceil(depthElmos + radiusMeters * ELMOS_PER_METER), ALTITUDE_RANGE.max) : 0;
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
