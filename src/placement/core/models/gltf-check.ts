// Checks a glTF's JSON before glTF Transform reads it, since that library trusts every count and index.
import type { NamedBytes } from '../../../common/bytes';
import { InputError, quoted } from '../../../common/errors';
import { isGlb, unpackGlb } from '../../../common/glb';
import { checkShape, integerIn, parseJson, v } from '../../../common/schema';
import { MODEL_LIMITS } from './model';

const WIDTHS = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT2: 4, MAT3: 9, MAT4: 16 } as const;
const COMPONENT_BYTES = { 5120: 1, 5121: 1, 5122: 2, 5123: 2, 5125: 4, 5126: 4 } as const;
const MAX_DECODED_BYTES = 2 * MODEL_LIMITS.totalMebibytes * 2 ** 20;

const whole = integerIn({ min: 0, max: 2 ** 32 });
const index = v.optional(whole);
const text = v.optional(v.string());
const listOf = <Item extends v.GenericSchema>(item: Item): v.OptionalSchema<v.ArraySchema<Item, undefined>, () => []> =>
  v.optional(v.array(item), (): [] => []);
const numbers = (count: number): v.GenericSchema<number[] | undefined> =>
  v.optional(v.pipe(v.array(v.number()), v.length(count)));
const textureInfo = v.optional(v.looseObject({ index: whole }));
const span = { buffer: whole, byteOffset: v.optional(whole, 0), byteLength: whole };

const headSchema = v.object({ asset: v.object({ version: v.string() }) });
/** Loose, since the library reads the rest. */
const gltfSchema = v.looseObject({
  extensionsUsed: listOf(v.string()),
  extensionsRequired: listOf(v.string()),
  buffers: listOf(v.looseObject({ uri: text })),
  bufferViews: listOf(
    v.looseObject({
      ...span,
      byteStride: index,
      extensions: v.optional(
        v.looseObject({
          EXT_meshopt_compression: v.optional(v.looseObject({ ...span, count: whole, byteStride: whole })),
        }),
      ),
    }),
  ),
  accessors: listOf(
    v.looseObject({
      bufferView: index,
      byteOffset: v.optional(whole, 0),
      count: whole,
      componentType: v.picklist([5120, 5121, 5122, 5123, 5125, 5126]),
      type: v.picklist(Object.keys(WIDTHS) as (keyof typeof WIDTHS)[]),
      sparse: v.optional(v.looseObject({ count: whole })),
    }),
  ),
  images: listOf(v.looseObject({ uri: text, bufferView: index })),
  textures: listOf(v.looseObject({ source: index })),
  materials: listOf(
    v.looseObject({
      name: text,
      alphaCutoff: v.optional(v.number()),
      emissiveFactor: numbers(3),
      pbrMetallicRoughness: v.optional(v.looseObject({ baseColorFactor: numbers(4), baseColorTexture: textureInfo })),
    }),
  ),
  meshes: listOf(
    v.looseObject({
      name: text,
      primitives: listOf(v.looseObject({ attributes: v.record(v.string(), whole), indices: index, material: index })),
    }),
  ),
  nodes: listOf(
    v.looseObject({
      name: text,
      mesh: index,
      children: listOf(whole),
      matrix: numbers(16),
      translation: numbers(3),
      rotation: numbers(4),
      scale: numbers(3),
    }),
  ),
  scenes: listOf(v.looseObject({ nodes: listOf(whole) })),
});
export type Gltf = v.InferOutput<typeof gltfSchema>;
type ListName = 'buffers' | 'bufferViews' | 'accessors' | 'images' | 'textures' | 'materials' | 'meshes' | 'nodes';
type Refuse = (problem: string) => never;

