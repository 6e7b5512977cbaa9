// What scripts do to fog and frustum.
import { clamp } from '../../../common/maths';
import { formatDecimal } from '../../../common/text';
import { LOOK_RANGES, type LookKey } from '../fog';
import type { Span } from './code';
import { addMessage, type Context } from './state';

export function lookValueOf({ machine, look }: Context, key: LookKey): number {
  return machine.overrides[key] ?? look[key];
}

function setOverride({ machine }: Context, key: LookKey, value: number): void {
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
  const { min, max } = LOOK_RANGES[key];
  const target = clamp(wanted, min, max);
  if (target !== wanted) {
    // An FOV or far plane clamped to its limit would show nothing, so those are ignored instead.
    const isRefused = key === 'fovDegrees' || key === 'farUnits';
    const outcome = isRefused ? 'is ignored' : `counts as ${target}`;
    addMessage(
      context.machine,
      'warning',
      `${name} takes ${min} to ${max}, so ${formatDecimal(wanted, 6)} ${outcome}.`,
      at,
    );
    if (isRefused) return false;
  }
  const isRamp = frames > 0 && (key === 'start' || key === 'end');
  // As in the game, an assignment leaves a running ramp alive.
  if (isRamp) context.machine.ramps.set(key, { target, step: (target - lookValueOf(context, key)) / frames });
  else setOverride(context, key, target);
  return !isRamp;
}

export function stepRamps(context: Context): void {
  for (const [key, { target, step }] of context.machine.ramps) {
    const next = lookValueOf(context, key) + step;
    // Rounding must not cost the ramp another frame.
    const hasArrived = step === 0 || (target - next) / step < 1e-3;
    setOverride(context, key, hasArrived ? target : next);
    if (hasArrived) context.machine.ramps.delete(key);
  }
}
