import { v } from '../../../../common/schema';
import { FLOATS_PER_VERTEX, UV_AT, type Paint, type PictureSource } from '../model';
import { atlasCoordinate } from './atlas';
import type { GltfDocument } from './document';
import { materialSchema, type TextureUse } from './schema';
import type { Surface } from './surfaces';

const MAX_MATERIALS = 1024;
/** A skin cannot blend, so tinted glass stays solid and only what is all but clear is cut out. */
const BLEND_CUTOFF = 0.1;
const LIGHT_GREY = v.parse(materialSchema, { pbrMetallicRoughness: { baseColorFactor: [0.578, 0.578, 0.578, 1] } });

function paintOf(document: GltfDocument, index: number | undefined, uvBounds: Paint['uvBounds']): Paint {
  const material = index === undefined ? LIGHT_GREY : document.item('materials', index);
  const pbr = material.pbrMetallicRoughness;
  function pictureOf(use: TextureUse): PictureSource | undefined {
    const image = use && document.item('textures', use.index).source;
    return image === undefined ? undefined : document.picture(image);
  }
  return {
    colour: pbr.baseColorFactor,
    colourPicture: pictureOf(pbr.baseColorTexture),
    emissive: material.emissiveFactor,
    emissivePicture: pictureOf(material.emissiveTexture),
    roughness: pbr.roughnessFactor,
    roughnessPicture: pictureOf(pbr.metallicRoughnessTexture),
    cutoff: material.alphaMode === 'MASK' ? material.alphaCutoff : material.alphaMode === 'BLEND' ? BLEND_CUTOFF : 0,
    uvBounds,
  };
}

function forEachCoordinate({ vertices }: Surface, visit: (at: number, axis: number) => void): void {
  for (let at = UV_AT; at < vertices.length; at += FLOATS_PER_VERTEX) {
    visit(at, 0);
    visit(at + 1, 1);
  }
}

/** Gives each material that is in use a paint, and moves the surfaces' u and v into the atlas of those paints. */
export function assignPaints(document: GltfDocument, surfaces: readonly Surface[]): Paint[] {
  const boundsByMaterial = new Map<number | undefined, [number, number, number, number]>();
  for (const surface of surfaces) {
    const bounds = boundsByMaterial.get(surface.material) ?? [Infinity, Infinity, -Infinity, -Infinity];
    boundsByMaterial.set(surface.material, bounds);
    forEachCoordinate(surface, (at, axis) => {
      bounds[axis] = Math.min(bounds[axis]!, surface.vertices[at]!);
      bounds[axis + 2] = Math.max(bounds[axis + 2]!, surface.vertices[at]!);
    });
  }
  const materials = [...boundsByMaterial.keys()];
  if (materials.length > MAX_MATERIALS) document.refuse(`it uses more than ${MAX_MATERIALS} materials. Merge some`);
  const paints = [...boundsByMaterial].map(([material, bounds]) => paintOf(document, material, bounds));
  for (const surface of surfaces) {
    const index = materials.indexOf(surface.material);
    const { vertices } = surface;
    forEachCoordinate(surface, (at, axis) => {
      vertices[at] = atlasCoordinate(paints, index, axis, vertices[at]!);
    });
  }
  return paints;
}
