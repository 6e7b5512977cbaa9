// A piece's values between its keys.
import type { Clip, Key, PieceValues } from './clip';
import { gapBetween } from './pose';

type Timing = Pick<Clip, 'frames' | 'isLoop'>;

/** In a loop the keys repeat without end. Otherwise there are none before the first or after the last. */
function keyAtIndex({ frames, isLoop }: Timing, keys: readonly Key[], index: number): Key | undefined {
  if (!isLoop) return keys[index];
  const cycle = Math.floor(index / keys.length);
  const key = keys[index - cycle * keys.length]!;
  return { ...key, frame: key.frame + cycle * frames };
}

function slopeBetween(channel: number, from: Key | undefined, to: Key | undefined): number {
  if (!from || !to || from.ease === 'hold') return 0;
  return gapBetween(channel, from.values[channel]!, to.values[channel]!) / (to.frame - from.frame);
}

/** A smooth key takes the harmonic mean of the slopes on its two sides, which never overshoots a neighbouring key. */
function slopeAtKey({ ease }: Key, slope: number, otherSlope: number): number {
  if (ease === 'ease') return 0;
  if (ease !== 'smooth') return slope;
  return slope * otherSlope > 0 ? (2 * slope * otherSlope) / (slope + otherSlope) : 0;
}

export function valuesAtFrame(timing: Timing, keys: readonly Key[], frame: number): PieceValues {
  const index = keys.findLastIndex((key) => key.frame <= frame);
  const [before, from, to, after] = [-1, 0, 1, 2].map((step) => keyAtIndex(timing, keys, index + step));
  if (!from || !to || from.ease === 'hold') return (from ?? to)!.values;
  const frames = to.frame - from.frame;
  const share = (frame - from.frame) / frames;
  return from.values.map((start, channel) => {
    const slope = slopeBetween(channel, from, to);
    const leaving = slopeAtKey(from, slope, slopeBetween(channel, before, from));
    const arriving = slopeAtKey(to, slope, slopeBetween(channel, to, after));
    // A cubic Hermite curve, written as its departure from the straight line.
    const bulge = (1 - share) * ((leaving - slope) * (1 - share) - (arriving - slope) * share);
    return start + frames * share * (slope + bulge);
  });
}
