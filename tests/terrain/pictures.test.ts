import fc from 'fast-check';
import { encode } from 'fast-png';
import { describe, expect, it } from 'vitest';
import { openingLevel, remarksOn, unusedSettingWarnings } from '../../src/store';
import { layerStatistics } from '../../src/terrain/core';
import { damaged, expectSoundOrRefused } from '../support/damage';
import { fixture, textFile } from '../support/files';
import { readGround, writeLevel } from '../support/ground-files';
import { openInto, openStore, REGISTRY } from '../support/store';
import { anyRows, rowsOf, terrainFromRows } from '../support/terrain';
import { bmpFile, tgaFile } from '../support/unit-files';

const open = (name, options) => readGround(fixture(`heightmaps/${name}`), options);
const spanOf = ({ terrain }) => [layerStatistics(terrain.heightMeters).min, layerStatistics(terrain.heightMeters).max];
const LEVEL = openingLevel(REGISTRY);
const LAND_RANGE = { range: { min: 100, max: 420 } };
const BYTES = { range: { min: 0, max: 255 } };
const rgbPng = (width, pixels) => ({
  name: 'tile.png',
  bytes: encode({
    width,
    height: pixels.length / width,
    channels: pixels[0].length,
    data: Uint8Array.from(pixels.flat()),
  }),
});

const COARSE = expect.stringContaining('only 256 levels of grey');

describe('a picture', () => {
  it.each([
    ['land.jpg', 8, '256 levels of grey, so slopes have coarse steps'],
    ['interlaced-4-bit.png', 320 / 15, '16 levels of grey, so slopes have coarse steps'],
  ])('%s is the land of land.asc to within %d m, with a warning', async (name, toleranceMeters, warning) => {
    const land = rowsOf((await open('land.asc')).terrain).flat();
    const { terrain, warnings } = await open(name, LAND_RANGE);
    const errors = rowsOf(terrain)
      .flat()
      .map((meters, index) => Math.abs(meters - land[index]));
    expect(Math.max(...errors)).toBeLessThan(toleranceMeters);
    expect([terrain.columns, terrain.rows, warnings]).toEqual([65, 49, [expect.stringContaining(warning)]]);
  });

  it('that is blank is flat', async () => {
    const opened = await open('blank-1-bit.png');
    const [min, max] = spanOf(opened);
    expect([opened.terrain.columns, opened.terrain.rows, max - min, opened.warnings]).toEqual([65, 49, 0, []]);
  });

  it('has voids where it has its transparent value', async () => {
    const opened = await open('nodata.png', { range: { min: 0, max: 65_535 } });
    expect(spanOf(opened)[0]).toBeGreaterThanOrEqual(100);
    expect(opened.warnings).toEqual([expect.stringMatching(/^nodata.png: filled \d+ voids/)]);
  });

  it('has voids where its alpha is 0, unless that is everywhere', async () => {
    const holed = await readGround(
      rgbPng(2, [
        [8, 255],
        [0, 0],
        [8, 255],
        [8, 255],
      ]),
      BYTES,
    );
    expect([spanOf(holed), holed.warnings]).toEqual([[8, 8], [expect.stringContaining('filled 1 void')]]);
    const clear = await readGround(
      rgbPng(2, [
        [1, 0],
        [2, 0],
        [3, 0],
        [4, 0],
      ]),
      BYTES,
    );
    expect([spanOf(clear), clear.warnings]).toEqual([
      [1, 4],
      [expect.stringContaining('alpha channel was ignored'), COARSE],
    ]);
  });

  it('is known by its content, and another kind is not called damaged', async () => {
    expect((await readGround({ ...fixture('heightmaps/land.jpg'), name: 'land.png' })).terrain.columns).toBe(65);
    for (const name of ['a.png', 'a.jpg', 'a.tga', 'a.exr'])
      await expect(readGround(textFile(name, 'GIF89a'.padEnd(99)))).rejects.toThrow(`${name}: it is a GIF, not`);
  });

  it('opens as ground when it is dropped alone', async () => {
    const store = openStore(LEVEL);
    await openInto(store, fixture('heightmaps/land.jpg'));
    expect(store.getState().level).toMatchObject({ name: 'land', terrain: { columns: 65, rows: 49 } });
  });

  it('in a BMP with runs of 4 bits has its runs, its single pixels and its skips', async () => {
    const table = [0, 10, 20, 30].flatMap((grey) => [grey, grey, grey, 0]).concat(Array(48).fill(0));
    const runs = [4, 0x12, 0, 0, 0, 3, 0x32, 0x10, 0, 2, 0, 1, 1, 0x30, 0, 1];
    const { terrain } = await readGround(bmpFile({ width: 4, height: 3, bits: 4, compression: 2, table }, runs), BYTES);
    expect(rowsOf(terrain)).toEqual([
      [10, 20, 10, 20],
      [30, 20, 10, 0],
      [0, 0, 0, 30],
    ]);
  });

  it.each([
    ...['nodata.png', 'interlaced-4-bit.png', 'terrarium.png', 'land.jpg', 'slope.exr'].map((name) =>
      fixture(`heightmaps/${name}`),
    ),
    tgaFile({ type: 11, width: 3, height: 2, bits: 8 }, [0x83, 5, 1, 6, 7]),
    bmpFile({ width: 2, height: 2, bits: 8, compression: 1, table: Array(1024).fill(9) }, [2, 1, 0, 0, 2, 0, 0, 1]),
  ])('gives finite ground or a refusal by name when $name is damaged', (file) =>
    expectSoundOrRefused(
      damaged(file),
      readGround,
      (opened) => expect(spanOf(opened).every(Number.isFinite)).toBe(true),
      60,
    ),
  );
});

