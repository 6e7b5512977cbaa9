// Each copy of a model reads its pieces' matrices from a texture, so one draw call shows them all.
import { DoubleSide, MeshDepthMaterial, MeshLambertMaterial, type IUniform } from 'three';
import { patchMaterial } from '../../render/materials';

export const POSE_TEXTURE_WIDTH = 2048;
/** A copy begins with its team colour and its chosen piece, then its foot and the height to which it is built. */
export const HEADER_TEXELS = 2;
/** A piece has the three rows of its matrix. */
export const PIECE_TEXELS = 3;

const FETCH = /* glsl */ `
  attribute float piece;
  uniform highp sampler2D poses;
  uniform int texelsPerCopy;
  vec4 poseTexel(int own) {
    int at = gl_InstanceID * texelsPerCopy + own;
    return texelFetch(poses, ivec2(at % ${POSE_TEXTURE_WIDTH}, at / ${POSE_TEXTURE_WIDTH}), 0);
  }
  mat3x4 pieceRows() {
    int first = ${HEADER_TEXELS} + ${PIECE_TEXELS} * int(piece);
    return mat3x4(poseTexel(first), poseTexel(first + 1), poseTexel(first + 2));
  }`;

const SURFACE = /* glsl */ `
  vec4 paint = texture(colourMap, vSkin), extra = texture(extraMap, vSkin);
  float isUnbuilt = step(0.0, vAboveBuilt);
  if (extra.a < 0.5 || isUnbuilt * mod(floor(gl_FragCoord.x) + floor(gl_FragCoord.y), 2.0) > 0.5) discard;
  // Without a texture, neighbouring pieces differ a little, so that the shape can be read.
  vec3 plain = mix(vec3(0.36, 0.39, 0.44) * (0.7 + 0.5 * vTint), vTeam.rgb, 0.75 * step(0.72, vTint));
  diffuseColor.rgb = mix(mix(paint.rgb, vTeam.rgb, paint.a), plain, isPlain);
  diffuseColor.rgb = mix(diffuseColor.rgb, vec3(0.1, 0.9, 0.25), isUnbuilt);`;

const LIGHT = /* glsl */ `
  vec3 halfway = normalize(normalize(vViewPosition) + mat3(viewMatrix) * sunDirection);
  reflectedLight.directDiffuse *= vSun * (1.0 + 3.0 * extra.g * pow(saturate(dot(normal, halfway)), 24.0));
  reflectedLight.indirectDiffuse += (0.2 + extra.r + 0.5 * isUnbuilt) * diffuseColor.rgb;
  reflectedLight.indirectDiffuse += vTeam.a * vec3(0.3, 0.17, 0.02);`;

export function createUnitMaterials(uniforms: Record<string, IUniform>): {
  surface: MeshLambertMaterial;
  depth: MeshDepthMaterial;
} {
  const surface = patchMaterial(new MeshLambertMaterial({ side: DoubleSide }), {
    uniforms,
    declarations: /* glsl */ `
      uniform sampler2D colourMap, extraMap;
      uniform vec3 sunDirection;
      uniform float isPlain;
      varying vec4 vTeam;
      varying vec2 vSkin;
      varying float vSun, vTint, vAboveBuilt;`,
    vertex: {
      color_pars_vertex: FETCH,
      beginnormal_vertex: 'mat3x4 rows = pieceRows(); objectNormal = vec4(normal + 1e-6, 0.0) * rows;',
      begin_vertex: /* glsl */ `
        transformed = vec4(position, 1.0) * rows;
        vec4 team = poseTexel(0), foot = poseTexel(1);
        vTeam = vec4(team.rgb, float(team.a == piece));
        vSkin = uv;
        vTint = fract(0.3 + piece * 0.618);
        vAboveBuilt = transformed.y - foot.y - foot.w;
        vSun = mix(0.2, 1.0, groundLight(foot.xz).z);`,
    },
    fragment: { color_fragment: SURFACE, lights_fragment_end: LIGHT },
  });
  const depth = patchMaterial(new MeshDepthMaterial(), {
    uniforms,
    declarations: '',
    vertex: { uv_pars_vertex: FETCH, begin_vertex: 'transformed = vec4(position, 1.0) * pieceRows();' },
  });
  return { surface, depth };
}
