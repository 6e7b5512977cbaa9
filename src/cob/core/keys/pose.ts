// The pose of a whole model, as its keys give it.
import { wrapAngle } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { applyPose, CHANNELS_PER_PIECE, channelValue } from '../bench/channels';
import { restPostureOf } from '../bench/feet';
import type { PieceModel } from '../formats/model';
import { pieceMatrices, type Matrix, type Posture } from '../machine/matrices';
import type { PieceValues } from './clip';

/** A value for every channel of a model, by the channel's number. */
export type KeyedPose = Float64Array;

export const isTurn = (channel: number): boolean => channel % CHANNELS_PER_PIECE >= 3;

/** From one value of a channel to another. A turn goes the short way, as it does in the engine. */
export function gapBetween(channel: number, from: number, to: number): number {
  return isTurn(channel) ? wrapAngle(to - from, 360) : to - from;
}

export function restPose({ pieces }: PieceModel): KeyedPose {
  return new Float64Array(CHANNELS_PER_PIECE * pieces.length);
}

/** As a key holds them: turns within half a circle, and no more decimals than a script can use. */
export function valuesOfPiece(pose: KeyedPose, piece: number): PieceValues {
  return Array.from(
    pose.subarray(CHANNELS_PER_PIECE * piece, CHANNELS_PER_PIECE * (piece + 1)),
    (value, channel) => Math.round(1000 * gapBetween(channel, 0, value)) / 1000 + 0,
  );
}

export function postureOfPose(model: PieceModel, pose: KeyedPose): Posture {
  const posed: Record<number, number> = {};
  for (let channel = 0; channel < pose.length; channel++) if (pose[channel]) posed[channel] = pose[channel]!;
  return applyPose(model, restPostureOf(model), posed);
}

export function poseOfPosture(model: PieceModel, posture: Posture): KeyedPose {
  return restPose(model).map((_, channel) => channelValue(model, posture, channel));
}

export function matricesOfPose(model: PieceModel, pose: KeyedPose): (piece: number) => Matrix {
  return pieceMatrices(model, postureOfPose(model, pose));
}

const piecesByName = memoByIdentity(
  ({ pieces }: PieceModel) => new Map(pieces.map(({ name }, piece) => [name.toLowerCase(), piece] as const).reverse()),
);

/** The first piece with this name, whatever its capitals, or −1. */
export function pieceNamed(model: PieceModel, name: string): number {
  return piecesByName(model).get(name.toLowerCase()) ?? -1;
}
