// Where a unit stands on the level.
import { directionOf, dot } from '../../../common/camera';
import { pointAlong, unitVector, type Place, type Point, type Stance } from '../../../common/maths';
import { stanceOnRoute } from '../../../common/route';
import { cross, ORIGIN } from '../../../common/vectors';
import { clampToLevel, groundAt, surfaceAt, type Terrain } from '../../../terrain/core';
import { ELMOS_PER_METER } from '../formats/model';
import { VALUE } from '../machine/state';
import type { ScriptedUnit } from '../units/units';
import type { UnitSim } from './state';

const UP = { x: 0, y: 1, z: 0 };

export function stanceOfUnit({ unit, offset }: UnitSim, terrain: Terrain, travelledMeters: number): Stance {
  const { x, z, headingDegrees } = stanceOnRoute(unit.route, travelledMeters);
  const place = clampToLevel(terrain, { x: x + offset.x, z: z + offset.z });
  return { x: place.x, z: place.z, headingDegrees };
}

/** The origin of a unit's model at a place: on the ground, or for an aircraft above the ground or the water. */
export function originAt({ altitudeElmos }: ScriptedUnit, terrain: Terrain, place: Place): Point {
  const y = altitudeElmos ? surfaceAt(terrain, place) + altitudeElmos / ELMOS_PER_METER : groundAt(terrain, place);
  return { x: place.x, y, z: place.z };
}

/** The ground's normal, averaged over a radius so that small bumps do not rock the unit. */
function groundNormal(terrain: Terrain, { x, z }: Stance, radiusMeters: number): Point {
  const fall = (east: number, south: number): number =>
    groundAt(terrain, { x: x - east, z: z - south }) - groundAt(terrain, { x: x + east, z: z + south });
  return unitVector(ORIGIN, { x: fall(radiusMeters, 0), y: 2 * radiusMeters, z: fall(0, radiusMeters) });
}

/** From the model's elmos to the level's metres. */
export function bodyMatrixOf(sim: UnitSim, terrain: Terrain, travelledMeters = sim.travelledMeters): number[] {
  const stance = stanceOfUnit(sim, terrain, travelledMeters);
  const radiusMeters = Math.max(sim.rig.model.radiusElmos / ELMOS_PER_METER / 2, 0.5);
  const isLevel = Boolean(sim.machine.unitValues[VALUE.UPRIGHT]) || Boolean(sim.unit.altitudeElmos);
  const up = isLevel ? UP : groundNormal(terrain, stance, radiusMeters);
  const horizontalFront = directionOf(stance.headingDegrees, 0);
  const front = unitVector(ORIGIN, pointAlong(horizontalFront, up, -dot(horizontalFront, up)));
  const left = cross(up, front);
  const scale = 1 / ELMOS_PER_METER;
  // prettier-ignore
  return [
    left.x * scale, left.y * scale, left.z * scale, 0,
    up.x * scale, up.y * scale, up.z * scale, 0,
    front.x * scale, front.y * scale, front.z * scale, 0,
    stance.x, originAt(sim.unit, terrain, stance).y, stance.z, 1,
  ];
}
