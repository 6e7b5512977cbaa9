import { describe, expect, it } from 'vitest';
import { loadSkin, readModel, readPicture } from '../../src/cob/core';
import { fileAt, fixture, textFile } from '../support/files';
import { bmpFile, ddsFile, finder, pixelsOf, pngFile, sample, tgaFile } from '../support/unit-files';

const RED = [255, 0, 0, 255];
const GREEN = [0, 255, 0, 255];
const BLUE = [0, 0, 255, 255];
const WHITE = [255, 255, 255, 255]; // prettier-ignore
const read = async (file) => pixelsOf(await readPicture(file));
const dxt = (kind, block, side = 4) => ddsFile(side, side, { 80: 4, 84: kind }, block);
const BGR = { 80: 0x40, 88: 24, 92: 0xff0000, 96: 0xff00, 100: 0xff };
/** Red and blue in 5-6-5 bits, and then rows that use the codes 0, 1, 2 and 3. */
const RED_TO_BLUE = [0x00, 0xf8, 0x1f, 0x00, 0xe4, 0xe4, 0xe4, 0xe4];
const BLUE_TO_RED = [0x1f, 0x00, 0x00, 0xf8, 0xe4, 0xe4, 0xe4, 0xe4];
const alphas = async (file) => (await read(file)).slice(0, 8).map((pixel) => pixel[3]);

describe('DDS', () => {
  it('mixes a DXT1 block in thirds, or in halves with a clear black', async () => {
    expect((await read(dxt('DXT1', RED_TO_BLUE))).slice(0, 4)).toEqual([
      RED,
      BLUE,
      [170, 0, 85, 255],
      [85, 0, 170, 255],
    ]);
    expect((await read(dxt('DXT1', BLUE_TO_RED))).slice(2, 4)).toEqual([[127, 0, 127, 255], [0, 0, 0, 0]]); // prettier-ignore
  });

  it('takes DXT3 alpha as it is, and always has four colours there', async () => {
    const file = dxt('DXT3', [0x10, 0xf8, 0, 0, 0, 0, 0, 0, ...BLUE_TO_RED]);
    expect(await alphas(file)).toEqual([0, 17, 136, 255, 0, 0, 0, 0]);
    expect((await read(file))[3]).toEqual([170, 0, 85, 255]);
  });

  it('spreads DXT5 alpha over eight steps, or over six with clear and solid', async () => {
    const codes0To7 = [0x88, 0xc6, 0xfa, 0, 0, 0, ...RED_TO_BLUE];
    expect(await alphas(dxt('DXT5', [70, 0, ...codes0To7]))).toEqual([70, 0, 60, 50, 40, 30, 20, 10]);
    expect(await alphas(dxt('DXT5', [0, 50, ...codes0To7]))).toEqual([0, 50, 10, 20, 30, 40, 0, 255]);
  });

  it('crops a block to a smaller picture', async () => {
    expect(await read(dxt('DXT1', RED_TO_BLUE, 2))).toEqual([RED, BLUE, RED, BLUE]);
  });

  it('reads uncompressed pixels by their masks', async () => {
    expect(await read(ddsFile(1, 1, BGR, [1, 2, 3]))).toEqual([[3, 2, 1, 255]]);
    expect(await read(ddsFile(1, 1, { ...BGR, 80: 0x41, 88: 32, 104: 0xff000000 }, [1, 2, 3, 200]))).toEqual([
      [3, 2, 1, 200],
    ]);
    expect(await read(ddsFile(1, 1, { 80: 0x20000, 88: 8, 92: 0xff }, [9]))).toEqual([[9, 9, 9, 255]]);
  });

  it('takes the first mip level that fits, or halves a picture that has none', async () => {
    const grey = (levels, data) => ddsFile(4096, 1, { 28: levels, 80: 0x20000, 88: 8, 92: 0xff }, data);
    const stripes = Array.from({ length: 4096 }, (_, column) => 100 * (column % 2));
    const mip = await readPicture(grey(2, [...stripes, ...Array(2048).fill(7)]));
    const halved = await readPicture(grey(0, stripes));
    expect([mip.width, mip.data[0], halved.width, halved.data[0]]).toEqual([2048, 7, 2048, 50]);
  });
});

