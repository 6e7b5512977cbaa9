import { Vector2, type IUniform, type WebGLRenderer } from 'three';
import { flyGridOf, refreshed, type Airspace, type FlyGrid } from '../flight/core';
import { airspaceOf, type State } from '../store';
import { DRY_METERS, tileColoursOf, uniformLayer, unpainted } from '../terrain/core';
import { createLayerTexture, type LayerTexture } from './layer-texture';
import { createLightMap } from './light-map';
import { createNoiseTexture } from './noise-texture';

/** A large map's fly nodes fill in over several frames, rather than stalling one. */
const FLY_BUDGET_MS = 40;
const NO_NODES = uniformLayer({ columns: 1, rows: 1 }, DRY_METERS);
const NO_COLOURS = unpainted({ columns: 1, rows: 1 });

export interface TerrainTextures {
  /** What TERRAIN_GLSL and the ground's shaders declare. Materials share these very objects. */
  readonly uniforms: Record<string, IUniform>;
  /** False while there is more to work out. */
  sync(state: State, maxLightMapTexels: number, seconds: number): boolean;
  forget(): void;
}

/** Keeps a texture of fly nodes for as long as it is given an airspace. Returns whether it is complete. */
function flyNodesIn(texture: LayerTexture): (airspace: Airspace | false) => boolean {
  let grid: FlyGrid | undefined;
  return (airspace) => {
    const deadlineMs = performance.now() + FLY_BUDGET_MS;
    grid = airspace ? refreshed(flyGridOf(airspace, grid), () => performance.now() > deadlineMs) : undefined;
    texture.sync(grid?.nodes ?? NO_NODES);
    return !grid || grid.stale.size === 0;
  };
}

/** The level's layers on the GPU, and what is worked out from them. */
export function createTerrainTextures(renderer: WebGLRenderer): TerrainTextures {
  const layers = {
    height: createLayerTexture(renderer, 'height', 'floats', false),
    water: createLayerTexture(renderer, 'water', 'floats'),
    paint: createLayerTexture(renderer, 'paint', 'bytes'),
    tiles: createLayerTexture(renderer, 'tile', 'bytes'),
    fly: createLayerTexture(renderer, 'fly', 'floats'),
    otherFly: createLayerTexture(renderer, 'otherFly', 'floats'),
  };
  const grid = {
    lastVertex: { value: new Vector2() },
    cellMeters: { value: 1 },
    seaMeters: { value: 0 },
    seconds: { value: 0 },
  };
  const light = createLightMap(renderer, { ...grid, ...layers.height.uniforms });
  const syncFly = flyNodesIn(layers.fly);
  const syncOtherFly = flyNodesIn(layers.otherFly);
  const parts = [...Object.values(layers), light];

  return {
    uniforms: parts.reduce((all, { uniforms }) => ({ ...all, ...uniforms }), {
      ...grid,
      noiseMap: { value: createNoiseTexture() },
    }),
    forget: () => parts.forEach((part) => part.forget()),
    sync({ level, ui: { overlays, showsFlyNodes } }, maxLightMapTexels, seconds) {
      const { terrain } = level;
      const airspace = airspaceOf(level);
      grid.lastVertex.value.set(terrain.columns - 1, terrain.rows - 1);
      grid.cellMeters.value = terrain.cellMeters;
      grid.seaMeters.value = terrain.seaMeters;
      grid.seconds.value = seconds;
      layers.height.sync(terrain.heightMeters);
      layers.water.sync(terrain.waterMeters);
      layers.paint.sync(terrain.paint);
      layers.tiles.sync(terrain.colour ?? tileColoursOf(terrain) ?? NO_COLOURS);
      light.sync(terrain, maxLightMapTexels);
      const model = airspace.rules.model === 'engine' ? 'article' : 'engine';
      return [
        syncFly((showsFlyNodes || overlays.sheet || overlays.lift || overlays.difference) && airspace),
        syncOtherFly(overlays.difference && { ...airspace, rules: { ...airspace.rules, model } }),
      ].every(Boolean);
    },
  };
}
