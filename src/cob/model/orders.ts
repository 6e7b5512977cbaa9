// The orders that the user gives to the unit on the workbench, and their target.
import { axesOf } from '../../common/camera';
import { distanceBetween, pointAlong, type Point } from '../../common/maths';
import { cameraOf, type State, type Stop, type Store } from '../../store';
import { clampToLevel } from '../../terrain/core';
import {
  dropOrders,
  orderTake,
  originAt,
  parseArguments,
  radiusMetersOf,
  rigOf,
  type Order,
  type Take,
  type UnitTask,
} from '../core';
import { horseAsTarget } from '../ties';
import { updateBench } from './bench-ui';
import { footOfUnit } from './between-ticks';
import { changeTake, takeOf } from './take';
import { typeInFocus } from './units';

/** In multiples of the unit's radius. */
const NEARBY_RADII = 20;
const NEW_TARGET_RADII = 2.6;

export function giveOrder(store: Store, order: Order): void {
  changeTake(store, (take, { level, ui }) => orderTake(take, level.terrain, order, ui.bench.breakpoints));
}

export function dropOrdersAt(store: Store, frame: number): void {
  changeTake(store, (take, { level }) => dropOrders(take, level.terrain, frame));
}

/** The task that the user has given the unit, as opposed to one that its patrol has. */
export function orderedTask(state: State): UnitTask | null {
  const unit = takeOf(state)?.sim;
  return unit && !unit.patrols ? unit.task : null;
}

/** What the unit aims at, or would. */
export function targetOf(state: State): Point | null {
  const { tracksHorse, target } = state.ui.bench;
  return orderedTask(state)?.target ?? (tracksHorse ? horseAsTarget(state) : target);
}

export function moveTarget(store: Store, target: Point): void {
  updateBench(store, { target, tracksHorse: false });
  if (orderedTask(store.getState())) giveOrder(store, { kind: 'retarget', target });
}

/** Turns the unit back to the placed target when it stops tracking the horse. */
export function retargetAfterHorse(store: Store): Stop {
  return store.subscribe(
    ({ ui }) => ui.bench.tracksHorse,
    (tracksHorse) => {
      const { target } = store.getState().ui.bench;
      if (!tracksHorse && target && orderedTask(store.getState())) giveOrder(store, { kind: 'retarget', target });
    },
  );
}

/** The target if it is near, or else a place beside the unit that the camera can see. */
function nearbyTarget(state: State, take: Take): Point {
  const { terrain } = state.level;
  const foot = footOfUnit(state, take.sim);
  const radiusMeters = radiusMetersOf(take.sim.unit.type);
  const target = targetOf(state);
  if (target && (state.ui.bench.tracksHorse || distanceBetween(target, foot) < NEARBY_RADII * radiusMeters))
    return target;
  const { right } = axesOf(cameraOf(state));
  const place = clampToLevel(terrain, pointAlong(foot, right, -NEW_TARGET_RADII * radiusMeters));
  return { x: place.x, y: originAt(take.sim.unit, terrain, place).y + radiusMeters, z: place.z };
}

export function toggleTask(store: Store, kind: UnitTask['kind']): void {
  const state = store.getState();
  const take = takeOf(state);
  if (!take) return;
  const target = nearbyTarget(state, take);
  updateBench(store, { target });
  giveOrder(store, { kind: 'task', task: orderedTask(state)?.kind === kind ? null : { kind, target } });
}

export function hitUnit(store: Store): void {
  const state = store.getState();
  const take = takeOf(state);
  if (take) giveOrder(store, { kind: 'hit', from: nearbyTarget(state, take) });
}

/** The function that was chosen to be called, or the script's first if it has none of that name. */
export function functionToCall(state: State): string | undefined {
  const type = typeInFocus(state);
  const functions = type ? rigOf(type).program.functions : [];
  return (functions.find(({ name }) => name === state.ui.bench.callName) ?? functions[0])?.name;
}

/** Throws an InputError if the typed arguments cannot be read. */
export function callFunction(store: Store): void {
  const state = store.getState();
  const type = typeInFocus(state);
  const name = functionToCall(state);
  if (!type || name === undefined) return;
  giveOrder(store, { kind: 'call', name, args: parseArguments(type, state.ui.bench.callArguments) });
}
