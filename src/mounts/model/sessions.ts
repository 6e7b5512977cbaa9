// Recording a ride, replaying it and racing it.
import { formatFixed } from '../../common/text';
import { editPart, enterMode, notify, returnToEditing, updateSim, type Store } from '../../store';
import {
  LOOK_AHEAD,
  playingSim,
  recordingSim,
  raceResultInWords,
  pilotResultInWords,
  recordingSoFar,
  type Session,
} from '../core';
import { courseOf, isRiding, RIDE_MODE_ID, updateRide } from './state';

function roadResultInWords(session: Session | null): string | undefined {
  if (session?.kind === 'roadRace') return raceResultInWords(session.racer, session.pilot);
  return session?.kind === 'watch' ? pilotResultInWords(session.pilot) : undefined;
}

/** Keeps a recording that was being made, as one undo step, or says how a ride of a road went. */
export function stopSession(store: Store): void {
  const recording = recordingSoFar(store.getState().sim.mounts);
  const result = roadResultInWords(store.getState().sim.mounts.session);
  updateSim(store, 'mounts', (mount) => ({ ...mount, session: null }));
  if (result) notify(store, 'info', result);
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
  if (session && 'recording' in session && ride.tick >= session.recording.ticks) {
    const gap = formatFixed(session.meters.apart, 1);
    const winner = winnerInWords(session.kind, session.meters);
    const ghost = session.kind === 'replay' ? 'the ghost of the old tables' : 'the ghost';
    notify(store, 'info', `${winner} The ${session.kind} ended ${gap} m from ${ghost}.`);
  }
  stopSession(store);
  if (session?.kind === 'watch' && isRiding(store.getState())) returnToEditing(store);
}

export type RecordingSessionKind = 'record' | 'replay' | 'race';

export function beginSession(store: Store, kind: RecordingSessionKind): void {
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
