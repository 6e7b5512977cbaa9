import { decode } from 'fast-png';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { STOCK_PLANET } from '../../src/planet/model';
import { sandtable } from '../support/cli';
import { heightOf, planetJson, rampNodes } from '../support/planet';

const folder = mkdtempSync(join(tmpdir(), 'sandtable-'));
afterAll(() => rmSync(folder, { recursive: true }));
const put = (name, nodes, more) => writeFileSync(join(folder, name), JSON.stringify(planetJson(nodes, more)));
const run = (line) => sandtable(folder, 'planet', ...line.split(' '));

put('ramp.json', rampNodes(1000));
put('high.json', { height: { type: 'add', a: 'up', b: 1 }, up: { type: 'altitude' } });

describe('planet sample', () => {
  it('prints each place in order, southern and western ones too', () => {
    expect(JSON.parse(run('sample ramp.json --at -30,-70.5 --at 90,0 --at=0,200').stdout)).toEqual([
      { latitude: -30, longitude: -70.5, heightMeters: expect.closeTo(-3000, 6) },
      { latitude: 90, longitude: 0, heightMeters: expect.closeTo(6000, 6) },
      { latitude: 0, longitude: 200, heightMeters: 0 },
    ]);
  });

  it("takes the app's default planet without a file", () => {
    expect(JSON.parse(run('sample --at 10,20').stdout)[0].heightMeters).toBe(heightOf(STOCK_PLANET.definition, 10, 20));
  });

  it('exits with 1 for a bad planet and 2 for a bad place', () => {
    expect(run('sample high.json --at 0,0')).toMatchObject({
      status: 1,
      stdout: '',
      stderr: expect.stringMatching(/^high.json: node "up" is Altitude/),
    });
    expect(['sample --at 91,0', 'sample --at 5', 'sample'].map((line) => run(line).status)).toEqual([2, 2, 2]);
  });
});

describe('planet export', () => {
  it('writes equirectangular maps with north up and −180° at the left', () => {
    put('tilted.json', {
      latitude: { type: 'latitude' },
      height: { type: 'multiply', a: 'latitude', b: 10 },
      east: { type: 'vectorElement', element: 1 },
      colour: { type: 'gradient', value: 'east', stops: [[-1, '#ff0000'], [1, '#00ff00']] }, // prettier-ignore
    });
    const { stderr } = run('export tilted.json --heightmap h.png --colours c.png --width 72');
    const [heights, colours] = ['h.png', 'c.png'].map((name) => decode(readFileSync(join(folder, name))));
    // Rows are 5° apart, from 87.5°N to 87.5°S.
    expect(stderr).toMatch('-875 to 875 m');
    expect([heights.width, heights.height, heights.depth, heights.channels]).toEqual([72, 36, 16, 1]);
    expect([0, 7, 21, 35].map((row) => heights.data[72 * row + 3])).toEqual([65_535, 52_428, 26_214, 0]);
    const pixel = (column, row) => [...colours.data.subarray(3 * (72 * row + column), 3 * (72 * row + column + 1))];
    expect([pixel(35, 5), pixel(36, 5), pixel(36, 30)[2] > 50]).toEqual([[255, 0, 0], [0, 255, 0], true]); // prettier-ignore
  });

  it('writes a preset as a file that gives the same ground', () => {
    run('export --preset desert --json desert.json');
    expect(JSON.parse(run('sample desert.json --at 5,6').stdout)).toEqual(
      JSON.parse(run('sample --preset desert --at 5,6').stdout),
    );
  });
});
