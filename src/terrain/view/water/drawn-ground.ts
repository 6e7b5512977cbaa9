// From afar the ground is drawn with few of its vertices, and closes over a river's channel. This tells a vertex shader
// how high the drawn ground is, so that the river can stay on top of it.
import { DataTexture, RedFormat, type BufferAttribute, type InstancedBufferGeometry, type IUniform } from 'three';
import type { Terrain } from '../../core';
import { PATCH_CELLS } from '../patches';

export const DRAWN_GROUND_GLSL = /* glsl */ `
  uniform sampler2D patchStepMap;

  // How many cells one square of the mesh spans here.
  float meshStepAt(vec2 grid) {
    ivec2 texel = clamp(ivec2(grid) / ${PATCH_CELLS}, ivec2(0), textureSize(patchStepMap, 0) - 1);
    return exp2(round(255.0 * texelFetch(patchStepMap, texel, 0).r));
  }

  // The square may be split along either diagonal, so this is the higher of the two ways.
  float meshHeightAt(vec2 grid, float stepCells) {
    vec2 corner = floor(grid / stepCells) * stepCells;
    vec2 within = (grid - corner) / stepCells;
    float southWest = vertexHeight(corner);
    float southEast = vertexHeight(corner + vec2(stepCells, 0.0));
    float northWest = vertexHeight(corner + vec2(0.0, stepCells));
    float twist = vertexHeight(corner + stepCells) + southWest - southEast - northWest;
    float plane = southWest + dot(within, vec2(southEast, northWest) - southWest);
    return plane + max(twist * min(within.x, within.y), twist * max(within.x + within.y - 1.0, 0.0));
  }
`;

export interface DrawnGround {
  readonly uniforms: Record<string, IUniform>;
  sync(terrain: Terrain): void;
}

/** `patches` is the ground's geometry, which has an instance for each patch. */
export function createDrawnGround(patches: InstancedBufferGeometry): DrawnGround {
  const patchStepMap = { value: new DataTexture() };
  const starts = patches.getAttribute('patchStart') as BufferAttribute;
  let shownVersion = -1;

  return {
    uniforms: { patchStepMap },
    sync(terrain) {
      if (shownVersion === starts.version) return;
      shownVersion = starts.version;
      const width = Math.ceil(terrain.columns / PATCH_CELLS);
      const height = Math.ceil(terrain.rows / PATCH_CELLS);
      const exponents = new Uint8Array(width * height);
      for (let patch = 0; patch < patches.instanceCount; patch++) {
        const step = starts.getZ(patch);
        const west = starts.getX(patch) / PATCH_CELLS;
        const south = starts.getY(patch) / PATCH_CELLS;
        for (let row = south; row < Math.min(south + step, height); row++)
          exponents.fill(Math.log2(step), row * width + west, row * width + Math.min(west + step, width));
      }
      const { image } = patchStepMap.value;
      if (image.data && image.width === width && image.height === height) image.data = exponents;
      else {
        patchStepMap.value.dispose();
        patchStepMap.value = new DataTexture(exponents, width, height, RedFormat);
      }
      patchStepMap.value.needsUpdate = true;
    },
  };
}
