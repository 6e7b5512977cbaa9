import { ShaderMaterial, Vector2, WebGLRenderTarget, type IUniform, type Vector3, type WebGLRenderer } from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';
import {
  changedRects,
  clippedRect,
  isEmptyRect,
  overlapOf,
  rectBetween,
  sameSize,
  unionOf,
  wholeRect,
  type Layer,
  type Rect,
  type Terrain,
} from '../terrain/core';
import { TERRAIN_GLSL } from './terrain-glsl';

/** How far a hill's shadow reaches, and how far a texel looks around it, in texels. */
const SHADOW_REACH = 64;
const LOOK_REACH = 5;

const BAKE_VERTEX = /* glsl */ `
  varying vec2 vUv;
  void main() { vUv = uv; gl_Position = vec4(position.xy, 0.0, 1.0); }`;

const BAKE_FRAGMENT = /* glsl */ `
  ${TERRAIN_GLSL}
  uniform vec3 sunDirection;
  varying vec2 vUv;

  // The heights at the south-west, south-east, north-west and north-east corners of a texel.
  vec4 cornerHeights(vec2 grid) {
    vec2 offset = vec2(0.5 * cellsPerTexel, 0.0);
    return vec4(
      vertexHeight(grid - offset.xx + 0.5),
      vertexHeight(grid + offset.xy - offset.yx + 0.5),
      vertexHeight(grid - offset.xy + offset.yx + 0.5),
      vertexHeight(grid + offset.xx + 0.5));
  }

  vec3 normalBetween(vec4 corners, float texelMeters) {
    float dropEast = corners.x + corners.z - corners.y - corners.w;
    float dropSouth = corners.z + corners.w - corners.x - corners.y;
    return normalize(vec3(dropEast, 2.0 * texelMeters, dropSouth));
  }

  // Marches toward the sun in growing steps, and compares the slope up to the horizon with the slope up to the sun.
  float sunVisibility(vec2 grid, float height, float texelMeters) {
    vec2 toSun = normalize(vec2(sunDirection.x, -sunDirection.z)) * cellsPerTexel;
    float horizonSlope = -1.0;
    for (float texels = 1.5; texels < ${SHADOW_REACH}.0; texels = texels * 1.17 + 0.6) {
      horizonSlope = max(horizonSlope, (groundHeight(grid + toSun * texels) - height) / (texels * texelMeters));
    }
    return smoothstep(0.1, -0.1, horizonSlope - sunDirection.y / length(sunDirection.xz));
  }

  // Under 0.5 in hollows and over it on crests, judged by six heights on a ring three texels away.
  float convexityAt(vec2 grid, float height, float texelMeters) {
    float totalRise = 0.0;
    for (float sixth = 0.0; sixth < 6.0; sixth++) {
      vec2 outward = vec2(cos(sixth * 1.0472), sin(sixth * 1.0472));
      totalRise += groundHeight(grid + 3.0 * cellsPerTexel * outward) - height;
    }
    return 0.5 - 0.09 * totalRise / texelMeters;
  }

  void main() {
    vec2 grid = vUv * lastVertex;
    float texelMeters = cellsPerTexel * cellMeters;
    vec4 corners = cornerHeights(grid);
    float height = 0.25 * (corners.x + corners.y + corners.z + corners.w);
    // A byte holds 128 / 255 exactly, so level ground gets a normal that points straight up.
    vec2 encodedNormal = normalBetween(corners, texelMeters).xz * 0.5 + 128.0 / 255.0;
    gl_FragColor = vec4(encodedNormal, sunVisibility(grid, height, texelMeters), convexityAt(grid, height, texelMeters));
  }`;

/** The texels that a change of these vertices can shade or light. */
function texelsAround(
  { firstColumn, firstRow, columns, rows }: Rect,
  cellsPerTexel: number,
  sunDirection: Vector3,
): Rect {
  const shadow = new Vector2(-sunDirection.x, sunDirection.z).setLength(SHADOW_REACH);
  return rectBetween(
    firstColumn / cellsPerTexel + Math.min(shadow.x, 0) - LOOK_REACH,
    firstRow / cellsPerTexel + Math.min(shadow.y, 0) - LOOK_REACH,
    (firstColumn + columns) / cellsPerTexel + Math.max(shadow.x, 0) + LOOK_REACH,
    (firstRow + rows) / cellsPerTexel + Math.max(shadow.y, 0) + LOOK_REACH,
  );
}

function joinedWhereTheyOverlap(rects: readonly Rect[]): Rect[] {
  return rects.reduce<Rect[]>((joined, rect) => {
    const isApart = (other: Rect): boolean => isEmptyRect(overlapOf(rect, other));
    return [...joined.filter(isApart), joined.filter((other) => !isApart(other)).reduce(unionOf, rect)];
  }, []);
}

export interface LightMap {
  readonly uniforms: Record<string, IUniform>;
  sync(terrain: Terrain, maxTexels: number): void;
  forget(): void;
}

/** The ground's own shadows and its distant normals. A shader works them out from the heights, around each edit. */
export function createLightMap(
  renderer: WebGLRenderer,
  gridUniforms: Record<string, IUniform>,
  sunDirection: Vector3,
): LightMap {
  const target = new WebGLRenderTarget(1, 1, { depthBuffer: false });
  const cellsPerTexel = { value: 1 };
  const uniforms = { ...gridUniforms, cellsPerTexel, sunDirection: { value: sunDirection } };
  const bake = new FullScreenQuad(
    new ShaderMaterial({ uniforms, vertexShader: BAKE_VERTEX, fragmentShader: BAKE_FRAGMENT }),
  );
  let lit: { heights: Layer; cellMeters: number; step: number; sun: Vector3 } | undefined;

  return {
    uniforms: { cellsPerTexel, lightMap: { value: target.texture } },
    forget: () => (lit = undefined),
    sync({ heightMeters: heights, cellMeters, columns, rows }, maxTexels) {
      const step = (cellsPerTexel.value = Math.ceil((Math.max(columns, rows) - 1) / maxTexels));
      const size = { columns: Math.ceil((columns - 1) / step), rows: Math.ceil((rows - 1) / step) };
      const before =
        lit?.step === step &&
        lit.cellMeters === cellMeters &&
        lit.sun.equals(sunDirection) &&
        sameSize(lit.heights, heights)
          ? lit.heights
          : undefined;
      lit = { heights, cellMeters, step, sun: sunDirection.clone() };

      const blocks = before
        ? changedRects(before, heights).map((rect) => texelsAround(rect, step, sunDirection))
        : [wholeRect(size)];
      target.setSize(size.columns, size.rows);
      for (const block of joinedWhereTheyOverlap(blocks)) {
        const texels = clippedRect(block, size);
        target.scissor.set(texels.firstColumn, texels.firstRow, texels.columns, texels.rows);
        target.scissorTest = true;
        renderer.setRenderTarget(target);
        bake.render(renderer);
        renderer.setRenderTarget(null);
      }
    },
  };
}
