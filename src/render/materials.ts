import {
  Color,
  MeshLambertMaterial,
  MeshStandardMaterial,
  type IUniform,
  type Material,
  type MeshLambertMaterialParameters,
  type MeshStandardMaterialParameters,
} from 'three';
import type { Daylight } from './daylight';
import { SHADE_CHUNKS } from './shade-glsl';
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

function patched(source: string, additions: Record<string, string>): string {
  return Object.entries(additions).reduce((text, [chunk, code]) => {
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
    const common = TERRAIN_GLSL + code.declarations;
    shader.vertexShader = patched(shader.vertexShader, { common, ...code.vertex });
    shader.fragmentShader = patched(shader.fragmentShader, { common, ...code.fragment });
    const isLit = material instanceof MeshLambertMaterial || material instanceof MeshStandardMaterial;
    if (isLit) shader.fragmentShader = patched(shader.fragmentShader, SHADE_CHUNKS);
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

/** A smooth surface mirrors the sky over the land. A rough one keeps three's blur of the ambient light. */
const MIRROR_SKY = /* glsl */ `
  #ifdef STANDARD
    vec3 mirrored = reflect(-geometryViewDir, geometryNormal) * mat3(viewMatrix);
    vec3 land = vec3(0.17, 0.18, 0.1) * (daylight.ambientAbove + daylight.sunColour * daylight.sunDirection.y);
    float blur = 0.02 + material.roughness;
    vec3 surroundings = mix(land, mix(skyColour(mirrored), skyGradient(mirrored), saturate(4.0 * blur)), smoothstep(-blur, blur, mirrored.y));
    // Metal has no other ambient light, so it gets the lift that matte things get below.
    radiance = mix(surroundings, radiance, material.roughness) + 0.1 * metalnessFactor * skyTint;
  #endif`;

// The extra light stands in for what the ground throws back, and keeps colours readable on the shaded side.
const STANDING_LIGHT = /* glsl */ `
  reflectedLight.directDiffuse *= vSun;
  #ifdef LAMP_COLOUR
    float isLamp = step(distance(diffuseColor.rgb, LAMP_COLOUR), 0.05);
    totalEmissiveRadiance += isLamp * smoothstep(0.7, 0.25, skyTint.g) * vec3(1.0, 0.5, 0.1);
  #endif
  #ifdef STANDARD
    reflectedLight.directSpecular *= vSun;
    reflectedLight.indirectDiffuse += 0.2 * skyTint * diffuseColor.rgb * (1.0 - metalnessFactor);
  #else
    reflectedLight.indirectDiffuse += 0.2 * skyTint * diffuseColor.rgb;
  #endif`;

/** Makes the parts of a standing material that have this colour glow as the daylight fades. */
export function lightLamps(material: Material, colour: number): void {
  material.defines = { ...material.defines, LAMP_COLOUR: `vec3(${new Color(colour).toArray().join(', ')})` };
}

export type SurfaceParameters = MeshLambertMaterialParameters & MeshStandardMaterialParameters;

/** Matte, unless it has a roughness. */
export function createSurfaceMaterial(parameters: SurfaceParameters): MeshLambertMaterial | MeshStandardMaterial {
  return 'roughness' in parameters ? new MeshStandardMaterial(parameters) : new MeshLambertMaterial(parameters);
}

/** The look of everything that stands on the ground. It falls into the shadow of a hill with the ground below it. */
export function createStandingMaterial(
  terrainUniforms: Record<string, IUniform>,
  parameters: SurfaceParameters = { vertexColors: true },
  displacement = '',
  declarations = '',
): MeshLambertMaterial | MeshStandardMaterial {
  return patchMaterial(createSurfaceMaterial(parameters), {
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
        vSun = mix(0.04, 1.0, groundLight((modelMatrix * foot).xz).z);`,
    },
    fragment: { lights_fragment_maps: MIRROR_SKY, lights_fragment_end: STANDING_LIGHT },
  });
}
