// The buffers that noise is computed in. A sampler makes one set, and all of its fractals take turns with it.
import { BATCH_POINTS, type Octave, type Channels } from './octave';

/** A batch of points, split into runs of neighbours that lie in the same cell. */
export interface Runs {
  /** Where each point lies within its cell, from 0 up to 1. */
  readonly xs: Float64Array;
  readonly ys: Float64Array;
  readonly zs: Float64Array;
  /** The key of each run's cell. */
  readonly keys: Int32Array;
  /** Run n holds the points from starts[n] up to starts[n + 1]. */
  readonly starts: Int32Array;
}

/** The impulses of the cells that Voronoi and sparse noise used last. */
export interface ImpulseCache {
  /** Five numbers an impulse: x, y, z, its reach squared in this slice of w, and its weight. */
  readonly slots: Float32Array;
  /** What each slot was filled for: its cell's key plus the number of lanes, and w. */
  readonly slotKeys: Int32Array;
  readonly slotSlices: Float64Array;
  /** The impulses that can reach the current run, placed from its cell's origin. */
  readonly near: Float64Array;
  /** The middle and the half width of the current run, along x, y and z. */
  readonly box: Float64Array;
}

export interface NoiseWorkspace {
  readonly runs: Runs;
  /**
   * For each of a lattice cell's eight corners, x first: its slopes along x, y and z, and its value at the cell's
   * origin.
   */
  readonly corners: Float64Array;
  /** For each point: the current octave's noise, and the strength and the weight that the octaves before it leave. */
  readonly noise: Float64Array;
  readonly strengths: Float64Array;
  readonly weights: Float64Array;
  /** Made on first use, since it is large and most planets do not need it. */
  impulses: ImpulseCache | undefined;
}

/** Writes the noise at the first `count` positions. It has a mean near 0 and a deviation near BASIS_DEVIATION. */
export type Basis = (
  octave: Octave,
  positions: Channels,
  count: number,
  out: Float64Array,
  workspace: NoiseWorkspace,
) => void;

export function createNoiseWorkspace(): NoiseWorkspace {
  const perPoint = (): Float64Array => new Float64Array(BATCH_POINTS);
  return {
    runs: {
      xs: perPoint(),
      ys: perPoint(),
      zs: perPoint(),
      keys: new Int32Array(BATCH_POINTS),
      starts: new Int32Array(BATCH_POINTS + 1),
    },
    corners: new Float64Array(32),
    noise: perPoint(),
    strengths: perPoint(),
    weights: perPoint(),
    impulses: undefined,
  };
}
