import { beforeAll, describe, expect, it, vi } from 'vitest';
import { loadScenery } from '../../src/atmosphere/view/load-scenery';
import { stockLevel, writeLevelAs } from '../../src/store';
import { damaged, expectSoundOrRefused, withOddValues } from '../support/damage';
import { contextOf, openStore, REGISTRY } from '../support/store';
import { terrainOf } from '../support/terrain';
import { gltfFile, TRIANGLE } from '../support/unit-files';

// three's file loader reports progress as a browser does, and its glTF loader logs what it makes of damage.
beforeAll(() => {
  vi.stubGlobal('ProgressEvent', Event);
  for (const level of ['warn', 'error']) vi.spyOn(console, level).mockImplementation(() => undefined);
  return () => [vi.unstubAllGlobals(), vi.restoreAllMocks()];
});

const context = contextOf(openStore());
const read = (file) => loadScenery([file], context);

function expectSound({ model, size }) {
  expect(size.length() > 0 && Number.isFinite(size.length())).toBe(true);
  model.updateMatrixWorld();
  model.traverse((part) => part.isMesh && expect(part.matrixWorld.elements.every(Number.isFinite)).toBe(true));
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

describe('scenery in glTF', () => {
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

  it.each([
    ['a node that is its own child', [{ children: [0], mesh: 0 }], 'its node tree loops'],
    ['a node with two parents', [{ children: [1, 1] }, { mesh: 0 }], 'nodes[1] has two parents'],
  ])('is refused for %s', (_, nodes, cause) => expect(read(scene({ nodes }))).rejects.toThrow(cause));
});
