// A bow's sight. The camera moves in during the draw, so it is turned to keep the sight on what it was on.
import { directionOf } from '../../../common/camera';
import { clamp, distanceBetween, length, pointAlong, wrapAngle, type Point } from '../../../common/maths';
import { atan2Degrees } from '../../../common/portable-maths';
import { metersToSolid, solidsOf } from '../../../placement/core';
import { groundAt, type Terrain } from '../../../terrain/core';
import { touchesDummy, type DummySim } from '../combat/dummies';
import type { Attack } from '../tables/columns';
import { chaseCamera, limitedLook, type Boom, type Look } from './camera';
import type { Ground } from './footing';

/** Nearer to the rider than this, no turn of the camera may bring a point under the sight. */
const NEAREST_METERS = 3;
/** A shot at the sky is aimed at a point this far off. */
const FARTHEST_METERS = 150;
const STEP_METERS = 0.1;
/** Wider than any dummy. */
const BESIDE_METERS = 1;
/** The camera circles the rider as it turns, so each turn leaves a smaller error for the next. */
const TURNS = 12;

export interface Sight {
  readonly target: Point;
  /** A dummy stays under the sight as the rider passes. Any other target moves along with him. */
  readonly isOnDummy: boolean;
  /** The user's look when it was taken. A change from this moves the sight. */
  readonly look: Look;
}

/** The first dummy, prop or ground in the middle of the view, past the rider. */
export function sightAlong(boom: Boom, look: Look, ground: Ground, dummies: readonly DummySim[]): Sight {
  const { terrain } = ground;
  const camera = chaseCamera(terrain, boom);
  const direction = directionOf(camera.yawDegrees, camera.pitchDegrees);
  const right = directionOf(camera.yawDegrees + 90, 0);
  const inLine = dummies.filter(
    ({ x, z }) => Math.abs((x - camera.x) * right.x + (z - camera.z) * right.z) < BESIDE_METERS,
  );
  const pastRider = (meters: number): Point => pointAlong(camera, direction, boom.meters * boom.clearShare + meters);
  const solids = solidsOf(ground);
  const toPropMeters = solids ? metersToSolid(solids, pastRider(NEAREST_METERS), pastRider(FARTHEST_METERS)) : Infinity;
  const farthestMeters = Math.min(NEAREST_METERS + toPropMeters, FARTHEST_METERS);
  for (let meters = NEAREST_METERS; ; meters += STEP_METERS) {
    const target = pastRider(meters);
    const metersFrom = ({ x, y, z }: Point): number => length(x - target.x, y - target.y, z - target.z);
    const isOnDummy = inLine.some(
      (dummy) => distanceBetween(dummy, target) < BESIDE_METERS && touchesDummy(dummy, terrain, metersFrom),
    );
    if (isOnDummy || meters >= farthestMeters || target.y <= groundAt(terrain, target))
      return { target, isOnDummy, look };
  }
}

function turnedToward(boom: Boom, target: Point, terrain: Terrain): Boom {
  const turned = { ...boom };
  for (let turn = 0; turn < TURNS; turn++) {
    const camera = chaseCamera(terrain, turned);
    const yawDegrees = atan2Degrees(target.x - camera.x, camera.z - target.z);
    const pitchDegrees = atan2Degrees(target.y - camera.y, distanceBetween(camera, target));
    turned.lookYawDegrees += wrapAngle(yawDegrees - camera.yawDegrees, 360);
    turned.lookPitchDegrees = clamp(turned.lookPitchDegrees + pitchDegrees - camera.pitchDegrees, -60, 60);
  }
  return turned;
}

export interface Draw {
  /** The boom a tick ago, and where it would be now without a sight to keep. */
  readonly before: Boom;
  readonly boom: Boom;
  readonly look: Look;
  readonly rules: Attack;
  readonly ground: Ground;
  readonly dummies: readonly DummySim[];
}

/** One tick of the draw: the sight stays on its target, but for the user's own look and the attack's limits. */
export function holdSight(
  sight: Sight,
  { before, boom, look, rules, ground, dummies }: Draw,
): { sight: Sight; boom: Boom } {
  const step = { x: boom.x - before.x, y: boom.y - before.y, z: boom.z - before.z };
  const isTracked = sight.isOnDummy && distanceBetween(boom, sight.target) > NEAREST_METERS;
  const target = isTracked ? sight.target : pointAlong(sight.target, step, 1);
  const held = turnedToward(boom, target, ground.terrain);
  const rightDegrees = wrapAngle(look.lookYawDegrees - sight.look.lookYawDegrees, 360);
  const upDegrees = look.lookPitchDegrees - sight.look.lookPitchDegrees;
  const wanted = {
    lookYawDegrees: wrapAngle(held.lookYawDegrees + rightDegrees, 360),
    lookPitchDegrees: held.lookPitchDegrees + upDegrees,
  };
  const limited = limitedLook(wanted, rules);
  // The boom's yaw is not wrapped, so that it can be blended between ticks.
  const turnDegrees = wrapAngle(limited.lookYawDegrees - held.lookYawDegrees, 360);
  const aimed = { ...held, ...limited, lookYawDegrees: held.lookYawDegrees + turnDegrees };
  const isMoved = length(turnDegrees, limited.lookPitchDegrees - held.lookPitchDegrees) > 1e-6;
  return { boom: aimed, sight: isMoved ? sightAlong(aimed, look, ground, dummies) : { ...sight, target } };
}
