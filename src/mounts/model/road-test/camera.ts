// Flies the editor's camera to a flag.
import { directionOf, lookingAt, poseBetween, type CameraPose } from '../../../common/camera';
import { pointAlong, smoothstep } from '../../../common/maths';
import { returnToEditing, updateUi, type Store } from '../../../store';
import { stationIndexAt, stationNear, type Flag, type Run } from '../../core';

const FLAG_VIEW = { meters: 70, pitchDegrees: -40 };
const FLIGHT = { steps: 24, stepMs: 16 };

/** From above and behind, or for fog from the player's own camera, since from above there may be nothing but fog. */
function cameraForFlag(run: Run, { kind, meters, point }: Flag): CameraPose {
  const sample = run.samples[stationIndexAt(run.track, meters)];
  if (kind === 'fog' && sample) return sample.camera;
  const direction = directionOf(stationNear(run.track, meters).headingDegrees, FLAG_VIEW.pitchDegrees);
  return lookingAt(pointAlong(point, direction, -FLAG_VIEW.meters), point);
}

/** The flight ends early if anything else moves the camera. */
export function flyToFlag(store: Store, run: Run, flag: Flag): void {
  returnToEditing(store);
  // Clear view would leave out the fog that the flag is about.
  if (flag.kind === 'fog') updateUi(store, { clearView: false });
  const from = store.getState().ui.camera;
  const to = cameraForFlag(run, flag);
  function fly(step: number): void {
    const camera = poseBetween(from, to, smoothstep(0, FLIGHT.steps, step));
    updateUi(store, { camera });
    if (step < FLIGHT.steps) setTimeout(() => store.getState().ui.camera === camera && fly(step + 1), FLIGHT.stepMs);
  }
  fly(1);
}
