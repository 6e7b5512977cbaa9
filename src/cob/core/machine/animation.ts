// Every operation is rounded to 32 bits, as in the engine: the rounding decides on which frame a piece arrives.
import { FIXED_ONE, FRAMES_PER_SECOND } from '../program';
import type { Context } from './context';
import { RECORD_LENGTH, type AnimationKind, type Animations, type Machine } from './state';

const float32 = Math.fround;
const PI = float32(Math.PI);
const TAU = 2 * PI;
export const RADIANS_PER_UNIT = TAU / FIXED_ONE;
const X_AXIS = 0;
const Z_AXIS = 2;
/** Field offsets in a record, whose first number is its slot. RATE is per frame, but per second for a spin. */
const GOAL = 1;
const RATE = 2;
const ACCELERATION = 3;

const elmosOf = (units: number): number => float32(units) / FIXED_ONE;
export const radiansOf = (units: number): number => float32(float32(units) * RADIANS_PER_UNIT);

export function wrapRadians(radians: number): number {
  if (radians >= 0 && radians < TAU) return radians;
  const rest = radians > -TAU && radians < 0 ? radians : radians % TAU;
  return rest < 0 ? float32(rest + TAU) : rest;
}

/** Recoil keeps every angle from 0 to a full circle, and rounds otherwise than Spring on the way. */
function wrapAsRecoil(radians: number): number {
  return float32(radians - float32(TAU * Math.floor(float32(radians / TAU))));
}

/** A script's x runs to the unit's right, and the model's to its left. */
function positionOf({ rig }: Context, slot: number, target: number): number {
  const offset = rig.model.pieces[Math.floor(slot / 3)]!.offset[slot % 3]!;
  return float32(offset + (slot % 3 === X_AXIS ? -1 : 1) * elmosOf(target));
}

function angleOf(slot: number, target: number): number {
  return (slot % 3 === Z_AXIS ? -1 : 1) * radiansOf(target);
}

/** The index at which a slot's record starts, or −1 if the slot is not animated. */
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

const KINDS: readonly AnimationKind[] = ['turn', 'spin', 'move', 'scale'];

/** One number for what a thread can wait for. */
export function animationKey(kind: AnimationKind, slot: number): number {
  return KINDS.length * slot + KINDS.indexOf(kind);
}

export function animationOfKey(key: number): { kind: AnimationKind; slot: number } {
  return { kind: KINDS[key % KINDS.length]!, slot: Math.floor(key / KINDS.length) };
}

/** As in the engine, the last record fills the gap, and the threads that waited resume two frames later. */
function endAnimation(machine: Machine, kind: AnimationKind, list: Animations, at: number): void {
  const { records } = list;
  const slot = records[at]!;
  list.end -= RECORD_LENGTH;
  const last = list.end;
  for (let field = 0; field < RECORD_LENGTH; field++) records[at + field] = records[last + field]!;
  if (machine.lua) machine.endedAnimations.push(animationKey(kind, slot));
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
  setRotation(machine, slot, angleOf(slot, target));
}

// These six take the engine's own axes, elmos and radians, as Lua gives them. Speeds are per second.

export function setRotation(machine: Machine, slot: number, angle: number): void {
  machine.rotations[slot] = machine.engine === 'recoil' ? wrapAsRecoil(angle) : angle;
}

export function startScale({ scalings }: Machine, piece: number, factor: number, speed: number): void {
  const at = ensureAnimation(scalings, 3 * piece);
  scalings.records[at + GOAL] = factor;
  scalings.records[at + RATE] = Math.abs(speed) / FRAMES_PER_SECOND;
}

export function startMove({ moves }: Machine, slot: number, position: number, speed: number): void {
  const at = ensureAnimation(moves, slot);
  moves.records[at + GOAL] = position;
  moves.records[at + RATE] = Math.abs(speed) / FRAMES_PER_SECOND;
}

export function startTurn(machine: Machine, slot: number, angle: number, speed: number): void {
  const { turns } = machine;
  removeAnimation(machine, 'spin', machine.spins, slot);
  const at = ensureAnimation(turns, slot);
  turns.records[at + GOAL] =
    machine.engine === 'recoil' ? wrapAsRecoil(angle) : angle + float32(wrapRadians(angle) - angle);
  turns.records[at + RATE] = Math.abs(speed) / FRAMES_PER_SECOND;
}

export function startSpin(machine: Machine, slot: number, speed: number, acceleration: number): void {
  const { records } = machine.spins;
  removeAnimation(machine, 'turn', machine.turns, slot);
  const at = ensureAnimation(machine.spins, slot);
  records[at + GOAL] = speed;
  records[at + ACCELERATION] = Math.max(acceleration, 0);
  if (acceleration <= 0) records[at + RATE] = speed;
}

