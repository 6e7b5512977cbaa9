// The shaders of trees and rocks. They look each vertex up in a table of shapes, and its copy in a table of copies.
import { BackSide, FrontSide, MeshDepthMaterial, type IUniform } from 'three';
import { createStandingMaterial, patchMaterial, setFeatures } from '../../render/materials';
import { WIND_GLSL } from '../../render/wind-glsl';
import type { StockKind } from '../core';
import type { PropMaterial } from './prop-materials';
import { withSightFade } from './sight-fade';

/** The width of the tables. */
export const TABLE_TEXELS = 512;
/** A copy is its origin's x, y and z, its scale, its yaw, the x and z of its up axis, and its variant. */
export const COPY_FLOATS = 8;

const DECLARATIONS = /* glsl */ `
  uniform highp sampler2D shapeTable, copyTable;
  uniform int verticesPerCopy, copiesPerInstance;
  // The height of the kind at scale 1, or 0 if it does not bend.
  uniform float treeMeters;
  ${WIND_GLSL}

  vec4 entryOf(highp sampler2D table, int index) {
    return texelFetch(table, ivec2(index % ${TABLE_TEXELS}, index / ${TABLE_TEXELS}), 0);
  }`;

const PLACE = /* glsl */ `
  int copyEntry = 2 * (gl_InstanceID * copiesPerInstance + int(position.y));
  vec4 originAndScale = entryOf(copyTable, copyEntry);
  vec4 stance = entryOf(copyTable, copyEntry + 1);
  vec3 origin = originAndScale.xyz;
  float scale = originAndScale.w;
  // The variant's fraction says how far its leaves have come out.
  float leafShare = fract(stance.w);

  int shapeEntry = 3 * (int(stance.w) * verticesPerCopy + int(position.x));
  vec4 shapeVertex = entryOf(shapeTable, shapeEntry);
  vec3 shapeNormal = entryOf(shapeTable, shapeEntry + 1).xyz;
  float isFoliage = step(0.5, shapeVertex.w);
  float isLeaf = step(1.5, shapeVertex.w);

  // The axes of poseOf.
  vec3 up = vec3(stance.y, sqrt(1.0 - dot(stance.yz, stance.yz)), stance.z);
  vec2 heading = vec2(sin(stance.x), cos(stance.x));
  vec3 ahead = normalize(vec3(heading.x, -dot(heading, up.xz) / up.y, heading.y));
  mat3 axes = mat3(cross(up, ahead), up, ahead);

  const float LEAF_SINK_METERS = 0.45;
  vec3 fromOrigin = axes * (shapeVertex.xyz - shapeNormal * isLeaf * LEAF_SINK_METERS * (1.0 - leafShare));
  #ifdef SWAYS
    float heightShare = treeMeters > 0.0 ? max(shapeVertex.y, 0.0) / treeMeters : 0.0;
    float gust = windGust(origin.xz);
    float rocking = sin(1.5 * seconds + 1.7 * origin.x + 2.3 * origin.z);
    fromOrigin.xz += WIND_DIRECTION * heightShare * heightShare * (0.32 * gust + 0.1 * rocking);
    vec3 flutter = sin(vec3(3.1, 3.9, 3.5) * seconds + 1.9 * shapeVertex.yzx + origin.x);
    fromOrigin += flutter * (0.025 * isFoliage + 0.025 * isLeaf) * (0.5 + gust);
  #endif
  transformed = origin + scale * fromOrigin;`;

const SHADE = /* glsl */ `
  transformedNormal = normalMatrix * axes * shapeNormal;
  vNormal = transformedNormal;
  // Groves drift from cool to warm green, and each tree is a little lighter or darker than its neighbours.
  float warmth = sin(0.031 * origin.x + 2.0 * sin(0.023 * origin.z)) * sin(0.027 * origin.z + 1.0);
  float lightness = sin(0.9 * origin.x + 1.3 * origin.z);
  vec3 tint = 1.0 + isFoliage * warmth * vec3(0.2, 0.05, -0.1) + 0.13 * lightness;
  vColor = vec4(entryOf(shapeTable, shapeEntry + 2).rgb * tint, 1.0);`;

// Moved along the light, foliage casts the same shadow on the ground, but lets the sun a little way into its own crown.
const LET_LIGHT_IN = /* glsl */ `
  vec3 towardLight = vec3(viewMatrix[0].z, viewMatrix[1].z, viewMatrix[2].z);
  if (treeMeters > 0.0) transformed -= towardLight * scale * mix(0.25, 1.3, isFoliage);`;

export function createStockMaterial(kind: StockKind, uniforms: Record<string, IUniform>): PropMaterial {
  // A distant fir has no underside to cast a shadow with.
  const finish = { vertexColors: true, shadowSide: kind === 'rock' ? BackSide : FrontSide };
  const colour = withSightFade(createStandingMaterial(uniforms, finish, PLACE + SHADE, DECLARATIONS));
  setFeatures(colour, { SUN_AT_VERTEX: true });
  const patch = { uniforms, declarations: DECLARATIONS, vertex: { begin_vertex: PLACE + LET_LIGHT_IN } };
  return { colour, depth: patchMaterial(new MeshDepthMaterial(), patch) };
}
