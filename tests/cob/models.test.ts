import { describe, expect, it } from 'vitest';
import { loadSkin, readModel, standInModel } from '../../src/cob/core';
import { fixture, textFile } from '../support/files';
import { dataUri, finder, gltfFile, pngFile, rounded, sample, TRIANGLE, TRIANGLE_BYTES } from '../support/unit-files';

const treeOf = ({ pieces }) => Object.fromEntries(pieces.map(({ name, parent }) => [name, pieces[parent]?.name]));
const vertexOf = ({ vertices }, index) => rounded(vertices.subarray(8 * index, 8 * index + 8));

describe('S3O', () => {
  it('gives the size and both textures from its header', () => {
    const expected = { radiusElmos: 24, heightElmos: 26, textureNames: ['rig1.tga', 'rig2.tga'] };
    expect(readModel(fixture('cob/rig.s3o'))).toMatchObject(expected);
  });

  it('is measured where the header has no size', () => {
    const file = fixture('cob/rig.s3o');
    file.bytes.fill(0, 16, 24);
    // By the boxes in rig.json, x spans −4.5 to 9, y 0 to 19 and z −7.5 to 13.5.
    const { radiusElmos, heightElmos } = readModel(file);
    expect(rounded([radiusElmos, heightElmos])).toEqual(rounded([Math.hypot(13.5, 19, 21) / 2, 19]));
  });

  it('may be a chain of 4,096 pieces', () => {
    const words = new Int32Array(13 + 14 * 4096);
    words[9] = 52;
    for (let piece = 0, at = 13; piece < 4096; piece++, at += 14) {
      words.set([12, piece < 4095 ? 1 : 0, 4 * (at + 13)], at);
      words[at + 13] = 4 * (at + 14);
    }
    const bytes = new Uint8Array(words.buffer);
    bytes.set(Buffer.from('Spring unit'));
    expect(readModel({ name: 'chain.s3o', bytes }).pieces.at(-1).parent).toBe(4094);
  });
});