function checkIndices(json: Gltf, refuse: Refuse): void {
  function check(list: ListName, ...indices: (number | undefined)[]): void {
    const wrong = indices.find((each) => each !== undefined && each >= json[list].length);
    if (wrong !== undefined) refuse(`it refers to ${list}[${wrong}], but that list has ${json[list].length}`);
  }
  for (const { buffer, extensions } of json.bufferViews)
    check('buffers', buffer, extensions?.EXT_meshopt_compression?.buffer);
  for (const { bufferView } of [...json.accessors, ...json.images]) check('bufferViews', bufferView);
  for (const { source } of json.textures) check('images', source);
  for (const material of json.materials) check('textures', material.pbrMetallicRoughness?.baseColorTexture?.index);
  for (const { attributes, indices, material } of json.meshes.flatMap(({ primitives }) => primitives)) {
    check('accessors', indices, ...Object.values(attributes));
    check('materials', material);
  }
  for (const { mesh } of json.nodes) check('meshes', mesh);
  const listed = [...json.nodes.map(({ children }) => children), ...json.scenes.map(({ nodes }) => nodes)];
  for (const node of listed.flat()) check('nodes', node);
}

function checkNodeTree({ nodes }: Gltf, refuse: Refuse): void {
  const { nodes: maxNodes, nodeDepth } = MODEL_LIMITS;
  if (nodes.length > maxNodes) refuse(`it has more than ${maxNodes} nodes`);
  const parents = new Map<number, number>();
  for (const [parent, { children }] of nodes.entries()) {
    for (const child of children) {
      if (parents.has(child)) refuse(`nodes[${child}] has two parents`);
      parents.set(child, parent);
    }
  }
  for (const node of nodes.keys()) {
    let depth = 0;
    for (let above = parents.get(node); above !== undefined; above = parents.get(above)) {
      depth++;
      if (depth > nodeDepth) refuse(`its node tree loops, or is over ${nodeDepth} deep, at nodes[${node}]`);
    }
  }
}

/** Every view must lie in its buffer and every accessor in its view, and all must fit in memory once decoded. */
export function checkLayout({ bufferViews, accessors }: Gltf, buffers: readonly Uint8Array[], refuse: Refuse): void {
  let decodedBytes = 0;
  for (const [at, view] of bufferViews.entries()) {
    const packed = view.extensions?.EXT_meshopt_compression;
    const { buffer, byteOffset, byteLength } = packed ?? view;
    const { length } = buffers[buffer]!;
    if (byteOffset + byteLength > length)
      refuse(`bufferViews[${at}] ends at byte ${byteOffset + byteLength} of a buffer of ${length}`);
    decodedBytes += packed ? packed.count * packed.byteStride : 0;
  }
  for (const [at, { bufferView, byteOffset, count, componentType, type, sparse }] of accessors.entries()) {
    const valueBytes = WIDTHS[type] * COMPONENT_BYTES[componentType];
    decodedBytes += count * valueBytes;
    if (sparse && sparse.count > count) refuse(`accessors[${at}] replaces more values than it has`);
    if (bufferView === undefined) continue;
    const { byteStride = valueBytes, byteLength } = bufferViews[bufferView]!;
    if (byteOffset + (count - 1) * Math.max(byteStride, valueBytes) + valueBytes > byteLength)
      refuse(`accessors[${at}] claims ${count} values, which do not fit in bufferViews[${bufferView}]`);
  }
  if (decodedBytes > MAX_DECODED_BYTES) refuse(`its geometry would unpack to more than ${MAX_DECODED_BYTES >> 20} MiB`);
}

/** The JSON, and a GLB's binary chunk. */
export function parseGltf(file: NamedBytes): { json: Gltf; binary: Uint8Array | undefined } {
  const { name } = file;
  function refuse(problem: string): never {
    throw new InputError(`${name}: ${problem}.`);
  }
  const { json: bytes, binary } = isGlb(file.bytes) ? unpackGlb(file) : { json: file.bytes, binary: undefined };
  const content = parseJson({ name, bytes });
  const { version } = checkShape(name, headSchema, content).asset;
  if (!version.startsWith('2')) refuse(`it is glTF version ${quoted(version)}. Export it as glTF 2`);
  const json = checkShape(name, gltfSchema, content);
  checkIndices(json, refuse);
  checkNodeTree(json, refuse);
  return { json, binary };
}
