// What a script must do to play a clip, in either language. The engine moves pieces only at steady speeds, so a clip is
// cut into beats: stretches in which every piece goes straight from one pose to the next.
import { CHANNELS_PER_PIECE } from '../bench/channels';
import type { PieceModel } from '../formats/model';
import { bakeClip, framesOfPin } from './bake';
import type { Clip, Trigger } from './clip';
import { gapBetween, isTurn, pieceNamed, restPose, type KeyedPose } from './pose';
import { cornerFrames, type Tolerance } from './simplify';

/** How far the script may stray from an eased curve between its keys, and from the pose of a pinned frame. */
const EASED: Tolerance = { elmos: 0.05, degrees: 0.5 };
const PINNED: Tolerance = { elmos: 0.005, degrees: 0.05 };
/** A walk reads the unit's speed once a beat, so this is how late it can follow a change. */
const MAX_PACED_FRAMES = 8;
/** A blend starts from wherever the rest of the script has left a piece, so it allows for at least this distance. */
const LEAST_BLEND: Tolerance = { elmos: 1, degrees: 30 };

/** The share of its keyed speed that a walk follows the unit down to, and up to. */
export const PACE_PERCENT_RANGE = { min: 25, max: 400 };
/** This near to its keyed speed a walk plays as keyed, since a frame more or less now and then would show as a limp. */
export const AS_KEYED_PERCENT_RANGE = { min: 97, max: 103 };
/** A beat of one frame ends on its pose at any speed that is enough. This makes up for beats that were passed over. */
export const CATCH_UP_PERCENT = 1000;

export const CALL_INS_OF_TRIGGER: Record<Trigger, readonly [start: string, stop: string] | readonly []> = {
  moving: ['StartMoving', 'StopMoving'],
  active: ['Activate', 'Deactivate'],
  called: [],
};

/** One move or turn. It covers `distance`, in elmos or degrees, in the frames of its beat. */
export interface Motion {
  readonly channel: number;
  readonly target: number;
  readonly distance: number;
}

export interface Beat {
  readonly from: number;
  readonly frames: number;
  readonly motions: readonly Motion[];
}

export interface Plan {
  readonly clip: Clip;
  /** Whether it follows the unit's speed. */
  readonly isPaced: boolean;
  readonly pieces: readonly number[];
  /** Each of these two takes the clip's `blendFrames`. */
  readonly leadIn: readonly Motion[];
  readonly stop: readonly Motion[];
  readonly beats: readonly Beat[];
}

/** To a hundredth of a degree or a thousandth of an elmo, as the script will have it. */
function asWritten(pose: KeyedPose): KeyedPose {
  return pose.map((value, channel) => {
    const steps = isTurn(channel) ? 100 : 1000;
    return Math.round(steps * gapBetween(channel, 0, value)) / steps;
  });
}

function beatFrames(model: PieceModel, clip: Clip, channels: readonly number[], isPaced: boolean): number[] {
  const pinned = new Set(clip.pins.flatMap((pin) => framesOfPin(clip, pin)));
  const keyed = clip.tracks.flatMap(({ keys }) => keys.map(({ frame }) => frame));
  const corners = cornerFrames(bakeClip(model, clip).poses, channels, [0, clip.frames, ...keyed], (frame) =>
    pinned.has(frame) ? PINNED : EASED,
  );
  return corners.flatMap((from, index) => {
    const frames = (corners[index + 1] ?? from) - from;
    const count = isPaced ? Math.max(Math.ceil(frames / MAX_PACED_FRAMES), 1) : 1;
    return Array.from({ length: count }, (_, part) => from + Math.round((part * frames) / count));
  });
}

/** A channel that stays at rest throughout is left to the rest of the script, which may aim with it. */
export function drivenChannels(poses: readonly KeyedPose[]): number[] {
  return [...poses[0]!.keys()].filter((channel) => poses.some((pose) => pose[channel] !== 0));
}

export function planClip(model: PieceModel, clip: Clip): Plan {
  const poses = bakeClip(model, clip).poses.map(asWritten);
  const stopValues = restPose(model);
  for (const { piece, values } of clip.stopPose)
    if (pieceNamed(model, piece) >= 0) stopValues.set(values, CHANNELS_PER_PIECE * pieceNamed(model, piece));
  const stopPose = asWritten(stopValues);
  const everyPose = [...poses, stopPose, restPose(model)];
  const channels = drivenChannels(everyPose);
  const isPaced = clip.trigger === 'moving';

  /** The clip may be started or stopped at any moment, so each piece goes fast enough from the farthest of its poses. */
  function blendTo(goal: KeyedPose): Motion[] {
    return channels.map((channel) => {
      const target = goal[channel]!;
      const distances = everyPose.map((pose) => Math.abs(gapBetween(channel, pose[channel]!, target)));
      return { channel, target, distance: Math.max(LEAST_BLEND[isTurn(channel) ? 'degrees' : 'elmos'], ...distances) };
    });
  }

  const frames = beatFrames(model, clip, channels, isPaced);
  const beats = frames.slice(1).map((to, index): Beat => {
    const from = frames[index]!;
    const motions = channels.map((channel): Motion => {
      const target = poses[to]![channel]!;
      return { channel, target, distance: Math.abs(gapBetween(channel, poses[from]![channel]!, target)) };
    });
    return { from, frames: to - from, motions: motions.filter(({ distance }) => distance > 1e-9) };
  });
  const pieces = [...new Set(channels.map((channel) => Math.floor(channel / CHANNELS_PER_PIECE)))];
  return { clip, isPaced, pieces, beats, leadIn: blendTo(poses[0]!), stop: blendTo(stopPose) };
}

export function beatInWords({ from, frames }: Beat): string {
  return `Frame ${from} to ${from + frames}`;
}

export function indented(lines: readonly string[]): string[] {
  return lines.map((line) => line && `\t${line}`);
}

/** Groups of lines, with an empty line between them. */
export function paragraphs(groups: readonly (readonly string[])[]): string[] {
  return groups.filter((lines) => lines.length > 0).flatMap((lines, index) => (index > 0 ? ['', ...lines] : lines));
}
