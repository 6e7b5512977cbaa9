// What scripts do to fog and frustum.
import type { LookKey } from '../fog';
import { rangeWarning, valueInRange } from './arguments';
import type { Span } from './code';
import { addMessage, type Context } from './state';

export function lookValueOf({ machine, look }: Context, key: LookKey): number {
  return machine.overrides[key] ?? look[key];
}

function setOverride({ machine }: Context, key: LookKey, value: number, at: Span): void {
  machine.setAt[key] = at;
  machine.overrides = { ...machine.overrides, [key]: value };
}

/** Sets a value, or starts a ramp to it. Returns whether it was set at once. */
export function changeLook(
  context: Context,
  key: LookKey,
  wanted: number,
  frames: number,
  name: string,
  at: Span,
): boolean {
  const warning = rangeWarning(name, key, wanted);
  if (warning) addMessage(context.machine, 'warning', warning, at);
  const target = valueInRange(key, wanted);
  if (target === undefined) return false;
  const isRamp = frames > 0 && (key === 'start' || key === 'end');
  // As in the game, an assignment leaves a running ramp alive.
  if (isRamp) context.machine.ramps.set(key, { target, step: (target - lookValueOf(context, key)) / frames, at });
  else setOverride(context, key, target, at);
  return !isRamp;
}

export function stepRamps(context: Context): void {
  for (const [key, { target, step, at }] of context.machine.ramps) {
    const next = lookValueOf(context, key) + step;
    // Rounding must not cost the ramp another frame.
    const hasArrived = step === 0 || (target - next) / step < 1e-3;
    setOverride(context, key, hasArrived ? target : next, at);
    if (hasArrived) context.machine.ramps.delete(key);
  }
}
