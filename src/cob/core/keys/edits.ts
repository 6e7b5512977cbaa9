// What an animator does to a clip. Each function returns a new one.
import { InputError, quoted } from '../../../common/errors';
import { clamp } from '../../../common/maths';
import type { PieceModel } from '../formats/model';
import { FRAMES_PER_SECOND } from '../program';
import { frameInClip, groundElmosPerFrame } from './bake';
import {
  CLIP_SPEED_RANGE,
  lastKeyFrameOf,
  MAX_KEYED_ELMOS,
  type Clip,
  type Ease,
  type Key,
  type PieceValues,
  type Trigger,
} from './clip';
import { legsOf, limbOf, mirroredValues, sideOf, twinsOf } from './limbs';
import { withPin } from './pins';
import { pieceNamed } from './pose';

/** In a walk, a foot travels about this share of its leg's length while it is down. */
const STRIDE_SHARE = 0.55;

export interface KeyPlace {
  readonly piece: string;
  readonly frame: number;
}

export type PlacedKey = Key & KeyPlace;

export const isSamePlace = (a: KeyPlace, b: KeyPlace): boolean => a.frame === b.frame && a.piece === b.piece;

/** A clip without keys. A walk's cycle is as long as two strides take at the unit's speed. */
export function emptyClip(model: PieceModel, name: string, trigger: Trigger, unitElmosPerSecond: number): Clip {
  const elmosPerSecond = clamp(unitElmosPerSecond, CLIP_SPEED_RANGE.min, CLIP_SPEED_RANGE.max);
  const strideElmos = STRIDE_SHARE * Math.max(0, ...legsOf(model).map(({ lengthElmos }) => lengthElmos));
  const strideFrames = clamp(Math.round((strideElmos * FRAMES_PER_SECOND) / elmosPerSecond), 3, 30);
  return {
    name,
    frames: trigger === 'moving' && strideElmos > 0 ? 2 * strideFrames : FRAMES_PER_SECOND,
    isLoop: trigger === 'moving',
    trigger,
    keepsOldCallIns: trigger === 'active',
    elmosPerSecond,
    blendFrames: 4,
    tracks: [],
    pins: [],
    stopPose: [],
  };
}

export function keysOf({ tracks }: Clip): PlacedKey[] {
  return tracks.flatMap(({ piece, keys }) => keys.map((key) => ({ ...key, piece })));
}

export function keysAt(clip: Clip, places: readonly KeyPlace[]): PlacedKey[] {
  const wanted = new Set(places.map(({ piece, frame }) => `${frame} ${piece}`));
  return keysOf(clip).filter(({ piece, frame }) => wanted.has(`${frame} ${piece}`));
}

/** The clip with just these keys. Of two in one place, the later in the list stays. */
export function withOnlyKeys(clip: Clip, placed: readonly PlacedKey[]): Clip {
  const byPiece = new Map<string, Map<number, Key>>();
  for (const { piece, values, ease, ...key } of placed) {
    const frame = frameInClip(clip, key.frame);
    if (values.some((value) => Math.abs(value) > MAX_KEYED_ELMOS))
      throw new InputError(`A key can move ${quoted(piece)} by at most ${MAX_KEYED_ELMOS} elmos.`);
    if (!byPiece.has(piece)) byPiece.set(piece, new Map());
    byPiece.get(piece)!.set(frame, { frame, values, ease });
  }
  const tracks = [...byPiece].map(([piece, keys]) => ({
    piece,
    keys: [...keys.values()].sort((a, b) => a.frame - b.frame),
  }));
  return { ...clip, tracks };
}

export function withKeys(clip: Clip, added: readonly PlacedKey[]): Clip {
  return withOnlyKeys(clip, [...keysOf(clip), ...added]);
}

/** Sets a piece's values in a frame. A new key eases like the one before it. */
export function withKeyedValues(clip: Clip, piece: string, frame: number, values: PieceValues): Clip {
  const keys = clip.tracks.find((track) => track.piece === piece)?.keys ?? [];
  const ease = (keys.findLast((key) => key.frame <= frame) ?? keys[0])?.ease ?? 'linear';
  return withKeys(clip, [{ piece, frame, values, ease }]);
}

export function withoutKeys(clip: Clip, places: readonly KeyPlace[]): Clip {
  const unwanted = new Set(places.map(({ piece, frame }) => `${frame} ${piece}`));
  return withOnlyKeys(
    clip,
    keysOf(clip).filter(({ piece, frame }) => !unwanted.has(`${frame} ${piece}`)),
  );
}

