// The level's materials and their rules, as the ground's shader takes them.
import { SRGBColorSpace, type DataArrayTexture, type IUniform } from 'three';
import { haveSameItems } from '../../common/memo';
import type { Preset } from '../../render/quality';
import {
  limitsOf,
  linearOfHex,
  MATERIALS,
  materialsOf,
  TEXTURE_BYTES,
  TEXTURE_SIDE,
  type GroundMaterial,
  type Pattern,
  type Shading,
} from '../core';
import { createPatternTexture, createRepeatingArray } from './patterns';

const COUNT = MATERIALS.length;

export const MATERIAL_UNIFORMS_GLSL = /* glsl */ `
  uniform lowp sampler2DArray patternMap, textureMap;
  uniform vec2 valleyAndSummit;

  // The rest are by material. Linear colour, or black where a texture takes its place.
  uniform vec3 materialColours[${COUNT}];
  // How strongly it shows the turf, soil, ripples and cobbles patterns.
  uniform vec4 materialPatterns[${COUNT}];
  // Whether it is turf, gravel, rock or snow.
  uniform vec4 materialKinds[${COUNT}];
  // Its layer of textureMap or -1, and the copies in a metre across and down.
  uniform vec3 materialTextures[${COUNT}];
  // The least and greatest steepness, and the least and greatest altitude.
  uniform vec4 materialLimits[${COUNT}];
  // The greatest height above water, the spread, the slide, and 1 if it is the base.
  uniform vec4 materialExtras[${COUNT}];
`;

const LOOKS: Readonly<Record<Pattern, { patterns: number[]; kinds: number[] }>> = {
  turf: { patterns: [1, 0, 0, 0], kinds: [1, 0, 0, 0] },
  soil: { patterns: [0, 1.3, 0, 0], kinds: [0, 0, 0, 0] },
  rock: { patterns: [0, 0, 0, 0], kinds: [0, 0, 1, 0] },
  sand: { patterns: [0, 0.1, 0.5, 0], kinds: [0, 0, 0, 0] },
  snow: { patterns: [0, 0, 0.18, 0], kinds: [0, 0, 0, 1] },
  gravel: { patterns: [0, 0, 0, 0], kinds: [0, 1, 0, 0] },
  paving: { patterns: [0, 0.15, 0, 1.7], kinds: [0, 0, 0, 0] },
};
const PLAIN = { patterns: [0, 0, 0, 0], kinds: [0, 0, 0, 0] };
/** No ground is this steep. */
const NOWHERE = [9, 9, 0, 0];

function createTextureArray(pictures: readonly Uint8Array[]): DataArrayTexture {
  const texels = new Uint8Array(pictures.length * TEXTURE_BYTES || 4);
  pictures.forEach((pixels, layer) => texels.set(pixels, layer * TEXTURE_BYTES));
  return Object.assign(createRepeatingArray(texels, pictures.length > 0 ? TEXTURE_SIDE : 1), {
    colorSpace: SRGBColorSpace,
  });
}

export interface MaterialUniforms {
  readonly uniforms: Record<string, IUniform>;
  sync(shading: Shading, preset: Preset): void;
}

export function createMaterialUniforms(): MaterialUniforms {
  const numbers = (): IUniform<number[]> => ({ value: [] });
  const uniforms = {
    patternMap: { value: createPatternTexture() },
    textureMap: { value: createTextureArray([]) },
    valleyAndSummit: numbers(),
    materialColours: numbers(),
    materialPatterns: numbers(),
    materialKinds: numbers(),
    materialTextures: numbers(),
    materialLimits: numbers(),
    materialExtras: numbers(),
  };
  let shown: Shading | undefined;
  let shownPictures: Uint8Array[] = [];

  function showLooks(materials: readonly GroundMaterial[]): void {
    const pictures = materials.flatMap(({ texture }) => (texture ? [texture.pixels] : []));
    if (!haveSameItems(pictures, shownPictures)) {
      uniforms.textureMap.value.dispose();
      uniforms.textureMap.value = createTextureArray(pictures);
      shownPictures = pictures;
    }
    const looks = materials.map(({ texture, pattern }) => (texture ? PLAIN : LOOKS[pattern]));
    uniforms.materialColours.value = materials.flatMap(({ texture, colour }) => linearOfHex(texture ? 0 : colour));
    uniforms.materialPatterns.value = looks.flatMap(({ patterns }) => patterns);
    uniforms.materialKinds.value = looks.flatMap(({ kinds }) => kinds);
    uniforms.materialTextures.value = materials.flatMap(({ texture }) =>
      texture
        ? [pictures.indexOf(texture.pixels), 1 / texture.widthMeters, 1 / (texture.widthMeters * texture.aspect)]
        : [-1, 0, 0],
    );
  }

  function showRules(shading: Shading): void {
    const { base, layers } = limitsOf(shading);
    const byMaterial = MATERIALS.map((_, material) => layers.find(({ index }) => index === material));
    uniforms.valleyAndSummit.value = [shading.valleyMeters, shading.summitMeters];
    uniforms.materialLimits.value = byMaterial.flatMap((limits) =>
      limits ? [limits.minSteepness, limits.maxSteepness, limits.minAltitude, limits.maxAltitude] : NOWHERE,
    );
    uniforms.materialExtras.value = byMaterial.flatMap((limits, index) =>
      limits ? [limits.shoreMeters, limits.spread, limits.slide, 0] : [0, 0, 0, Number(index === base)],
    );
  }

  return {
    uniforms,
    sync(shading, { groundAnisotropy }) {
      if (shading !== shown) {
        showLooks(materialsOf(shading));
        showRules(shading);
        shown = shading;
      }
      for (const { value: texture } of [uniforms.patternMap, uniforms.textureMap]) {
        if (texture.anisotropy === groundAnisotropy) continue;
        texture.anisotropy = groundAnisotropy;
        texture.needsUpdate = true;
      }
    },
  };
}
