// Adding pins to a clip, and changing them.
import { clamp } from '../../../common/maths';
import type { PieceModel } from '../formats/model';
import { bakeClip, frameInClip, framesOfPin, groundElmosPerFrame } from './bake';
import { lastKeyFrameOf, type Clip, type Pin } from './clip';
import type { Limb } from './limbs';
import { soleInPose } from './reach';

export function withoutPin(clip: Clip, pin: Pin): Clip {
  return { ...clip, pins: clip.pins.filter((other) => other !== pin) };
}

/** Adds a pin as the last, cut to fit the clip. It takes the place of those of its foot that it overlaps. */
export function withPin(clip: Clip, wanted: Pin): Clip {
  const last = lastKeyFrameOf(clip);
  const from = Math.min(frameInClip(clip, wanted.from), clip.isLoop ? last : last - 1);
  const pin = { ...wanted, from, frames: clamp(wanted.frames, 1, clip.isLoop ? last : last - from) };
  const frames = framesOfPin(clip, pin);
  const isClear = (other: Pin): boolean =>
    other.piece !== pin.piece || !framesOfPin(clip, other).some((frame) => frames.includes(frame));
  return { ...clip, pins: [...clip.pins.filter(isClear), pin] };
}

/** Pins a foot under where it is in a frame: for half a cycle in a walk, and otherwise to the end, or to its next pin. */
export function withFootPinned(model: PieceModel, clip: Clip, limb: Limb, frame: number): Clip {
  const piece = model.pieces[limb.end]!.name;
  const { x, z } = soleInPose(model, limb, bakeClip(model, clip).poses[frame]!);
  const untilOthers = clip.pins
    .filter((other) => other.piece === piece && (clip.isLoop || other.from > frame))
    .map((other) => frameInClip(clip, other.from - frame) - 1);
  const frames = Math.min(clip.trigger === 'moving' ? Math.ceil(clip.frames / 2) : clip.frames, ...untilOthers);
  return withPin(clip, { piece, from: frame, frames, x, z });
}

/** Moves a pin in time, or one of its ends. An earlier landing is on the same footprint. */
export function withPinShifted(clip: Clip, pin: Pin, part: 'start' | 'end' | 'whole', wantedFrames: number): Clip {
  const others = withoutPin(clip, pin);
  if (part === 'end') return withPin(others, { ...pin, frames: pin.frames + wantedFrames });
  const earliest = clip.isLoop ? pin.frames - lastKeyFrameOf(clip) : -pin.from;
  if (part === 'whole') {
    const shift = clip.isLoop ? wantedFrames : clamp(wantedFrames, earliest, clip.frames - pin.from - pin.frames);
    return withPin(others, { ...pin, from: pin.from + shift });
  }
  const shift = clamp(wantedFrames, earliest, pin.frames - 1);
  const z = pin.z - shift * groundElmosPerFrame(clip);
  return withPin(others, { ...pin, from: pin.from + shift, frames: pin.frames - shift, z });
}