describe('glTF', () => {
  it('bakes rest rotation and scale into vertices and offsets, one unit to the elmo', () => {
    const quarterTurn = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
    const nodes = [
      { name: 'gun', mesh: 0, translation: [0, 0, 3] },
      { name: 'base', children: [0], translation: [1, 2, 3], rotation: quarterTurn, scale: [2, 2, 2] },
    ];
    const [base, gun] = readModel(gltfFile({ nodes })).pieces;
    expect([rounded(base.offset), rounded(gun.offset), gun.parent]).toEqual([[1, 2, 3], [6, 0, 0], 0]);
    expect(vertexOf(gun, 1)).toEqual([0, 0, -2, 1, 0, 0, 2, 0]);
  });

  it('keeps a mirrored face turned outward, and works out missing normals', () => {
    const nodes = [{ mesh: 0, matrix: [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] }];
    for (const attributes of [TRIANGLE.attributes, { POSITION: 0 }]) {
      const [piece] = readModel(gltfFile({ nodes, meshes: [{ primitives: [{ attributes }] }] })).pieces;
      const corners = Array.from(piece.triangles, (index) => vertexOf(piece, index).slice(0, 6));
      expect(corners).toEqual([[0, 1, 0, 0, 0, 1], [-1, 0, 0, 0, 0, 1], [0, 0, 0, 0, 0, 1]]); // prettier-ignore
    }
  });

  it('puts several roots under one', () => {
    const model = readModel(gltfFile({ nodes: [{ name: 'a' }, {}] }));
    expect(treeOf(model)).toEqual({ '(unit)': undefined, a: '(unit)', node1: '(unit)' });
  });

  it('finds its buffer, and the textures that a Recoil game gives it, beside it', () => {
    const file = gltfFile({ buffers: [{ uri: 'my%20unit.bin' }] });
    const lua = textFile('unit.gltf.lua', 'model = { radius = 26.0, tex1 = "a.dds", tex2 = "b.dds" }\nreturn model');
    const model = readModel(file, finder({ name: 'my unit.bin', bytes: TRIANGLE_BYTES }, lua));
    expect(model).toMatchObject({ radiusElmos: 26, textureNames: ['a.dds', 'b.dds'] });
    expect(() => readModel(file)).toThrow('unit.gltf: its geometry is in "my unit.bin". Add that file too.');
  });

  it.each([
    [{ tex1: 'a.dds' }, [1, 3, -2], [0, 0, -1, 0, 1, 0, 0, 0]],
    [{ tex1: 'a.dds', s3oCompat: true }, [-1, 3, 2], [0, 0, 1, 0, 1, 0, 0, 0]],
    [{}, [1, 2, 3], [0, 1, 0, 0, 0, 1, 0, 1]],
  ])('has z up and v inverted only if it is made for Recoil: %j', (extras, offset, vertex) => {
    const file = gltfFile({ scenes: [{ nodes: [0], extras }], nodes: [{ mesh: 0, translation: [1, 2, 3] }] });
    const [piece] = readModel(file).pieces;
    expect([rounded(piece.offset), vertexOf(piece, 2)]).toEqual([offset, vertex]);
  });

  it('shows each material of a node in one skin, with repeats and glow', async () => {
    const greenThenBlue = pngFile({ width: 2, height: 1, colourType: 2 }, [0, 0, 255, 0, 0, 0, 255]);
    const model = readModel(
      gltfFile({
        meshes: [{ primitives: [0, 1, 2, 3].map((material) => ({ ...TRIANGLE, material })) }],
        materials: [
          { pbrMetallicRoughness: { baseColorFactor: [1, 0.2159, 0, 1], roughnessFactor: 0.2 } },
          { pbrMetallicRoughness: { baseColorTexture: { index: 0 } } },
          { pbrMetallicRoughness: { baseColorFactor: [0, 0, 0, 0] }, emissiveFactor: [1, 0, 0], alphaMode: 'MASK' },
          { pbrMetallicRoughness: { baseColorTexture: { index: 1 } } },
        ],
        textures: [{ source: 0 }, { source: 1 }],
        images: [{ uri: dataUri(greenThenBlue.bytes) }, { uri: 'gone.png' }],
      }),
    );
    const { colour, extra, missing } = await loadSkin(model, finder());
    /** Along a primitive's first edge, where its own u runs from 0 to 2. */
    const along = (picture, primitive, share) => {
      const [from, to] = [0, 1].map((corner) =>
        vertexOf(model.pieces[0], model.pieces[0].triangles[3 * primitive + corner]),
      );
      return sample(picture, from[6] + share * (to[6] - from[6]), from[7]);
    };
    expect([along(colour, 0, 0.5), along(extra, 0, 0.5)]).toEqual([[255, 128, 0, 0], [0, 204, 0, 255]]); // prettier-ignore
    expect([1, 3, 5, 7].map((eighths) => along(colour, 1, eighths / 8)[1])).toEqual([255, 0, 255, 0]);
    expect([along(colour, 2, 0.5), along(extra, 2, 0.5)]).toEqual([[255, 0, 0, 0], [255, 0, 0, 0]]); // prettier-ignore
    expect(missing).toEqual(['gone.png']);
  });

  it('says what it leaves out', async () => {
    const model = readModel(gltfFile({ meshes: [{ primitives: [TRIANGLE, { ...TRIANGLE, mode: 1 }] }] }));
    expect((await loadSkin(model, finder())).problems).toEqual(['unit.gltf: its points and lines are not shown.']);
  });

  const accessor = { bufferView: 0, componentType: 5126, count: 3, type: 'VEC3' };
  it.each([
    [{ extensionsRequired: ['KHR_draco_mesh_compression'] }, 'it needs "KHR_draco_mesh_compression"'],
    [{ extensionsRequired: ['EXT_meshopt_compression'] }, 'it needs "EXT_meshopt_compression"'],
    [{ asset: { version: '1.0' } }, 'it is glTF version "1.0"'],
    [{ accessors: [{ ...accessor, sparse: {} }] }, 'accessors[0] is sparse'],
    [{ accessors: [{ ...accessor, count: 4e9 }] }, 'accessors[0] claims 4000000000 values'],
    [{ nodes: [{ name: 'body', mesh: 0, skin: 0 }] }, 'node "body" is a skinned mesh'],
    [{ nodes: [{ children: [1] }, { children: [0] }] }, 'its node tree loops'],
    [{ nodes: [{ children: [1] }, { name: 'a', children: [1] }] }, 'node "a" appears twice'],
    [{ nodes: [{ mesh: 7 }] }, 'it refers to meshes[7]'],
    [{ nodes: [{ scale: [1] }] }, 'nodes.0.scale is wrong'],
    [
      { nodes: Array(4000).fill({ mesh: 0 }), meshes: [{ primitives: Array(4000).fill({ attributes: {} }) }] },
      'it has too much geometry',
    ],
  ])('is refused with its cause (%#)', (changes, cause) => {
    expect(() => readModel(gltfFile(changes))).toThrow(`unit.gltf: ${cause}`);
  });
});

describe('a stand-in model', () => {
  const originOf = ({ pieces }, name) => {
    const { parent, offset } = pieces.find((piece) => piece.name === name);
    return Array.from(
      offset,
      (value, axis) => value + (parent < 0 ? 0 : originOf({ pieces }, pieces[parent].name)[axis]),
    );
  };

  it('hangs limbs and guns where their names suggest', () => {
    const parents = {
      torso: 'pelvis',
      lfoot: 'lleg',
      rfoot: 'RightShin',
      lleg: 'lthigh',
      RightShin: 'thigh_r',
      lthigh: 'pelvis',
      thigh_r: 'pelvis',
      flare1: 'barrel1',
      flare2: 'barrel2',
      barrel1: 'torso',
      barrel2: 'torso',
      gizmo: 'pelvis',
      pelvis: undefined,
    };
    const model = standInModel(Object.keys(parents));
    expect(treeOf(model)).toEqual(parents);
    expect(model.pieces.every(({ parent }, index) => parent < index)).toBe(true);
    const left = originOf(model, 'lfoot');
    const right = originOf(model, 'rfoot');
    expect(left[0]).toBeGreaterThan(0);
    expect(right).toEqual([-left[0], left[1], left[2]]);
    expect(originOf(model, 'flare1')[0]).not.toBe(originOf(model, 'flare2')[0]);
  });

  it('is a row under the first piece where no name is known', () => {
    const model = standInModel(['p', 'q', 's']);
    expect(treeOf(model)).toEqual({ p: undefined, q: 'p', s: 'p' });
    expect(['p', 'q', 's'].map((name) => originOf(model, name)[0])).toEqual([-4, 0, 4]);
  });
});
