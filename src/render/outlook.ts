import { lensOf, modeOf, viewpointOf, type State } from '../store';

/** Where the fog is sampled to see whether it is changing. */
const FOG_DEPTHS_METERS = [3, 30, 300];

/** A camera that eases to a stop never quite gets there, so what is left under a pixel's worth does not count. */
const rounded = (value: number): number => Math.round(value * 500);

/** What changes the whole picture when it changes. A script or a ride does that with no edit and no input. */
export function outlookOf(state: State): unknown[] {
  const { pose, fovDegrees } = viewpointOf(state);
  const lens = lensOf(state);
  const numbers = [pose.x, pose.y, pose.z, pose.yawDegrees, pose.pitchDegrees, fovDegrees, lens.farMeters];
  // Trees give way to the subject, wherever it goes.
  const subject = modeOf(state).keepsInSight?.(state)?.centre;
  return [
    state.level,
    ...[...numbers, ...FOG_DEPTHS_METERS.map((meters) => lens.fogAt(meters))].map(rounded),
    ...(subject ? [subject.x, subject.z].map(Math.round) : []),
  ];
}
