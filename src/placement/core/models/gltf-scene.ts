// A glTF or a GLB, as surfaces and materials. glTF Transform reads it, and unpacks what is compressed.
import type { Document, GLTF } from '@gltf-transform/core';
import { asciiBytes, type NamedBytes } from '../../../common/bytes';
import { srgbToLinear } from '../../../common/colour';
import { messageOf, quoted } from '../../../common/errors';
import type { OnProgress } from '../../../terrain/core';
import type { Scene, Surface } from './assemble';
import { checkLayout, parseGltf, type Gltf } from './gltf-check';
import { looseCornersOf } from './gltf-loose-box';
import { surfacesOf } from './gltf-surfaces';
import { createIo, MATERIAL_EXTENSION, packMaterials, PLAIN_GREY, warnOfMissing } from './materials';
import type { FoundPicture, MaterialLists } from './materials';
import type { Sources } from './sources';

const DRACO = 'KHR_draco_mesh_compression';
const MESHOPT = 'EXT_meshopt_compression';
const GEOMETRY_EXTENSIONS = [DRACO, MESHOPT, 'KHR_mesh_quantization', 'EXT_mesh_gpu_instancing'];
/** A model that needs one of these still has a shape to show without it. */
const IGNORED_EXTENSIONS = [
  'KHR_lights_punctual',
  'KHR_materials_variants',
  'KHR_texture_basisu',
  'KHR_animation_pointer',
];

/** For the surfaces that have no material. glTF's own default is a bare metal. */
function plainMaterialFor(surfaces: readonly Surface[]): GLTF.IMaterial {
  // A material's colour multiplies those of the vertices.
  const shade = surfaces.some(({ colours }) => colours.length > 0) ? 1 : srgbToLinear(PLAIN_GREY);
  return {
    name: 'Plain',
    doubleSided: true,
    pbrMetallicRoughness: { baseColorFactor: [shade, shade, shade, 1], metallicFactor: 0 },
  };
}

function checkExtensions({ extensionsRequired, extensionsUsed }: Gltf, sources: Sources): void {
  const known = [...GEOMETRY_EXTENSIONS, ...IGNORED_EXTENSIONS];
  const unknown = extensionsRequired.find((name) => !known.includes(name) && !MATERIAL_EXTENSION.test(name));
  if (unknown !== undefined)
    sources.refuse(`it needs ${quoted(unknown)}, which Sandtable cannot read. Export it without that`);
  if ([...extensionsRequired, ...extensionsUsed].includes('KHR_texture_basisu'))
    sources.warnings.add(`${sources.path}: its KTX2 pictures are not shown. Export them as PNG, JPEG or WebP.`);
}

/** A data: address is decoded, and any other is looked for among the user's files. */
async function bytesAt(address: string, field: string, sources: Sources): Promise<NamedBytes | undefined> {
  if (!/^data:/i.test(address)) {
    const file = sources.find(address);
    return file && { name: file.path, bytes: await sources.read(file) };
  }
  try {
    return { name: field, bytes: asciiBytes(atob(address.slice(address.indexOf(',') + 1))) };
  } catch {
    return sources.refuse(`the data in ${field} is not valid base64. Export it again`);
  }
}

async function readBuffers(json: Gltf, binary: Uint8Array | undefined, sources: Sources): Promise<Uint8Array[]> {
  const needed = new Set(json.bufferViews.map((view) => (view.extensions?.EXT_meshopt_compression ?? view).buffer));
  const buffers: Uint8Array[] = [];
  for (const [index, { uri }] of json.buffers.entries()) {
    const field = `buffers[${index}]`;
    if (!needed.has(index)) buffers.push(new Uint8Array());
    else if (uri === undefined) buffers.push(binary ?? sources.refuse(`${field} has no data. Export it again`));
    else {
      const file = await bytesAt(uri, field, sources);
      buffers.push(file?.bytes ?? sources.refuse(`its geometry is in ${quoted(uri)}. Add that file too`));
    }
  }
  return buffers;
}

async function readPictures(json: Gltf, buffers: readonly Uint8Array[], sources: Sources): Promise<FoundPicture[]> {
  const pictures: FoundPicture[] = [];
  for (const [index, { uri, bufferView }] of json.images.entries()) {
    const name = `images[${index}]`;
    if (bufferView !== undefined) {
      const { buffer, byteOffset, byteLength } = json.bufferViews[bufferView]!;
      pictures.push({ name, bytes: buffers[buffer]!.subarray(byteOffset, byteOffset + byteLength) });
    } else pictures.push(uri === undefined ? name : ((await bytesAt(uri, name, sources)) ?? uri));
  }
  warnOfMissing(
    sources,
    pictures.filter((picture) => typeof picture === 'string'),
  );
  return pictures;
}

async function decodersFor(extensions: readonly string[]): Promise<Record<string, unknown>> {
  const decoders: Record<string, unknown> = {};
  if (extensions.includes(DRACO)) decoders['draco3d.decoder'] = await (await import('./draco')).createDracoDecoder();
  if (extensions.includes(MESHOPT)) {
    const { MeshoptDecoder } = await import('meshoptimizer/decoder');
    await MeshoptDecoder.ready;
    decoders['meshopt.decoder'] = MeshoptDecoder;
  }
  return decoders;
}

/** The scene alone. Its materials are bare, and only stand for their places in the list. */
async function readGeometry(json: Gltf, buffers: readonly Uint8Array[], sources: Sources): Promise<Document> {
  const { scene, scenes, nodes, meshes, skins, accessors, bufferViews } = json;
  const extensionsUsed = GEOMETRY_EXTENSIONS.filter((name) =>
    [...json.extensionsUsed, ...json.extensionsRequired].includes(name),
  );
  const geometry = {
    ...{ scene, scenes, meshes, skins, accessors, bufferViews, extensionsUsed },
    asset: { version: '2.0' },
    nodes: nodes.map((node) => ({ ...node, camera: undefined })),
    materials: json.materials.map(() => ({})),
    buffers: buffers.map(({ length }, index) => ({ uri: `${index}.bin`, byteLength: length })),
  };
  const resources = Object.fromEntries(
    buffers.map((bytes, index) => [`${index}.bin`, bytes as Uint8Array<ArrayBuffer>]),
  );
  const decoders = await decodersFor(extensionsUsed).catch((error: unknown) =>
    sources.refuse(`its decoder did not load (${messageOf(error)})`),
  );
  const io = createIo().registerDependencies(decoders);
  return io.readJSON({ json: geometry as unknown as GLTF.IGLTF, resources });
}

export async function readScene(file: NamedBytes, sources: Sources, onProgress: OnProgress): Promise<Scene> {
  const { json, binary } = parseGltf(file);
  checkExtensions(json, sources);
  if (json.scenes.length === 0) sources.refuse('it has no scene');
  const buffers = await readBuffers(json, binary, sources);
  checkLayout(json, buffers, sources.refuse);
  onProgress(0.2);
  const document = await readGeometry(json, buffers, sources);
  onProgress(0.5);
  const surfaces = surfacesOf(document, sources);
  onProgress(0.8);
  const plain = plainMaterialFor(surfaces.filter(({ material }) => material === json.materials.length));
  const lists = { ...json, materials: [...json.materials, plain] } as MaterialLists;
  const materials = await packMaterials(lists, await readPictures(json, buffers, sources), sources);
  return { surfaces, materials, looseCorners: looseCornersOf(document) };
}
