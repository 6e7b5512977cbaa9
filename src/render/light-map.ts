import {
  Color,
  ConstantColorFactor,
  CustomBlending,
  OneMinusConstantColorFactor,
  RedFormat,
  ShaderMaterial,
  Vector4,
  WebGLRenderTarget,
  type IUniform,
  type Vector3,
  type WebGLRenderer,
} from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';
import {
  changedRects,
  clippedRect,
  grownRect,
  isEmptyRect,
  layerStatistics,
  overlapOf,
  rectBetween,
  sameSize,
  unionOf,
  wholeRect,
  type Layer,
  type Rect,
  type Terrain,
} from '../terrain/core';
import type { Daylight } from './daylight';
import { HILL_SHADOW_FRAGMENT, MAX_SHADOW_TEXELS, shadedBy } from './hill-shadows';
import { TERRAIN_GLSL } from './terrain-glsl';

/** How far a texel looks around it, in texels. */
const LOOK_REACH = 5;

const BAKE_VERTEX = /* glsl */ `
  varying vec2 vUv;
  void main() { vUv = uv; gl_Position = vec4(position.xy, 0.0, 1.0); }`;

const BAKE_FRAGMENT = /* glsl */ `
  ${TERRAIN_GLSL}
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
    gl_FragColor = vec4(encodedNormal, 0.0, convexityAt(grid, height, texelMeters));
  }`;

const COPY_FRAGMENT = /* glsl */ `
  uniform sampler2D shadows;
  varying vec2 vUv;
  void main() { gl_FragColor = texture(shadows, vUv).rrrr; }`;

/** The texels of a map that depend on these vertices. */
function texelsAround({ firstColumn, firstRow, columns, rows }: Rect, cellsPerTexel: number): Rect {
  return rectBetween(
    firstColumn / cellsPerTexel - LOOK_REACH,
    firstRow / cellsPerTexel - LOOK_REACH,
    (firstColumn + columns) / cellsPerTexel + LOOK_REACH,
    (firstRow + rows) / cellsPerTexel + LOOK_REACH,
  );
}

function joinedWhereTheyOverlap(rects: readonly Rect[]): Rect[] {
  return rects.reduce<Rect[]>((joined, rect) => {
    const isApart = (other: Rect): boolean => isEmptyRect(overlapOf(rect, other));
    return [...joined.filter(isApart), joined.filter((other) => !isApart(other)).reduce(unionOf, rect)];
  }, []);
}

/** Writes only the channels that are 1 in `mask`, which three's own colour mask cannot do. */
function passOf(
  fragmentShader: string,
  uniforms: Record<string, IUniform>,
  mask = new Vector4(1, 1, 1, 1),
): FullScreenQuad {
  return new FullScreenQuad(
    new ShaderMaterial({
      uniforms,
      vertexShader: BAKE_VERTEX,
      fragmentShader,
      blending: CustomBlending,
      blendColor: new Color(mask.x, mask.y, mask.z),
      blendAlpha: mask.w,
      blendSrc: ConstantColorFactor,
      blendDst: OneMinusConstantColorFactor,
    }),
  );
}

export interface LightMap {
  readonly uniforms: Record<string, IUniform>;
  sync(terrain: Terrain, maxTexels: number): void;
  forget(): void;
}

/**
 * The ground's distant normals and its own shadows. Shaders work them out from the heights, around each edit. The
 * shadows are found in a smaller map and copied in, and they are all that a move of the sun redraws.
 */
export function createLightMap(
  renderer: WebGLRenderer,
  gridUniforms: Record<string, IUniform>,
  daylight: Daylight,
): LightMap {
  const { sunDirection } = daylight;
  const target = new WebGLRenderTarget(1, 1, { depthBuffer: false });
  const shadows = new WebGLRenderTarget(1, 1, { depthBuffer: false, format: RedFormat });
  const cellsPerTexel = { value: 1 };
  const march = { cellsPerStep: { value: 1 }, stepGrowth: { value: 1 }, topMeters: { value: 0 } };
  const bakeShape = passOf(BAKE_FRAGMENT, { ...gridUniforms, cellsPerTexel }, new Vector4(1, 1, 0, 1));
  const bakeShadows = passOf(HILL_SHADOW_FRAGMENT, { ...gridUniforms, ...march, daylight: { value: daylight } });
  const copyShadows = passOf(COPY_FRAGMENT, { shadows: { value: shadows.texture } }, new Vector4(0, 0, 1, 0));
  let lit: { heights: Layer; cellMeters: number; step: number; sun: Vector3 } | undefined;

  function draw(pass: FullScreenQuad, into: WebGLRenderTarget, blocks: readonly Rect[]): void {
    const { autoClear } = renderer;
    renderer.autoClear = false;
    for (const block of joinedWhereTheyOverlap(blocks)) {
      const texels = clippedRect(block, { columns: into.width, rows: into.height });
      into.scissor.set(texels.firstColumn, texels.firstRow, texels.columns, texels.rows);
      into.scissorTest = true;
      renderer.setRenderTarget(into);
      pass.render(renderer);
      renderer.setRenderTarget(null);
    }
    renderer.autoClear = autoClear;
  }

  return {
    uniforms: { cellsPerTexel, lightMap: { value: target.texture } },
    forget: () => (lit = undefined),
    sync(terrain, maxTexels) {
      const { heightMeters: heights, cellMeters, columns, rows } = terrain;
      const cells = Math.max(columns, rows) - 1;
      const step = Math.ceil(cells / maxTexels);
      const shadowStep = Math.max(step, Math.ceil(cells / MAX_SHADOW_TEXELS));
      const isSameGrid = lit?.step === step && lit.cellMeters === cellMeters && sameSize(lit.heights, heights);
      const before = isSameGrid ? lit?.heights : undefined;
      const isSameSun = lit?.sun.equals(sunDirection);
      if (before === heights && isSameSun) return;
      lit = { heights, cellMeters, step, sun: sunDirection.clone() };

      cellsPerTexel.value = step;
      march.cellsPerStep.value = shadowStep;
      march.stepGrowth.value = daylight.isRich ? 1.03 : 1.1;
      march.topMeters.value = layerStatistics(heights).max;
      target.setSize(Math.ceil((columns - 1) / step), Math.ceil((rows - 1) / step));
      shadows.setSize(Math.ceil((columns - 1) / shadowStep), Math.ceil((rows - 1) / shadowStep));

      const changed = before ? changedRects(before, heights) : [wholeRect(terrain)];
      const shaded =
        before && isSameSun
          ? changed.map((rect) => shadedBy(rect, before, terrain, sunDirection))
          : [wholeRect(terrain)];
      // One texel of the smaller map spreads over several of the larger.
      const copied = shaded.map((rect) => grownRect(rect, 2 * shadowStep));
      draw(
        bakeShape,
        target,
        changed.map((rect) => texelsAround(rect, step)),
      );
      draw(
        bakeShadows,
        shadows,
        shaded.map((rect) => texelsAround(rect, shadowStep)),
      );
      draw(
        copyShadows,
        target,
        copied.map((rect) => texelsAround(rect, step)),
      );
    },
  };
}
