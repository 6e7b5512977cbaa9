import { EXTMeshGPUInstancing, EXTTextureWebP, KHRMeshQuantization } from '@gltf-transform/extensions';
import { decode } from 'fast-png';
import { Triangle, Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { textFile } from '../support/files';
import { gltfErrorsIn } from '../support/gltf';
import { boxObj, materialsOf, readModel, sphereGlb } from '../support/models';
import { pngFile, rounded, tgaFile } from '../support/unit-files';

/** 32 × 16 quads, less one triangle of each at the two poles. */
const BALL_TRIANGLES = 960;
const WEBP_PIXEL = Buffer.from('UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==', 'base64');

const ball = async (options) => (await readModel(await sphereGlb(options))).content;
const sizeOf = ({ size }) => [size.x, size.y, size.z].map((units) => Math.round(100 * units) / 100);
const pixel = (name, ...rgb) => ({ ...pngFile({ width: 1, height: 1, colourType: 2 }, [0, ...rgb]), name });

/** Whether every triangle is wound anticlockwise as seen from where its first normal points. */
function facesItsNormals({ positions, normals, indices }) {
  const vector = (values, at) => new Vector3().fromArray(values, 3 * indices[at]);
  return Array.from({ length: indices.length / 3 }, (_, triangle) => 3 * triangle).every((at) => {
    const face = new Triangle(...[0, 1, 2].map((corner) => vector(positions, at + corner))).getNormal(new Vector3());
    return face.dot(vector(normals, at)) > 0.5;
  });
}

describe('a glTF', () => {
  it.each([undefined, 'draco', 'meshopt'])(
    'keeps its shape, mesh name and material (packed with %s)',
    async (packing) => {
      const content = await ball({ packing });
      expect(sizeOf(content)).toEqual([2, 2, 2]);
      expect(content.parts).toEqual([{ name: 'Ball', material: 0, indexCount: 3 * BALL_TRIANGLES }]);
      expect(facesItsNormals(content)).toBe(true);
      const [paint] = await materialsOf(content);
      expect([paint.getName(), paint.getBaseColorFactor()]).toEqual(['Paint', [1, 0, 0, 1]]);
      expect(await gltfErrorsIn(content.materials)).toEqual([]);
    },
  );

  it('stands on the middle of its floor, to the millimetre however far off it was', async () => {
    const { positions } = await ball({ change: ({ node }) => node.setTranslation([5e6, 300, -5e6]) });
    // The first vertex is the top pole.
    expect(rounded(positions.subarray(0, 3))).toEqual([0, 2, 0]);
  });

  it('has its quantisation undone', async () => {
    function change({ document, node, primitive }) {
      document.createExtension(KHRMeshQuantization).setRequired(true);
      const positions = primitive.getAttribute('POSITION');
      positions.setArray(Int16Array.from(positions.getArray(), (value) => 32767 * value)).setNormalized(true);
      node.setScale([3, 1, 2]);
    }
    expect(sizeOf(await ball({ change }))).toEqual([6, 2, 4]);
  });

  it('has each of its instances, and a mirrored one the right way out', async () => {
    function change({ document, node, accessor }) {
      const batch = document.createExtension(EXTMeshGPUInstancing).createInstancedMesh();
      batch.setAttribute('TRANSLATION', accessor('VEC3', Float32Array.of(0, 0, 0, 10, 0, 0)));
      batch.setAttribute('SCALE', accessor('VEC3', Float32Array.of(1, 1, 1, -2, 2, 2)));
      node.setExtension('EXT_mesh_gpu_instancing', batch).setRotation([0, Math.SQRT1_2, 0, Math.SQRT1_2]);
    }
    const content = await ball({ change });
    expect([sizeOf(content), content.indices.length / 3, facesItsNormals(content)]).toEqual([
      [4, 4, 13],
      2 * BALL_TRIANGLES,
      true,
    ]);
  });

  it('is posed by its skeleton, and not by the node that holds its skin', async () => {
    function change({ document, node, primitive, accessor }) {
      const count = primitive.getAttribute('POSITION').getCount();
      const joint = document.createNode().setScale([1, 5, 1]);
      document.getRoot().listScenes()[0].addChild(joint);
      primitive.setAttribute('JOINTS_0', accessor('VEC4', new Uint8Array(4 * count)));
      primitive.setAttribute(
        'WEIGHTS_0',
        accessor(
          'VEC4',
          new Float32Array(4 * count).map((_, at) => Number(at % 4 === 0)),
        ),
      );
      node.setScale([9, 9, 9]).setSkin(document.createSkin().addJoint(joint));
    }
    expect(sizeOf(await ball({ change }))).toEqual([2, 10, 2]);
  });

  it('keeps a WebP picture as it is', async () => {
    function change({ document, primitive }) {
      document.createExtension(EXTTextureWebP).setRequired(true);
      primitive
        .getMaterial()
        .setBaseColorTexture(document.createTexture().setMimeType('image/webp').setImage(WEBP_PIXEL));
    }
    const [paint] = await materialsOf(await ball({ change }));
    expect(WEBP_PIXEL.equals(paint.getBaseColorTexture().getImage())).toBe(true);
  });

  it('has a coarse form of a few hundred triangles when it is heavy', async () => {
    const { coarseIndices, coarseCounts } = await ball({ segments: 100 });
    expect(coarseCounts).toEqual([coarseIndices.length]);
    expect(coarseIndices.length / 3).toBeGreaterThan(200);
    expect(coarseIndices.length / 3).toBeLessThanOrEqual(1000);
  });
});

describe('an OBJ with an MTL', () => {
  const hut = (name = 'hut.obj') => boxObj(name, 4, 3, 2, 'mtllib hut.mtl\no Walls\nusemtl plaster');

  it.each(['newmtl plaster\nKd 0.5 1 0\nd 0.25', '\ufeffNEWMTL\tplaster\r\n\tKD\t0,5 1 0 # green\r\nTr 0,75\r\n'])(
    'keeps its names and colours (%#)',
    async (mtl) => {
      const { content, warnings } = await readModel(hut(), textFile('HUT.MTL', mtl));
      const [plaster] = await materialsOf(content);
      // Half way in sRGB is 0.214 of the light.
      expect([
        content.parts[0].name,
        plaster.getName(),
        rounded(plaster.getBaseColorFactor()),
        plaster.getAlphaMode(),
        warnings,
      ]).toEqual(['Walls', 'plaster', [0.214, 1, 0, 0.25], 'BLEND', []]);
    },
  );

  it('is grey where it has no material, so that sunlight does not wash it out', async () => {
    const [plain] = await materialsOf((await readModel(boxObj('box.obj', 1, 1, 1))).content);
    expect(rounded(plain.getBaseColorFactor())).toEqual([0.3801, 0.3801, 0.3801, 1]);
  });

  it('gets a TGA as a PNG, past the options of its map', async () => {
    const tga = { ...tgaFile({ type: 2, width: 1, height: 1, bits: 24 }, [3, 2, 1]), name: 'old wall.tga' };
    const mtl = textFile('hut.mtl', 'newmtl plaster\nmap_Kd -s 2 4 1 -clamp off C:\\art\\old wall.tga');
    const [plaster] = await materialsOf((await readModel(hut(), mtl, tga)).content);
    expect([...decode(plaster.getBaseColorTexture().getImage()).data]).toEqual([1, 2, 3, 255]);
    expect(plaster.getBaseColorFactor()).toEqual([1, 1, 1, 1]);
    expect(plaster.getBaseColorTextureInfo().getExtension('KHR_texture_transform').getScale()).toEqual([2, 4]);
  });

  it('takes the files of its own folder, where others have the same names', async () => {
    const inFolder = (folder) => [
      textFile(`${folder}/hut.mtl`, 'newmtl plaster\nmap_Kd wall.png'),
      pixel(`${folder}/maps/wall.png`, 1, 2, 3),
    ];
    const { usedPaths } = await readModel(hut('pack/b/hut.obj'), ...inFolder('pack/a'), ...inFolder('pack/b'));
    expect(usedPaths).toEqual(['pack/b/hut.obj', 'pack/b/hut.mtl', 'pack/b/maps/wall.png']);
  });

  it('opens without what is missing or unreadable, and says so', async () => {
    const mtl = textFile('hut.mtl', 'newmtl plaster\nmap_Kd wall.png\nmap_Ke glow.png');
    const { content, warnings } = await readModel(hut(), mtl, textFile('glow.png', 'GIF89a'));
    expect(sizeOf(content)).toEqual([4, 3, 2]);
    expect(warnings).toEqual([
      'hut.obj lacks wall.png. Drop all its files at once.',
      expect.stringContaining('hut.obj is shown without one of its pictures. glow.png: it is a GIF'),
    ]);
  });
});
