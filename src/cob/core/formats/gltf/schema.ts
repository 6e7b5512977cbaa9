// The part of glTF 2.0 that a piece model needs, with the specification's defaults.
import { clamp } from '../../../../common/maths';
import { integerIn, numberIn, v } from '../../../../common/schema';

const index = integerIn({ min: 0, max: 2 ** 32 });
const number = numberIn({ min: -1e12, max: 1e12 });
const share = v.pipe(
  number,
  v.transform((value) => clamp(value, 0, 1)),
);

function numbers(
  initial: number[],
  item: v.GenericSchema<number> = number,
): v.OptionalSchema<v.GenericSchema<number[]>, number[]> {
  return v.optional(v.pipe(v.array(item), v.length(initial.length)), initial);
}

function listOf<Item>(item: v.GenericSchema<unknown, Item>): v.GenericSchema<unknown, Item[]> {
  return v.optional(v.array(item), []);
}

const extras = v.fallback(v.record(v.string(), v.unknown()), {});

const textureTransform = v.object({
  offset: numbers([0, 0]),
  rotation: v.optional(number, 0),
  scale: numbers([1, 1]),
});

const textureUse = v.optional(
  v.object({
    index,
    texCoord: v.optional(index, 0),
    extensions: v.optional(v.object({ KHR_texture_transform: v.optional(textureTransform) })),
  }),
);

export const materialSchema = v.object({
  pbrMetallicRoughness: v.optional(
    v.object({
      baseColorFactor: numbers([1, 1, 1, 1], share),
      baseColorTexture: textureUse,
      roughnessFactor: v.optional(share, 1),
      metallicRoughnessTexture: textureUse,
    }),
    {},
  ),
  emissiveFactor: numbers([0, 0, 0], share),
  emissiveTexture: textureUse,
  alphaMode: v.optional(v.string(), 'OPAQUE'),
  alphaCutoff: v.optional(number, 0.5),
});

const primitive = v.object({
  attributes: v.record(v.string(), index),
  indices: v.optional(index),
  material: v.optional(index),
  mode: v.optional(integerIn({ min: 0, max: 6 }), 4),
  targets: listOf(v.unknown()),
});

const node = v.object({
  name: v.optional(v.string(), ''),
  children: listOf(index),
  mesh: v.optional(index),
  skin: v.optional(index),
  matrix: v.optional(v.pipe(v.array(number), v.length(16))),
  translation: numbers([0, 0, 0]),
  rotation: numbers([0, 0, 0, 1]),
  scale: numbers([1, 1, 1]),
  extras,
});

const accessor = v.object({
  bufferView: v.optional(index),
  byteOffset: v.optional(index, 0),
  componentType: index,
  normalized: v.optional(v.boolean(), false),
  count: index,
  type: v.string(),
  sparse: v.optional(v.unknown()),
});

export const headSchema = v.object({
  asset: v.object({ version: v.string() }),
  extensionsRequired: listOf(v.string()),
});

export const gltfSchema = v.object({
  scene: v.optional(index, 0),
  scenes: listOf(v.object({ name: v.fallback(v.string(), ''), nodes: listOf(index), extras })),
  skins: listOf(v.object({ joints: listOf(index) })),
  nodes: listOf(node),
  meshes: listOf(v.object({ primitives: v.array(primitive) })),
  materials: listOf(materialSchema),
  textures: listOf(v.object({ source: v.optional(index) })),
  images: listOf(v.object({ uri: v.optional(v.string()), bufferView: v.optional(index) })),
  accessors: listOf(accessor),
  bufferViews: listOf(
    v.object({ buffer: index, byteOffset: v.optional(index, 0), byteLength: index, byteStride: v.optional(index) }),
  ),
  /** They are checked only when they are read, so that a faulty one does not keep the model from opening. */
  animations: v.fallback(listOf(v.unknown()), []),
  buffers: listOf(v.object({ uri: v.optional(v.string()) })),
});

export type Gltf = v.InferOutput<typeof gltfSchema>;
export type GltfNode = v.InferOutput<typeof node>;
export type Material = v.InferOutput<typeof materialSchema>;
export type Primitive = v.InferOutput<typeof primitive>;
export type TextureUse = v.InferOutput<typeof textureUse>;
