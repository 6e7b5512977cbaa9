// The fixtures were written by GDAL 3.13, through scripts/make-geotiffs.js.
import { zlibSync } from 'fflate';
import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { UNPACKERS } from '../../src/common/tiff/blocks';
import { layerStatistics } from '../../src/terrain/core';
import { decodeGeoTiff } from '../../src/terrain/core/formats/geotiff';
import { damaged, expectSoundOrRefused } from '../support/damage';
import { fixture, fixturePath } from '../support/files';
import { readGround } from '../support/ground-files';

const HEIGHTS = Array.from({ length: 72 * 40 }, (_, index) => {
  const column = index % 72;
  const row = Math.floor(index / 72);
  return column >= 64 && row < 16 ? 'void' : 1000 + ((7 * column * column + 131 * row * column) % 9973);
});

describe.each(readdirSync(fixturePath('geotiff')))("GDAL's %s", (name) => {
  const file = fixture(`geotiff/${name}`);

  it('has every height, and its voids stay voids', async () => {
    const { values } = await decodeGeoTiff(file);
    expect(Array.from(values, (value) => (Number.isNaN(value) ? 'void' : value))).toEqual(HEIGHTS);
    const { terrain, warnings } = await readGround(file);
    expect([layerStatistics(terrain.heightMeters).min, warnings.join()]).toEqual([
      1000,
      expect.stringContaining('filled 128 voids'),
    ]);
  });

  it('gives finite ground or a refusal by name when it is damaged', () =>
    expectSoundOrRefused(
      damaged(file),
      readGround,
      ({ terrain }) => expect(layerStatistics(terrain.heightMeters).max).toBeLessThan(Infinity),
      40,
    ));
});

describe('a block that would unpack to more than its size', () => {
  const ROOM = { maxBytes: 100, maxValues: 25, lercPacking: 0 };
  const unpack = async (compression, bytes) => UNPACKERS[compression](Uint8Array.from(bytes), ROOM);

  it('is cut to its size in PackBits', async () =>
    expect([...(await unpack(32773, Array(1000).fill([129, 7]).flat()))]).toEqual(Array(100).fill(7)));

  it('is cut to its size in LZW', async () => {
    // Each code is one byte longer than the one before.
    const codes = [256, 7, ...Array.from({ length: 200 }, (_, index) => 258 + index)];
    const bits = codes.map((code) => code.toString(2).padStart(9, '0')).join('');
    const bytes = bits.match(/.{8}/g).map((byte) => parseInt(byte, 2));
    expect([...(await unpack(5, bytes))]).toEqual(Array(100).fill(7));
  });

  it('is refused in Deflate', () =>
    expect(unpack(8, zlibSync(new Uint8Array(1 << 20)))).rejects.toThrow('more than the 100 bytes'));

  it('is refused in Zstandard', async () => {
    // A frame of one block, which repeats a byte.
    const frame = (count) => [0x28, 0xb5, 0x2f, 0xfd, 0x20, count, (count << 3) | 3, count >> 5, 0, 7];
    expect([...(await unpack(50000, frame(100)))]).toEqual(Array(100).fill(7));
    await expect(unpack(50000, frame(101))).rejects.toThrow('the 100 bytes that it declares');
  });

  it('is refused in LERC', () => {
    const bytes = Buffer.from(fixture('geotiff/lerc.tif').bytes);
    return expect(unpack(34887, bytes.subarray(bytes.indexOf('Lerc2 ')))).rejects.toThrow('claims 1152 values');
  });
});

it('a GeoTIFF whose tiles would take more than 400 MiB is refused before they are unpacked', () => {
  const bytes = Buffer.from(fixture('geotiff/lzw-tiles.tif').bytes);
  for (const tag of ['4201', '4301']) bytes.writeUInt16LE(16_384, bytes.indexOf(`${tag}030001000000`, 0, 'hex') + 8);
  return expect(readGround({ name: 'dem.tif', bytes })).rejects.toThrow('dem.tif: it unpacks to more than 400 MiB');
});
