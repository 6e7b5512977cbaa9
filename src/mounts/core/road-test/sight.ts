// How far along the road the rider can see from a station.
import { directionOf, dot } from '../../../common/camera';
import type { Point } from '../../../common/maths';
import type { Run } from './run';

export const EYES_ABOVE_SEAT_METERS = 0.8;
/** The road counts as seen where something this high on it is. Road builders have long used the same figure. */
const OBJECT_METERS = 0.15;
/** In this much fog, the road counts as hidden. */
export const HIDING_FOG = 0.7;

/** What the level's fog and far plane do to the view. */
export interface Visibility {
  readonly farMeters: number;
  fogAt(depthMeters: number): number;
}

export interface Hidden {
  readonly by: 'crest' | 'fog' | 'farPlane';
  /** How far ahead the last station that can be seen is. */
  readonly seenMeters: number;
}

/** Asks about each station ahead in turn, up to a distance or to the end of what was ridden. */
function firstHidden(
  { samples, points, track }: Run,
  index: number,
  reachMeters: number,
  hiderOf: (ahead: Point, meters: number) => Hidden['by'] | undefined,
): Hidden | undefined {
  const { spacingMeters, isLoop } = track;
  const steps = Math.min(Math.floor(reachMeters / spacingMeters), samples.length - 1);
  for (let step = 1; step <= steps; step++) {
    const ahead = isLoop ? (index + step) % (samples.length - 1) : index + step;
    if (!samples[ahead]) return undefined;
    const by = hiderOf(points[ahead]!, step * spacingMeters);
    if (by) return { by, seenMeters: (step - 1) * spacingMeters };
  }
  return undefined;
}

/** By the road's own profile, from eyes at this height above the hooves. */
export function hiddenByCrest(run: Run, index: number, reachMeters: number, eyeMeters: number): Hidden | undefined {
  const eyeY = run.points[index]!.y + eyeMeters;
  let horizonSlope = -Infinity;
  return firstHidden(run, index, reachMeters, ({ y }, meters) => {
    if ((y + OBJECT_METERS - eyeY) / meters < horizonSlope) return 'crest';
    horizonSlope = Math.max(horizonSlope, (y - eyeY) / meters);
    return undefined;
  });
}

/** Fog and the far plane go by depth from the camera, which is some way behind the rider. */
export function hiddenByLens(run: Run, index: number, reachMeters: number, lens: Visibility): Hidden | undefined {
  const { camera } = run.samples[index]!;
  const forward = directionOf(camera.yawDegrees, camera.pitchDegrees);
  return firstHidden(run, index, reachMeters, ({ x, y, z }) => {
    const depthMeters = dot({ x: x - camera.x, y: y - camera.y, z: z - camera.z }, forward);
    if (depthMeters > lens.farMeters) return 'farPlane';
    return depthMeters > 0 && lens.fogAt(depthMeters) >= HIDING_FOG ? 'fog' : undefined;
  });
}
