// Our fog is linear in 1 / depth, which no engine offers. This finds the engine's fog that differs the least from it.
import { clamp } from '../../../common/maths';
import { exp } from '../../../common/portable-maths';

/** The amount is `atInfinity + perInverseMeter / depth`, clamped to 0..1. */
export interface LevelFog {
  /** As displayed. */
  readonly colour: readonly [number, number, number];
  readonly atInfinity: number;
  readonly perInverseMeter: number;
  readonly farMeters: number;
}

/** Under the names that the engine's script reads, and in its units. */
type Settings = Readonly<Record<string, number>>;

export interface FogMode {
  readonly name: string;
  readonly knobCount: number;
  /** Each knob runs from 0 to 1. `lengthOf` makes a length of one, from the near plane to the far plane. */
  shape(
    knobs: readonly number[],
    lengthOf: (knob: number) => number,
  ): { readonly settings: Settings; amountAt(distance: number): number };
}

export interface EngineFog {
  readonly mode: string;
  readonly settings: Settings;
  /** The greatest difference in the share of a pixel that is fog, and the depth at which it is. */
  readonly error: number;
  readonly errorAtMeters: number;
}

/** Past this, fog hides everything. */
const MAX_OPTICAL_DEPTH = 20;
const amountBehind = (opticalDepth: number): number => 1 - exp(-clamp(opticalDepth, 0, MAX_OPTICAL_DEPTH));

export const UNITY_FOG: readonly FogMode[] = [
  {
    name: 'Linear',
    knobCount: 2,
    shape([first = 0, second = 0], lengthOf) {
      const start = lengthOf(first) - lengthOf(0);
      const end = start + lengthOf(second);
      return { settings: { start, end }, amountAt: (distance) => clamp((distance - start) / (end - start), 0, 1) };
    },
  },
  ...[1, 2].map((power): FogMode => ({
    name: power === 1 ? 'Exponential' : 'ExponentialSquared',
    knobCount: 1,
    shape([knob = 0], lengthOf) {
      const density = 1 / lengthOf(2 * knob);
      return { settings: { density }, amountAt: (distance) => amountBehind((density * distance) ** power) };
    },
  })),
];

export const UNREAL_FOG: readonly FogMode[] = [
  {
    name: 'Exponential height fog',
    knobCount: 3,
    shape([first = 0, second = 0, maxOpacity = 0], lengthOf) {
      const start = lengthOf(first) - lengthOf(0);
      const decayLength = lengthOf(second);
      // Unreal divides the density by 1000, and both its line integral and its exp2 bring in a factor of ln 2.
      const density = 1000 / (Math.LN2 * Math.LN2 * decayLength);
      return {
        settings: { start, density, maxOpacity },
        amountAt: (distance) => Math.min(amountBehind((distance - start) / decayLength), maxOpacity),
      };
    },
  },
];

export const GODOT_FOG: readonly FogMode[] = [
  {
    name: 'Depth',
    knobCount: 4,
    shape([first = 0, second = 0, third = 0, density = 0], lengthOf) {
      const start = lengthOf(first) - lengthOf(0);
      const end = start + lengthOf(second);
      const curve = 10 ** (2 * third - 1.5);
      function amountAt(distance: number): number {
        const share = clamp((distance - start) / (end - start), 0, 1);
        return density * (share * share * (3 - 2 * share)) ** curve;
      }
      return { settings: { start, end, curve, density }, amountAt };
    },
  },
];

const NEAR_METERS = 0.4;
const SEARCH_DEPTHS = 200;
const MEASURED_DEPTHS = 4000;
const SEARCH_ROUNDS = 40;
const FIRST_STEP = 1 / 6;

/** Every way to move each knob by one of these offsets. */
function neighboursOf(knobs: readonly number[], offsets: readonly number[]): number[][] {
  return knobs.reduce<number[][]>(
    (starts, knob) => starts.flatMap((start) => offsets.map((offset) => [...start, clamp(knob + offset, 0, 1)])),
    [[]],
  );
}

/** A coarse grid over all the knobs, and then ever smaller steps from its best point. */
function bestKnobs(knobCount: number, costOf: (knobs: readonly number[]) => number): number[] {
  let best = new Array<number>(knobCount).fill(0.5);
  let bestCost = costOf(best);
  function improve(offsets: readonly number[]): boolean {
    const before = bestCost;
    for (const knobs of neighboursOf(best, offsets)) {
      const cost = costOf(knobs);
      if (cost >= bestCost) continue;
      best = knobs;
      bestCost = cost;
    }
    return bestCost < before;
  }
  improve([-3, -2, -1, 0, 1, 2, 3].map((steps) => steps * FIRST_STEP));
  let step = FIRST_STEP / 2;
  for (let round = 0; round < SEARCH_ROUNDS; round++) if (!improve([-step, 0, step])) step /= 2;
  return best;
}

/** Undefined if the level has no fog before its far plane. */
export function nearestFog(fog: LevelFog, modes: readonly FogMode[], unitsPerMeter: number): EngineFog | undefined {
  const metersOf = (knob: number): number => NEAR_METERS * (fog.farMeters / NEAR_METERS) ** knob;
  const lengthOf = (knob: number): number => unitsPerMeter * metersOf(knob);
  const samplesOf = (count: number): { meters: number; amount: number }[] =>
    Array.from({ length: count }, (_, index) => {
      const meters = metersOf(index / (count - 1));
      return { meters, amount: clamp(fog.atInfinity + fog.perInverseMeter / meters, 0, 1) };
    });
  const searched = samplesOf(SEARCH_DEPTHS);
  const measured = samplesOf(MEASURED_DEPTHS);
  if (measured.every(({ amount }) => amount === 0)) return undefined;

  const fits = modes.map((mode): EngineFog => {
    // A high power ranks fits nearly as the greatest difference does, and has no corners to get stuck in.
    const knobs = bestKnobs(mode.knobCount, (tried) => {
      const shape = mode.shape(tried, lengthOf);
      return searched.reduce(
        (sum, { meters, amount }) => sum + (shape.amountAt(unitsPerMeter * meters) - amount) ** 8,
        0,
      );
    });
    const shape = mode.shape(knobs, lengthOf);
    const errors = measured.map(({ meters, amount }) => Math.abs(shape.amountAt(unitsPerMeter * meters) - amount));
    const error = Math.max(...errors);
    return { mode: mode.name, settings: shape.settings, error, errorAtMeters: measured[errors.indexOf(error)]!.meters };
  });
  return fits.reduce((best, fit) => (fit.error < best.error ? fit : best));
}

export function fogInWords(fog: EngineFog | undefined): string {
  if (!fog) return 'none';
  return `${fog.mode}, off by at most ${Math.ceil(100 * fog.error)}% (at ${Number(fog.errorAtMeters.toPrecision(2))} m)`;
}
