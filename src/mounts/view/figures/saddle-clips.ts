// The rider in the saddle. Drafts are in the seat's space.
import { clamp } from '../../../common/maths';
import type { Triple } from '../../../render/shapes';
import { rhythmOf, type BodyPose, type RiderClip } from '../../core';
import type { Saddle } from './animal';
import { keyed, nowAndThen, TURN } from './kit';
import { mixPoses, pairOf, placed, type Draft, type Pose } from './rider-pose';

/** How a clip departs from sitting still. */
interface Seat {
  readonly riseMeters?: number;
  readonly aheadMeters?: number;
  readonly leanRadians?: number;
  readonly rollRadians?: number;
  readonly lookRadians?: number;
  readonly handsAheadMeters?: number;
  readonly handsUpMeters?: number;
}

/** He stays nearly upright over a slope or a rearing horse. */
function uprightRadians({ matrix }: Saddle): number {
  return 0.85 * Math.asin(clamp(matrix.elements[9], -1, 1));
}

/** Carries a hand along with the upright torso. */
function withTorso(saddle: Saddle, [x, y, z]: Triple): Triple {
  const radians = 0.6 * uprightRadians(saddle);
  return [
    x,
    y * Math.cos(radians) - z * Math.sin(radians) + 0.2 * radians,
    y * Math.sin(radians) + z * Math.cos(radians),
  ];
}

function draftOf(saddle: Saddle, bodyPose: BodyPose, seat: Seat): Draft {
  const [x, y, z] = saddle.stirrup;
  const { riseMeters = 0, aheadMeters = 0, leanRadians = 0, rollRadians = 0, lookRadians = 0 } = seat;
  const { handsAheadMeters = 0, handsUpMeters = 0 } = seat;
  // He looks into a turn, and draws the inside rein.
  const steer = clamp(-bodyPose.turnDegreesPerSecond / 260, -0.45, 0.45);
  const lean = 0.05 + leanRadians + uprightRadians(saddle);
  return {
    hips: [0, 0.1 + riseMeters, aheadMeters - 0.04],
    turn: [0.4 * lean, 0, 0],
    bend: [0.6 * lean, 0.6 * steer + 0.3 * lookRadians, rollRadians - 0.25 * bodyPose.leanRadians],
    gaze: [-0.8 * leanRadians, 0.7 * steer + 0.7 * lookRadians, -rollRadians],
    hands: pairOf((side) =>
      withTorso(saddle, [
        side * 0.1 + 0.12 * steer,
        0.29 + handsUpMeters,
        0.31 + handsAheadMeters - side * 0.2 * steer,
      ]),
    ),
    ankles: pairOf((side) => [side * x, y, z]),
    splay: 2.3 * x,
    reins: 1,
  };
}

function seatIn(clip: RiderClip, share: number, bodyPose: BodyPose, seconds: number): Seat {
  const { bounce, leap, rock } = rhythmOf(bodyPose);
  const late = rhythmOf(bodyPose, 0.1);
  const brace = keyed(share, [0, 0], [0.25, 1], [0.6, 1], [1, 0]);
  const following = {
    leanRadians: 0.012 * Math.sin(1.6 * seconds) + 0.025 * late.bounce - 0.06 * late.rock,
    rollRadians: -0.045 * late.sway,
    handsAheadMeters: -0.06 * late.rock - 0.015 * bounce,
  };
  switch (clip) {
    case 'Idle_LookAround':
      return {
        ...following,
        lookRadians: keyed(seconds % 6, [0.3, 0], [1.2, 1.1], [2.2, 1.1], [3.5, -1.1], [4.6, -1.1], [5.6, 0]),
      };
    case 'Ride_Sway':
      return { ...following, aheadMeters: 0.018 * late.bounce, rollRadians: -0.07 * late.sway };
    case 'Ride_Post': {
      // He rises on one diagonal and sits on the other.
      const rise = bodyPose.effort * (0.5 - 0.5 * Math.cos(TURN * (bodyPose.strides - 0.21)));
      return {
        riseMeters: 0.12 * rise,
        aheadMeters: 0.1 * rise,
        leanRadians: 0.16 + 0.1 * rise,
        handsAheadMeters: 0.08,
        handsUpMeters: -0.03 * bounce,
      };
    }
    case 'Ride_Rock':
      return {
        ...following,
        riseMeters: 0.02 + 0.02 * late.leap,
        aheadMeters: -0.04 * rock,
        leanRadians: 0.22 + 0.07 * late.rock,
        handsAheadMeters: 0.1 - 0.07 * late.rock,
      };
    case 'Ride_Crouch':
      // His knees take up the leap, so that his head travels level.
      return {
        riseMeters: 0.13 - 0.045 * leap - 0.02 * bounce,
        aheadMeters: -0.03 * rock,
        leanRadians: 0.85 + 0.03 * rock,
        handsAheadMeters: 0.27 - 0.09 * late.rock,
        handsUpMeters: -0.02,
      };
    case 'Brace_Forward':
      return {
        riseMeters: 0.06 * brace,
        aheadMeters: 0.05 * brace,
        leanRadians: 0.75 * brace,
        handsAheadMeters: 0.2 * brace,
      };
    case 'Brace_Back':
      return { leanRadians: -0.55 * brace, handsAheadMeters: -0.22 * brace, handsUpMeters: 0.14 * brace };
    default:
      return following;
  }
}

/** A clip that is not ridden gives the plain seat, from which mounting and dismounting are built. */
export function poseInSaddle(
  saddle: Saddle,
  bodyPose: BodyPose,
  clip: RiderClip,
  share: number,
  seconds: number,
): Pose {
  const draft = draftOf(saddle, bodyPose, seatIn(clip, share, bodyPose, seconds));
  const pose = placed(saddle.matrix, draft);
  const reaching = (weight: number, hand: Triple, bend: Triple, gaze: Triple): Pose =>
    mixPoses(
      pose,
      placed(saddle.matrix, { ...draft, hands: [draft.hands[0], withTorso(saddle, hand)], bend, gaze }),
      weight,
    );
  const draw = keyed(share, [0, 0], [0.42, 1], [0.55, 1], [1, 0]);
  switch (clip) {
    case 'Idle_Pat': {
      const hand: Triple = [-0.2, 0.08 + 0.08 * Math.abs(Math.sin(6 * seconds)), 0.56];
      return reaching(Math.min(2.5 * nowAndThen(seconds, 4, 3.4), 1), hand, [0.65, 0.25, 0.1], [0, -0.4, 0]);
    }
    case 'Equip_Hip':
      return { ...reaching(draw, [0.24, 0.18, 0.08], [0.15, 0.7, 0], [0.4, 0.2, 0]), stowed: draw };
    case 'Equip_Back':
      return { ...reaching(draw, [-0.2, 0.8, -0.14], [0.08, -0.3, -0.08], [0.1, -0.3, 0]), stowed: draw };
    default:
      return pose;
  }
}
