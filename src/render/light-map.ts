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
import { SUN_DIRECTION } from './daylight';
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

/** The texels that a change of these vertices can shade or light. */
function texelsAround({ firstColumn, firstRow, columns, rows }: Rect, cellsPerTexel: number): Rect {
  const shadow = new Vector2(-SUN_DIRECTION.x, SUN_DIRECTION.z).setLength(SHADOW_REACH);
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
export function createLightMap(renderer: WebGLRenderer, gridUniforms: Record<string, IUniform>): LightMap {
  const target = new WebGLRenderTarget(1, 1, { depthBuffer: false });
  const cellsPerTexel = { value: 1 };
  const uniforms = { ...gridUniforms, cellsPerTexel, sunDirection: { value: SUN_DIRECTION } };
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
        lit.sun.equals(SUN_DIRECTION) &&
        sameSize(lit.heights, heights)
          ? lit.heights
          : undefined;
      lit = { heights, cellMeters, step, sun: SUN_DIRECTION.clone() };

      const blocks = before ? changedRects(before, heights).map((rect) => texelsAround(rect, step)) : [wholeRect(size)];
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
