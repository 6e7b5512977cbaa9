// Every operation is rounded to 32 bits, as in the engine: the rounding decides on which frame a piece arrives.
import { FIXED_ONE, FRAMES_PER_SECOND } from '../program';
import type { Context } from './context';
import type { Animation, AnimationKind, Machine } from './state';

const single = Math.fround;
const PI = single(Math.PI);
const TAU = 2 * PI;
export const RADIANS_PER_UNIT = TAU / FIXED_ONE;
const [X_AXIS, Z_AXIS] = [0, 2];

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

export function findAnimation(list: readonly Animation[], slot: number): Animation | undefined {
  for (const animation of list) if (animation.slot === slot) return animation;
  return undefined;
}

function ensureAnimation(list: Animation[], slot: number): Animation {
  const existing = findAnimation(list, slot);
  if (existing) return existing;
  const animation = { slot, goal: 0, speed: 0, acceleration: 0 };
  list.push(animation);
  return animation;
}

/** The last animation fills the gap, as in the engine, and the waiters are due in the next frame but one. */
function endAnimation(machine: Machine, kind: AnimationKind, list: Animation[], index: number): void {
  const { slot } = list[index]!;
  list[index] = list[list.length - 1]!;
  list.pop();
  for (const thread of machine.registered) {
    if (thread.status !== 'waiting' || thread.awaited?.kind !== kind || thread.awaited.slot !== slot) continue;
    thread.status = 'ready';
    machine.next.push(thread);
  }
}

function removeAnimation(machine: Machine, kind: AnimationKind, list: Animation[], slot: number): void {
  const animation = findAnimation(list, slot);
  if (animation) endAnimation(machine, kind, list, list.indexOf(animation));
}

/** A running animation carries on from the new value. */
export function moveNow(context: Context, slot: number, target: number): void {
  context.machine.positions[slot] = positionOf(context, slot, target);
}

export function turnNow({ machine }: Context, slot: number, target: number): void {
  machine.rotations[slot] = angleOf(slot, target);
}

export function move(context: Context, slot: number, target: number, speed: number): void {
  const animation = ensureAnimation(context.machine.animations.move, slot);
  animation.goal = positionOf(context, slot, target);
  animation.speed = Math.abs(elmosOf(speed));
}

export function turn({ machine }: Context, slot: number, target: number, speed: number): void {
  removeAnimation(machine, 'spin', machine.animations.spin, slot);
  const animation = ensureAnimation(machine.animations.turn, slot);
  const angle = angleOf(slot, target);
  animation.goal = single(angle + single(wrap(angle) - angle));
  animation.speed = Math.abs(radiansOf(speed));
}

export function spin({ machine }: Context, slot: number, speed: number, acceleration: number): void {
  removeAnimation(machine, 'turn', machine.animations.turn, slot);
  const animation = ensureAnimation(machine.animations.spin, slot);
  animation.goal = angleOf(slot, speed);
  animation.acceleration = Math.max(radiansOf(acceleration), 0);
  if (acceleration <= 0) animation.speed = animation.goal;
}

export function stopSpin({ machine }: Context, slot: number, deceleration: number): void {
  const animation = findAnimation(machine.animations.spin, slot);
  if (animation && deceleration > 0) Object.assign(animation, { goal: 0, acceleration: radiansOf(deceleration) });
  else removeAnimation(machine, 'spin', machine.animations.spin, slot);
}

// Each step advances one frame, and returns whether the animation is over.

function stepTurn(rotations: Float32Array, { slot, goal, speed }: Animation): boolean {
  const step = single(speed / FRAMES_PER_SECOND);
  let gap = single(goal - rotations[slot]!);
  if (gap > PI) gap = single(gap - TAU);
  else if (gap <= -PI) gap = single(gap + TAU);
  const arrives = Math.abs(gap) <= step;
  rotations[slot] = arrives ? goal : wrap(single(rotations[slot]! + (gap < 0 ? -step : step)));
  return arrives;
}

function stepSpin(rotations: Float32Array, animation: Animation): boolean {
  const { slot, goal, speed, acceleration } = animation;
  const gap = single(goal - speed);
  const isAtSpeed = Math.abs(gap) <= acceleration;
  animation.speed = isAtSpeed ? goal : single(speed + (gap < 0 ? -acceleration : acceleration));
  if (isAtSpeed && goal === 0) return true;
  rotations[slot] = wrap(single(rotations[slot]! + single(animation.speed / FRAMES_PER_SECOND)));
  return false;
}

function stepMove(positions: Float32Array, { slot, goal, speed }: Animation): boolean {
  const step = single(speed / FRAMES_PER_SECOND);
  const gap = single(goal - positions[slot]!);
  const arrives = Math.abs(gap) <= step;
  positions[slot] = arrives ? goal : positions[slot]! + (gap < 0 ? -step : step);
  return arrives;
}

/** Three loops rather than one over the kinds, so that each step is inlined. */
export function stepAnimations(machine: Machine): void {
  const {
    animations: { turn: turns, spin: spins, move: moves },
    positions,
    rotations,
  } = machine;
  for (let at = 0; at < turns.length; at++)
    if (stepTurn(rotations, turns[at]!)) endAnimation(machine, 'turn', turns, at--);
  for (let at = 0; at < spins.length; at++)
    if (stepSpin(rotations, spins[at]!)) endAnimation(machine, 'spin', spins, at--);
  for (let at = 0; at < moves.length; at++)
    if (stepMove(positions, moves[at]!)) endAnimation(machine, 'move', moves, at--);
}
