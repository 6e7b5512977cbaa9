// How far the ground is above the nearest lake or river, and above the land around it. Both take many heights to work
// out, and must keep their shape on a coarse mesh, so they are baked around each edit.
import { RGFormat, ShaderMaterial, WebGLRenderTarget, type IUniform } from 'three';
import { FullScreenQuad } from 'three/addons/postprocessing/Pass.js';
import type { Stage } from '../../render/stage';
import { TERRAIN_GLSL } from '../../render/terrain-glsl';
import {
  changedRects,
  clippedRect,
  layerStatistics,
  PROMINENCE,
  MAX_SHORE_METERS,
  rectBetween,
  sameSize,
  unionOf,
  wholeRect,
  type Terrain,
} from '../core';

/** The heights that a byte of the map spans. The greatest also stands for ground with no water near. */
const LOWEST_METERS = -1;
const HIGHEST_METERS = MAX_SHORE_METERS + 1.5;
const MAX_TEXELS = 2048;
/** Only shores need more than this. */
const MAX_TEXELS_WITHOUT_LAKES = 512;
const REACH_CELLS = Math.max(...PROMINENCE.offsets.flat()) + 2;

export const MOISTURE_GLSL = /* glsl */ `
  uniform sampler2D moistureMap;

  float metersAboveWater(vec3 place) {
    float baked = textureLod(moistureMap, gridOf(place.xz) / lastVertex, 0.0).r;
    return min(place.y - seaMeters, mix(${LOWEST_METERS.toFixed(1)}, ${HIGHEST_METERS.toFixed(1)}, baked));
  }

  // -1 in a hollow and 1 on a rise.
  float prominenceAt(vec2 grid) {
    return 2.0 * textureLod(moistureMap, grid / lastVertex, 0.0).g - 1.0;
  }
`;

const BAKE_VERTEX = /* glsl */ `
  varying vec2 vUv;
  void main() { vUv = uv; gl_Position = vec4(position.xy, 0.0, 1.0); }`;

const BAKE_FRAGMENT = /* glsl */ `
  ${TERRAIN_GLSL}
  varying vec2 vUv;

  float aboveLakes(vec2 grid, float height) {
    float wetShare = 0.0;
    float totalAbove = 0.0;
    // The 4 x 4 vertices around the texel. The inner four count most.
    for (int neighbour = 0; neighbour < 16; neighbour++) {
      vec2 offset = vec2(neighbour % 4, neighbour / 4) - 1.5;
      float water = vertexWater(grid + offset + 0.5);
      if (water <= seaMeters) continue;
      float weight = (2.25 - abs(offset.x)) * (2.25 - abs(offset.y)) / 25.0;
      wetShare += weight;
      totalAbove += weight * (height - water);
    }
    float above = totalAbove / max(wetShare, 1e-4);
    // The far side of a dam lies below the water, and is no shore.
    if (wetShare < 0.5) above = abs(above);
    // Where the water's layer ends, the shore fades out. A sharp end would show the cells as steps.
    return above + ${HIGHEST_METERS.toFixed(1)} * pow(1.0 - wetShare + 1e-4, 3.0);
  }

  float prominence(vec2 grid) {
    float around = ${PROMINENCE.offsets.map((offset) => `vertexHeight(grid + vec2(${offset.join()}))`).join(' + ')};
    float rise = vertexHeight(grid) - around / ${PROMINENCE.offsets.length}.0;
    return rise / (abs(rise) + ${PROMINENCE.halfwayCells} * cellMeters);
  }

  void main() {
    vec2 grid = vUv * lastVertex;
    float above = aboveLakes(grid, groundHeight(grid)) - ${LOWEST_METERS.toFixed(1)};
    gl_FragColor = vec4(above / ${(HIGHEST_METERS - LOWEST_METERS).toFixed(1)}, 0.5 + 0.5 * prominence(grid + 0.25), 0.0, 1.0);
  }`;

export interface MoistureMap {
  readonly uniforms: Record<string, IUniform>;
  sync(terrain: Terrain, maxTexels: number): void;
}

export function createMoistureMap({ renderer, canvas, terrainUniforms }: Stage): MoistureMap {
  const target = new WebGLRenderTarget(1, 1, { depthBuffer: false, format: RGFormat });
  const bake = new FullScreenQuad(
    new ShaderMaterial({ uniforms: terrainUniforms, vertexShader: BAKE_VERTEX, fragmentShader: BAKE_FRAGMENT }),
  );
  let baked: { terrain: Terrain; maxTexels: number; step: number } | undefined;
  canvas.addEventListener('webglcontextrestored', () => (baked = undefined));

  return {
    uniforms: { moistureMap: { value: target.texture } },
    sync(terrain, maxTexels) {
      const { columns, rows, heightMeters, waterMeters, seaMeters } = terrain;
      if (baked?.terrain === terrain && baked.maxTexels === maxTexels) return;
      const cells = Math.max(columns, rows) - 1;
      const hasLakes = layerStatistics(waterMeters).max > seaMeters;
      const step = Math.ceil(cells / Math.min(maxTexels, hasLakes ? MAX_TEXELS : MAX_TEXELS_WITHOUT_LAKES));
      const size = { columns: Math.ceil((columns - 1) / step), rows: Math.ceil((rows - 1) / step) };
      const before = baked?.step === step && baked.terrain.seaMeters === seaMeters ? baked.terrain : undefined;
      baked = { terrain, maxTexels, step };

      const changes =
        before && sameSize(before, terrain)
          ? [...changedRects(before.heightMeters, heightMeters), ...changedRects(before.waterMeters, waterMeters)]
          : [wholeRect(terrain)];
      if (changes.length === 0) return;
      const vertices = changes.reduce(unionOf);
      const around = rectBetween(
        (vertices.firstColumn - REACH_CELLS) / step - 1,
        (vertices.firstRow - REACH_CELLS) / step - 1,
        (vertices.firstColumn + vertices.columns + REACH_CELLS) / step + 1,
        (vertices.firstRow + vertices.rows + REACH_CELLS) / step + 1,
      );
      const texels = clippedRect(around, size);
      target.setSize(size.columns, size.rows);
      target.scissor.set(texels.firstColumn, texels.firstRow, texels.columns, texels.rows);
      target.scissorTest = true;
      renderer.setRenderTarget(target);
      bake.render(renderer);
      renderer.setRenderTarget(null);
    },
  };
}
