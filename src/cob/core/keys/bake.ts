// A clip's pose in every frame, with its pins applied.
import type { Point } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { CHANNELS_PER_PIECE } from '../bench/channels';
import { restMatricesOf } from '../bench/feet';
import type { PieceModel } from '../formats/model';
import { FRAMES_PER_SECOND } from '../program';
import { lastKeyFrameOf, type Clip, type Key, type Pin } from './clip';
import { valuesAtFrame } from './curves';
import { limbOf, type Limb } from './limbs';
import { pieceNamed, restPose, valuesOfPiece, type KeyedPose } from './pose';
import { reachFor } from './reach';

/** A pinned foot that is further than this from its place counts as out of reach. */
const MAX_MISS_ELMOS = 0.02;

export interface BakedClip {
  /** From frame 0 to frame `frames`. */
  readonly poses: readonly KeyedPose[];
  /** For each pin, the frames in which its leg is too short. */
  readonly framesOutOfReach: ReadonlyMap<Pin, readonly number[]>;
}

/** A frame of any cycle, as a frame of the first. */
export function frameInClip({ frames, isLoop }: Pick<Clip, 'frames' | 'isLoop'>, frame: number): number {
  return isLoop ? frame - frames * Math.floor(frame / frames) : Math.min(Math.max(frame, 0), frames);
}

export function framesOfPin(clip: Clip, pin: Pin): number[] {
  return Array.from({ length: pin.frames + 1 }, (_, step) => frameInClip(clip, pin.from + step));
}

/** How far the ground moves back under the unit in each frame. */
export function groundElmosPerFrame({ trigger, elmosPerSecond }: Clip): number {
  return trigger === 'moving' ? elmosPerSecond / FRAMES_PER_SECOND : 0;
}

/** Where a pinned sole is in the model's space, some frames after it came down. */
export function placeOfPin(clip: Clip, pin: Pin, limb: Limb, step: number): Point {
  return { x: pin.x, y: limb.restSole.y, z: pin.z - step * groundElmosPerFrame(clip) };
}

function sample(model: PieceModel, clip: Clip, keysByPiece: ReadonlyMap<number, readonly Key[]>): KeyedPose[] {
  return Array.from({ length: lastKeyFrameOf(clip) + 1 }, (_, frame) => {
    const pose = restPose(model);
    for (const [piece, keys] of keysByPiece) pose.set(valuesAtFrame(clip, keys, frame), CHANNELS_PER_PIECE * piece);
    return pose;
  });
}

/** Each pinned frame becomes a key of the leg, so that the leg leaves the pin for its next key without a jump. */
function bake(model: PieceModel, clip: Clip): BakedClip {
  const keysByPiece = new Map(clip.tracks.map(({ piece, keys }) => [pieceNamed(model, piece), keys]));
  keysByPiece.delete(-1);
  const keyed = sample(model, clip, keysByPiece);
  const framesOutOfReach = new Map<Pin, number[]>();
  const atRest = restMatricesOf(model);
  for (const pin of clip.pins.filter(({ piece }) => pieceNamed(model, piece) >= 0)) {
    const limb = limbOf(model, pieceNamed(model, pin.piece));
    const frames = framesOfPin(clip, pin);
    const reached = frames.map((frame, step) =>
      reachFor(model, limb, keyed[frame]!, placeOfPin(clip, pin, limb, step), atRest(limb.end)),
    );
    framesOutOfReach.set(
      pin,
      frames.filter((_, step) => reached[step]!.missElmos > MAX_MISS_ELMOS),
    );
    for (const piece of limb.pieces) {
      const free = (keysByPiece.get(piece) ?? []).filter(({ frame }) => !frames.includes(frame));
      const pinned = frames.map((frame, step): Key => ({
        frame,
        values: valuesOfPiece(reached[step]!.pose, piece),
        ease: 'linear',
      }));
      keysByPiece.set(
        piece,
        [...free, ...pinned].sort((a, b) => a.frame - b.frame),
      );
    }
  }
  const poses = clip.pins.length > 0 ? sample(model, clip, keysByPiece) : keyed;
  return { poses: clip.isLoop ? [...poses, poses[0]!] : poses, framesOutOfReach };
}

const bakerFor = memoByIdentity((model: PieceModel) => memoByIdentity((clip: Clip) => bake(model, clip)));

export function bakeClip(model: PieceModel, clip: Clip): BakedClip {
  return bakerFor(model)(clip);
}

/** The pin that sets a piece's pose in a frame, whether the piece is its foot or a joint above that. */
export function pinHolding(model: PieceModel, clip: Clip, piece: number, frame: number): Pin | undefined {
  return clip.pins.find((pin) => {
    const foot = pieceNamed(model, pin.piece);
    return foot >= 0 && framesOfPin(clip, pin).includes(frame) && limbOf(model, foot).pieces.includes(piece);
  });
}
