import { gapBetween, isTurn } from './pose';

/** The engine turns the short way, so a straight stretch must stay clear of half a circle. */
const MAX_TURN_DEGREES = 170;

export interface Tolerance {
  readonly elmos: number;
  readonly degrees: number;
}

/**
 * The frames between which straight lines follow some channels closely enough, by Douglas and Peucker's method. They
 * include `required`, which must hold the first frame and the last.
 */
export function cornerFrames(
  poses: readonly ArrayLike<number>[],
  channels: readonly number[],
  required: Iterable<number>,
  toleranceAt: (frame: number) => Tolerance,
): number[] {
  const curves = channels.map((channel) => {
    const values = [poses[0]![channel]!];
    for (const pose of poses.slice(1))
      values.push(values.at(-1)! + gapBetween(channel, values.at(-1)!, pose[channel]!));
    return { values, unit: isTurn(channel) ? ('degrees' as const) : ('elmos' as const) };
  });

  function cornersInside(from: number, to: number): number[] {
    let worst = { frame: -1, excess: 1 };
    for (let frame = from + 1; frame < to; frame++) {
      const tolerance = toleranceAt(frame);
      for (const { values, unit } of curves) {
        const onLine = values[from]! + ((values[to]! - values[from]!) * (frame - from)) / (to - from);
        const excess = Math.abs(values[frame]! - onLine) / tolerance[unit];
        if (excess > worst.excess) worst = { frame, excess };
      }
    }
    const turnsTooFar = curves.some(
      ({ values, unit }) => unit === 'degrees' && Math.abs(values[to]! - values[from]!) > MAX_TURN_DEGREES,
    );
    const corner = worst.frame < 0 && turnsTooFar ? Math.floor((from + to) / 2) : worst.frame;
    return corner > from ? [...cornersInside(from, corner), corner, ...cornersInside(corner, to)] : [];
  }

  const given = [...new Set(required)].sort((a, b) => a - b);
  return given.flatMap((frame, index) => (index === 0 ? frame : [...cornersInside(given[index - 1]!, frame), frame]));
}
