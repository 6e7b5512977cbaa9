// Between the ground and the saddle, on whichever side the rider's place on the ground is.
import { Vector3, type Matrix4 } from 'three';
import { lerp } from '../../../common/maths';
import type { Triple } from '../../../render/shapes';
import type { Saddle } from './animal';
import { CROUCHING, STANDING } from './ground-clips';
import { placed, playKeys, type Draft, type Key, type Pair, type Pose } from './rider-pose';
import { RUNG_METERS } from './tack';

const QUARTER = Math.PI / 2;

interface Flank {
  readonly saddle: Saddle;
  /** The height of the ground in the seat's space, and how far out he stands. */
  readonly floor: number;
  readonly out: number;
  /** Takes a draft written for the left side, in the seat's space. */
  readonly place: (draft: Draft) => Pose;
}

function mirrored(draft: Draft): Draft {
  const point = ([x, y, z]: Triple): Triple => [-x, y, z];
  const turn = ([pitch, yaw, roll]: Triple = [0, 0, 0]): Triple => [pitch, -yaw, -roll];
  const pair = ([left, right]: Pair<Triple>): Pair<Triple> => [point(right), point(left)];
  const turns = { turn: turn(draft.turn), bend: turn(draft.bend), gaze: turn(draft.gaze) };
  return { ...draft, ...turns, hips: point(draft.hips), hands: pair(draft.hands), ankles: pair(draft.ankles) };
}

function flankOf(saddle: Saddle, ground: Matrix4): Flank {
  const { x, y } = new Vector3().setFromMatrixPosition(ground).applyMatrix4(saddle.matrix.clone().invert());
  const place = (draft: Draft): Pose => placed(saddle.matrix, x < 0 ? mirrored(draft) : draft);
  return { saddle, floor: y, out: saddle.body.halfWidthMeters + 0.28, place };
}

/** From standing in the near stirrup, with the far leg swung over the croup. */
// prettier-ignore
function overTheBack({ saddle: { stirrup }, place }: Flank, from: number): Key[] {
  const [x, y] = stirrup;
  const top = Math.min(y + 0.8, 0.36);const pommel: Triple = [0.04, 0.12, 0.28];
  return [
    [from, place({ hips: [x + 0.06, top - 0.06, -0.06], turn: [0.3, -1.15, 0], bend: [0.6, 0, 0], gaze: [-0.4, 0.4, 0],
      hands: [pommel, [0, 0.12, -0.2]], ankles: [stirrup, [x + 0.2, y + 0.05, -0.35]] })],
    [lerp(from, 1, 0.36), place({ hips: [0.6 * x, top + 0.04, -0.08], turn: [0.75, -0.5, -0.3], bend: [0.35, 0, 0.2], gaze: [-0.7, 0.3, 0], splay: 0.7,
      hands: [pommel, [-0.1, 0.12, 0.25]], ankles: [stirrup, [0.08, 0.36, -0.85]] })],
    [lerp(from, 1, 0.66), place({ hips: [0.06, 0.24, -0.08], turn: [0.4, -0.1, 0], bend: [0.25, 0, 0], gaze: [-0.4, 0, 0], splay: 1.3, reins: 1,
      hands: [pommel, [-0.1, 0.16, 0.28]], ankles: [stirrup, [-x - 0.18, y + 0.35, -0.35]] })],
  ];
}

// prettier-ignore
function swingUp(flank: Flank): Key[] {
  const { saddle: { stirrup: [x, y, z] }, floor, out, place } = flank;
  const reach = Math.min(floor + 1.8, 0.1);
  const beside = (dip: number, ankle: Triple): Pose => place({
    hips: [out + 0.05, floor + 0.93 - dip, -0.08], turn: [0, -1.35, 0], bend: [0.15 + dip, 0, 0], gaze: [-0.3, 0, 0], splay: 0.5,
    hands: [[0.4 * out, reach, 0.22], [0.4 * out, reach, -0.2]], ankles: [ankle, [out + 0.08, floor + 0.08, -0.18]],
  });
  return [[0.16, beside(0, [out, floor + 0.1, 0.06])], [0.3, beside(0.08, [x + 0.03, Math.min(y, floor + 1), z])], ...overTheBack(flank, 0.54)];
}

