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

function winnerInWords(kind: 'replay' | 'race', meters: { ridden: number; ghost: number }): string {
  const ridden = formatFixed(meters.ridden, 1);
  const ghost = formatFixed(meters.ghost, 1);
  const rider = kind === 'race' ? 'You' : 'The present tables';
  if (ridden === ghost) return `A tie: both covered ${ridden} m.`;
  return meters.ridden > meters.ghost
    ? `${rider} won, covering ${ridden} m to the ghost's ${ghost} m.`
    : `The ghost won, covering ${ghost} m to ${kind === 'race' ? 'your' : "the present tables'"} ${ridden} m.`;
}

/** Stops it, and gives the result of a replay or a race that has run to its end. */
export function finishSession(store: Store): void {
  const { session, ride } = store.getState().sim.mounts;
  if (session && session.kind !== 'record' && ride.tick >= session.recording.ticks) {
    const gap = formatFixed(distanceBetween(ride.motion, session.ghost.ride.motion), 1);
    const winner = winnerInWords(session.kind, session.meters);
    notify(store, 'info', `${winner} The ${session.kind} ended ${gap} m from the ghost of the old tables.`);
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
