// The heights around a level: those of its edge, blurred more the further out, with hills growing out of them.
import { lerp, smoothstep, type Place } from '../../../common/maths';
import { fractalGradientNoise, ridgedNoise } from '../../../common/noise';
import { beyondReachMeters, beyondScaleMeters } from '../../../render/beyond-edge';
import { blendedAt, columnAt, groundAt, layerStatistics, rowAt, type Terrain } from '../../core';
import { placeAround, ringsAround, type Fineness, type Rings } from './rings';

/** All that depends only on the level's size, so that sculpting its edge need not work it out again. */
export interface LandPlan extends Rings {
  readonly halfSize: Place;
  /** For each vertex, about 0 in the valleys and 1 on the crests. */
  readonly ridges: Float32Array;
  /** For each vertex, smaller ups and downs from about −1 to 1. They also bend the ridges that run out from the edge. */
  readonly knolls: Float32Array;
}

export interface Land {
  /** x, y and z for each vertex. */
  readonly positions: Float32Array;
  /** The height by which each vertex is coloured. Hills count for less than they are, or a plain would be ringed with snow. */
  readonly lookMeters: Float32Array;
  /** Negative in hollows and positive on crests. */
  readonly convexities: Float32Array;
}

/** The furthest hills stand about this high over a level edge, as a share of the scale. */
const HILL_SCALES = 0.34;
const KNOLL_SCALES = 0.024;

export function planLand(terrain: Terrain, { edgeSteps, farStep }: Fineness): LandPlan {
  const { columns, rows, cellMeters } = terrain;
  const halfSize = { x: ((columns - 1) * cellMeters) / 2, z: ((rows - 1) * cellMeters) / 2 };
  const steps = Math.min(Math.max(columns, rows) - 1, edgeSteps);
  const rings = ringsAround(halfSize, steps, farStep, beyondReachMeters(terrain));
  const hillMeters = 0.6 * beyondScaleMeters(terrain);
  const ridges = Float32Array.from(rings.vertices, ({ x, z }) => {
    const ranges = fractalGradientNoise(x / hillMeters / 1.7, z / hillMeters / 1.7, 3, 2);
    return ridgedNoise(x / hillMeters, z / hillMeters, 7, 5) * (0.85 + 0.7 * ranges);
  });
  const knolls = Float32Array.from(rings.vertices, ({ x, z }) =>
    fractalGradientNoise((4 * x) / hillMeters, (4 * z) / hillMeters, 5, 3),
  );
  return { ...rings, halfSize, ridges, knolls };
}

/** The height at each vertex of the innermost ring. Where a lake or a river meets the edge, the land is its bank. */
export function edgeHeightsOf(terrain: Terrain, { halfSize, edgeCount }: LandPlan): number[] {
  return Array.from({ length: edgeCount }, (_, index) => {
    const place = placeAround(halfSize, (4 * index) / edgeCount, 0);
    const waterMeters = blendedAt(terrain.waterMeters, columnAt(terrain, place.x), rowAt(terrain, place.z));
    return Math.max(groundAt(terrain, place), waterMeters > terrain.seaMeters ? waterMeters + 0.1 : -Infinity);
  });
}

/** Gives the mean of a closed loop of values within a radius of a position. Both may be fractions. */
function loopAverager(values: readonly number[]): (middle: number, radius: number) => number {
  const sums = [0];
  for (const value of values) sums.push(sums.at(-1)! + value);
  function sumUpTo(position: number): number {
    const laps = Math.floor(position / values.length);
    const rest = position - laps * values.length;
    const whole = Math.min(Math.floor(rest), values.length - 1);
    return laps * sums.at(-1)! + sums[whole]! + (rest - whole) * values[whole]!;
  }
  return (middle, radius) => (sumUpTo(middle + 0.5 + radius) - sumUpTo(middle + 0.5 - radius)) / (2 * radius);
}

export function raiseLand(terrain: Terrain, plan: LandPlan, edgeHeights: readonly number[]): Land {
  const { vertices, edgeCount, halfSize, ridges, knolls } = plan;
  const { valleyMeters, summitMeters } = terrain.shading;
  const scaleMeters = beyondScaleMeters(terrain);
  const stepMeters = (4 * (halfSize.x + halfSize.z)) / edgeCount;
  const edgeNear = loopAverager(edgeHeights);
  const lowestMeters = Math.max(Math.min(...edgeHeights), terrain.seaMeters);
  const skirtMeters = layerStatistics(terrain.heightMeters).min;
  const lookShare = Math.min((0.5 * (summitMeters - valleyMeters)) / (HILL_SCALES * scaleMeters), 1);
  const positions = new Float32Array(3 * vertices.length);
  const lookMeters = new Float32Array(vertices.length);
  const convexities = new Float32Array(vertices.length);

  vertices.forEach(({ x, z, around, beyondMeters }, index) => {
    const blurSteps = Math.min((0.5 * beyondMeters) / stepMeters, edgeCount / 10);
    const baseMeters = edgeNear((around * edgeCount) / 4 + 1.5 * knolls[index]! * blurSteps, 0.5 + blurSteps);
    const scales = beyondMeters / scaleMeters;
    const ridge = ridges[index]!;
    // A high edge goes on as mountains, with valleys cut between them.
    const mountainMeters = Math.max(baseMeters - lowestMeters, 0) * (1.5 * ridge - 0.95) * (1 - Math.exp(-7 * scales));
    const hillScales = lerp(0.13, HILL_SCALES, smoothstep(0.3, 2.6, scales)) * (1 - Math.exp(-5 * scales));
    // Where the edge is under the sea, the bed falls away and no hills rise.
    const dryness = smoothstep(0, 0.05 * beyondMeters + 1e-3, baseMeters - terrain.seaMeters);
    const knollScales = KNOLL_SCALES * knolls[index]! * (1 - Math.exp(-14 * scales));
    const hillMeters = lerp(-0.03 * beyondMeters, scaleMeters * (hillScales * (ridge - 0.3) + knollScales), dryness);
    const meters = baseMeters + mountainMeters + hillMeters;
    positions[3 * index] = x;
    positions[3 * index + 1] = index < edgeCount ? skirtMeters : meters;
    positions[3 * index + 2] = z;
    lookMeters[index] = baseMeters + mountainMeters + lookShare * hillMeters;
    convexities[index] = (0.5 * knollScales) / KNOLL_SCALES + hillScales * (ridge - 0.5);
  });
  return { positions, lookMeters, convexities };
}
