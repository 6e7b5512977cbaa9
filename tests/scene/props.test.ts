import { getBounds } from '@gltf-transform/core';
import { KHRMaterialsClearcoat } from '@gltf-transform/extensions';
import { encode } from 'fast-png';
import { describe, expect, it } from 'vitest';
import { kindsIn, NOTHING_PLACED, writePropGlb } from '../../src/placement/core';
import { gltfRemarksOn, readGlb } from '../support/gltf';
import { boxObj, readModel, sphereGlb } from '../support/models';

const pictureOf = (red) => encode({ width: 1, height: 1, channels: 3, data: Uint8Array.of(red, 128, 255) });

async function glbOfModel(file, metersPerUnit = 1) {
  const { content } = await readModel(file);
  return writePropGlb({ models: [{ id: 'mine', name: 'Mine', metersPerUnit, content }] }, 'mine');
}

describe('a prop as a GLB', () => {
  it.each(kindsIn(NOTHING_PLACED))('is valid for the %s', async (kind) => {
    expect(await gltfRemarksOn(await writePropGlb(NOTHING_PLACED, kind, 3))).toEqual([]);
  });

  it('is in metres, with the middle of its floor at the origin', async () => {
    const bytes = await glbOfModel(boxObj('crate.obj', 200, 300, 400), 0.01);
    expect(await gltfRemarksOn(bytes)).toEqual([]);
    expect(getBounds((await readGlb(bytes)).getDefaultScene())).toEqual({ min: [-1, 0, -2], max: [1, 3, 2] });
  });

  it("keeps a model's mesh names, materials and pictures", async () => {
    const file = await sphereGlb({
      change({ document, node, primitive }) {
        const texture = (red) => document.createTexture().setMimeType('image/png').setImage(pictureOf(red));
        const coat = document.createExtension(KHRMaterialsClearcoat).createClearcoat().setClearcoatTexture(texture(30));
        const glaze = document.createMaterial('Glaze').setBaseColorTexture(texture(10)).setNormalTexture(texture(20));
        glaze.setExtension('KHR_materials_clearcoat', coat);
        const lid = document.createMesh('Lid').addPrimitive(primitive.clone().setMaterial(glaze));
        node.addChild(document.createNode().setMesh(lid).setTranslation([0, 3, 0]));
      },
    });
    const bytes = await glbOfModel(file);
    expect(await gltfRemarksOn(bytes)).toEqual([]);
    const [ball, lid] = (await readGlb(bytes)).listMeshes();
    expect([ball.getName(), lid.getName()]).toEqual(['Ball', 'Lid']);
    expect(ball.listPrimitives()[0].getMaterial().getBaseColorFactor()).toEqual([1, 0, 0, 1]);
    const [primitive] = lid.listPrimitives();
    expect(primitive.getAttribute('POSITION').getMin([])[1]).toBeCloseTo(3);
    const glaze = primitive.getMaterial();
    const textures = [
      glaze.getBaseColorTexture(),
      glaze.getNormalTexture(),
      glaze.getExtension('KHR_materials_clearcoat').getClearcoatTexture(),
    ];
    expect(textures.map((texture) => [...texture.getImage()])).toEqual([10, 20, 30].map((red) => [...pictureOf(red)]));
  });
});