describe('TGA, BMP and PNG', () => {
  const corners = [0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255];
  it.each([
    [0x00, [BLUE, WHITE, RED, GREEN]],
    [0x10, [WHITE, BLUE, GREEN, RED]],
    [0x20, [RED, GREEN, BLUE, WHITE]],
    [0x30, [GREEN, RED, WHITE, BLUE]],
  ])('start a TGA from the corner that its descriptor %d names', async (descriptor, pixels) => {
    expect(await read(tgaFile({ type: 2, width: 2, height: 2, bits: 24, descriptor }, corners))).toEqual(pixels);
  });

  const row = { width: 2, height: 1 };
  const grey = (value, alpha = 255) => [value, value, value, alpha];
  it.each([
    [
      'TGA runs',
      tgaFile({ type: 10, width: 3, height: 1, bits: 32 }, [0x81, 5, 5, 5, 6, 0, ...WHITE]),
      [grey(5, 6), grey(5, 6), WHITE],
    ],
    ['grey TGA', tgaFile({ ...row, type: 3, bits: 8 }, [3, 4]), [grey(3), grey(4)]],
    ['16-bit TGA', tgaFile({ ...row, type: 2, bits: 16 }, [0, 0x7c, 0x1f, 0]), [RED, BLUE]],
    ['palette TGA', tgaFile({ ...row, type: 1, bits: 8, palette: corners }, [2, 1]), [BLUE, GREEN]],
    ['padded BMP', bmpFile({ width: 1, height: 2, bits: 24 }, [0, 0, 255, 0, 255, 0, 0, 0]), [BLUE, RED]],
    ['top-down BMP', bmpFile({ width: 1, height: -2, bits: 32 }, [0, 0, 255, 0, 255, 0, 0, 0]), [RED, BLUE]],
    ['4-bit BMP', bmpFile({ ...row, bits: 4, table: [0, 0, 255, 0, 255, 0, 0, 0] }, [0x10, 0, 0, 0]), [BLUE, RED]],
    ['RGB PNG', pngFile({ ...row, colourType: 2 }, [0, 255, 0, 0, 0, 0, 255]), [RED, BLUE]],
    ['grey PNG with alpha', pngFile({ ...row, colourType: 4 }, [0, 1, 2, 3, 4]), [grey(1, 2), grey(3, 4)]],
    ['16-bit PNG', pngFile({ ...row, colourType: 0, depth: 16 }, [0, 1, 2, 3, 4]), [grey(1), grey(3)]],
  ])('read %s', async (_, file, pixels) => expect(await read(file)).toEqual(pixels));
});

it.each([
  [dxt('DX10', RED_TO_BLUE), 'a DX10 format'],
  [dxt('ATI2', RED_TO_BLUE), 'the format "ATI2"'],
  [dxt('DXT1', RED_TO_BLUE, 8), 'the pixels would take bytes 128 to 160'],
  [dxt('DXT1', RED_TO_BLUE, 60000), 'claims 60000 × 60000 pixels'],
  [tgaFile({ type: 10, width: 8000, height: 8000, bits: 24 }, [255, 0, 0, 0]), 'its runs end before'],
  [bmpFile({ width: 1, height: 1, bits: 8, compression: 4 }, []), 'compressed by method 4'],
  [pngFile({ width: 1, height: 1, colourType: 0 }, new Uint8Array(1e6)), 'unpacks to more than'],
  [textFile('skin.dds', 'version https://git-lfs.github.com/spec/v1'), 'Git LFS pointer'],
  [textFile('skin.tif', 'II*'), 'not a DDS, TGA, PNG, BMP or JPEG'],
])('names the cause when a picture cannot be read (%#)', (file, cause) => expect(read(file)).rejects.toThrow(cause));

describe('a skin', () => {
  const rig = readModel(fixture('cob/rig.s3o'));
  const skinOf = (name, file, decodeJpeg) => loadSkin({ ...rig, textureNames: [name, ''] }, () => file, decodeJpeg);
  const redOverBlue = {
    dds: ddsFile(1, 2, BGR, [0, 0, 255, 255, 0, 0]),
    png: pngFile({ width: 1, height: 2, colourType: 2 }, [0, 255, 0, 0, 0, 0, 0, 255]),
  };

  it.each([
    ['a.DDS', 'dds', BLUE],
    ['a.png', 'png', RED],
    ['a.dds', 'png', BLUE],
  ])('has v = 0 at the bottom only where the model asks for a DDS: %s, given as %s', async (name, format, first) => {
    expect(pixelsOf((await skinOf(name, redOverBlue[format])).colour)[0]).toEqual(first);
  });

  it('is plain where a texture is missing or damaged, and says which', async () => {
    const { colour, extra, missing, problems } = await loadSkin(rig, finder(textFile('rig2.tga', 'x')));
    expect([pixelsOf(colour), pixelsOf(extra)]).toEqual([[[200, 200, 200, 0]], [[0, 0, 0, 255]]]);
    expect(missing).toEqual(['rig1.tga']);
    expect(problems).toEqual([expect.stringContaining('rig2.tga: the header')]);
  });

  it('leaves JPEG to the decoder that it is given', async () => {
    const jpeg = { name: 'a.jpg', bytes: Uint8Array.of(0xff, 0xd8, 0xff) };
    const green = async () => ({ width: 1, height: 1, data: Uint8Array.from(GREEN) });
    expect(pixelsOf((await skinOf('a.jpg', jpeg, green)).colour)).toEqual([GREEN]);
    expect((await skinOf('a.jpg', jpeg, () => Promise.reject(new Error('no')))).problems[0]).toContain('damaged JPEG');
    expect((await skinOf('a.jpg', jpeg)).problems[0]).toContain('only the browser');
  });

  it("gives the walker's flare its yellow and its thigh team colour", async () => {
    const model = readModel(fileAt('assets/walker/walker.s3o'));
    const { colour } = await loadSkin(model, finder(fileAt('assets/walker/walker.tga')));
    const lastOf = (name) => sample(colour, ...model.pieces.find((piece) => piece.name === name).vertices.slice(-2));
    expect([lastOf('lflare'), lastOf('lthigh')]).toEqual([[255, 236, 130, 0], [200, 200, 200, 255]]); // prettier-ignore
  });
});
