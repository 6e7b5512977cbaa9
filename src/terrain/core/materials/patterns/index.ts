// The ground's patterns, which the view's shader and the bake both read.
import { rock } from './rock';
import { noiseSheet, type Sheet } from './sheet';
import { clumps, cobbles, flowers, gravel, ripples, soil, turf } from './soft-ground';

export { SIDE as PATTERN_SIDE, type Sheet } from './sheet';

export const smoothNoise = (): Sheet => noiseSheet(10, 4, 30);

/** Three layers of four sheets: the fine patterns, the scattered ones, and rock. */
export function patternLayers(): Sheet[][] {
  return [[turf(), soil(), ripples(), cobbles()], [clumps(), gravel(), smoothNoise(), flowers()], rock()];
}
