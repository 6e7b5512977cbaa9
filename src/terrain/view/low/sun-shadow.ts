// Low's cheap grounds start from a colour that is already lit, and darken it where the shadow map says so.
import { ShadowMaterial, type IUniform, type ShadowMaterialParameters } from 'three';
import { CRISP_SHADOW_GLSL, patchMaterial, type ShaderPatch } from '../../../render/materials';

const DECLARATIONS = /* glsl */ `
  varying vec3 vPlace;
  // The share of each displayed channel that the ground loses in a shadow.
  varying vec3 vShadowLoss;

  vec3 shadowLossAt(vec2 xz) {
    vec4 light = groundLight(xz);
    float facesSun = saturate(dot(groundNormal(light), daylight.sunDirection));
    float gain = (1.0 + daylight.grazingGain) / (1.0 + daylight.grazingGain * facesSun);
    vec3 sun = daylight.sunColour * facesSun * gain * light.z;
    // A shadow lets a little sun through, which counts for more in display colour than its plain share.
    return 1.0 - pow((daylight.ambientAbove + 0.04 * sun) / (daylight.ambientAbove + sun + 1e-6), vec3(1.0 / 2.2));
  }
`;

interface LitGroundCode extends Pick<ShaderPatch, 'declarations'> {
  readonly attributes: string;
  /** Sets `vPlace`. */
  readonly place: string;
  readonly functions: string;
  /** Sets `gl_FragColor` in display colour, given `darkening`. Fog comes after it. */
  readonly colour: string;
}

export function createLitGroundMaterial(
  uniforms: Record<string, IUniform>,
  parameters: ShadowMaterialParameters,
  code: LitGroundCode,
): ShadowMaterial {
  return patchMaterial(new ShadowMaterial(parameters), {
    uniforms,
    declarations: DECLARATIONS + code.declarations,
    vertex: {
      fog_pars_vertex: code.attributes,
      begin_vertex: `${code.place} vShadowLoss = shadowLossAt(vPlace.xz); transformed = vPlace;`,
    },
    fragment: {
      shadowmap_pars_fragment: CRISP_SHADOW_GLSL + '\n' + code.functions,
      // three's material has left the shadow in alpha.
      colorspace_fragment: `vec3 darkening = gl_FragColor.a * vShadowLoss; ${code.colour}`,
    },
  });
}
