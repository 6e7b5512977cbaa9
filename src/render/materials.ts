import { MeshLambertMaterial, type IUniform, type Material, type MeshLambertMaterialParameters } from 'three';
import type { Daylight } from './daylight';
import { TERRAIN_GLSL } from './terrain-glsl';

/** One filtered tap in place of three's five: crisper, and much cheaper in software. It fades out at the map's border. */
export const CRISP_SHADOW_GLSL = /* glsl */ `
  #ifdef USE_SHADOWMAP
    float crispShadow(sampler2DShadow map, float intensity, vec4 at) {
      vec3 fromCentre = abs(at.xyz - 0.5);
      float inside = smoothstep(0.5, 0.44, max3(fromCentre));
      return mix(1.0, texture(map, at.xyz), intensity * inside);
    }
    #define getShadow(map, size, intensity, bias, radius, at) crispShadow(map, intensity, at)
  #endif`;

export interface ShaderPatch {
  readonly uniforms: Record<string, IUniform>;
  /** Goes into both shaders, after the terrain's functions. */
  readonly declarations: string;
  /** Code to run after the chunk of three's that each key names. */
  readonly vertex?: Record<string, string>;
  readonly fragment?: Record<string, string>;
}

function patched(source: string, declarations: string, additions: Record<string, string> = {}): string {
  return Object.entries({ common: TERRAIN_GLSL + declarations, ...additions }).reduce((text, [chunk, code]) => {
    const marker = `#include <${chunk}>`;
    if (!text.includes(marker)) throw new Error(`three's shader has no ${chunk} chunk.`);
    return text.replace(marker, `${marker}\n${code}\n`);
  }, source);
}

/** Extends a built-in material, so that it keeps three's lights, shadows and our fog. */
export function patchMaterial<Kind extends Material>(material: Kind, { uniforms, ...code }: ShaderPatch): Kind {
  const key = JSON.stringify(code);
  material.customProgramCacheKey = () => key;
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms);
    shader.vertexShader = patched(shader.vertexShader, code.declarations, code.vertex);
    shader.fragmentShader = patched(shader.fragmentShader, code.declarations, code.fragment);
  };
  const daylight = uniforms.daylight?.value as Daylight | undefined;
  if (daylight) material.onBeforeRender = () => setFeatures(material, { RICH_LIGHT: daylight.isRich });
  return material;
}

/**
 * Compiles parts of a shader in or out. Software WebGL pays for a branch even where it is not taken, and three keeps
 * each program that it has built, so switching back is free.
 */
export function setFeatures(material: Material, features: Readonly<Record<string, boolean>>): void {
  if (Object.entries(features).every(([name, isOn]) => material.defines?.[name] === isOn)) return;
  material.defines = { ...material.defines, ...features };
  material.needsUpdate = true;
}

/** The matte look of everything that stands on the ground. It falls into the shadow of a hill with the ground below it. */
export function createStandingMaterial(
  terrainUniforms: Record<string, IUniform>,
  parameters: MeshLambertMaterialParameters = { vertexColors: true },
  displacement = '',
  declarations = '',
): MeshLambertMaterial {
  return patchMaterial(new MeshLambertMaterial(parameters), {
    uniforms: terrainUniforms,
    declarations: `uniform vec3 skyTint; varying float vSun; ${declarations}`,
    vertex: {
      begin_vertex: displacement,
      fog_vertex: /* glsl */ `
        vec4 foot = vec4(0.0, 0.0, 0.0, 1.0);
        #ifdef SUN_AT_VERTEX
          foot.xyz = transformed;
        #endif
        #ifdef USE_INSTANCING
          foot = instanceMatrix * foot;
        #endif
        vSun = mix(0.2, 1.0, groundLight((modelMatrix * foot).xz).z);`,
    },
    // The extra light stands in for what the ground throws back, and keeps colours readable on the shaded side.
    fragment: {
      lights_fragment_end:
        'reflectedLight.directDiffuse *= vSun; reflectedLight.indirectDiffuse += 0.2 * skyTint * diffuseColor.rgb;',
    },
  });
}
