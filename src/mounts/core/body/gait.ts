// Which hoof lands when. The legs follow the real speed, not the mode's name: a 2.5 m/s "walk" is a horse's slow trot.
import { clamp, lerp } from '../../../common/maths';

export type GaitName = 'Stand' | 'Walk' | 'Trot' | 'Canter' | 'Gallop';

/** Places in a list of gaits. A value between two is a blend of them. */
export const WALK = 0;
export const TROT = 1;
export const CANTER = 2;

export interface Stride {
  readonly hertz: number;
  /** The share of a stride that a hoof is on the ground. */
  readonly foreDuty: number;
  readonly hindDuty: number;
  readonly liftMeters: number;
  /** When in the stride each hoof lands: left hind, right hind, left fore, right fore. */
  readonly touchdowns: readonly number[];
}

interface StrideAtSpeed extends Stride {
  readonly metersPerSecond: number;
}

export interface Gait {
  readonly name: GaitName;
  readonly fromMetersPerSecond: number;
  readonly slow: StrideAtSpeed;
  readonly fast: StrideAtSpeed;
}

type Row = [metersPerSecond: number, hertz: number, fore: number, hind: number, lift: number, touchdowns: number[]];

function gait(name: GaitName, fromMetersPerSecond: number, slow: Row, fast: Row): Gait {
  const named = ([metersPerSecond, hertz, foreDuty, hindDuty, liftMeters, touchdowns]: Row): StrideAtSpeed => {
    return { metersPerSecond, hertz, foreDuty, hindDuty, liftMeters, touchdowns };
  };
  return { name, fromMetersPerSecond, slow: named(slow), fast: named(fast) };
}

// Each pattern starts where it is nearest to the one before, so that no hoof shifts by over a quarter of a stride.
const FOUR_BEAT = [0, 0.5, 0.25, 0.75];
export const DIAGONALS = [0, 0.5, 0.5, 1];
const THREE_BEAT = [0.25, 0.5, 0.5, 0.75];
const SLOW_GALLOP = [0.25, 0.43, 0.56, 0.75];
const FAST_GALLOP = [0.25, 0.4, 0.6, 0.77];

export const HORSE_GAITS = [
  gait('Walk', 0, [0.6, 0.72, 0.66, 0.66, 0.09, FOUR_BEAT], [1.9, 1, 0.6, 0.6, 0.15, FOUR_BEAT]),
  gait('Trot', 2.1, [2.5, 1.25, 0.45, 0.45, 0.26, DIAGONALS], [5, 1.5, 0.35, 0.35, 0.36, DIAGONALS]),
  gait('Canter', 4.8, [4, 1.6, 0.4, 0.4, 0.34, THREE_BEAT], [8, 1.9, 0.3, 0.3, 0.46, THREE_BEAT]),
  gait('Gallop', 8.7, [9, 2.02, 0.26, 0.29, 0.52, SLOW_GALLOP], [17, 2.39, 0.18, 0.22, 0.6, FAST_GALLOP]),
];

export const RHINO_GAITS = [
  gait('Walk', 0, [0.6, 0.7, 0.72, 0.72, 0.08, FOUR_BEAT], [1.9, 1.05, 0.65, 0.65, 0.13, FOUR_BEAT]),
  gait('Trot', 2.1, [2.5, 1.35, 0.53, 0.53, 0.18, DIAGONALS], [5.5, 1.85, 0.43, 0.43, 0.26, DIAGONALS]),
  gait('Canter', 5.5, [5.5, 1.9, 0.44, 0.44, 0.26, THREE_BEAT], [8, 2.25, 0.39, 0.39, 0.32, THREE_BEAT]),
  gait('Gallop', 8.2, [8, 2.3, 0.39, 0.4, 0.32, SLOW_GALLOP], [11, 2.7, 0.35, 0.36, 0.38, SLOW_GALLOP]),
];

export const ELEPHANT_GAITS = [
  gait(
    'Walk',
    0,
    [0.4, 0.5, 0.75, 0.72, 0.13, [0, 0.5, 0.15, 0.65]],
    [6.8, 1.4, 0.45, 0.42, 0.42, [0, 0.5, 0.23, 0.73]],
  ),
];

const MAX_HERTZ = 3.2;
/** A gait is kept a little below the speed at which it began, so that a steady speed never flickers between two. */
const KEEP_SHARE = 0.94;

export function chooseGait(gaits: readonly Gait[], metersPerSecond: number, current: number): number {
  return gaits.findLastIndex(
    ({ fromMetersPerSecond }, index) => metersPerSecond >= fromMetersPerSecond * (index <= current ? KEEP_SHARE : 1),
  );
}

function mixStrides(from: Stride, to: Stride, share: number, hertzShare = share): Stride {
  return {
    hertz: Math.min(lerp(from.hertz, to.hertz, hertzShare), MAX_HERTZ),
    foreDuty: lerp(from.foreDuty, to.foreDuty, share),
    hindDuty: lerp(from.hindDuty, to.hindDuty, share),
    liftMeters: lerp(from.liftMeters, to.liftMeters, share),
    touchdowns: from.touchdowns.map((phase, leg) => lerp(phase, to.touchdowns[leg]!, share)),
  };
}

function strideOf({ slow, fast }: Gait, metersPerSecond: number): Stride {
  const share = Math.max((metersPerSecond - slow.metersPerSecond) / (fast.metersPerSecond - slow.metersPerSecond), 0);
  // Past the table's end only the cadence goes on rising.
  return mixStrides(slow, fast, clamp(share, 0, 1), share);
}

export function strideAt(gaits: readonly Gait[], blend: number, metersPerSecond: number): Stride {
  const index = Math.floor(blend);
  const slower = strideOf(gaits[index]!, metersPerSecond);
  return blend === index ? slower : mixStrides(slower, strideOf(gaits[index + 1]!, metersPerSecond), blend - index);
}
