// Model files for tests, written by other code than reads them.
import { Document, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptEncoder } from 'meshoptimizer/encoder';
import { SphereGeometry } from 'three';
import { textFile } from './files';

/** A box with one corner at the origin. */
export function boxObj(name, width, height, depth, head = '') {
  const corners = [0, 1, 2, 3, 4, 5, 6, 7].map(
    (bits) => `v ${(bits & 1) * width} ${((bits >> 1) & 1) * height} ${(bits >> 2) * depth}`,
  );
  const faces = ['1 3 4 2', '5 6 8 7', '1 2 6 5', '3 7 8 4', '1 5 7 3', '2 4 8 6'].map((face) => `f ${face}`);
  return textFile(name, [head, ...corners, ...faces].join('\n'));
}

/** A red ball of radius 1 called Ball. `change` may add to its document and its node. */
export async function sphereGlb({ name = 'ball.glb', packing, segments = 16, change } = {}) {
  const sphere = new SphereGeometry(1, 2 * segments, segments);
  const document = new Document();
  const buffer = document.createBuffer();
  const accessor = (type, array) => document.createAccessor().setBuffer(buffer).setType(type).setArray(array);
  const primitive = document
    .createPrimitive()
    .setIndices(accessor('SCALAR', sphere.index.array))
    .setAttribute('POSITION', accessor('VEC3', sphere.attributes.position.array))
    .setAttribute('NORMAL', accessor('VEC3', sphere.attributes.normal.array))
    .setAttribute('TEXCOORD_0', accessor('VEC2', sphere.attributes.uv.array))
    .setMaterial(document.createMaterial('Paint').setBaseColorFactor([1, 0, 0, 1]));
  const node = document.createNode().setMesh(document.createMesh('Ball').addPrimitive(primitive));
  document.createScene().addChild(node);
  change?.({ document, node, primitive, accessor });

  const io = new NodeIO().registerExtensions(ALL_EXTENSIONS);
  if (packing === 'draco') {
    io.registerDependencies({ 'draco3d.encoder': await draco.createEncoderModule() });
    document.createExtension(KHRDracoMeshCompression).setRequired(true);
  } else if (packing === 'meshopt') {
    await MeshoptEncoder.ready;
    io.registerDependencies({ 'meshopt.encoder': MeshoptEncoder });
    document.createExtension(EXTMeshoptCompression).setRequired(true);
  }
  return { name, bytes: await io.writeBinary(document) };
}
