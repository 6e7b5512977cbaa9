// The heights of the fly nodes on the GPU.
import type { IUniform } from 'three';
import { createLayerTexture } from '../../render/layer-texture';
import type { Stage } from '../../render/stage';
import { DRY_METERS, uniformLayer } from '../../terrain/core';
import { flyGridOf, refreshed, type Airspace, type FlyGrid } from '../core';

/** A large map's fly nodes fill in over several frames, rather than stalling one. */
const BUDGET_MS = 40;
const NO_NODES = uniformLayer({ columns: 1, rows: 1 }, DRY_METERS);

/** For a shader that has TERRAIN_GLSL, and the uniforms of the texture named `fly`. */
export const FLY_NODES_GLSL = /* glsl */ `
  uniform highp sampler2DArray flyMap;
  uniform vec4 flyPages;

  // Fly nodes are on every second vertex, and node (0, 0) is on vertex (1, 1).
  vec2 lastNode() { return floor(0.5 * (lastVertex - 0.5)); }
  vec2 nodeOf(vec2 grid) { return clamp(0.5 * (grid - 1.0), vec2(0.0), lastNode()); }

  // isKnown is false for the height of a node that is not computed yet.
  float nodeHeight(vec2 node) { return valueIn(flyMap, flyPages, min(node, lastNode())).r; }
  float flyHeight(vec2 grid) { vec2 node = nodeOf(grid); return blendCorners(nodeHeight, node); }
`;

export interface NodeTexture {
  /** NAMEMap and NAMEPages. */
  readonly uniforms: Record<string, IUniform>;
  /** Without an airspace, it frees the nodes. */
  sync(levelId: string, airspace: Airspace | undefined): void;
}

export function createNodeTexture(stage: Stage, name: string): NodeTexture {
  const texture = createLayerTexture(stage.renderer, name, 'floats');
  let grid: FlyGrid | undefined;
  let gridLevelId: string | undefined;
  stage.canvas.addEventListener('webglcontextrestored', () => texture.forget());
  return {
    uniforms: texture.uniforms,
    sync(levelId, airspace) {
      const deadlineMs = performance.now() + BUDGET_MS;
      const earlier = levelId === gridLevelId ? grid : undefined;
      grid = airspace && refreshed(flyGridOf(airspace, earlier), () => performance.now() > deadlineMs);
      gridLevelId = levelId;
      texture.sync(grid?.nodes ?? NO_NODES);
      if (grid && grid.stale.size > 0) stage.drawAgain();
    },
  };
}
