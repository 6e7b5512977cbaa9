// A planet made ready to evaluate.
import { clamp, length } from '../../common/maths';
import { memoByIdentity } from '../../common/memo';
import { atan2Degrees } from '../../common/portable-maths';
import { cloudGraphOf } from './clouds';
import { topologicalOrder, largestFeatureOf, pathFromGround } from './graph';
import { createNoiseWorkspace } from './noise/workspace';
import type { Planet } from './planet';
import { createProgram, type Points, type Program } from './program';
import { evenDirections } from './site';
import type { CurvePoints, GradientStops, Input } from './values';

/**
 * Directions are unit vectors, three numbers each; neighbours that follow each other are quickest. Features smaller
 * than `detailMeters` are left out, and none are without it. A result that is not finite throws an InputError.
 */
export interface Sampler {
  /** Metres above the radius. */
  readonly heights: (directions: Float64Array, detailMeters?: number) => Float64Array;
  /** Red, green and blue bytes of the ground, as displayed. Missing slopes cost two more heights each. */
  readonly colours: (points: Points) => Uint8Array;
  /** From 0 for clear sky to 1. The ground does not hide it here. */
  readonly cloudDensities: (layerIndex: number, directions: Float64Array, detailMeters?: number) => Float64Array;
  /** The results of any node that gives a number. */
  readonly numbers: (input: Input, points: Points) => Float64Array;
  /** The points, with whichever of their heights and slopes these nodes need. */
  readonly onGround: (points: Points, ends: readonly Input[]) => Points;
  readonly programFor: (ends: readonly Input[]) => Program;
}

const FLOOD_POINTS = 2048;
const FLOOD_STEPS = 64;
const SLOPE_METERS = 1;

const ALTITUDE_TINTS: GradientStops = [
  [-6000, '#27343f'],
  [-1, '#b9ad84'],
  [5, '#4f8a3d'],
  [1500, '#a6a05a'],
  [3500, '#7c6a5c'],
  [6000, '#f2f5fa'],
];

/** These ids cannot clash, since a file's ids never start with #. */
function withColour(planet: Planet): Planet {
  if (planet.outputs.colour !== undefined) return planet;
  const tint = { type: 'gradient', value: '#altitude', stops: ALTITUDE_TINTS } as const;
  const nodes = { ...planet.nodes, '#altitude': { type: 'altitude' } as const, '#tint': tint };
  return { ...planet, nodes, outputs: { ...planet.outputs, colour: '#tint' } };
}

/** The directions, each moved a small angle along one of two level axes at right angles. */
function nudged(directions: Float64Array, radians: number, isSecond: boolean): Float64Array {
  const moved = new Float64Array(directions.length);
  const scale = 1 / length(1, radians);
  for (let at = 0; at < directions.length; at += 3) {
    const x = directions[at]!;
    const y = directions[at + 1]!;
    const z = directions[at + 2]!;
    const across = length(x, y);
    const [cos, sin] = across > 0 ? [x / across, y / across] : [1, 0];
    moved[at] = (x + radians * (isSecond ? -z * cos : -sin)) * scale;
    moved[at + 1] = (y + radians * (isSecond ? -z * sin : cos)) * scale;
    moved[at + 2] = (z + radians * (isSecond ? across : 0)) * scale;
  }
  return moved;
}

function createSampler(planet: Planet): Sampler {
  const workspace = createNoiseWorkspace();
  const programs = new Map<string, Program>();
  const quantilesByFlood = new Map<string, CurvePoints>();

  function programFor(ends: readonly Input[]): Program {
    const key = JSON.stringify(ends);
    if (!programs.has(key)) programs.set(key, createProgram(planet, ends, quantilesOf, workspace));
    return programs.get(key)!;
  }

  function numbers(input: Input, points: Points, program = programFor([input])): Float64Array {
    const { run, valuesOf, checkFinite } = program;
    const results = new Float64Array(points.directions.length / 3);
    run(points, (first, count) => {
      checkFinite(input, count);
      results.set(valuesOf(input)[0].subarray(0, count), first);
    });
    return results;
  }

  function quantilesOf(floodId: string): CurvePoints {
    if (!quantilesByFlood.has(floodId)) {
      const input = planet.nodes[floodId]!.value as Input;
      const detailMeters = Math.min(planet.radiusMeters / 100, largestFeatureOf(planet, input) / 64);
      const points = { directions: evenDirections(FLOOD_POINTS), detailMeters };
      const sorted = numbers(
        input,
        pathFromGround(planet, input) ? onGround(points, [input]) : points,
        createProgram(planet, [input], quantilesOf, workspace),
      ).sort();
      const quantiles = Array.from({ length: FLOOD_STEPS + 1 }, (_, step) => {
        return [step / FLOOD_STEPS, sorted[Math.round((step / FLOOD_STEPS) * (FLOOD_POINTS - 1))]!] as const;
      });
      quantilesByFlood.set(floodId, quantiles);
    }
    return quantilesByFlood.get(floodId)!;
  }

  const heights: Sampler['heights'] = (directions, detailMeters) =>
    numbers(planet.outputs.mountainHeight, { directions, detailMeters });

  function slopesAt({ directions, detailMeters = 0 }: Points): Float64Array {
    const stepMeters = Math.max(detailMeters / 2, SLOPE_METERS);
    const [here, east, north] = [0, 1, 2].map((way) =>
      heights(way === 0 ? directions : nudged(directions, stepMeters / planet.radiusMeters, way === 2), detailMeters),
    );
    return here!.map((meters, index) =>
      atan2Degrees(length(east![index]! - meters, north![index]! - meters), stepMeters),
    );
  }

  function onGround(points: Points, ends: readonly Input[]): Points {
    const needsSlope = topologicalOrder(planet, ends).some((id) => planet.nodes[id]!.type === 'slope');
    return {
      ...points,
      heightsMeters: points.heightsMeters ?? heights(points.directions, points.detailMeters),
      slopesDegrees: points.slopesDegrees ?? (needsSlope ? slopesAt(points) : undefined),
    };
  }

  function colours(points: Points): Uint8Array {
    const end = planet.outputs.colour!;
    const bytes = new Uint8Array(points.directions.length);
    const { run, valuesOf, checkFinite } = programFor([end]);
    run(onGround(points, [end]), (first, count) => {
      checkFinite(end, count);
      valuesOf(end).forEach((values, channel) => {
        for (let i = 0; i < count; i++) bytes[3 * (first + i) + channel] = clamp(values[i]!, 0, 1) * 255 + 0.5;
      });
    });
    return bytes;
  }

  const skies = planet.clouds.map((layer) => cloudGraphOf(planet, layer));
  const cloudDensities: Sampler['cloudDensities'] = (layerIndex, directions, detailMeters) =>
    samplerOf(skies[layerIndex]!).heights(directions, detailMeters);
  return { heights, colours, cloudDensities, numbers, onGround, programFor };
}

/** Compiled once for each planet object. */
export const samplerOf: (planet: Planet) => Sampler = memoByIdentity((planet: Planet) =>
  createSampler(withColour(planet)),
);
