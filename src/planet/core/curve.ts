import type { CurvePoints } from './values';

/**
 * The function through some points, level past its ends. A smooth one is a monotone cubic (Fritsch and Butland), so it
 * never overshoots a point, and it leaves its ends level.
 */
export function curveThrough(points: CurvePoints, isSmooth: boolean): (input: number) => number {
  const xs = Float64Array.from(points, ([x]) => x);
  const ys = Float64Array.from(points, ([, y]) => y);
  const last = points.length - 1;
  const rise = (index: number): number => (ys[index + 1]! - ys[index]!) / (xs[index + 1]! - xs[index]!);
  const slopes = xs.map((_, index) => {
    if (index === 0 || index === last || rise(index - 1) * rise(index) <= 0) return 0;
    return 2 / (1 / rise(index - 1) + 1 / rise(index));
  });
  return (input) => {
    if (input <= xs[0]!) return ys[0]!;
    if (input >= xs[last]!) return ys[last]!;
    let at = 0;
    while (input > xs[at + 1]!) at++;
    const width = xs[at + 1]! - xs[at]!;
    const height = ys[at + 1]! - ys[at]!;
    const t = (input - xs[at]!) / width;
    if (!isSmooth) return ys[at]! + t * height;
    const bend = (1 - t) * (slopes[at]! * width - height) - t * (slopes[at + 1]! * width - height);
    return ys[at]! + t * (height + (1 - t) * bend);
  };
}
