import fc from 'fast-check';
import { encode } from 'fast-png';
import { describe, expect, it } from 'vitest';
import { openPng } from '../../src/common/pictures/png';
import { writeGreyExr } from '../../src/common/pictures/write-exr';
import { writeArrayBuffer } from 'geotiff';
import { createGridBuilder } from '../../src/terrain/core/formats/grid-builder';
import { textFile } from '../support/files';
import { readGround } from '../support/ground-files';
import { heightAt, rowsOf } from '../support/terrain';
import { bmpFile, pngFile, tgaFile } from '../support/unit-files';

// A strip that is twice as long as a terrain may be is quick to read, and is shrunk as a square would be.
const COLUMNS = 16_383;
const ROWS = 5;
const greyAt = (column, row) => (7 * column + 31 * row) % 251;
const northFirst = Array.from({ length: ROWS }, (_, row) =>
  Array.from({ length: COLUMNS }, (_, column) => greyAt(column, row)),
);
const VALUES = northFirst.flat();
const size = { width: COLUMNS, height: ROWS };
const GREYS = Array.from({ length: 256 }, (_, grey) => [grey, grey, grey, 0]).flat();

describe('a heightmap that is larger than a terrain may be', () => {
  it.each([
    ['png', () => encode({ ...size, channels: 1, data: Uint8Array.from(VALUES) })],
    ['raw', () => Uint8Array.from(VALUES)],
    ['r32', () => new Uint8Array(Float32Array.from(VALUES).buffer)],
    ['exr', () => writeGreyExr({ ...size, values: Float32Array.from(VALUES) }, {})],
    ['tga', () => tgaFile({ ...size, type: 3, bits: 8, descriptor: 0x20 }, VALUES).bytes],
    [
      'bmp',
      () =>
        bmpFile(
          { ...size, bits: 8, table: GREYS },
          northFirst.toReversed().flatMap((row) => [...row, 0]),
        ).bytes,
    ],
    ['tif', () => new Uint8Array(writeArrayBuffer(Float32Array.from(VALUES), { ...size }))],
    [
      'asc',
      () =>
        textFile(
          '',
          `ncols ${COLUMNS}\nnrows ${ROWS}\ncellsize 3\n${northFirst.map((row) => row.join(' ')).join('\n')}`,
        ).bytes,
    ],
  ])('is shrunk as .%s, with a notice, and covers the same ground', async (extension, bytesOf) => {
    const name = `strip_${COLUMNS}x${ROWS}.${extension}`;
    const options = { range: { min: 0, max: 255 }, cellMeters: 3, ...(extension === 'raw' && { bitDepth: 8 }) };
    const { terrain, warnings } = await readGround({ name, bytes: bytesOf() }, options);
    expect([terrain.columns, terrain.rows, terrain.cellMeters]).toEqual([8192, 3, 6]);
    expect(rowsOf(terrain).reverse().flat().join()).toBe(
      [0, 2, 4].flatMap((row) => northFirst[row].filter((_, column) => column % 2 === 0)).join(),
    );
    expect(warnings).toContainEqual(expect.stringContaining('16383 × 5 vertices are more than a terrain may have'));
  });

  it('is 4097 a side if it was 8193, and a size that is given for the output is not taken for its own', async () => {
    const bytes = new Uint8Array(8193 ** 2);
    bytes[8193 * 2 + 8190] = 200;
    const options = { size: { columns: 4097, rows: 4097 }, range: { min: 0, max: 255 }, cellMeters: 1, bitDepth: 8 };
    const { terrain, usedSettings } = await readGround({ name: 'big.raw', bytes }, options);
    expect([terrain.columns, terrain.rows, terrain.cellMeters, heightAt(terrain, 4095, 4095)]).toEqual([
      4097, 4097, 2, 200,
    ]);
    expect(usedSettings).not.toContain('size');
  });

  it('keeps an even slope even, in whatever order its rows come', () =>
    fc.assert(
      fc.property(
        fc.integer({ min: 8193, max: 32_769 }),
        fc.shuffledSubarray([0, 1, 2, 3, 4, 5], { minLength: 6 }),
        (columns, order) => {
          const builder = createGridBuilder('a', { columns, rows: 6 });
          for (const row of order)
            builder.add(
              row,
              Float32Array.from({ length: columns }, (_, column) => column / (columns - 1) + row / 5),
            );
          const { values, columns: across, rows: down } = builder.grid;
          const errors = values.map((value, at) =>
            Math.abs(value - (at % across) / (across - 1) - Math.floor(at / across) / (down - 1)),
          );
          expect(errors.reduce((a, b) => Math.max(a, b))).toBeLessThan(1e-5);
        },
      ),
      { numRuns: 10 },
    ));

  it('is inflated in steps if it is a PNG of more than 64 MiB', () => {
    const size = { width: 2900, height: 2900 };
    const rows = new Uint8Array(size.height * (1 + 8 * size.width));
    rows.set([0x12, 0x34], rows.length - 2);
    const picture = openPng(pngFile({ ...size, colourType: 6, depth: 16 }, rows), () => undefined);
    const lastAlphas = Array.from(picture.runs(), ({ samples }) => samples.at(-1));
    expect(lastAlphas).toEqual([...new Array(size.height - 1).fill(0), 0x1234]);
  });

  it('is refused by its header if it is past the limit for that', async () => {
    await expect(readGround(pngFile({ width: 16_386, height: 16_386, colourType: 0 }, []))).rejects.toThrow(
      'The limit for a heightmap is 32769 a side and 16385 × 16385 in all.',
    );
  });
});
