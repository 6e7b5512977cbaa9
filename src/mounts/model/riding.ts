// What the user does from the saddle, and how to get into it.
import { clamp, wrapAngle } from '../../common/maths';
import { cameraOf, editPart, enterMode, notify, updateSim, type Store } from '../../store';
import { LOOK_AHEAD, MAX_LOOK_PITCH_DEGREES, type Order } from '../core';
import { RIDE_MODE_ID, updateRide } from './state';

/** It takes effect in the next tick. */
export function orderRide(store: Store, order: Order): void {
  const { sim, ui } = store.getState();
  if (sim.mounts.session?.kind === 'replay') notify(store, 'info', 'The recording has the reins. Stop it to ride.');
  else if (sim.mounts.session?.kind === 'watch')
    notify(store, 'info', 'The test rider has the reins. Stop him to ride.');
  else updateSim(store, 'mounts', ({ orders }) => void orders.push(order));
  if (ui.isPaused) notify(store, 'info', 'The clock is paused, so that waits for the next tick.');
}

export function lookAhead(store: Store): void {
  updateRide(store, { look: LOOK_AHEAD });
}

/** The mount faces the way that the camera looks. With the pointer off the ground, it stays where it is. */
export function rideFromPointer(store: Store): void {
  const state = store.getState();
  const { pointer } = state.ui;
  if (pointer) {
    const start = { x: pointer.x, z: pointer.z, headingDegrees: wrapAngle(cameraOf(state).yawDegrees, 360) };
    editPart(store, 'Move the start', 'mounts', (mounts) => ({ ...mounts, start }));
  }
  enterMode(store, RIDE_MODE_ID);
}

/** In steps of a tenth of a degree, which keeps a recording small. */
export function turnLook(store: Store, rightDegrees: number, upDegrees: number): void {
  const { lookYawDegrees, lookPitchDegrees } = store.getState().ui.ride.look;
  // Adding 0 turns −0 into 0.
  const rounded = (degrees: number): number => Math.round(10 * degrees) / 10 + 0;
  const look = {
    lookYawDegrees: rounded(wrapAngle(lookYawDegrees + rightDegrees, 360)),
    lookPitchDegrees: rounded(clamp(lookPitchDegrees + upDegrees, -MAX_LOOK_PITCH_DEGREES, MAX_LOOK_PITCH_DEGREES)),
  };
  updateRide(store, { look });
}