/** Keys that are moved past the end of a loop come round to its start. Otherwise they all stop when one reaches an end. */
export function shiftedKeys<Placed extends KeyPlace>(
  clip: Clip,
  keys: readonly Placed[],
  wantedFrames: number,
): Placed[] {
  const earliest = keys.reduce((least, { frame }) => Math.min(least, frame), Infinity);
  const latest = keys.reduce((most, { frame }) => Math.max(most, frame), 0);
  const shift = clip.isLoop ? wantedFrames : Math.max(Math.min(wantedFrames, clip.frames - latest), -earliest);
  return keys.map((key) => ({ ...key, frame: frameInClip(clip, key.frame + shift) }));
}

export function withEase(clip: Clip, places: readonly KeyPlace[], ease: Ease): Clip {
  return withKeys(
    clip,
    keysAt(clip, places).map((key) => ({ ...key, ease })),
  );
}

/** Stretches or squeezes the keys and pins to a new length. */
export function withLength(clip: Clip, frames: number): Clip {
  const resized = { ...clip, frames, pins: [] };
  const scaled = (frame: number): number => Math.round((frame * frames) / clip.frames);
  const keys = keysOf(clip).map((key) => ({ ...key, frame: Math.min(scaled(key.frame), lastKeyFrameOf(resized)) }));
  return clip.pins.reduce(
    // A step gets longer or shorter at both of its ends, so that it stays under the body.
    (result, pin) => {
      const count = scaled(pin.frames);
      return withPin(result, {
        ...pin,
        from: scaled(pin.from),
        frames: count,
        z: pin.z + ((count - pin.frames) * groundElmosPerFrame(clip)) / 2,
      });
    },
    withOnlyKeys(resized, keys),
  );
}

/** Closing a loop makes its end its start again, so keys there give way to those of frame 0. */
export function withLoop(clip: Clip, isLoop: boolean): Clip {
  const keys = keysOf(clip).sort((a, b) => b.frame - a.frame);
  const atEnd = isLoop ? [] : keys.filter(({ frame }) => frame === 0).map((key) => ({ ...key, frame: clip.frames }));
  return clip.pins.reduce(withPin, withOnlyKeys({ ...clip, isLoop, pins: [] }, [...keys, ...atEnd]));
}

/**
 * Gives one side of the unit the keys and pins of the other, which is 1 for its left and −1 for its right. In a loop they
 * come half a cycle later, and the pieces in the middle repeat their first half, mirrored, as their second.
 */
export function mirrored(model: PieceModel, clip: Clip, fromSide: number): Clip {
  const half = clip.isLoop ? Math.ceil(clip.frames / 2) : 0;
  const sideOfName = (name: string): number =>
    pieceNamed(model, name) < 0 ? NaN : sideOf(model, pieceNamed(model, name));
  const twinOf = (name: string): string => model.pieces[twinsOf(model)[pieceNamed(model, name)]!]!.name;
  const mirror = (key: PlacedKey): PlacedKey => ({
    ...key,
    piece: twinOf(key.piece),
    frame: key.frame + half,
    values: mirroredValues(model, pieceNamed(model, key.piece), key.values),
  });
  const keys = clip.tracks.flatMap(({ piece, keys: own }) => {
    const side = sideOfName(piece);
    const placed = own.map((key) => ({ ...key, piece }));
    if (side === -fromSide) return [];
    if (side === fromSide) return [...placed, ...placed.map(mirror)];
    if (side !== 0 || !clip.isLoop) return placed;
    const firstHalf = placed.filter(({ frame }) => frame < half);
    const source = firstHalf.length > 0 ? firstHalf : placed;
    return [...source.map(mirror), ...source];
  });
  const kept = clip.pins.filter(({ piece }) => sideOfName(piece) !== -fromSide);
  const pins = kept
    .filter(({ piece }) => sideOfName(piece) === fromSide)
    .map((pin) => {
      const piece = twinOf(pin.piece);
      const own = limbOf(model, pieceNamed(model, pin.piece)).restSole;
      const other = limbOf(model, pieceNamed(model, piece)).restSole;
      return { ...pin, piece, from: pin.from + half, x: other.x - (pin.x - own.x), z: other.z + (pin.z - own.z) };
    });
  return pins.reduce(withPin, withOnlyKeys({ ...clip, pins: kept }, keys));
}
