// How high a path runs between its points: an even grade through them, plus the relief that it took from the ground.
import { distanceBetween, lerp } from '../../../common/maths';
import type { Span } from './curve';
import { itemAround, type Path } from './path';

/** Gives a height for a share of one span's length. */
export type Profile = (share: number) => number;

/** A cubic from one height to another. Its slopes are in metres for the whole of it. */
function hermite(from: number, to: number, fromSlope: number, toSlope: number, t: number): number {
  const rise = to - from;
  return from + t * (fromSlope + t * (3 * rise - 2 * fromSlope - toSlope + t * (fromSlope + toSlope - 2 * rise)));
}

/** The harmonic mean, which keeps a cubic from overshooting its ends (Fritsch and Butland). */
function gradeBetween(before: number, after: number): number {
  return before * after > 0 ? (2 * before * after) / (before + after) : 0;
}

/** The smooth grade of one span through these heights, of which there is one for each point. */
export function evenProfileOf(path: Path, spans: readonly Span[], heights: readonly number[], index: number): Profile {
  const heightAt = (point: number): number => itemAround(heights, point, path.isLoop)!;
  const from = heightAt(index);
  const to = heightAt(index + 1);
  if (path.kind === 'ramp') return (share) => lerp(from, to, share);
  // By the straight distance, so that a change in one span's course does not spread to the heights of the next.
  function gradeOf(span: number): number {
    const [start, end] = [span, span + 1].map((point) => itemAround(path.points, point, path.isLoop)!);
    return (heightAt(span + 1) - heightAt(span)) / (distanceBetween(start!, end!) || 1);
  }
  function slopeToward(other: number): number {
    if (!itemAround(spans, other, path.isLoop)) return to - from;
    return spans[index]!.lengthMeters * gradeBetween(gradeOf(index), gradeOf(other));
  }
  const fromSlope = slopeToward(index - 1);
  const toSlope = slopeToward(index + 1);
  return (share) => hermite(from, to, fromSlope, toSlope, share);
}

/** A smooth curve through one span's relief. It is zero at the span's points. */
export function reliefProfileOf(reliefMeters: readonly number[] = []): Profile {
  const knots = [0, ...reliefMeters, 0];
  const last = knots.length - 1;
  function slopeAt(knot: number): number {
    const before = Math.max(knot - 1, 0);
    const after = Math.min(knot + 1, last);
    return (knots[after]! - knots[before]!) / (after - before);
  }
  return (share) => {
    const knot = Math.min(Math.floor(share * last), last - 1);
    return hermite(knots[knot]!, knots[knot + 1]!, slopeAt(knot), slopeAt(knot + 1), share * last - knot);
  };
}
