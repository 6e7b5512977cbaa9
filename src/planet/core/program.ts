// A part of the graph, laid out as steps over buffers. It runs a batch at a time, and no code is generated.
import { InputError, quoted } from '../../common/errors';
import { formatDecimal } from '../../common/text';
import { channelsOf } from '../../common/colour';
import { topologicalOrder, isLink } from './graph';
import { KERNELS, type BatchInputs } from './kernels';
import { describeNode } from './node-types';
import { BATCH_POINTS, createChannels, type Channels } from './noise/octave';
import type { NoiseWorkspace } from './noise/workspace';
import type { Planet } from './planet';
import { locationOf } from './site';
import type { CurvePoints, Input } from './values';

export interface Points {
  /** Unit vectors, three numbers each. */
  readonly directions: Float64Array;
  /** Without them the points are at sea level, where World Position is Surface Pos. */
  readonly heightsMeters?: ArrayLike<number> | undefined;
  readonly slopesDegrees?: ArrayLike<number> | undefined;
  /** Features smaller than this are left out. */
  readonly detailMeters?: number | undefined;
}

export interface Program {
  /** Holds a batch's results while `onBatch` runs. A number fills the first of the three. */
  readonly valuesOf: (input: Input) => Channels;
  /** Calls `onBatch` after each batch, with the place of its first point. */
  readonly run: (points: Points, onBatch: (first: number, count: number) => void) => void;
  /** Throws if a result of this batch is not finite, naming the node where that began. */
  readonly checkFinite: (input: Input, count: number) => void;
}

function loadBatch(batch: BatchInputs, radiusMeters: number, points: Points, first: number, count: number): void {
  const { directions, heightsMeters, slopesDegrees } = points;
  const { altitudeMeters, slopeDegrees } = batch;
  for (let i = 0; i < count; i++) {
    altitudeMeters[i] = heightsMeters ? heightsMeters[first + i]! : 0;
    slopeDegrees[i] = slopesDegrees ? slopesDegrees[first + i]! : 0;
  }
  for (let axis = 0; axis < 3; axis++) {
    const unit = batch.directions[axis]!;
    const surface = batch.surfacePos[axis]!;
    const world = batch.worldPosition[axis]!;
    for (let i = 0; i < count; i++) {
      const along = directions[3 * (first + i) + axis]!;
      unit[i] = along;
      surface[i] = along * radiusMeters;
      world[i] = along * (radiusMeters + altitudeMeters[i]!);
    }
  }
}

function literal(input: Input): Channels {
  const values = createChannels();
  const channels = typeof input === 'number' ? [input] : channelsOf(input);
  channels.forEach((value, channel) => values[channel]!.fill(value));
  return values;
}

function firstNotFinite(values: Float64Array, count: number): number {
  for (let i = 0; i < count; i++) if (!Number.isFinite(values[i])) return i;
  return -1;
}

/** The graph must have passed `checkGraph`. `quantilesOf` gives the spread of a Flood node's input. */
export function createProgram(
  planet: Planet,
  ends: readonly Input[],
  quantilesOf: (id: string) => CurvePoints,
  workspace: NoiseWorkspace,
): Program {
  const [altitudeMeters, slopeDegrees] = createChannels();
  const directions = createChannels();
  const surfacePos = createChannels();
  const worldPosition = createChannels();
  const batch = { directions, surfacePos, worldPosition, altitudeMeters, slopeDegrees };
  const buffers = new Map<Input, Channels>();
  function valuesOf(input: Input): Channels {
    if (!buffers.has(input)) buffers.set(input, isLink(input) ? createChannels() : literal(input));
    return buffers.get(input)!;
  }
  const steps = topologicalOrder(planet, ends).map((id) => {
    const node = planet.nodes[id]!;
    const input = (field: string): Channels =>
      node[field] === undefined ? worldPosition : valuesOf(node[field] as Input);
    return KERNELS[node.type]({
      planet,
      node,
      batch,
      workspace,
      out: valuesOf(id),
      input,
      quantiles: () => quantilesOf(id),
    });
  });

  function checkFinite(input: Input, count: number): void {
    const at = Math.max(...valuesOf(input).map((values) => firstNotFinite(values, count)));
    if (at < 0) return;
    const faultOf = (id: string): number | undefined =>
      valuesOf(id)
        .map((values) => values[at]!)
        .find((value) => !Number.isFinite(value));
    const id = topologicalOrder(planet, [input]).find((source) => faultOf(source) !== undefined)!;
    const node = planet.nodes[id]!;
    const cause =
      node.type === 'divide' && valuesOf(node.b as Input)[0][at] === 0 ? 'it divides by zero' : 'it overflows';
    const place = locationOf([directions[0][at]!, directions[1][at]!, directions[2][at]!]);
    throw new InputError(
      `node ${quoted(id)} (${describeNode(node.type).label}) gives a result that is not finite at latitude ` +
        `${formatDecimal(place.latitudeDegrees, 2)}, longitude ${formatDecimal(place.longitudeDegrees, 2)}: ${cause}.`,
    );
  }

  function run(points: Points, onBatch: (first: number, count: number) => void): void {
    const total = points.directions.length / 3;
    for (let first = 0; first < total; first += BATCH_POINTS) {
      const count = Math.min(BATCH_POINTS, total - first);
      loadBatch(batch, planet.radiusMeters, points, first, count);
      for (const step of steps) step(count, points.detailMeters ?? 0);
      onBatch(first, count);
    }
  }
  return { valuesOf, run, checkFinite };
}
