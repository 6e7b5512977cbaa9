// What the user does to the unit on the workbench.
import {
  beginTake,
  dropOrders,
  lastFrameFor,
  orderTake,
  reachMetersOf,
  seekTake,
  TICKS_PER_FRAME,
  type Job,
  type Order,
  type Take,
} from '../cob/core';
import { axesOf } from '../common/camera';
import { clamp, distanceBetween, pointAlong, type Point } from '../common/maths';
import { clampToLevel, groundAt } from '../terrain/core';
import { footOfUnit } from './between-ticks';
import { cameraOf } from './camera';
import { showSim, stepClock } from './clock';
import { horseAsTarget } from './sim';
import { updateBench, updateUi, type State, type Store } from './store';
import { unitInFocus } from './units';

function withTake(store: Store, act: (take: Take, state: State) => void): void {
  const state = store.getState();
  if (!state.sim.take) return;
  act(state.sim.take, state);
  showSim(store);
}

/** Forgets the orders, and starts from Create where the unit stands. */
export function newTake(store: Store, first: readonly Order[] = []): void {
  const { level, sim } = store.getState();
  const focus = unitInFocus(store.getState());
  if (!focus) return;
  sim.take = beginTake(focus.index, focus.unit, level.terrain, sim.units[focus.index]?.travelledMeters ?? 0, first);
  updateBench(store, { loop: null });
  showSim(store);
}

export function giveOrder(store: Store, order: Order): void {
  withTake(store, (take, { level, ui }) => orderTake(take, level.terrain, order, ui.bench.breakpoints));
}

export function dropOrdersAt(store: Store, frame: number): void {
  withTake(store, (take, { level }) => dropOrders(take, level.terrain, frame));
}

export function seekBench(store: Store, frame: number): void {
  updateUi(store, { isPaused: true });
  withTake(store, (take, { level, ui }) =>
    seekTake(take, level.terrain, clamp(frame, 0, lastFrameFor(take.sim.rig)), ui.bench.breakpoints),
  );
}

/** To the next breakpoint of this frame, if there is one, and otherwise one frame on or at full speed. */
export function continueBench(store: Store, how: 'step' | 'play'): void {
  if ((store.getState().sim.take?.breaks.length ?? 0) > 1) withTake(store, ({ breaks }) => breaks.shift());
  else if (how === 'step') stepClock(store, TICKS_PER_FRAME);
  else updateUi(store, { isPaused: false });
}

/** What the unit aims at, or would. */
export function targetOf({ level, sim, ui }: State): Point | null {
  const unit = sim.take?.sim;
  if (unit?.job && !unit.patrols) return unit.job.target;
  return ui.bench.tracksHorse ? horseAsTarget(sim, level) : ui.bench.target;
}

export function moveTarget(store: Store, target: Point): void {
  updateBench(store, { target, tracksHorse: false });
  const unit = store.getState().sim.take?.sim;
  if (unit?.job && !unit.patrols) giveOrder(store, { kind: 'retarget', target });
}

/** The target if it is near, or else a place beside the unit that the camera can see. */
export function targetAtHand(state: State, take: Take): Point {
  const foot = footOfUnit(state, take.sim);
  const meters = reachMetersOf(take.sim.unit.type);
  const known = targetOf(state);
  if (known && (state.ui.bench.tracksHorse || distanceBetween(known, foot) < 20 * meters)) return known;
  const place = clampToLevel(state.level.terrain, pointAlong(foot, axesOf(cameraOf(state)).right, -2.6 * meters));
  return { x: place.x, y: groundAt(state.level.terrain, place) + meters, z: place.z };
}

export function toggleJob(store: Store, kind: Job['kind']): void {
  const state = store.getState();
  const { take } = state.sim;
  if (!take) return;
  const target = targetAtHand(state, take);
  updateBench(store, { target });
  giveOrder(store, { kind: 'job', job: take.sim.job?.kind === kind && !take.sim.patrols ? null : { kind, target } });
}

/** Posing stops the clock, so that the rest of the unit holds still too. */
export function poseChannel(store: Store, channel: number, value: number): void {
  updateUi(store, { isPaused: true });
  updateBench(store, { pose: { ...store.getState().ui.bench.pose, [channel]: value } });
}
