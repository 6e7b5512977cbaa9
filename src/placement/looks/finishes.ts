// How the materials of a user's model are drawn.
import { BackSide, DoubleSide, type Material, type MeshPhysicalMaterial } from 'three';
import type { SurfaceParameters } from '../../render/materials';
import type { ModelContent } from '../core';

export type Finish = SurfaceParameters;

export const BUILT_IN_FINISH: Finish = { vertexColors: true };

const TEXTURES = ['map', 'emissiveMap', 'normalMap', 'aoMap'] as const;
const KEPT = [...TEXTURES, 'color', 'emissive', 'emissiveIntensity', 'transparent', 'opacity', 'alphaTest'] as const;
const GLOSS_TEXTURES = ['metalnessMap', 'roughnessMap'] as const;
const GLOSS = [...GLOSS_TEXTURES, 'metalness', 'roughness'] as const;
/** Anything rougher that is not metal looks matte, and is drawn so, which is cheaper. */
const MATTE_ROUGHNESS = 0.8;
/** How much of clear glass shows. */
const GLASS_OPACITY = 0.35;

/** For a material that is missing, and the base of any other. */
export function plainFinishOf({ normals, colours }: ModelContent): Finish {
  return {
    vertexColors: colours.length > 0,
    flatShading: normals.length === 0,
    // Many models have faces that point inward, and a room is seen from within.
    side: DoubleSide,
    // Otherwise a floor shades itself in stripes.
    shadowSide: BackSide,
  };
}

function finishOf(loaded: Material, content: ModelContent): Finish {
  const material = loaded as unknown as Partial<MeshPhysicalMaterial>;
  const { metalness = 0, roughness = 1, roughnessMap } = material;
  const isGlossy = metalness > 0 || roughness < MATTE_ROUGHNESS || Boolean(roughnessMap);
  const kept = [...KEPT, ...(isGlossy ? GLOSS : [])]
    .map((key) => [key, material[key]] as const)
    .filter(([, value]) => value !== undefined);
  const finish: Finish = { ...plainFinishOf(content), ...Object.fromEntries(kept), forceSinglePass: true };
  const { normalScale, transmission = 0, opacity = 1 } = material;
  // Without tangents, three's frame for a normal map has the other handedness than glTF's.
  if (normalScale) finish.normalScale = normalScale.clone().setY(-normalScale.y);
  if (transmission === 0) return finish;
  return { ...finish, transparent: true, opacity: opacity * (1 - transmission * (1 - GLASS_OPACITY)) };
}

/** One for each of the model's materials. The browser decodes their pictures off the page's thread. */
export async function loadFinishes(content: ModelContent): Promise<Finish[]> {
  const { loadMaterials } = await import('./load-materials');
  const materials = await loadMaterials(content.materials);
  return materials.map((material) => finishOf(material, content));
}

export function disposeFinishes(finishes: readonly Finish[]): void {
  for (const finish of finishes) for (const key of [...TEXTURES, ...GLOSS_TEXTURES]) finish[key]?.dispose();
}
