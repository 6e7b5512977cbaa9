import { log } from '../../common/portable-maths';
import type { CloudLayer, Planet, PlanetNode } from './planet';

/** Puffs of this size show from the ground, however large the weather systems are. */
const PUFF_METERS = 6000;

/** The standard deviation of the sum of the two fractals below. */
const VAPOUR_DEVIATION = 0.54;

/** The level that this share of the vapour exceeds. Vapour is nearly normal, and the logistic curve is near enough to that. */
const levelFor = (cover: number): number => (VAPOUR_DEVIATION * log((1 - cover) / cover)) / 1.7;

/**
 * A layer's density as a small graph. It is returned as the Mountain Height of a planet, so that a sampler can run it.
 */
export function cloudGraphOf(planet: Planet, { largestFeatureMeters, cover, seed }: CloudLayer): Planet {
  const fractal = (type: 'distort' | 'monofractal', largest: number, halvings: number, salt: number): PlanetNode => ({
    type,
    basis: 'gradient',
    largestFeatureMeters: largest,
    smallestFeatureMeters: largest / (1 << halvings),
    roughness: 0.6,
    seed: -1 - 4 * seed - salt,
  });
  const nodes: Planet['nodes'] = {
    winds: { ...fractal('distort', largestFeatureMeters, 2, 0), resultScaleMeters: 0.4 * largestFeatureMeters },
    systems: {
      ...fractal('monofractal', largestFeatureMeters, 7, 1),
      position: 'winds',
      resultScaleMeters: 1,
      roughness: 0.72,
    },
    puffs: { ...fractal('monofractal', Math.min(PUFF_METERS, largestFeatureMeters), 6, 2), resultScaleMeters: 0.45 },
    vapour: { type: 'add', a: 'systems', b: 'puffs' },
    excess: { type: 'subtract', a: 'vapour', b: levelFor(cover) },
    density: {
      type: 'curve',
      value: 'excess',
      isSmooth: true,
      points: [
        [-0.22, 0],
        [0.75, 1],
      ],
    },
  };
  return { ...planet, nodes, outputs: { mountainHeight: cover === 0 || cover === 1 ? cover : 'density' }, clouds: [] };
}
