// Every operation is rounded to 32 bits, as in the engine: the rounding decides on which frame a piece arrives.
import { FIXED_ONE, FRAMES_PER_SECOND } from '../program';
import type { Context } from './context';
import { RECORD_LENGTH, type AnimationKind, type Animations, type Machine } from './state';

const single = Math.fround;
const PI = single(Math.PI);
const TAU = 2 * PI;
export const RADIANS_PER_UNIT = TAU / FIXED_ONE;
const X_AXIS = 0;
const Z_AXIS = 2;
/** Places in a record, after its slot. A move's or turn's rate is by the frame, and a spin's by the second. */
const GOAL = 1;
const RATE = 2;
const ACCELERATION = 3;

const elmosOf = (units: number): number => single(units) / FIXED_ONE;
export const radiansOf = (units: number): number => single(single(units) * RADIANS_PER_UNIT);

function wrap(radians: number): number {
  if (radians >= 0 && radians < TAU) return radians;
  const rest = radians > -TAU && radians < 0 ? radians : radians % TAU;
  return rest < 0 ? single(rest + TAU) : rest;
}

/** A script's x runs to the unit's right, and the model's to its left. */
function positionOf({ rig }: Context, slot: number, target: number): number {
  const offset = rig.model.pieces[Math.floor(slot / 3)]!.offset[slot % 3]!;
  return single(offset + (slot % 3 === X_AXIS ? -1 : 1) * elmosOf(target));
}

function angleOf(slot: number, target: number): number {
  return (slot % 3 === Z_AXIS ? -1 : 1) * radiansOf(target);
}

/** The start of its record, or −1. */
export function findAnimation({ records, end }: Animations, slot: number): number {
  for (let at = 0; at < end; at += RECORD_LENGTH) if (records[at] === slot) return at;
  return -1;
}

function ensureAnimation(list: Animations, slot: number): number {
  const existing = findAnimation(list, slot);
  if (existing >= 0) return existing;
  const at = list.end;
  list.records[at] = slot;
  list.records[at + RATE] = 0;
  list.end += RECORD_LENGTH;
  return at;
}

/** The last animation fills the gap, as in the engine, and the waiters are due in the next frame but one. */
function endAnimation(machine: Machine, kind: AnimationKind, list: Animations, at: number): void {
  const { records } = list;
  const slot = records[at]!;
  const last = (list.end -= RECORD_LENGTH);
  for (let place = 0; place < RECORD_LENGTH; place++) records[at + place] = records[last + place]!;
  const { registered } = machine;
  for (let index = 0; index < registered.length; index++) {
    const thread = registered[index]!;
    if (thread.status !== 'waiting' || thread.awaited?.kind !== kind || thread.awaited.slot !== slot) continue;
    thread.status = 'ready';
    machine.next.push(thread);
  }
}

function removeAnimation(machine: Machine, kind: AnimationKind, list: Animations, slot: number): void {
  const at = findAnimation(list, slot);
  if (at >= 0) endAnimation(machine, kind, list, at);
}

/** A running animation carries on from the new value. */
export function moveNow(context: Context, slot: number, target: number): void {
  context.machine.positions[slot] = positionOf(context, slot, target);
}

export function turnNow({ machine }: Context, slot: number, target: number): void {
  machine.rotations[slot] = angleOf(slot, target);
}

export function move(context: Context, slot: number, target: number, speed: number): void {
  const { moves } = context.machine;
  const at = ensureAnimation(moves, slot);
  moves.records[at + GOAL] = positionOf(context, slot, target);
  moves.records[at + RATE] = Math.abs(elmosOf(speed)) / FRAMES_PER_SECOND;
}

export function turn({ machine }: Context, slot: number, target: number, speed: number): void {
  const { turns } = machine;
  removeAnimation(machine, 'spin', machine.spins, slot);
  const at = ensureAnimation(turns, slot);
  const angle = angleOf(slot, target);
  turns.records[at + GOAL] = angle + single(wrap(angle) - angle);
  turns.records[at + RATE] = Math.abs(radiansOf(speed)) / FRAMES_PER_SECOND;
}

export function spin({ machine }: Context, slot: number, speed: number, acceleration: number): void {
  const { records } = machine.spins;
  removeAnimation(machine, 'turn', machine.turns, slot);
  const at = ensureAnimation(machine.spins, slot);
  records[at + GOAL] = angleOf(slot, speed);
  records[at + ACCELERATION] = Math.max(radiansOf(acceleration), 0);
  if (acceleration <= 0) records[at + RATE] = records[at + GOAL]!;
}

export function stopSpin({ machine }: Context, slot: number, deceleration: number): void {
  const { spins } = machine;
  const at = findAnimation(spins, slot);
  if (at >= 0 && deceleration > 0)
    [spins.records[at + GOAL], spins.records[at + ACCELERATION]] = [0, radiansOf(deceleration)];
  else removeAnimation(machine, 'spin', spins, slot);
}

// Each step advances one frame, and returns whether the animation is over.

function stepTurn(rotations: Float32Array, records: Float32Array, at: number): boolean {
  const slot = records[at]! | 0;
  const step = records[at + RATE]!;
  let gap = single(records[at + GOAL]! - rotations[slot]!);
  if (gap > PI) gap = single(gap - TAU);
  else if (gap <= -PI) gap = single(gap + TAU);
  const arrives = Math.abs(gap) <= step;
  rotations[slot] = arrives ? records[at + GOAL]! : wrap(single(rotations[slot]! + (gap < 0 ? -step : step)));
  return arrives;
}

function stepSpin(rotations: Float32Array, records: Float32Array, at: number): boolean {
  const slot = records[at]! | 0;
  const goal = records[at + GOAL]!;
  const gap = single(goal - records[at + RATE]!);
  const isAtSpeed = Math.abs(gap) <= records[at + ACCELERATION]!;
  records[at + RATE] = isAtSpeed ? goal : records[at + RATE]! + Math.sign(gap) * records[at + ACCELERATION]!;
  if (isAtSpeed && goal === 0) return true;
  rotations[slot] = wrap(single(rotations[slot]! + single(records[at + RATE]! / FRAMES_PER_SECOND)));
  return false;
}

function stepMove(positions: Float32Array, records: Float32Array, at: number): boolean {
  const slot = records[at]! | 0;
  const step = records[at + RATE]!;
  const gap = single(records[at + GOAL]! - positions[slot]!);
  const arrives = Math.abs(gap) <= step;
  positions[slot] = arrives ? records[at + GOAL]! : positions[slot]! + (gap < 0 ? -step : step);
  return arrives;
}

/** Three loops rather than one over the kinds, so that each step is inlined. */
export function stepAnimations(machine: Machine): void {
  const { turns, spins, moves, positions, rotations } = machine;
  for (let at = 0; at < turns.end;) {
    if (stepTurn(rotations, turns.records, at)) endAnimation(machine, 'turn', turns, at);
    else at += RECORD_LENGTH;
  }
  for (let at = 0; at < spins.end;) {
    if (stepSpin(rotations, spins.records, at)) endAnimation(machine, 'spin', spins, at);
    else at += RECORD_LENGTH;
  }
  for (let at = 0; at < moves.end;) {
    if (stepMove(positions, moves.records, at)) endAnimation(machine, 'move', moves, at);
    else at += RECORD_LENGTH;
  }
}
