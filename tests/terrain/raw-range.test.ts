import { expect, it } from 'vitest';
import { layerStatistics } from '../../src/terrain/core';
import { readGround } from '../support/ground-files';

it.each([
  [true, [0.25, 0.75]],
  [false, [-25, 25]],
])(
  'stretches floats under a metre by a range only if that is not for the output (%s)',
  async (isRangeForOutput, meters) => {
    const bytes = new Uint8Array(Float32Array.of(0.25, 0.5, 0.5, 0.75).buffer);
    const { terrain } = await readGround({ name: 'a.r32', bytes }, { range: { min: -50, max: 50 }, isRangeForOutput });
    const { min, max } = layerStatistics(terrain.heightMeters);
    expect([min, max]).toEqual(meters);
  },
);
