import { PAGES_GLSL } from './layer-texture';
import { SKY_GLSL } from './sky-glsl';

/** For any shader that has the terrain's uniforms. A `grid` position is (column, row). */
export const TERRAIN_GLSL = /* glsl */ `
  uniform highp sampler2DArray heightMap, waterMap;
  uniform vec4 heightPages, waterPages;
  uniform sampler2D lightMap;
  uniform vec2 lastVertex;
  uniform float cellMeters, seaMeters, cellsPerTexel;
  ${SKY_GLSL}
  ${PAGES_GLSL}

  vec2 gridOf(vec2 xz) { return vec2(xz.x, -xz.y) / cellMeters + 0.5 * lastVertex; }
  vec2 placeOf(vec2 grid) { return (grid - 0.5 * lastVertex) * vec2(cellMeters, -cellMeters); }
  vec2 vertexAt(vec2 grid) { return floor(clamp(grid, vec2(0.0), lastVertex)); }
  float vertexHeight(vec2 grid) { return valueIn(heightMap, heightPages, vertexAt(grid)).r; }
  float vertexWater(vec2 grid) { return max(valueIn(waterMap, waterPages, vertexAt(grid)).r, seaMeters); }

  // Bilinear interpolation. It is a macro because GLSL cannot pass a function as an argument.
  #define blendCorners(valueOf, at) mix( \\
    mix(valueOf(floor(at)), valueOf(floor(at) + vec2(1, 0)), fract(at.x)), \\
    mix(valueOf(floor(at) + vec2(0, 1)), valueOf(floor(at) + 1.0), fract(at.x)), fract(at.y))

  float groundHeight(vec2 grid) { return blendCorners(vertexHeight, grid); }

  // Missing water is stored as a height far below any ground.
  bool isKnown(float meters) { return meters > -1e7; }

  // xy: the normal's x and z. z: how much sun arrives. w: under 0.5 in hollows, over it on crests.
  vec4 groundLight(vec2 xz) { return texture(lightMap, gridOf(xz) / lastVertex); }
  vec3 groundNormal(vec4 light) {
    vec2 tilt = (light.xy - 128.0 / 255.0) * 2.0;
    return vec3(tilt.x, sqrt(max(1.0 - dot(tilt, tilt), 0.0)), tilt.y);
  }
`;