/** Hand over hand up the flank, a rung at a time. */
// prettier-ignore
function climbUp(flank: Flank): Key[] {
  const { saddle, floor, out, place } = flank;
  const riseMeters = Math.max(saddle.stirrup[1] - floor - 0.35, RUNG_METERS);
  const count = Math.min(Math.round(riseMeters / (1.3 * RUNG_METERS)), 6);
  const rungs = Array.from({ length: count + 1 }, (_, rung): Key => {
    const y = floor + (riseMeters * rung) / count;
const lift = riseMeters / count;
    // The flank curves in toward the spine.
    const inward = (height: number): number => (out - 0.26) * Math.sqrt(1 - 0.9 * Math.min(Math.max(height + 0.95, 0), 1) ** 2);
    const hold = (height: number, z: number): Triple => [inward(height), Math.min(height, 0.08), z];
    const [high, low] = rung % 2 ? [0, lift] : [lift, 0];
    return [lerp(0.14, 0.6, rung / count), place({
      hips: [inward(y + 0.6) + 0.32, y + 0.9, -0.3], turn: [0.1 + 0.4 * (rung / count) ** 2, -QUARTER, 0], bend: [0.15, 0, 0], gaze: [-0.45, 0, 0], splay: 0.7,
      hands: [hold(y + 1.4 + low, -0.13), hold(y + 1.4 + high, -0.47)],
      ankles: [[inward(y + high) + 0.1, y + 0.08 + high, -0.2], [inward(y + low) + 0.1, y + 0.08 + low, -0.4]],
    })];
  });
  return [...rungs, ...overTheBack(flank, 0.7)];
}

/** Played backward, this is a dismount. */
export function poseMounting(saddle: Saddle, ground: Matrix4, seated: Pose, share: number, isClimb: boolean): Pose {
  const keys = (isClimb ? climbUp : swingUp)(flankOf(saddle, ground));
  return playKeys([[0, placed(ground, STANDING)], ...keys, [1, seated]], share);
}

/** He lifts the far leg over the neck, sits sideways, and drops. */
// prettier-ignore
export function poseSliding(saddle: Saddle, ground: Matrix4, seated: Pose, share: number): Pose {
  const { floor, out, place } = flankOf(saddle, ground);
  const [x, y] = saddle.stirrup;
  const drop = Math.max(floor + 1.25, -0.75);
  return playKeys([
    [0, seated],
    [0.2, place({ hips: [0.03, 0.11, -0.04], turn: [-0.35, 0.5, 0], bend: [0.2, 0, 0], splay: 0.4,
      hands: [[0.2, 0.06, -0.25], [-0.22, 0.06, -0.2]], ankles: [saddle.stirrup, [0.1, 0.42, 0.62]] })],
    [0.4, place({ hips: [0.35 * x, 0.08, 0], turn: [-0.15, QUARTER, 0], bend: [0.3, 0, 0], gaze: [0.4, 0, 0],
      hands: [[0.1, 0.08, -0.28], [0.1, 0.08, 0.28]], ankles: [[x + 0.2, y + 0.05, -0.1], [x + 0.25, y + 0.1, 0.12]] })],
    [0.6, place({ hips: [out - 0.08, drop, 0], turn: [-0.15, QUARTER, 0], bend: [0.15, 0, 0], gaze: [0.4, 0, 0],
      hands: [[out - 0.15, drop + 0.45, -0.5], [out - 0.15, drop + 0.45, 0.5]], ankles: [[out + 0.15, drop - 0.8, -0.1], [out + 0.2, drop - 0.76, 0.1]] })],
    [0.78, placed(ground, CROUCHING)],
    [1, placed(ground, STANDING)],
  ], share);
}
