import type { NamedBytes } from '../../../common/bytes';
import { InputError } from '../../../common/errors';
import { checkShape, integerIn, numberIn, parseJson, v } from '../../../common/schema';
import { formatDecimal } from '../../../common/text';
import { STICK_AT_REST, STOCK_CONTROLS, type Controls, type Stick } from '../ride/intent';
import { currentMode, motionAt, tickMotion } from '../ride/movement';
import type { Tuning } from '../tables/tuning';

/** Ten hours. */
const MAX_TICKS = 2_160_000;

export interface RideScript {
  readonly ticks: number;
  readonly controls?: Controls;
  /** Each entry holds until the next. */
  readonly input: readonly (Stick & { readonly tick: number })[];
}

export const tickSchema = integerIn({ min: 0, max: MAX_TICKS });
export const axisSchema = v.optional(numberIn({ min: -1, max: 1 }), 0);
const degreesSchema = numberIn({ min: 0, max: 180 });
export const CONTROL_LIMITS = { steepFactor: { min: 0, max: 10 }, releaseSeconds: { min: 0, max: 2 } };
export const controlsSchema = v.optional(
  v.object({
    maxForwardDegrees: degreesSchema,
    maxLeanDegrees: degreesSchema,
    maxSteepDegrees: degreesSchema,
    minSteerBackDegrees: degreesSchema,
    minStraightBackDegrees: degreesSchema,
    steepFactor: numberIn(CONTROL_LIMITS.steepFactor),
    releaseSeconds: numberIn(CONTROL_LIMITS.releaseSeconds),
  }),
  STOCK_CONTROLS,
);
const schema = v.object({
  version: v.literal(1),
  ticks: tickSchema,
  controls: controlsSchema,
  // Strict, so that a misspelt key is an error rather than a stick at rest.
  input: v.array(
    v.strictObject({ tick: tickSchema, x: axisSchema, y: axisSchema, sprint: v.optional(v.boolean(), false) }),
  ),
});

export function readRideScript(file: NamedBytes): RideScript {
  const script = checkShape(file.name, schema, parseJson(file));
  const early = script.input.findIndex((entry, index) => entry.tick < (script.input[index - 1]?.tick ?? 0));
  if (early >= 0) throw new InputError(`${file.name}: input.${early}.tick is earlier than the entry before it.`);
  return script;
}

/** Rides on endless flat ground. Line n is the state after n ticks; an entry at tick n first shows in line n + 1. */
export function* rideCsv(
  { ticks, input, controls }: RideScript,
  tuning: Tuning,
  onProgress?: (share: number) => void,
): Generator<string> {
  const motion = motionAt({ x: 0, z: 0, headingDegrees: 0 });
  const sticks = new Map(input.map((entry) => [entry.tick, entry]));
  const print = (...values: number[]): string => values.map((value) => formatDecimal(value, 6)).join();
  let stick = STICK_AT_REST;
  yield 'tick,speed,current,target,heading,x,z,endurance\n';
  for (let tick = 0; tick <= ticks; tick++) {
    const { speedCmPerSecond: speed, target, headingDegrees, x, z, endurance } = motion;
    yield `${print(tick, speed)},${currentMode(tuning, speed)},${target},${print(headingDegrees, x, z, endurance)}\n`;
    stick = sticks.get(tick) ?? stick;
    tickMotion(motion, tuning, stick, controls);
    onProgress?.(tick / (ticks + 1));
  }
}
