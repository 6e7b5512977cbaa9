// What the user does to the ride and its tables.
import { stemOf, type NamedBytes } from '../common/bytes';
import { InputError } from '../common/errors';
import { distanceBetween } from '../common/maths';
import { counted, formatFixed } from '../common/text';
import {
  LOOK_AHEAD,
  defaultsTakenInWords,
  formulasInWords,
  playingSim,
  readMountTable,
  recordingSim,
  recordingSoFar,
  rideScriptBytes,
  saddleRemarks,
  TABLE_KINDS,
  tableFormatOf,
  TABLES,
  withTable,
  withUsableSaddle,
  writeDataTable,
  type Dummy,
  type Mounts,
  type MountSim,
  type MountTables,
  type Order,
  type RideUi,
} from '../mounts/core';
import { placeBeside } from '../placement/core';
import { edit } from './commands';
import type { Gesture } from './history';
import { courseOf, type Level } from './level';
import { replaceLevel } from './open';
import { notify, orSayWhy, updateUi, type Store } from './store';
import { withNewThing } from './things';

export const TABLE_EXTENSIONS = ['csv', 'tsv', 'json'];
export const MOUNT_EXPORTS = [...TABLE_KINDS, 'ride'] as const;

export function updateRide(store: Store, changes: Partial<RideUi>): void {
  updateUi(store, { ride: { ...store.getState().ui.ride, ...changes } });
}

function editMounts(store: Store, changes: Partial<Mounts>, gesture?: Gesture): void {
  const { level } = store.getState();
  edit(store, { kind: 'replaceLevel', level: { ...level, mounts: { ...level.mounts, ...changes } } }, gesture);
}

/** False if the change was refused, which a notice then explains. */
export function editTables(store: Store, change: (tables: MountTables) => MountTables): boolean {
  return orSayWhy(store, () => {
    const before = store.getState().level.mounts.tables;
    const tables = change(before);
    if (tables !== before) editMounts(store, { tables });
  });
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
  const [{ recording }, course] = [level.mounts, courseOf(level)];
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

/** One undo step. If any of them is refused, the tables stay as they were. */
export function openTables(store: Store, files: readonly NamedBytes[]): void {
  const [{ level }, opened] = [store.getState(), files.map((file) => readMountTable(file))];
  for (const kind of TABLE_KINDS) {
    const names = opened.flatMap((one) => (one.kind === kind ? one.table.name : []));
    if (names.length > 1)
      throw new InputError(`${names.join(' and ')}: only one ${TABLES[kind].label} table can be open at a time.`);
  }
  const tables = withUsableSaddle(
    opened.reduce((made, { kind, table }) => withTable(made, kind, table), level.mounts.tables),
  );
  const listed = opened.map(
    ({ kind, table }) => `${table.name} as ${TABLES[kind].label}, ${counted(table.rows.length, 'row')}`,
  );
  replaceLevel(store, { ...level, mounts: { ...level.mounts, tables } }, `Opened ${listed.join(' and ')}.`);
  for (const remark of [
    ...opened.flatMap(defaultsTakenInWords),
    ...opened.flatMap(formulasInWords),
    ...saddleRemarks(tables),
  ])
    notify(store, 'warning', remark);
  updateUi(store, { mode: 'ride' });
  updateRide(store, { tab: 'tables', table: opened[0]!.kind });
}

export function writeMountFile({ name, mounts }: Level, kind: (typeof MOUNT_EXPORTS)[number]): NamedBytes {
  if (kind === 'ride') {
    if (!mounts.recording) throw new InputError('There is no recorded ride to export.');
    return { name: `${name}_ride.json`, bytes: rideScriptBytes(mounts.recording) };
  }
  const table = mounts.tables[kind];
  return {
    name: table.source ? table.name : `${stemOf(table.name)}.${tableFormatOf(table)}`,
    bytes: writeDataTable(table),
  };
}
