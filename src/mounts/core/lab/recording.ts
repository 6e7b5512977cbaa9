// A recorded ride is its input, so it can be ridden again under other tables.
import { TICKS_PER_SECOND } from '../../../common/clock';
import { distanceBetween, type Place, type Stance } from '../../../common/maths';
import { encodeText } from '../../../common/text';
import type { Controls } from '../ride/intent';
import { rideFrom, tickRide } from '../ride/ride';
import { INPUT_AT_REST, type Course, type Order, type RideInput } from '../ride/state';
import type { MountTables } from '../tables/tables';

/** Ten minutes. */
export const MAX_RECORDING_TICKS = 600 * TICKS_PER_SECOND;

/** The input from one tick on. The stick and the look hold until the next entry, and the orders are given once. */
export interface InputEntry extends RideInput {
  readonly tick: number;
}

export interface Recording {
  readonly start: Stance;
  readonly ticks: number;
  readonly input: readonly InputEntry[];
  /** The ghost rides by these: the tables as their files had them when it began. */
  readonly tables: MountTables;
  readonly controls: Controls;
  /** Set where it has an attack. Without it, a bow aims as it did in version 2 of the section, so that the ride is the same. */
  readonly holdsSight?: true;
}

const HELD = ['x', 'y', 'sprint', 'lookYawDegrees', 'lookPitchDegrees'] as const;

export function recordInput(entries: InputEntry[], tick: number, input: RideInput): void {
  const last = entries.at(-1) ?? INPUT_AT_REST;
  if (input.orders || HELD.some((key) => input[key] !== last[key])) entries.push({ ...input, tick });
}

function withLooseSight(entry: InputEntry): InputEntry {
  const orders = entry.orders?.map((order): Order =>
    order.kind === 'attack' ? { kind: 'attack', isSightLoose: true } : order,
  );
  return orders ? { ...entry, orders } : entry;
}

/** Returns a function that gives each tick's input. Call it with rising ticks. Past the end, the stick is at rest. */
export function playerOf(recording: Pick<Recording, 'input' | 'ticks' | 'holdsSight'>): (tick: number) => RideInput {
  const { ticks, holdsSight } = recording;
  const input = holdsSight ? recording.input : recording.input.map(withLooseSight);
  let next = 0;
  let held = INPUT_AT_REST;
  return (tick) => {
    if (tick >= ticks) return INPUT_AT_REST;
    let due: RideInput | undefined;
    while (input[next] && input[next]!.tick <= tick) {
      due = input[next]!;
      next++;
      const { x, y, sprint, lookYawDegrees, lookPitchDegrees } = due;
      held = { x, y, sprint, lookYawDegrees, lookPitchDegrees };
    }
    return due ?? held;
  };
}

export function ghostCourse(course: Course, { tables, controls }: Recording): Course {
  return { ...course, tables, controls };
}

export interface Outcome {
  /** After each tick. */
  readonly speedsCmPerSecond: Float32Array;
  readonly meters: number;
  readonly end: Place;
}

/** Simulates the whole recording without drawing it. */
export function outcomeOf(recording: Recording, course: Course): Outcome {
  const ride = rideFrom(recording.start, course);
  const inputAt = playerOf(recording);
  const speedsCmPerSecond = new Float32Array(recording.ticks);
  let meters = 0;
  for (let tick = 0; tick < recording.ticks; tick++) {
    const from = { x: ride.motion.x, z: ride.motion.z };
    tickRide(ride, course, inputAt(tick));
    speedsCmPerSecond[tick] = ride.motion.speedCmPerSecond;
    meters += distanceBetween(from, ride.motion);
  }
  return { speedsCmPerSecond, meters, end: { x: ride.motion.x, z: ride.motion.z } };
}

/** The recording's stick movements, as a script for the `ride` command. */
export function rideScriptBytes({ ticks, input, controls }: Recording): Uint8Array {
  const lines = input.map(({ tick, x, y, sprint }) => `    ${JSON.stringify({ tick, x, y, sprint })}`);
  const head = `{\n  "version": 1,\n  "ticks": ${ticks},\n  "controls": ${JSON.stringify(controls)},`;
  return encodeText(`${head}\n  "input": [\n${lines.join(',\n')}\n  ]\n}\n`);
}
