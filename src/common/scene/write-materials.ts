// Adds a scene's materials to a glTF: its own plain ones, and those that are copied from a user's model.
import { unpackGlb } from '../glb';
import { memoByIdentity } from '../memo';
import type { PackedMaterial, PlainMaterial, ScenePicture } from './description';
import type { GltfLists } from './gltf-lists';

const CLAMP_TO_EDGE = 33071;
const REPEAT = 10497;
/** glTF itself has only PNG and JPEG. */
const PICTURE_EXTENSIONS: Readonly<Record<string, string>> = {
  'image/webp': 'EXT_texture_webp',
  'image/avif': 'EXT_texture_avif',
};

export interface WrittenMaterial {
  readonly index: number;
  /** How many sets of texture coordinates a primitive must have for it. */
  readonly uvSetCount: number;
  /** The set that its normal map uses, if it has one. */
  readonly normalUvSet: number | undefined;
}

interface TextureUse {
  readonly index: number;
  readonly texCoord?: number;
}

/** What is read of a GLB that `packMaterials` wrote. */
interface PackedJson {
  readonly materials?: readonly { readonly normalTexture?: TextureUse }[];
  readonly textures: readonly {
    readonly source?: number;
    readonly sampler?: number;
    readonly extensions?: Readonly<Record<string, { readonly source: number }>>;
  }[];
  readonly samplers: readonly object[];
  readonly images: readonly { readonly name?: string; readonly mimeType: string; readonly bufferView: number }[];
  readonly bufferViews: readonly { readonly byteOffset?: number; readonly byteLength: number }[];
}

function once<Value>(compute: (index: number) => Value): (index: number) => Value {
  const values: Value[] = [];
  return (index) => (values[index] ??= compute(index));
}

/** Gives what copies one of the GLB's materials, with the textures and pictures that it uses. */
function materialCopier(lists: GltfLists, glb: Uint8Array): (index: number) => WrittenMaterial {
  const { json, binary } = unpackGlb({ name: 'materials.glb', bytes: glb });
  const packed = JSON.parse(new TextDecoder().decode(json)) as PackedJson;

  const copyImage = once((index) => {
    const { bufferView, ...image } = packed.images[index]!;
    const { byteOffset = 0, byteLength } = packed.bufferViews[bufferView]!;
    const data = binary!.subarray(byteOffset, byteOffset + byteLength);
    return lists.add('images', { ...image, bufferView: lists.addView({ data }) });
  });

  const copyTexture = once((index) => {
    const { source, sampler, extensions = {} } = packed.textures[index]!;
    const image = source ?? Object.values(extensions)[0]!.source;
    const extension = PICTURE_EXTENSIONS[packed.images[image]!.mimeType];
    const picture = { source: copyImage(image) };
    if (extension) {
      lists.extensionsUsed.add(extension);
      lists.extensionsRequired.add(extension);
    }
    return lists.add('textures', {
      ...(extension ? { extensions: { [extension]: picture } } : picture),
      ...(sampler !== undefined && { sampler: lists.add('samplers', packed.samplers[sampler]!) }),
    });
  });

  return once((index) => {
    const original = packed.materials?.[index] ?? { pbrMetallicRoughness: { metallicFactor: 0 } };
    let uvSetCount = 0;
    // glTF and all its extensions give a use of a texture a name that ends in "Texture".
    function relink(key: string, value: unknown): unknown {
      if (key === 'extras') return undefined;
      if (key === 'extensions') for (const name of Object.keys(value as object)) lists.extensionsUsed.add(name);
      if (!key.endsWith('Texture')) return value;
      const use = value as TextureUse;
      // A model keeps two sets of texture coordinates.
      const texCoord = Math.min(use.texCoord ?? 0, 1);
      uvSetCount = Math.max(uvSetCount, texCoord + 1);
      return { ...use, index: copyTexture(use.index), texCoord };
    }
    const copy = JSON.parse(JSON.stringify(original, relink)) as { normalTexture?: TextureUse };
    // The view draws both sides of a model, since many have faces that point inward.
    const written = lists.add('materials', { ...copy, doubleSided: true });
    return { index: written, uvSetCount, normalUvSet: copy.normalTexture?.texCoord };
  });
}

export function materialWriter(lists: GltfLists): (material: PlainMaterial | PackedMaterial) => WrittenMaterial {
  const copierOf = memoByIdentity((glb: Uint8Array) => materialCopier(lists, glb));

  const useOf = memoByIdentity(({ name, png, repeats, repeatsAcross }: ScenePicture): TextureUse => {
    const source = lists.add('images', { name, mimeType: 'image/png', bufferView: lists.addView({ data: png }) });
    const sampler = lists.add('samplers', {
      wrapS: repeatsAcross ? REPEAT : CLAMP_TO_EDGE,
      wrapT: repeats ? REPEAT : CLAMP_TO_EDGE,
    });
    return { index: lists.add('textures', { source, sampler }) };
  });

  const writePlain = memoByIdentity((material: PlainMaterial): WrittenMaterial => {
    const { name, colour, roughness, colourPicture, normalPicture, alphaMode } = material;
    const index = lists.add('materials', {
      name,
      pbrMetallicRoughness: {
        baseColorFactor: colour,
        baseColorTexture: colourPicture && useOf(colourPicture),
        metallicFactor: 0,
        roughnessFactor: roughness,
      },
      normalTexture: normalPicture && useOf(normalPicture),
      alphaMode,
    });
    return { index, uvSetCount: (colourPicture ?? normalPicture) ? 1 : 0, normalUvSet: normalPicture && 0 };
  });

  return (material) => ('glb' in material ? copierOf(material.glb)(material.index) : writePlain(material));
}
