import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { readAsc, writeAsc } from '../../src/terrain/core/formats/asc';
import { expectGracefulOnDamage } from '../support/damage';
import { jsonAt, lacksSamples, sample, samplePath, textFile } from '../support/files';
import { anyRows, heightAt, rowsOf, terrainFromRows } from '../support/terrain';
import { readGround } from '../support/ground-files';

const HEADER = 'ncols 3\nnrows 2\nxllcorner 100\nyllcorner 200\ncellsize 2.5\nNODATA_value -1\n';
const CLEAN = `${HEADER}1.5 2 3\n4 5 -6.25\n`;
const ROWS = [
  [4, 5, -6.25],
  [1.5, 2, 3],
];
const read = (text) => readAsc(textFile('hill.asc', text));

describe('an ESRI ASCII grid', () => {
  it('has its north row first, and is written back the same', () => {
    const { terrain, warnings } = read(CLEAN);
    expect([rowsOf(terrain), terrain.cellMeters, warnings]).toEqual([ROWS, 2.5, []]);
    expect(new TextDecoder().decode(writeAsc(terrain, 'out.asc').bytes)).toBe(CLEAN.replace('value -1', 'value -9999'));
  });

  it.each([
    ['in capitals', CLEAN.toUpperCase()],
    ['with a byte-order mark and CRLF', `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`],
    ['with tabs and empty rows', CLEAN.replaceAll(' ', '\t').replaceAll('\n', '\n\n')],
    ['under a title', `Survey of 2024\n\n${CLEAN}`],
    ['with semicolons and decimal commas', CLEAN.replaceAll(' ', ';').replaceAll('.', ',')],
    ['with spaces and decimal commas', CLEAN.replaceAll('.', ',')],
    ['with commas', CLEAN.replaceAll(' ', ',')],
    ['with a comma and a space', CLEAN.replaceAll(' ', ', ')],
    ['with its rows wrapped', `${HEADER}1.5 2\n3 4\n5 -6.25`],
    ['with centres and no NODATA', CLEAN.replaceAll('corner', 'center').replace(/NODATA.*\n/, '')],
  ])('reads the same %s, and under any name', async (_, text) => {
    const { terrain } = await readGround(textFile('hill.TXT', text));
    expect([rowsOf(terrain), terrain.cellMeters]).toEqual([ROWS, 2.5]);
  });

  it('has cells in degrees made square: at 60° north, a degree east is half a degree north', () => {
    const { terrain, warnings } = read(CLEAN.replace('100', '11').replace('200', '59.99').replace('2.5', '0.01'));
    expect([terrain.columns, terrain.rows, terrain.cellMeters]).toEqual([3, 3, expect.closeTo(556.6, 3)]);
    expect(rowsOf(terrain)).toEqual([ROWS[0], [2.75, 3.5, -1.625], ROWS[1]]);
    expect(warnings[0]).toContain('taken as degrees');
  });

  it('fills voids from their neighbours, and counts them', () => {
    const { terrain, warnings } = read(`${HEADER}1 -1 3\n4 8 nan`);
    expect(rowsOf(terrain)).toEqual([
      [4, 8, 5.5],
      [1, 4, 3],
    ]);
    expect(warnings).toEqual(['hill.asc: filled 2 voids from the neighbouring heights.']);
  });

  it.each([
    [`${HEADER}1 2 3\n4 five 6`, 'hill.asc:8: "five" is not a number'],
    [HEADER + '1.'.repeat(300_000), 'hill.asc:7: "1.1.'],
    [`${HEADER}1 2 3\n4 5`, 'promises 3 × 2 = 6 heights, but there are only 5'],
    [`${HEADER}1 2 3\n4 5 6\n7`, 'hill.asc:9: "7" is one too many'],
    [`${HEADER}1,250 2 3\n4 5 6`, '"1,250" has a comma that may mark decimals or thousands'],
    [`${HEADER}1.250 2,5 3\n4 5 6`, '"1.250" has a point where others have a decimal comma'],
    [`${HEADER}1 2 3\n4 5 -3.4e38`, 'give it as NODATA_value'],
    [`${HEADER}-1 -1 -1\n-1 -1 -1`, 'every cell is NODATA'],
    [CLEAN.replace('cellsize 2.5\n', ''), 'the header has no cellsize'],
    [CLEAN.replace('2.5', '0.000277'), 'its cells are 0.000277 × 0.000277 m, and must be 0.001 to'],
    [CLEAN.replace('ncols 3', 'ncols 900000'), 'The limit for a heightmap is 32769 a side'],
  ])('is refused with its cause (%#)', (text, message) => {
    expect(() => read(text)).toThrow(message);
  });

  it('keeps every 32-bit height through a round trip', () => {
    fc.assert(
      fc.property(
        anyRows(
          6,
          fc.oneof(
            fc.float({ min: -1e5, max: 1e5, noNaN: true }).map((value) => value + 0),
            fc.constant(-9999),
          ),
        ),
        (rows) => {
          const { bytes } = writeAsc(terrainFromRows(rows), 'out.asc');
          expect(rowsOf(readAsc({ name: 'out.asc', bytes }).terrain)).toEqual(rows);
        },
      ),
    );
  });

  it('is taken or refused by name, however it is damaged', () =>
    expectGracefulOnDamage(textFile('hill.asc', CLEAN), readAsc));

  it.skipIf(lacksSamples)('gives the heights of a real survey (needs SANDTABLE_SAMPLES)', () => {
    const manifest = jsonAt(samplePath('heightmaps/manifest.json')).files.find(({ file }) => file.endsWith('.asc'));
    const { terrain, warnings } = readAsc(sample(`heightmaps/${manifest.file}`));
    for (const [column, row, meters] of manifest.probes)
      expect(heightAt(terrain, column, manifest.height - 1 - row)).toBe(Math.fround(meters));
    expect(Math.min(...rowsOf(terrain).flat())).toBe(Math.fround(manifest.min));
    expect(warnings[0]).toContain(manifest.nodataCells.toLocaleString('en'));
  });
});
