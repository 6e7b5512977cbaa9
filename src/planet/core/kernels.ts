// What each type of node does to a batch. Every loop is written out, so that each stays fast without generated code.
import { clamp, length } from '../../common/maths';
import { atan2Degrees } from '../../common/portable-maths';
import { channelsOf } from '../../common/colour';
import { curveThrough } from './curve';
import type { NodeType } from './node-types';
import { createFractal, type FractalSettings } from './noise/fractal';
import { combineSeeds, type Channels } from './noise/octave';
import type { NoiseWorkspace } from './noise/workspace';
import type { Planet, PlanetNode } from './planet';
import type { CurvePoints, GradientStops } from './values';

/** What is known of the points of a batch before any node runs. */
export interface BatchInputs {
  readonly directions: Channels;
  readonly surfacePos: Channels;
  readonly worldPosition: Channels;
  readonly altitudeMeters: Float64Array;
  readonly slopeDegrees: Float64Array;
}

/** What a kernel is given once, to bind a node to its buffers. */
export interface Wiring {
  readonly planet: Planet;
  readonly node: PlanetNode;
  readonly batch: BatchInputs;
  readonly workspace: NoiseWorkspace;
  /** A number uses the first of the three. */
  readonly out: Channels;
  readonly input: (field: string) => Channels;
  /** For Flood: the value that this share of the planet lies below. */
  readonly quantiles: () => CurvePoints;
}

/** Computes one node's output for the first `count` points of the batch. */
export type NodeEvaluator = (count: number, detailMeters: number) => void;
type Kernel = (wiring: Wiring) => NodeEvaluator;

function copy(from: readonly Float64Array[], to: Channels): NodeEvaluator {
  return () => from.forEach((values, channel) => to[channel]!.set(values));
}

function fill(value: number, [out]: Channels): NodeEvaluator {
  return () => out.fill(value);
}

function binary(loop: (a: Float64Array, b: Float64Array, out: Float64Array, count: number) => void): Kernel {
  return ({ input, out: [out] }) => {
    const [a] = input('a');
    const [b] = input('b');
    return (count) => loop(a, b, out, count);
  };
}

function blend(channels: number): Kernel {
  return ({ input, out }) => {
    const from = input('a');
    const to = input('b');
    const [mask] = input('mask');
    return (count) => {
      for (let channel = 0; channel < channels; channel++) {
        const a = from[channel]!;
        const b = to[channel]!;
        const mixed = out[channel]!;
        for (let i = 0; i < count; i++) mixed[i] = a[i]! + (b[i]! - a[i]!) * clamp(mask[i]!, 0, 1);
      }
    };
  };
}

function remap([values]: Channels, curve: (input: number) => number, out: Float64Array): NodeEvaluator {
  return (count) => {
    for (let i = 0; i < count; i++) out[i] = curve(values[i]!);
  };
}

export function fractalSettingsOf(planet: Planet, node: PlanetNode, channel = 0): FractalSettings {
  const seed = combineSeeds(combineSeeds(planet.seed, node.seed as number), channel);
  const type = node.type === 'distort' ? 'monofractal' : node.type;
  return { ...node, type, seed, fourthMeters: planet.fourthMeters } as unknown as FractalSettings;
}

function scaledFractal({ planet, node, workspace, input, out: outs }: Wiring, channel = 0): NodeEvaluator {
  const fractal = createFractal(fractalSettingsOf(planet, node, channel), workspace);
  const out = outs[channel]!;
  const positions = input('position');
  const [roughness] = input('roughness');
  const [scale] = input('resultScaleMeters');
  return (count, detailMeters) => {
    fractal(positions, roughness, count, detailMeters, out);
    for (let i = 0; i < count; i++) out[i]! *= scale[i]!;
  };
}

export const KERNELS: Readonly<Record<NodeType, Kernel>> = {
  worldPosition: ({ batch, out }) => copy(batch.worldPosition, out),
  surfacePos: ({ batch, out }) => copy(batch.surfacePos, out),
  altitude: ({ batch, out }) => copy([batch.altitudeMeters], out),
  slope: ({ batch, out }) => copy([batch.slopeDegrees], out),
  latitude({ batch, out: [out] }) {
    const [xs, ys, zs] = batch.directions;
    return (count) => {
      for (let i = 0; i < count; i++) out[i] = atan2Degrees(zs[i]!, length(xs[i]!, ys[i]!));
    };
  },
  vectorElement: ({ planet, node, input, out }) =>
    node.element === 3 ? fill(planet.fourthMeters, out) : copy([input('vector')[node.element as number]!], out),
  constant: ({ node, out }) => fill(node.value as number, out),
  add: binary((a, b, out, count) => {
    for (let i = 0; i < count; i++) out[i] = a[i]! + b[i]!;
  }),
  subtract: binary((a, b, out, count) => {
    for (let i = 0; i < count; i++) out[i] = a[i]! - b[i]!;
  }),
  multiply: binary((a, b, out, count) => {
    for (let i = 0; i < count; i++) out[i] = a[i]! * b[i]!;
  }),
  divide: binary((a, b, out, count) => {
    for (let i = 0; i < count; i++) out[i] = a[i]! / b[i]!;
  }),
  minimum: binary((a, b, out, count) => {
    for (let i = 0; i < count; i++) out[i] = Math.min(a[i]!, b[i]!);
  }),
  maximum: binary((a, b, out, count) => {
    for (let i = 0; i < count; i++) out[i] = Math.max(a[i]!, b[i]!);
  }),
  absolute: ({ input, out }) => remap(input('value'), Math.abs, out[0]),
  blend: blend(1),
  blendColours: blend(3),
  curve: ({ node, input, out }) =>
    remap(input('value'), curveThrough(node.points as CurvePoints, node.isSmooth as boolean), out[0]),
  gradient({ node, input, out }) {
    const steps = out.map((channelOut, channel) => {
      const points = (node.stops as GradientStops).map(([x, colour]) => [x, channelsOf(colour)[channel]!] as const);
      return remap(input('value'), curveThrough(points, false), channelOut);
    });
    return (count) => steps.forEach((step) => step(count, 0));
  },
  flood({ input, quantiles, out: [out] }) {
    const [values] = input('value');
    const [shares] = input('share');
    const levelOf = curveThrough(quantiles(), false);
    return (count) => {
      for (let i = 0, level = 0; i < count; i++) {
        if (i === 0 || shares[i] !== shares[i - 1]) level = levelOf(shares[i]!);
        out[i] = values[i]! - level;
      }
    };
  },
  monofractal: scaledFractal,
  ridged: scaledFractal,
  hybrid: scaledFractal,
  distort(wiring) {
    const positions = wiring.input('position');
    const pushes = [0, 1, 2].map((axis) => scaledFractal(wiring, axis));
    return (count, detailMeters) => {
      pushes.forEach((push, axis) => {
        const from = positions[axis]!;
        const out = wiring.out[axis]!;
        push(count, detailMeters);
        for (let i = 0; i < count; i++) out[i]! += from[i]!;
      });
    };
  },
};
