// An animation made of keys, as it is stored with a unit.
import { integerIn, nameSchema, numberIn, v } from '../../../common/schema';

/** How a piece passes through a key. With `hold` it stays there until the next. */
export const EASES = ['linear', 'smooth', 'ease', 'hold'] as const;
export type Ease = (typeof EASES)[number];

/** What plays a clip: the unit's moving, its being switched on, or only a call from the script. */
export const TRIGGERS = ['moving', 'active', 'called'] as const;
export type Trigger = (typeof TRIGGERS)[number];

export const MAX_CLIPS = 12;
export const CLIP_FRAMES_RANGE = { min: 2, max: 600 };
export const BLEND_FRAMES_RANGE = { min: 1, max: 90 };
export const CLIP_SPEED_RANGE = { min: 1, max: 1000 };
export const MAX_KEYED_ELMOS = 500;
export const CLIP_NAME = /^[A-Za-z]\w{0,31}$/;

/** A piece's six channels: elmos from rest along x, y and z, then degrees about them, with the signs of BOS. */
export type PieceValues = readonly number[];

export interface Key {
  readonly frame: number;
  readonly values: PieceValues;
  readonly ease: Ease;
}

export interface Track {
  /** By name, so that the keys outlive a new version of the model. */
  readonly piece: string;
  /** At least one, in the order of their frames. */
  readonly keys: readonly Key[];
}

/** A foot that stands flat on the ground from one frame to a later one, which in a loop may lie in the next cycle. */
export interface Pin {
  readonly piece: string;
  readonly from: number;
  readonly frames: number;
  /** Where its sole is at the first of those frames, in the model's space. */
  readonly x: number;
  readonly z: number;
}

export interface Clip {
  /** Also the name of its function. */
  readonly name: string;
  readonly frames: number;
  /** Whether its last keys lead back to its first. Frame `frames` is then frame 0 again, and holds no keys. */
  readonly isLoop: boolean;
  readonly trigger: Trigger;
  /** Whether the script's own call-ins for the trigger go on running beside it. */
  readonly keepsOldCallIns: boolean;
  /** A clip for moving plays as it is keyed at this speed, and in proportion at any other. */
  readonly elmosPerSecond: number;
  /** How long the pieces take to reach frame 0, and to reach the stop pose. */
  readonly blendFrames: number;
  readonly tracks: readonly Track[];
  readonly pins: readonly Pin[];
  /** Pieces that are not listed stop at rest. */
  readonly stopPose: readonly { readonly piece: string; readonly values: PieceValues }[];
}

export interface UnitKeys {
  readonly clips: readonly Clip[];
  /** Of the code that was last written from them. It tells whether that has since been edited by hand. */
  readonly checksum: number;
}

/** The last frame that can hold a key. */
export function lastKeyFrameOf({ frames, isLoop }: Pick<Clip, 'frames' | 'isLoop'>): number {
  return isLoop ? frames - 1 : frames;
}

function hasFramesInOrder(clip: Clip): boolean {
  const last = lastKeyFrameOf(clip);
  const isInOrder = ({ keys }: Track): boolean =>
    keys.every(({ frame }, index) => frame <= last && frame > (keys[index - 1]?.frame ?? -1));
  const isInside = ({ from, frames }: Pin): boolean => from <= last && frames + (clip.isLoop ? 0 : from) <= last;
  return clip.tracks.every(isInOrder) && clip.pins.every(isInside);
}

const frameSchema = integerIn({ min: 0, max: CLIP_FRAMES_RANGE.max });
const placeSchema = numberIn({ min: -1e6, max: 1e6 });
const valuesSchema = v.pipe(v.array(numberIn({ min: -MAX_KEYED_ELMOS, max: MAX_KEYED_ELMOS })), v.length(6));
const keySchema = v.object({ frame: frameSchema, values: valuesSchema, ease: v.picklist(EASES) });

const clipSchema = v.object({
  name: v.pipe(v.string(), v.regex(CLIP_NAME)),
  frames: integerIn(CLIP_FRAMES_RANGE),
  isLoop: v.boolean(),
  trigger: v.picklist(TRIGGERS),
  keepsOldCallIns: v.boolean(),
  elmosPerSecond: numberIn(CLIP_SPEED_RANGE),
  blendFrames: integerIn(BLEND_FRAMES_RANGE),
  tracks: v.array(v.object({ piece: nameSchema, keys: v.pipe(v.array(keySchema), v.minLength(1)) })),
  pins: v.array(
    v.object({ piece: nameSchema, from: frameSchema, frames: frameSchema, x: placeSchema, z: placeSchema }),
  ),
  stopPose: v.array(v.object({ piece: nameSchema, values: valuesSchema })),
});

export const unitKeysSchema: v.GenericSchema<unknown, UnitKeys> = v.object({
  clips: v.pipe(
    v.array(clipSchema),
    v.maxLength(MAX_CLIPS),
    v.check((clips) => clips.every(hasFramesInOrder), 'Keys and pins must lie inside their animation, in order'),
  ),
  checksum: v.number(),
});
