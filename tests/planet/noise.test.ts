import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { nextRandom } from '../../src/common/random';
import { BASIS_FUNCTIONS, createFractal, octavesOf } from '../../src/planet/core/noise/fractal';
import { createOctave } from '../../src/planet/core/noise/octave';
import { createNoiseWorkspace } from '../../src/planet/core/noise/workspace';

// Shared, as in a sampler, so that what one call leaves in it would spoil the next.
const workspace = createNoiseWorkspace();
const triple = (points) => [0, 1, 2].map((axis) => Float64Array.from(points, (point) => point[axis]));
function noiseAt(basis, octave, points) {
  const out = new Float64Array(points.length);
  BASIS_FUNCTIONS[basis](octave, triple(points), points.length, out, workspace);
  return [...out];
}
const scattered = (count, reach, random = { seed: 7 }) =>
  Array.from({ length: count }, () => [0, 1, 2].map(() => reach * (nextRandom(random) - 0.5)));
const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** Halves the interval toward the larger change. A jump would stay its size; a slope shrinks with the interval. */
function largestJump(valueAt, steps = 100) {
  let largest = 0;
  for (let step = 0; step < steps; step++) {
    let from = step / 20;
    let to = (step + 1) / 20;
    for (let halvings = 0; halvings < 21; halvings++) {
      const middle = (from + to) / 2;
      if (Math.abs(valueAt(middle) - valueAt(from)) > Math.abs(valueAt(to) - valueAt(middle))) to = middle;
      else from = middle;
    }
    largest = Math.max(largest, Math.abs(valueAt(to) - valueAt(from)));
  }
  return largest;
}

describe.each(Object.keys(BASIS_FUNCTIONS))('%s noise', (basis) => {
  it('has no jump across cells in space, even far from the centre', () => {
    const octave = createOctave(1, 1, 0);
    const along = (start) => (meters) => noiseAt(basis, octave, [[start + meters, 0.7 * meters, -0.4 * meters]])[0];
    expect(Math.max(largestJump(along(-3)), largestJump(along(6e6)))).toBeLessThan(1e-6);
  });

  it('has no jump along the fourth dimension, and changes with it', () => {
    const at = (fourth) => noiseAt(basis, createOctave(2, 1, fourth - 3), [[0.3, 0.1, 0.8]])[0];
    expect(largestJump(at)).toBeLessThan(1e-5);
    expect(new Set([0, 1, 2, 3].map(at)).size).toBe(4);
  });

  it('gives a point the same value whatever else is in its batch', () => {
    fc.assert(
      fc.property(fc.nat(999), fc.constantFrom(0.01, 0.5, 3, 100), (seed, reach) => {
        const octave = createOctave(seed, 1, seed / 7);
        const points = scattered(40, reach, { seed });
        const together = noiseAt(basis, octave, points);
        const alone = points.map((point) => noiseAt(basis, octave, [point])[0]);
        expect(together.map((value, index) => value - alone[index] + 0)).toEqual(points.map(() => 0));
      }),
      { numRuns: 40 },
    );
  });

  it('has a mean of 0 and a deviation of 0.35, and no likeness between seeds', () => {
    const points = scattered(500, 1000);
    const sampled = (first) =>
      Array.from({ length: 40 }, (_, seed) => noiseAt(basis, createOctave(first + seed, 1, 0), points)).flat();
    const values = sampled(0);
    const others = sampled(40);
    expect(Math.abs(mean(values))).toBeLessThan(0.02);
    expect(Math.abs(Math.sqrt(mean(values.map((value) => value ** 2))) - 0.35)).toBeLessThan(0.025);
    expect(Math.abs(mean(values.map((value, index) => value * others[index])))).toBeLessThan(0.004);
  });
});

describe("Musgrave's fractals", () => {
  const points = scattered(20, 1e4);
  const settings = {
    basis: 'gradient',
    largestFeatureMeters: 1000,
    smallestFeatureMeters: 125,
    seed: 3,
    fourthMeters: 0,
  };
  const H = 0.8;
  function fractalAt(more, detailMeters = 0) {
    const out = new Float64Array(points.length);
    createFractal({ ...settings, ...more }, workspace)(
      triple(points),
      out.map(() => 2 ** -H),
      points.length,
      detailMeters,
      out,
    );
    return [...out];
  }
  const near = (values) => values.map((value) => expect.closeTo(value, 12));
  const byRule = (rule) =>
    near(points.map((point) => rule(octavesOf(settings).map((octave) => noiseAt('gradient', octave, [point])[0]))));

  it('have log2(largest / smallest) + 1 octaves, the last of them in part', () => {
    const octaves = octavesOf({ ...settings, largestFeatureMeters: 1e6, smallestFeatureMeters: 1 });
    expect([octaves.length, octaves.at(-1).share]).toEqual([21, expect.closeTo(Math.log2(1e6) - 19)]);
    expect(octavesOf(settings).map(({ featureMeters }) => featureMeters)).toEqual([1000, 500, 250, 125]);
  });

  it('monofractal is fBm', () => {
    expect(fractalAt({ type: 'monofractal' })).toEqual(
      byRule((noise) => noise.reduce((sum, n, i) => sum + n * 2 ** (-i * H), 0)),
    );
  });

  it('ridged weighs each octave by the one before', () => {
    const ridged = ([first, ...rest]) => {
      let signal = (1 - Math.abs(first)) ** 2;
      return rest.reduce((sum, n, i) => {
        signal = Math.min(2 * signal, 1) * (1 - Math.abs(n)) ** 2;
        return sum + signal * 2 ** (-(i + 1) * H);
      }, signal);
    };
    expect(fractalAt({ type: 'ridged', offset: 1, gain: 2 })).toEqual(byRule(ridged));
  });

  it('hybrid weighs each octave by all before', () => {
    const hybrid = ([first, ...rest]) => {
      let weight = first + 0.7;
      return rest.reduce((sum, n, i) => {
        weight = Math.min(weight, 1) * (n + 0.7) * 2 ** (-(i + 1) * H);
        return sum + weight;
      }, weight);
    };
    expect(fractalAt({ type: 'hybrid', offset: 0.7 })).toEqual(byRule(hybrid));
  });

  it('leave out the octaves that are no larger than the detail asked for', () => {
    expect(fractalAt({ type: 'monofractal' }, 250)).toEqual(
      near(fractalAt({ type: 'monofractal', smallestFeatureMeters: 500 })),
    );
  });
});
