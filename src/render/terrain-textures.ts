import { ShaderMaterial, Vector2, WebGLRenderTarget, type IUniform, type WebGLRenderer } from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';
import { clippedRect, grownRect, wholeRect, type Rect, type Terrain } from '../terrain/core';
import { SUN_DIRECTION } from './daylight';
import { createLayerTexture } from './layer-texture';
import { createNoiseTexture } from './noise-texture';

/** How far a hill's shadow reaches, in light map texels. */
const SHADOW_REACH = 64;

/** For any shader that has the terrain's uniforms. A `grid` position is (column, row). */
export const TERRAIN_GLSL = /* glsl */ `
  uniform highp sampler2D heightMap, waterMap;
  uniform sampler2D lightMap, noiseMap;
  uniform vec2 lastVertex;
  uniform float cellMeters, seconds;

  vec2 gridOf(vec2 xz) { return vec2(xz.x, -xz.y) / cellMeters + 0.5 * lastVertex; }
  vec2 placeOf(vec2 grid) { return (grid - 0.5 * lastVertex) * vec2(cellMeters, -cellMeters); }
  ivec2 texelOf(vec2 grid) { return ivec2(clamp(grid, vec2(0.0), lastVertex)); }
  float vertexHeight(vec2 grid) { return texelFetch(heightMap, texelOf(grid), 0).r; }
  float vertexWater(vec2 grid) { return texelFetch(waterMap, texelOf(grid), 0).r; }

  // Blended by hand, since not every device filters float textures.
  float groundHeight(vec2 grid) {
    vec2 corner = floor(grid), share = grid - corner;
    return mix(
      mix(vertexHeight(corner), vertexHeight(corner + vec2(1, 0)), share.x),
      mix(vertexHeight(corner + vec2(0, 1)), vertexHeight(corner + 1.0), share.x), share.y);
  }

  // xy: the normal's x and z. z: how much sun arrives. w: under 0.5 in hollows, over it on crests.
  vec4 groundLight(vec2 xz) { return texture(lightMap, gridOf(xz) / lastVertex); }
  vec3 groundNormal(vec4 light) {
    vec2 tilt = (light.xy - 128.0 / 255.0) * 2.0;
    return vec3(tilt.x, sqrt(max(1.0 - dot(tilt, tilt), 0.0)), tilt.y);
  }
`;

const BAKE_VERTEX = /* glsl */ `
  varying vec2 vUv;
  void main() { vUv = uv; gl_Position = vec4(position.xy, 0.0, 1.0); }`;

const BAKE_FRAGMENT = /* glsl */ `
  ${TERRAIN_GLSL}
  uniform vec3 sunDirection;
  uniform float cellsPerTexel;
  varying vec2 vUv;
  void main() {
    vec2 grid = vUv * lastVertex, reach = vec2(0.5 * cellsPerTexel, 0.0);
    float texelMeters = cellsPerTexel * cellMeters;
    float sw = vertexHeight(grid - reach.xx + 0.5), se = vertexHeight(grid + reach.xy - reach.yx + 0.5);
    float nw = vertexHeight(grid - reach.xy + reach.yx + 0.5), ne = vertexHeight(grid + reach.xx + 0.5);
    float here = 0.25 * (sw + se + nw + ne);
    vec3 normal = normalize(vec3(sw + nw - se - ne, 2.0 * texelMeters, nw + ne - sw - se));

    vec2 toSun = normalize(vec2(sunDirection.x, -sunDirection.z)) * cellsPerTexel;
    float horizon = -1.0;
    for (float texels = 1.5; texels < ${SHADOW_REACH}.0; texels = texels * 1.17 + 0.6) {
      horizon = max(horizon, (groundHeight(grid + toSun * texels) - here) / (texels * texelMeters));
    }
    float sun = smoothstep(0.1, -0.1, horizon - sunDirection.y / length(sunDirection.xz));

    float around = 0.0;
    for (float turn = 0.0; turn < 6.0; turn++) {
      around += groundHeight(grid + 3.0 * cellsPerTexel * vec2(cos(turn * 1.0472), sin(turn * 1.0472))) - here;
    }
    gl_FragColor = vec4(normal.xz * 0.5 + 128.0 / 255.0, sun, 0.5 - 0.09 * around / texelMeters);
  }`;

export interface TerrainTextures {
  /** What TERRAIN_GLSL declares. Materials share these very objects. */
  readonly uniforms: Record<string, IUniform>;
  sync(terrain: Terrain, maxLightMapTexels: number, seconds: number): void;
  forget(): void;
}

function unionOf(rects: readonly Rect[]): Rect {
  const [firstColumn, firstRow] = [
    Math.min(...rects.map((r) => r.firstColumn)),
    Math.min(...rects.map((r) => r.firstRow)),
  ];
  const columns = Math.max(...rects.map((r) => r.firstColumn + r.columns)) - firstColumn;
  return { firstColumn, firstRow, columns, rows: Math.max(...rects.map((r) => r.firstRow + r.rows)) - firstRow };
}

/** Heights and water on the GPU, and a light map that a shader works out from them around each edit. */
export function createTerrainTextures(renderer: WebGLRenderer): TerrainTextures {
  const [heights, water] = [createLayerTexture(renderer), createLayerTexture(renderer)];
  const target = new WebGLRenderTarget(1, 1, { depthBuffer: false });
  const grid = { heightMap: heights.uniform, lastVertex: { value: new Vector2() }, cellMeters: { value: 1 } };
  const [cellsPerTexel, seconds] = [{ value: 1 }, { value: 0 }];
  const bakeUniforms = { ...grid, cellsPerTexel, sunDirection: { value: SUN_DIRECTION } };
  const bake = new FullScreenQuad(
    new ShaderMaterial({ uniforms: bakeUniforms, vertexShader: BAKE_VERTEX, fragmentShader: BAKE_FRAGMENT }),
  );

  function relight(texels: Rect): void {
    const { firstColumn, firstRow, columns, rows } = clippedRect(texels, {
      columns: target.width,
      rows: target.height,
    });
    target.scissor.set(firstColumn, firstRow, columns, rows);
    target.scissorTest = true;
    renderer.setRenderTarget(target);
    bake.render(renderer);
    renderer.setRenderTarget(null);
  }

  return {
    uniforms: {
      ...grid,
      seconds,
      waterMap: water.uniform,
      lightMap: { value: target.texture },
      noiseMap: { value: createNoiseTexture() },
    },
    forget: () => [heights, water].forEach((texture) => texture.forget()),
    sync(terrain, maxLightMapTexels, now) {
      const cells = grid.lastVertex.value.set(terrain.columns - 1, terrain.rows - 1);
      grid.cellMeters.value = terrain.cellMeters;
      seconds.value = now;
      water.sync(terrain.waterMeters);
      const changed = heights.sync(terrain.heightMeters);
      const step = (cellsPerTexel.value = Math.ceil(Math.max(cells.x, cells.y) / maxLightMapTexels));
      const size = { columns: Math.ceil(cells.x / step), rows: Math.ceil(cells.y / step) };
      if (size.columns !== target.width || size.rows !== target.height) {
        target.setSize(size.columns, size.rows);
        relight(wholeRect(size));
      } else if (changed.length > 0) {
        const { firstColumn, firstRow, columns, rows } = unionOf(changed);
        const texels = {
          firstColumn: firstColumn / step,
          firstRow: firstRow / step,
          columns: columns / step,
          rows: rows / step,
        };
        relight(grownRect(texels, SHADOW_REACH + 2));
      }
    },
  };
}
