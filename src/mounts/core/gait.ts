import { clamp, lerp } from '../../common/maths';

/** Legs are in the order left hind, right hind, left fore, right fore. */
export interface Gait {
  readonly metersPerSecond: number;
  readonly strideMeters: number;
  /** The share of a stride that a hoof is on the ground. */
  readonly duty: number;
  /** When in the stride each hoof lands. Values past 1 keep the blend between two gaits short. */
  readonly touchdowns: readonly number[];
  /** 0 for the even gaits, 1 where the body rocks. */
  readonly rocking: number;
}

const WALK = { duty: 0.62, touchdowns: [0, 0.5, 0.25, 0.75], rocking: 0 };
const TROT = { duty: 0.42, touchdowns: [0, 0.5, 0.5, 1], rocking: 0 };
const CANTER = { duty: 0.33, touchdowns: [0, 0.25, 0.25, 0.5], rocking: 1 };

/** The legs follow the real speed, not the mode's name: the game's 2.5 m/s walk is a horse's slow trot. */
const GAITS: readonly Gait[] = [
  { metersPerSecond: 0, strideMeters: 1.1, ...WALK },
  { metersPerSecond: 1.7, strideMeters: 1.7, ...WALK },
  { metersPerSecond: 2.4, strideMeters: 2.1, ...TROT },
  { metersPerSecond: 4, strideMeters: 2.8, ...TROT },
  { metersPerSecond: 5.2, strideMeters: 3.2, ...CANTER },
  { metersPerSecond: 7.5, strideMeters: 4, ...CANTER },
  { metersPerSecond: 9, strideMeters: 4.5, duty: 0.27, touchdowns: [0, 0.18, 0.31, 0.5], rocking: 1 },
  { metersPerSecond: 17, strideMeters: 7.1, duty: 0.2, touchdowns: [0, 0.15, 0.35, 0.52], rocking: 1 },
];

export function gaitAt(metersPerSecond: number): Gait {
  const index = GAITS.slice(0, -1).findLastIndex((gait) => gait.metersPerSecond <= Math.abs(metersPerSecond));
  const [slow, fast] = [GAITS[index]!, GAITS[index + 1]!];
  const span = fast.metersPerSecond - slow.metersPerSecond;
  const share = clamp((Math.abs(metersPerSecond) - slow.metersPerSecond) / span, 0, 1);
  return {
    metersPerSecond,
    strideMeters: lerp(slow.strideMeters, fast.strideMeters, share),
    duty: lerp(slow.duty, fast.duty, share),
    touchdowns: slow.touchdowns.map((phase, leg) => lerp(phase, fast.touchdowns[leg]!, share)),
    rocking: lerp(slow.rocking, fast.rocking, share),
  };
}
