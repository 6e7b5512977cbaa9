import { expect, it } from 'vitest';
import { fractalNoise } from '../../src/common/random';
import { inlineWorkers } from '../../src/store';
import { bandsOf, erodeBand, erosionScalesOf, joinBands, transformsOf } from '../../src/terrain/core';
import { eroded } from '../support/erosion';
import { rowsOf, terrainOf } from '../support/terrain';

const hills = terrainOf(65, 513, (column, row) => 120 * fractalNoise(column / 40, row / 40, 5, 4));

it.each([
  ['thermal', 1e-4],
  ['hydraulic', 0.1],
])('%s erosion in bands has no seam: each row is near to that of the map eroded in one piece', (kind, tolerance) => {
  const erosion = { kind, strength: 1, talusDegrees: 30, seed: 1, symmetry: 'none' };
  const scale = erosionScalesOf(hills, transformsOf('none')[0]).at(-1);
  const risesOf = (band) => erodeBand(hills, erosion, scale, band, undefined);
  expect(bandsOf(scale)).toHaveLength(2);
  const joined = joinBands(scale, bandsOf(scale).map(risesOf)).values;
  const whole = risesOf({ fromRow: 0, toRow: scale.rows });
  const shares = Array.from({ length: scale.rows }, (_, row) => {
    const ofRow = (values) => values.subarray(row * scale.columns, (row + 1) * scale.columns);
    const differences = ofRow(joined).map((rise, column) => rise - ofRow(whole)[column]);
    return Math.hypot(...differences) / Math.hypot(...ofRow(whole));
  });
  expect(Math.max(...shares)).toBeLessThan(tolerance);
});

it('erodes to the same heights on one worker and on three that finish out of order', async () => {
  const inline = inlineWorkers(undefined);
  let runCount = 0;
  async function runUnevenly(job, args) {
    runCount++;
    // Of two runs that start together, the second ends first.
    await new Promise((resolve) => setTimeout(resolve, 40 - 5 * runCount));
    return inline.run(job, structuredClone(args));
  }
  const rain = { kind: 'hydraulic', strength: 0.3 };
  const onOne = rowsOf(await eroded(hills, rain));
  expect(rowsOf(await eroded(hills, rain, { ...inline, size: 3, run: runUnevenly }))).toEqual(onOne);
  expect(onOne).not.toEqual(rowsOf(hills));
});
