// What scripts do to fog and frustum.
import { clamp } from '../../../common/maths';
import { formatDecimal } from '../../../common/text';
import { LOOK_RANGES, type LookKey } from '../fog';
import type { Span } from './code';
import { remark, type Setting } from './state';

export function valueOf({ machine, look }: Setting, key: LookKey): number {
  return machine.overrides[key] ?? look[key];
}

function put({ machine }: Setting, key: LookKey, value: number): void {
  machine.overrides = { ...machine.overrides, [key]: value };
}

/** Sets a value, or starts a ramp to it. Returns whether it was set at once. */
export function changeLook(
  setting: Setting,
  key: LookKey,
  wanted: number,
  frames: number,
  name: string,
  at: Span,
): boolean {
  const { min, max } = LOOK_RANGES[key];
  const target = clamp(wanted, min, max);
  if (target !== wanted) {
    // The nearest FOV or far plane would show nothing, so those are left alone.
    const isRefused = key === 'fovDegrees' || key === 'farUnits';
    const outcome = isRefused ? 'is ignored' : `counts as ${target}`;
    remark(
      setting.machine,
      'warning',
      `${name} takes ${min} to ${max}, so ${formatDecimal(wanted, 6)} ${outcome}.`,
      at,
    );
    if (isRefused) return false;
  }
  const isRamp = frames > 0 && (key === 'start' || key === 'end');
  // As in the game, an assignment leaves a running ramp alive.
  if (isRamp) setting.machine.ramps.set(key, { target, step: (target - valueOf(setting, key)) / frames });
  else put(setting, key, target);
  return !isRamp;
}

export function stepRamps(setting: Setting): void {
  for (const [key, { target, step }] of setting.machine.ramps) {
    const next = valueOf(setting, key) + step;
    // Rounding must not cost the ramp another frame.
    const hasArrived = step === 0 || (target - next) / step < 1e-3;
    put(setting, key, hasArrived ? target : next);
    if (hasArrived) setting.machine.ramps.delete(key);
  }
}