describe('a map tile', () => {
  it.each([
    ['mapbox.png', 'terrain-rgb'],
    ['terrarium.png', 'terrarium'],
  ])('%s is a slope from 100 to 700 m, and the guess of %s is stated', async (name, encoding) => {
    const opened = await open(name);
    expect([spanOf(opened), opened.unstated.settings.encoding]).toEqual([[100, 700], encoding]);
    expect(remarksOn(opened)).toEqual([expect.stringContaining(`${name}: guessed the ${encoding} encoding`)]);
  });

  it.each([
    ['terrain-rgb', [1, 134, 160], [1, 150, 136], [0, 407.2]],
    ['terrarium', [128, 0, 0], [137, 219, 68], [0, 2523.265625]],
    ['grey', [128, 0, 0], [137, 219, 68], [128, 137]],
  ])('is read as %s when that is asked for', async (encoding, low, high, span) => {
    const opened = await readGround(rgbPng(2, [low, low, high, high]), { encoding, ...BYTES });
    expect([spanOf(opened), opened.unstated.guesses.includes('encoding')]).toEqual([span.map(Math.fround), false]);
  });

  it('is not what a tinted picture is taken for, though the question is left open', async () => {
    const pixels = Array.from({ length: 64 }, (_, index) => [90 + index, 60 + index, 20]);
    const { unstated, warnings } = await readGround(rgbPng(8, pixels));
    expect([unstated.settings.encoding, warnings]).toEqual([
      'grey',
      [expect.stringContaining('its red channel'), COARSE],
    ]);
  });
});

describe('an EXR', () => {
  it('of one R channel is in metres', async () => {
    const opened = await open('slope.exr');
    expect([opened.terrain.columns, opened.terrain.rows, spanOf(opened)]).toEqual([8, 8, [10, 45]]);
  });

  it('of our own comes back exactly and without a question, even if its heights are under a metre', () =>
    fc.assert(
      fc.asyncProperty(anyRows(20, fc.nat(9000)), fc.constantFrom(-7, 7, 9001), async (numbers, divisor) => {
        const rows = numbers.map((row) => row.map((value) => Math.fround(value / divisor + 0)));
        const { bytes } = await writeLevel({ ...LEVEL, terrain: terrainFromRows(rows) }, 'a.exr');
        const { terrain, unstated } = await readGround({ name: 'renamed.exr', bytes });
        expect([rowsOf(terrain), unstated]).toEqual([rows, undefined]);
      }),
      { numRuns: 25 },
    ));
});

describe('a .raw', () => {
  const hill = (Type, columns, rows, top) =>
    Type.from(
      { length: columns * rows },
      (_, at) => (top / 4) * (2 + Math.sin((at % columns) / 30) + Math.cos(at / columns / 20)),
    );
  const raw = (values, name = 'hill.raw') => ({ name, bytes: new Uint8Array(values.buffer) });

  it.each([
    [8, 512, Uint8Array, 255],
    [8, 513, Uint8Array, 255],
    [16, 512, Uint16Array, 65_535],
    [32, 256, Float32Array, 900],
  ])('of %d bits and %d a side opens, and the guess is stated', async (bits, side, Type, top) => {
    const values = hill(Type, side, side, top);
    const { terrain, unstated } = await readGround(raw(values), { range: { min: 0, max: top } });
    expect(unstated.guesses).toContain(`${side} × ${side} vertices, ${bits} bits a height`);
    expect(rowsOf(terrain).at(-1)).toEqual([...values.subarray(0, side)]);
  });

  it('of 16 bits and 512 × 256 is not taken for a square of 8 or 32', async () => {
    await expect(readGround(raw(hill(Uint16Array, 512, 256, 65_535)))).rejects.toThrow(/of 16 bits.*like 512x256/);
    const widened = Uint16Array.from(hill(Uint8Array, 512, 256, 255), (value) => 257 * value);
    await expect(readGround(raw(widened))).rejects.toThrow(/of 16 bits.*like 512x256/);
  });

  it('of 8 bits under the name .r16 is refused with its depth, and opens with it', async () => {
    const file = raw(hill(Uint8Array, 512, 512, 255), 'hill.r16');
    await expect(readGround(file)).rejects.toThrow('seem to have 8 bits, which --depth 8 reads');
    expect((await readGround(file, { bitDepth: 8 })).terrain).toMatchObject({ columns: 512, rows: 512 });
  });

  it('of fractions keeps them until a range is given', async () => {
    const file = raw(Float32Array.of(0, 0.25, 0.5, 1), 'hill.r32');
    expect([spanOf(await readGround(file)), spanOf(await readGround(file, LAND_RANGE))]).toEqual([
      [0, 1],
      [100, 420],
    ]);
  });
});

it.each([
  ['mapbox.png', ['range', 'size', 'byteOrder', 'bitDepth']],
  ['land.jpg', ['size', 'byteOrder', 'bitDepth']],
  ['slope.exr', ['range', 'size', 'byteOrder', 'encoding', 'bitDepth']],
])('names the settings that %s has no use for', async (name, unused) => {
  const given = {
    ...LAND_RANGE,
    cellMeters: 3,
    size: { columns: 4, rows: 4 },
    byteOrder: 'big',
    firstRow: 'south',
    encoding: name === 'land.jpg' ? 'grey' : 'terrain-rgb',
    bitDepth: 8,
  };
  const warnings = unusedSettingWarnings(await open(name, given), given);
  expect(warnings.map((warning) => /so (\w+) was not used/.exec(warning)[1])).toEqual(unused);
});
