// Low's cheap grounds start from a colour that is already lit, and darken it where the shadow map says so.
import { Color, ShadowMaterial, SRGBColorSpace, type IUniform, type ShadowMaterialParameters } from 'three';
import { CRISP_SHADOW_GLSL, patchMaterial, type ShaderPatch } from '../../../render/materials';
import { lightOf, type Light, type State } from '../../../store';

const DECLARATIONS = /* glsl */ `
  uniform vec3 sunDirection;
  // The strength of the sun's light over that of the sky's.
  uniform float sunOverSky;
  varying vec3 vPlace;
  // The share of its displayed colour that the ground loses in a shadow.
  varying float vShadowLoss;

  float shadowLossAt(vec2 xz) {
    vec4 light = groundLight(xz);
    float sun = sunOverSky * light.z * max(dot(groundNormal(light), sunDirection), 0.0);
    return 1.0 - pow(1.0 + 0.8 * sun, -1.0 / 2.2);
  }
`;

export function sunOverSkyOf(state: State): number {
  const { sun, sunIntensity, ambientAbove, ambientIntensity } = lightOf(state);
  const luminanceOf = (displayed: Light['sun']): number => {
    const { r, g, b } = new Color().setRGB(...displayed, SRGBColorSpace);
    return 0.2126 * r + 0.7152 * g + 0.0722 * b;
  };
  return (sunIntensity * luminanceOf(sun)) / Math.max(ambientIntensity * luminanceOf(ambientAbove), 1e-3);
}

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
      colorspace_fragment: `float darkening = gl_FragColor.a * vShadowLoss; ${code.colour}`,
    },
  });
}
