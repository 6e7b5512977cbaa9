// The spectral projected gradient method of Birgin, Martínez and Raydan: the least of a smooth function within bounds.
import { clamp } from '../../../common/maths';

/** Returns the function's value at a point, and fills in its gradient there. */
export type Objective = (point: Float64Array, gradient: Float64Array) => number;

export interface Bounds {
  readonly lower: Float64Array;
  readonly upper: Float64Array;
}

/** A step need only do better than the worst of this many before it. */
const REMEMBERED_VALUES = 8;
const SUFFICIENT_SHARE = 1e-4;
const MAX_HALVINGS = 12;
const STRIDE_RANGE = { min: 1e-6, max: 1 };

/** Moves `point` in place. It stops early once a step of the whole gradient would move nothing by `tolerance`. */
export function minimise(
  objective: Objective,
  point: Float64Array,
  { lower, upper }: Bounds,
  maxIterations: number,
  tolerance: number,
): void {
  const gradient = new Float64Array(point.length);
  const direction = new Float64Array(point.length);
  const trial = new Float64Array(point.length);
  const trialGradient = new Float64Array(point.length);
  const values = [objective(point, gradient)];
  let stride = 0.01;

  for (let iteration = 0; iteration < maxIterations; iteration++) {
    let descent = 0;
    let largest = 0;
    for (let at = 0; at < point.length; at++) {
      direction[at] = clamp(point[at]! - stride * gradient[at]!, lower[at]!, upper[at]!) - point[at]!;
      descent += direction[at]! * gradient[at]!;
      largest = Math.max(largest, Math.abs(direction[at]!));
    }
    if (largest < tolerance * stride) return;

    const worst = Math.max(...values.slice(-REMEMBERED_VALUES));
    for (let halvings = 0, share = 1; ; halvings++, share /= 2) {
      if (halvings > MAX_HALVINGS) return;
      for (let at = 0; at < point.length; at++) trial[at] = point[at]! + share * direction[at]!;
      const value = objective(trial, trialGradient);
      if (value > worst + SUFFICIENT_SHARE * share * descent) continue;
      values.push(value);
      break;
    }

    let movedSquared = 0;
    let curvature = 0;
    for (let at = 0; at < point.length; at++) {
      const moved = trial[at]! - point[at]!;
      movedSquared += moved * moved;
      curvature += moved * (trialGradient[at]! - gradient[at]!);
    }
    stride = curvature > 0 ? clamp(movedSquared / curvature, STRIDE_RANGE.min, STRIDE_RANGE.max) : STRIDE_RANGE.max;
    point.set(trial);
    gradient.set(trialGradient);
  }
}
