// Every operation is rounded to 32 bits, as in the engine: the rounding decides on which frame a piece arrives.
import { FIXED_ONE, FRAMES_PER_SECOND } from '../program';
import type { Animation, AnimationKind, Context, Machine } from './state';

const single = Math.fround;
const PI = single(Math.PI);
const TAU = 2 * PI;
export const RADIANS_PER_UNIT = TAU / FIXED_ONE;
const [X_AXIS, Z_AXIS] = [0, 2];

const elmosOf = (units: number): number => single(units) / FIXED_ONE;
export const radiansOf = (units: number): number => single(single(units) * RADIANS_PER_UNIT);

function wrap(radians: number): number {
  const rest = radians % TAU;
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

export function findAnimation(machine: Machine, kind: AnimationKind, slot: number): Animation | undefined {
  return machine.animations[kind].find((animation) => animation.slot === slot);
}

function ensureAnimation(machine: Machine, kind: AnimationKind, slot: number): Animation {
  const existing = findAnimation(machine, kind, slot);
  if (existing) return existing;
  const animation = { slot, goal: 0, speed: 0, acceleration: 0 };
  machine.animations[kind].push(animation);
  return animation;
}

/** The last animation fills the gap, as in the engine, and the waiters are due in the next frame but one. */
function endAnimation(machine: Machine, kind: AnimationKind, slot: number): void {
  const list = machine.animations[kind];
  const index = list.findIndex((animation) => animation.slot === slot);
  if (index < 0) return;
  list[index] = list.at(-1)!;
  list.pop();
  for (const thread of machine.registered) {
    if (thread.status !== 'waiting' || thread.awaited?.kind !== kind || thread.awaited.slot !== slot) continue;
    thread.status = 'ready';
    machine.next.push(thread);
  }
}

/** A running animation carries on from the new value. */
export function moveNow(context: Context, slot: number, target: number): void {
  context.machine.positions[slot] = positionOf(context, slot, target);
}

export function turnNow({ machine }: Context, slot: number, target: number): void {
  machine.rotations[slot] = angleOf(slot, target);
}

export function move(context: Context, slot: number, target: number, speed: number): void {
  const animation = ensureAnimation(context.machine, 'move', slot);
  animation.goal = positionOf(context, slot, target);
  animation.speed = Math.abs(elmosOf(speed));
}

export function turn({ machine }: Context, slot: number, target: number, speed: number): void {
  endAnimation(machine, 'spin', slot);
  const [animation, angle] = [ensureAnimation(machine, 'turn', slot), angleOf(slot, target)];
  animation.goal = single(angle + single(wrap(angle) - angle));
  animation.speed = Math.abs(radiansOf(speed));
}

export function spin({ machine }: Context, slot: number, speed: number, acceleration: number): void {
  endAnimation(machine, 'turn', slot);
  const animation = ensureAnimation(machine, 'spin', slot);
  animation.goal = angleOf(slot, speed);
  animation.acceleration = Math.max(radiansOf(acceleration), 0);
  if (acceleration <= 0) animation.speed = animation.goal;
}

export function stopSpin({ machine }: Context, slot: number, deceleration: number): void {
  const animation = findAnimation(machine, 'spin', slot);
  if (animation && deceleration > 0) Object.assign(animation, { goal: 0, acceleration: radiansOf(deceleration) });
  else endAnimation(machine, 'spin', slot);
}

/** Each advances one frame, and returns whether the animation is over. */
const STEPS: Record<AnimationKind, (machine: Machine, animation: Animation) => boolean> = {
  turn({ rotations }, { slot, goal, speed }) {
    const step = single(speed / FRAMES_PER_SECOND);
    let gap = single(goal - rotations[slot]!);
    if (gap > PI) gap = single(gap - TAU);
    else if (gap <= -PI) gap = single(gap + TAU);
    const arrives = Math.abs(gap) <= step;
    rotations[slot] = arrives ? goal : wrap(single(rotations[slot]! + step * Math.sign(gap)));
    return arrives;
  },
  spin({ rotations }, animation) {
    const { slot, goal, speed, acceleration } = animation;
    const gap = single(goal - speed);
    const isAtSpeed = Math.abs(gap) <= acceleration;
    animation.speed = isAtSpeed ? goal : single(speed + acceleration * Math.sign(gap));
    if (isAtSpeed && goal === 0) return true;
    rotations[slot] = wrap(single(rotations[slot]! + single(animation.speed / FRAMES_PER_SECOND)));
    return false;
  },
  move({ positions }, { slot, goal, speed }) {
    const [step, gap] = [single(speed / FRAMES_PER_SECOND), single(goal - positions[slot]!)];
    const arrives = Math.abs(gap) <= step;
    positions[slot] = arrives ? goal : positions[slot]! + step * Math.sign(gap);
    return arrives;
  },
};

export function stepAnimations(machine: Machine): void {
  for (const kind of ['turn', 'spin', 'move'] as const) {
    const list = machine.animations[kind];
    for (let index = 0; index < list.length;) {
      if (STEPS[kind](machine, list[index]!)) endAnimation(machine, kind, list[index]!.slot);
      else index++;
    }
  }
}
