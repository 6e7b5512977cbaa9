import fc from 'fast-check';
import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { filesOfZip, listUnits, loadSkin, readModel, readPicture, writeAnimatedGlb } from '../../src/cob/core';
import { damaged, expectSoundOrRefused, withOddValues } from '../support/damage';
import { fixture } from '../support/files';
import {
  bmpFile,
  dataUri,
  ddsFile,
  finder,
  gltfFile,
  lazyFile,
  lazyFiles,
  pngFile,
  tgaFile,
  TRIANGLE,
} from '../support/unit-files';

async function expectSoundModel(model) {
  expect(Number.isFinite(model.radiusElmos + model.heightElmos)).toBe(true);
  for (const [index, { parent, offset, vertices, triangles }] of model.pieces.entries()) {
    expect(parent < index && parent >= 0 === index > 0).toBe(true);
    expect([...offset, ...vertices].every(Number.isFinite)).toBe(true);
    expect(triangles.length % 3 === 0 && triangles.every((corner) => 8 * corner < vertices.length)).toBe(true);
  }
  const { colour } = await loadSkin(model, finder());
  expect(colour.data).toHaveLength(4 * colour.width * colour.height);
}

const noise = (count) => Array.from({ length: count }, (_, at) => (at * 37) % 256);
const png = pngFile({ width: 2, height: 2, colourType: 6 }, [0, ...noise(8), 1, ...noise(8)]);

describe('damage gives a sound result or a refusal by name', () => {
  const rig = fixture('cob/rig.s3o');
  it('in an S3O', () => expectSoundOrRefused(damaged(rig), readModel, expectSoundModel));

  it('in a .glb', async () => {
    const model = readModel(rig);
    const skin = await loadSkin(model, finder());
    const bytes = await writeAnimatedGlb({ name: 'rig', model, skin, teamColour: [0, 0, 0], poses: [] });
    await expectSoundOrRefused(damaged({ name: 'rig.glb', bytes }), readModel, expectSoundModel);
  });

  it('in the values of a .gltf', () => {
    const file = gltfFile({
      scenes: [{ nodes: [0], extras: { elmosPerUnit: 8 } }],
      nodes: [{ children: [1], mesh: 0, scale: [1, 2, 3] }, { mesh: 0, rotation: [0, 1, 0, 0] }], // prettier-ignore
      meshes: [{ primitives: [{ ...TRIANGLE, material: 0 }, { attributes: { POSITION: 0 }, mode: 5 }] }], // prettier-ignore
      materials: [{ emissiveFactor: [1, 1, 1], emissiveTexture: { index: 0, texCoord: 0 } }],
      textures: [{ source: 0 }],
      images: [{ uri: dataUri(png.bytes) }],
    });
    return expectSoundOrRefused(withOddValues(file), readModel, expectSoundModel);
  });

  it.each([
    ['DXT5', ddsFile(8, 4, { 28: 3, 80: 4, 84: 'DXT5' }, noise(64))],
    ['plain DDS', ddsFile(2, 2, { 80: 0x41, 88: 32, 92: 0xff, 96: 0xff00, 100: 0xff0000 }, noise(16))],
    ['TGA with runs', tgaFile({ type: 9, width: 4, height: 2, bits: 8, palette: noise(6) }, [0x85, 1, 1, 0, 1])],
    ['BMP', bmpFile({ width: 4, height: 2, bits: 8, table: noise(16) }, noise(8))],
    ['PNG', png],
  ])('in a %s', (_, file) =>
    expectSoundOrRefused(damaged(file), readPicture, ({ width, height, data }) => {
      expect(data).toHaveLength(4 * width * height);
      expect(data.length).toBeLessThan(256 * file.bytes.length);
    }),
  );

  it('in a zip', () => {
    const text = strToU8('sleep 100; '.repeat(20));
    const zip = { name: 'game.sdz', bytes: zipSync({ a: text, b: [text, { level: 0 }] }, { mtime: '2000-01-02' }) };
    const readAll = async ({ name, bytes }) =>
      Promise.all((await filesOfZip(lazyFile(name, bytes))).map((file) => file.read()));
    return expectSoundOrRefused(damaged(zip), readAll, (contents) => {
      for (const content of contents) expect(content).toEqual(text);
    });
  });
});

describe('a unit definition that makes no sense leaves its script listed', () => {
  async function expectListed(text) {
    const units = await listUnits(
      lazyFiles({ 'units/a.lua': text, 'units/b.fbi': text, 'gamedata/unitdefs.lua': text, 'z.cob': '' }),
    );
    expect(units.map(({ script }) => script?.path)).toContain('z.cob');
  }

  it('whatever its words', () => {
    const words = `return function end if a a.a = { } [ ] [[ ( ) , ; .. - " ' \\ 1 speed -- /*`.split(' ');
    const texts = fc.array(fc.constantFrom(...words), { maxLength: 40, size: 'max' }).map((list) => list.join(' '));
    return fc.assert(fc.asyncProperty(texts, expectListed), { numRuns: 500 });
  });

  it.each(['{', '(', '[', '- ', 'a{', 'a=a..a..1 ', '"\\', '--[=', '[a]{'])('however often %s repeats', (part) =>
    expectListed(`a = {} a.a = a a = "x" a = ${part.repeat(50_000)}`),
  );
});