export function endSpin(machine: Machine, slot: number, deceleration: number): void {
  const { spins } = machine;
  const at = findAnimation(spins, slot);
  if (at >= 0 && deceleration > 0) {
    spins.records[at + GOAL] = 0;
    spins.records[at + ACCELERATION] = deceleration;
  } else removeAnimation(machine, 'spin', spins, slot);
}

export function move(context: Context, slot: number, target: number, speed: number): void {
  startMove(context.machine, slot, positionOf(context, slot, target), elmosOf(speed));
}

export function turn({ machine }: Context, slot: number, target: number, speed: number): void {
  startTurn(machine, slot, angleOf(slot, target), radiansOf(speed));
}

export function spin({ machine }: Context, slot: number, speed: number, acceleration: number): void {
  startSpin(machine, slot, angleOf(slot, speed), radiansOf(acceleration));
}

export function stopSpin({ machine }: Context, slot: number, deceleration: number): void {
  endSpin(machine, slot, radiansOf(deceleration));
}

export function scaleNow({ machine }: Context, piece: number, target: number): void {
  machine.scales![piece] = elmosOf(target);
}

export function scale({ machine }: Context, piece: number, target: number, speed: number): void {
  startScale(machine, piece, elmosOf(target), elmosOf(speed));
}

// Each step advances one frame, and returns whether the animation is over.

function stepTurn(rotations: Float32Array, records: Float32Array, at: number): boolean {
  const slot = records[at]! | 0;
  const step = records[at + RATE]!;
  let gap = float32(records[at + GOAL]! - rotations[slot]!);
  if (gap > PI) gap = float32(gap - TAU);
  else if (gap <= -PI) gap = float32(gap + TAU);
  const arrives = Math.abs(gap) <= step;
  rotations[slot] = arrives ? records[at + GOAL]! : wrapRadians(float32(rotations[slot]! + (gap < 0 ? -step : step)));
  return arrives;
}

/** The gap is from minus a half circle up to a half circle, so an exact half turn goes the negative way. */
function stepRecoilTurn(rotations: Float32Array, records: Float32Array, at: number): boolean {
  const slot = records[at]! | 0;
  const step = records[at + RATE]!;
  const angle = wrapAsRecoil(rotations[slot]!);
  const gap = float32((float32(float32(records[at + GOAL]! - angle) + float32(3 * PI)) % TAU) - PI);
  const arrives = Math.abs(gap) <= step;
  rotations[slot] = arrives ? records[at + GOAL]! : wrapAsRecoil(float32(angle + (gap < 0 ? -step : step)));
  return arrives;
}

function stepSpin(rotations: Float32Array, records: Float32Array, at: number): boolean {
  const slot = records[at]! | 0;
  const goal = records[at + GOAL]!;
  const gap = float32(goal - records[at + RATE]!);
  const isAtSpeed = Math.abs(gap) <= records[at + ACCELERATION]!;
  records[at + RATE] = isAtSpeed ? goal : records[at + RATE]! + Math.sign(gap) * records[at + ACCELERATION]!;
  if (isAtSpeed && goal === 0) return true;
  rotations[slot] = wrapRadians(float32(rotations[slot]! + float32(records[at + RATE]! / FRAMES_PER_SECOND)));
  return false;
}

/** For a move or a scaling. */
function stepEvenly(values: Float32Array, index: number, records: Float32Array, at: number): boolean {
  const step = records[at + RATE]!;
  const gap = float32(records[at + GOAL]! - values[index]!);
  const arrives = Math.abs(gap) <= step;
  values[index] = arrives ? records[at + GOAL]! : values[index]! + (gap < 0 ? -step : step);
  return arrives;
}

/** Several loops rather than one over the kinds, so that each step is inlined. */
export function stepAnimations(machine: Machine): void {
  const { turns, spins, moves, scalings, positions, rotations, scales } = machine;
  const isRecoil = machine.engine === 'recoil';
  for (let at = 0; at < turns.end;) {
    const arrives = isRecoil ? stepRecoilTurn(rotations, turns.records, at) : stepTurn(rotations, turns.records, at);
    if (arrives) endAnimation(machine, 'turn', turns, at);
    else at += RECORD_LENGTH;
  }
  for (let at = 0; at < spins.end;) {
    if (stepSpin(rotations, spins.records, at)) endAnimation(machine, 'spin', spins, at);
    else at += RECORD_LENGTH;
  }
  for (let at = 0; at < moves.end;) {
    if (stepEvenly(positions, moves.records[at]! | 0, moves.records, at)) endAnimation(machine, 'move', moves, at);
    else at += RECORD_LENGTH;
  }
  for (let at = 0; scales && at < scalings.end;) {
    if (stepEvenly(scales, scalings.records[at]! / 3, scalings.records, at))
      endAnimation(machine, 'scale', scalings, at);
    else at += RECORD_LENGTH;
  }
}
