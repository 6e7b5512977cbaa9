// Musgrave's fractals: a basis repeated at scales that halve.
import { clamp } from '../../../common/maths';
import { log } from '../../../common/portable-maths';
import type { BasisName } from '../node-types';
import { gradientNoise, valueNoise } from './lattice';
import { combineSeeds, createOctave, type Octave, type Channels } from './octave';
import { sparseNoise, voronoiNoise } from './scattered';
import type { Basis, NoiseWorkspace } from './workspace';

export const BASIS_FUNCTIONS: Readonly<Record<BasisName, Basis>> = {
  value: valueNoise,
  gradient: gradientNoise,
  voronoi: voronoiNoise,
  sparse: sparseNoise,
};

export interface FractalSettings {
  readonly type: 'monofractal' | 'ridged' | 'hybrid';
  readonly basis: BasisName;
  readonly largestFeatureMeters: number;
  readonly smallestFeatureMeters: number;
  readonly seed: number;
  readonly fourthMeters: number;
  readonly offset?: number;
  readonly gain?: number;
}

export interface FractalOctave extends Octave {
  readonly featureMeters: number;
  /** Below 1 for the last of a fractional count. */
  readonly share: number;
}

export function octavesOf(settings: FractalSettings): FractalOctave[] {
  const halvings = log(settings.largestFeatureMeters / settings.smallestFeatureMeters) / Math.LN2;
  const count = Math.max(halvings, 0) + 1;
  const octaves: FractalOctave[] = [];
  let featureMeters = settings.largestFeatureMeters;
  for (let index = 0; index < count - 1e-9; index++) {
    const octave = createOctave(combineSeeds(settings.seed, index), featureMeters, settings.fourthMeters);
    octaves.push({
      transform: octave.transform,
      w: octave.w,
      seed: octave.seed,
      featureMeters,
      share: Math.min(count - index, 1),
    });
    featureMeters /= 2;
  }
  return octaves;
}

/** A ridge of noise this far from zero is as high as ridges are on average. */
const TYPICAL_MAGNITUDE = 0.27;

type Accumulate = (
  workspace: NoiseWorkspace,
  out: Float64Array,
  roughness: Float64Array,
  count: number,
  share: number,
  offset: number,
  gain: number,
) => void;

const RULES: Readonly<Record<FractalSettings['type'], Accumulate>> = {
  // From the finest octave up, by Horner's rule, which needs no strengths.
  monofractal({ noise }, out, roughness, count, share) {
    for (let index = 0; index < count; index++) out[index] = out[index]! * roughness[index]! + share * noise[index]!;
  },
  ridged({ noise, strengths, weights }, out, roughness, count, share, offset, gain) {
    for (let index = 0; index < count; index++) {
      const ridge = offset - Math.abs(noise[index]!);
      const signal = weights[index]! * ridge * ridge;
      out[index]! += share * strengths[index]! * signal;
      weights[index] = gain * signal < 1 ? gain * signal : 1;
      strengths[index]! *= roughness[index]!;
    }
  },
  hybrid({ noise, strengths, weights }, out, roughness, count, share, offset) {
    for (let index = 0; index < count; index++) {
      const signal = weights[index]! * (noise[index]! + offset) * strengths[index]!;
      out[index]! += share * signal;
      weights[index] = signal < 1 ? signal : 1;
      strengths[index]! *= roughness[index]!;
    }
  },
};

/**
 * Writes the fractal at up to BATCH_POINTS positions. Octaves fade to their average between twice `detailMeters` and
 * once, so that coarse ground lies where the fine ground does.
 */
export type Fractal = (
  positions: Channels,
  roughness: Float64Array,
  count: number,
  detailMeters: number,
  out: Float64Array,
) => void;

export function createFractal(settings: FractalSettings, workspace: NoiseWorkspace): Fractal {
  const { type, offset = 0, gain = 0 } = settings;
  const octaves = octavesOf(settings);
  const basis = BASIS_FUNCTIONS[settings.basis];
  const accumulate = RULES[type];
  if (type === 'monofractal') octaves.reverse();
  const average = type === 'ridged' ? TYPICAL_MAGNITUDE : 0;
  return (positions, roughness, count, detailMeters, out) => {
    const { noise, strengths, weights } = workspace;
    out.fill(0, 0, count);
    strengths.fill(1, 0, count);
    weights.fill(1, 0, count);
    for (const octave of octaves) {
      const kept = clamp(octave.featureMeters / detailMeters - 1, 0, 1);
      if (kept === 0 && type === 'monofractal') continue;
      if (kept === 0) noise.fill(average, 0, count);
      else basis(octave, positions, count, noise, workspace);
      if (kept > 0 && kept < 1) {
        for (let index = 0; index < count; index++)
          noise[index] = average + kept * ((average ? Math.abs(noise[index]!) : noise[index]!) - average);
      }
      accumulate(workspace, out, roughness, count, octave.share, offset, gain);
    }
  };
}
