import { describe, expect, it } from 'vitest';
import { stockLevel, writeLevelAs } from '../../src/store';
import { damaged, expectSoundOrRefused, withOddValues, withWordsMoved } from '../support/damage';
import { textFile } from '../support/files';
import { boxObj, readModel as read, sphereGlb } from '../support/models';
import { REGISTRY } from '../support/store';
import { terrainOf } from '../support/terrain';
import { gltfFile, TRIANGLE } from '../support/unit-files';

function expectSound({ content }) {
  const { size, positions, normals, uvs, indices, parts } = content;
  expect(Math.hypot(size.x, size.y, size.z)).toBeGreaterThan(0);
  expect([...Object.values(size), ...positions, ...normals, ...uvs].every(Number.isFinite)).toBe(true);
  expect(indices.every((index) => index < positions.length / 3)).toBe(true);
  expect(parts.reduce((sum, { indexCount }) => sum + indexCount, 0)).toBe(indices.length);
}

const scene = (more) =>
  gltfFile({
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ children: [1], mesh: 0, scale: [1, 2, 3] }, { mesh: 0, translation: [4, 0, 0], rotation: [0, 1, 0, 0] }], // prettier-ignore
    meshes: [{ primitives: [{ ...TRIANGLE, material: 0 }, { attributes: { POSITION: 0 }, mode: 5 }] }], // prettier-ignore
    materials: [{ pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1] } }],
    ...more,
  });

describe('a model in glTF', () => {
  it('opens when it is whole', async () => expectSound(await read(scene())));

  it('is sound or refused by name when it holds odd values', () =>
    expectSoundOrRefused(withOddValues(scene()), read, expectSound, 300));

  it('is sound or refused by name when its bytes are damaged', async () => {
    const level = stockLevel(
      REGISTRY,
      terrainOf(3, 3, (column) => column),
    );
    const { bytes } = await writeLevelAs(REGISTRY, 'glb', level, 'hill.glb');
    await expectSoundOrRefused(damaged({ name: 'hill.glb', bytes }), read, expectSound, 100);
  });

  it.each(['draco', 'meshopt'])('is sound or refused by name when it is packed with %s and damaged', async (packing) =>
    expectSoundOrRefused(damaged(await sphereGlb({ packing, segments: 4 })), read, expectSound, 30),
  );

  it.each([
    [{ extensionsRequired: ['ACME_wonders'] }, 'unit.gltf: it needs "ACME_wonders", which Sandtable cannot read.'],
    [{ buffers: [{ uri: 'hall.bin' }] }, 'unit.gltf: its geometry is in "hall.bin". Add that file too.'],
    [{ asset: { version: '1.0' } }, 'unit.gltf: it is glTF version "1.0". Export it as glTF 2.'],
    [
      { bufferViews: [{ buffer: 0, byteLength: 40 }] },
      'accessors[1] claims 3 values, which do not fit in bufferViews[0]',
    ],
    [{ scenes: [{ nodes: [] }] }, 'unit.gltf: its scene has no triangles.'],
  ])('is refused with its cause (%#)', (change, message) => expect(read(scene(change))).rejects.toThrow(message));

  it('is refused before its instances are made, if they come to too many triangles', () => {
    const { accessors } = JSON.parse(Buffer.from(scene().bytes));
    const crowd = scene({
      extensionsUsed: ['EXT_mesh_gpu_instancing'],
      accessors: [...accessors, { componentType: 5126, type: 'VEC3', count: 3_000_001 }],
      nodes: [{ mesh: 0, extensions: { EXT_mesh_gpu_instancing: { attributes: { TRANSLATION: accessors.length } } } }],
    });
    return expect(read(crowd)).rejects.toThrow('unit.gltf: a model may have 3,000,000 triangles.');
  });

  it.each([
    ['a node that is its own child', [{ children: [0], mesh: 0 }], 'its node tree loops'],
    ['a node with two parents', [{ children: [1, 1] }, { mesh: 0 }], 'nodes[1] has two parents'],
  ])('is refused for %s', (_, nodes, cause) => expect(read(scene({ nodes }))).rejects.toThrow(cause));
});

it.each([damaged, withWordsMoved])('an OBJ opens however its MTL is damaged (%#)', (harm) => {
  const mtl = textFile(
    'a.mtl',
    'newmtl wall\nKd 1 0,5 0\nKe .1\nd 0.5\nTr 0\nmap_Kd -s 2 2 1 -o 0 1 -clamp on a b.png\n',
  );
  const readWith = (file) =>
    read(boxObj('a.obj', 1, 1, 1, 'mtllib a.mtl\nusemtl wall'), file).catch((error) => error.message);
  return expectSoundOrRefused(harm(mtl), readWith, expectSound, 60);
});
