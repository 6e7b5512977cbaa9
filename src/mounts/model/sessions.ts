// Recording a ride, replaying it and racing it.
import { distanceBetween } from '../../common/maths';
import { formatFixed } from '../../common/text';
import { editPart, enterMode, notify, updateSim, type Store } from '../../store';
import { LOOK_AHEAD, playingSim, recordingSim, recordingSoFar, type Session } from '../core';
import { courseOf, RIDE_MODE_ID, updateRide } from './state';

/** Keeps a recording that was being made, as one undo step. */
export function stopSession(store: Store): void {
  const recording = recordingSoFar(store.getState().sim.mounts);
  updateSim(store, 'mounts', (mount) => ({ ...mount, session: null }));
  if (recording && recording.ticks > 0)
    editPart(store, 'Record a ride', 'mounts', (mounts) => ({ ...mounts, recording }));
}

/** Stops it, and gives the result of a replay or a race that has run to its end. */
export function finishSession(store: Store): void {
  const { session, ride } = store.getState().sim.mounts;
  if (session && session.kind !== 'record' && ride.tick >= session.recording.ticks) {
    const gap = formatFixed(distanceBetween(ride.motion, session.ghost.ride.motion), 1);
    notify(store, 'info', `The ${session.kind} ended ${gap} m from the ghost of the old tables.`);
  }
  stopSession(store);
}

export function beginSession(store: Store, kind: Session['kind']): void {
  stopSession(store);
  const { level } = store.getState();
  const { recording } = level.mounts;
  const course = courseOf(level);
  if (kind === 'record') updateSim(store, 'mounts', (mount) => recordingSim(mount, course));
  else if (recording) updateSim(store, 'mounts', (mount) => playingSim(mount, course, kind, recording));
  else notify(store, 'info', 'Record a ride first.');
  enterMode(store, RIDE_MODE_ID);
  updateRide(store, { look: LOOK_AHEAD, tab: 'replay' });
}
