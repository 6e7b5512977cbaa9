// Keys from an animation that has a pose in every frame: a range of a take, or a glTF's.
import { InputError } from '../../../common/errors';
import { CHANNELS_PER_PIECE } from '../bench/channels';
import type { PieceModel } from '../formats/model';
import { CLIP_FRAMES_RANGE, type Clip } from './clip';
import { withOnlyKeys, type PlacedKey } from './edits';
import { gapBetween, isTurn, pieceNamed, valuesOfPiece, type KeyedPose } from './pose';
import { cornerFrames, type Tolerance } from './simplify';

/** A frame gets no key if the straight line between two others comes this near to it. */
export const IMPORT_TOLERANCE: Tolerance = { elmos: 0.02, degrees: 0.25 };
const CYCLE_FRAMES = { min: 4, max: 150 };

/** The largest difference between two poses, in tolerances. */
function distanceBetweenPoses(a: KeyedPose, b: KeyedPose, channels: Iterable<number> = a.keys()): number {
  let largest = 0;
  for (const channel of channels) {
    const tolerance = IMPORT_TOLERANCE[isTurn(channel) ? 'degrees' : 'elmos'];
    largest = Math.max(largest, Math.abs(gapBetween(channel, a[channel]!, b[channel]!)) / tolerance);
  }
  return largest;
}

export function checkClipLength(frames: number, source: string, advice: string): void {
  const { min, max } = CLIP_FRAMES_RANGE;
  if (frames < min || frames > max)
    throw new InputError(`${source} lasts ${frames} frames, and an animation of keys has ${min} to ${max}. ${advice}`);
}

/** `blank` with the fewest keys that give these poses. It becomes a loop if it ends as it starts. */
export function clipOfPoses(model: PieceModel, blank: Clip, poses: readonly KeyedPose[], source: string): Clip {
  const frames = poses.length - 1;
  const isLoop = blank.isLoop || distanceBetweenPoses(poses[0]!, poses[frames]!) <= 1;
  const keys = model.pieces.flatMap(({ name }, piece): PlacedKey[] => {
    const values = poses.map((pose) => valuesOfPiece(pose, piece));
    if (pieceNamed(model, name) !== piece || values.flat().every((value) => value === 0)) return [];
    if (isLoop) values[frames] = values[0]!;
    const channels = Array.from({ length: CHANNELS_PER_PIECE }, (_, channel) => channel);
    return cornerFrames(values, channels, [0, frames], () => IMPORT_TOLERANCE).map((frame) => ({
      piece: name,
      frame,
      values: values[frame]!,
      ease: 'linear',
    }));
  });
  if (keys.length === 0) throw new InputError(`${source} moves none of this unit's pieces.`);
  return withOnlyKeys({ ...blank, frames, isLoop }, keys);
}

/**
 * The last whole cycle of some walking. Its length is the shortest after which the poses repeat, or else the one after
 * which they come nearest. Only the legs are asked, if any are given, since a radar dish keeps its own time.
 */
export function lastCycleOf(poses: readonly KeyedPose[], legPieces: readonly number[]): readonly KeyedPose[] {
  const channels = [...poses[0]!.keys()].filter(
    (channel) => legPieces.length === 0 || legPieces.includes(Math.floor(channel / CHANNELS_PER_PIECE)),
  );
  const latest = poses.slice(CYCLE_FRAMES.max);
  const mismatchAfter = (frames: number): number =>
    latest.reduce(
      (sum, pose, index) => sum + distanceBetweenPoses(pose, poses[CYCLE_FRAMES.max + index - frames]!, channels),
      0,
    ) / latest.length;
  const mismatches = Array.from({ length: CYCLE_FRAMES.max + 1 }, (_, frames) =>
    frames < CYCLE_FRAMES.min ? Infinity : mismatchAfter(frames),
  );
  const least = Math.min(...mismatches);
  return poses.slice(-1 - mismatches.findIndex((mismatch) => mismatch <= least + 1));
}
