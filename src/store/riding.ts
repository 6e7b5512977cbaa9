// What the user does to the ride: orders, recordings and dummies.
import { distanceBetween } from '../common/maths';
import { formatFixed } from '../common/text';
import {
  LOOK_AHEAD,
  playingSim,
  recordingSim,
  recordingSoFar,
  type Dummy,
  type Mounts,
  type MountSim,
  type Order,
  type RideUi,
} from '../mounts/core';
import { placeBeside } from '../placement/core';
import { edit } from './commands';
import type { Gesture } from './history';
import { courseOf } from './level';
import { notify, orSayWhy, updateUi, type Store } from './store';
import { withNewThing } from './things';

export function updateRide(store: Store, changes: Partial<RideUi>): void {
  updateUi(store, { ride: { ...store.getState().ui.ride, ...changes } });
}

export function editMounts(store: Store, changes: Partial<Mounts>, gesture?: Gesture): void {
  const { level } = store.getState();
  edit(store, { kind: 'replaceLevel', level: { ...level, mounts: { ...level.mounts, ...changes } } }, gesture);
}

/** It takes effect in the next tick. */
export function orderRide(store: Store, order: Order): void {
  const { sim, ui } = store.getState();
  if (sim.mount.session?.kind === 'replay') notify(store, 'info', 'The recording has the reins. Stop it to ride.');
  else sim.mount.orders.push(order);
  if (ui.isPaused) notify(store, 'info', 'The clock is paused, so that waits for the next tick.');
}

function showRide(store: Store, mount: MountSim): void {
  const { sim, simRevision } = store.getState();
  store.setState({ sim: { ...sim, mount }, simRevision: simRevision + 1 });
}

/** Keeps a recording that was being made, as one undo step. */
export function stopSession(store: Store): void {
  const { mount } = store.getState().sim;
  const recording = recordingSoFar(mount);
  showRide(store, { ...mount, session: null });
  if (recording && recording.ticks > 0) editMounts(store, { recording });
}

/** When it has run its course, or the ride is left. A race ends with its result. */
export function finishSession(store: Store): void {
  const { session, ride } = store.getState().sim.mount;
  if (session && session.kind !== 'record' && ride.tick >= session.recording.ticks) {
    const gap = formatFixed(distanceBetween(ride.motion, session.ghost.ride.motion), 1);
    notify(store, 'info', `The ${session.kind} ended ${gap} m from the ghost of the old tables.`);
  }
  stopSession(store);
}

export function beginSession(store: Store, kind: 'record' | 'replay' | 'race'): void {
  stopSession(store);
  const { level, sim } = store.getState();
  const { recording } = level.mounts;
  const course = courseOf(level);
  if (kind === 'record') showRide(store, recordingSim(sim.mount, course));
  else if (recording) showRide(store, playingSim(sim.mount, course, kind, recording));
  else notify(store, 'info', 'Record a ride first.');
  updateUi(store, { mode: 'ride' });
  updateRide(store, { look: LOOK_AHEAD, tab: 'replay' });
}

/** Three dummies and a giant along the way that the mount faces. */
export function placeDummiesAhead(store: Store): void {
  const { level: before, sim } = store.getState();
  const { pose } = sim.mount;
  const spots = [
    [0, 12, false],
    [1.3, 20, false],
    [0, 32, false],
    [-4, 26, true],
  ] as const;
  orSayWhy(store, () => {
    const level = spots.reduce((made, [right, ahead, isGiant]) => {
      const dummy: Dummy = { ...placeBeside(pose, right, ahead), headingDegrees: pose.headingDegrees + 180, isGiant };
      return withNewThing(made, 'dummy', dummy, dummy).level;
    }, before);
    edit(store, { kind: 'replaceLevel', level });
  });
}
