import { Vector2, type IUniform, type WebGLRenderer } from 'three';
import { beneathPaths, pictureTintsOf, tileColoursOf, unpainted, type Terrain } from '../terrain/core';
import { createCloudMap } from './cloud-map';
import { skyUniformsOf, type Daylight } from './daylight';
import { createLayerTexture } from './layer-texture';
import { createLightMap } from './light-map';
import { createNoiseTexture } from './noise-texture';

const NO_COLOURS = unpainted({ columns: 1, rows: 1 });

export interface TerrainTextures {
  /** What TERRAIN_GLSL and the ground's shaders declare. Materials share these very objects. */
  readonly uniforms: Record<string, IUniform>;
  sync(terrain: Terrain, maxLightMapTexels: number, seconds: number): void;
  forget(): void;
}

/** The level's layers on the GPU, and what is worked out from them. */
export function createTerrainTextures(renderer: WebGLRenderer, daylight: Daylight): TerrainTextures {
  const layers = {
    height: createLayerTexture(renderer, 'height', 'floats', false),
    water: createLayerTexture(renderer, 'water', 'floats'),
    paint: createLayerTexture(renderer, 'paint', 'bytes'),
    morePaint: createLayerTexture(renderer, 'morePaint', 'bytes'),
    tiles: createLayerTexture(renderer, 'tile', 'bytes'),
  };
  const grid = {
    lastVertex: { value: new Vector2() },
    cellMeters: { value: 1 },
    seaMeters: { value: 0 },
    seconds: { value: 0 },
  };
  const light = createLightMap(renderer, { ...grid, ...layers.height.uniforms }, daylight);
  const clouds = createCloudMap();
  const parts = [...Object.values(layers), light];

  return {
    uniforms: parts.reduce((all, { uniforms }) => ({ ...all, ...uniforms }), {
      ...grid,
      ...skyUniformsOf(daylight),
      ...clouds.uniforms,
      noiseMap: { value: createNoiseTexture() },
    }),
    forget: () => parts.forEach((part) => part.forget()),
    sync(terrain, maxLightMapTexels, seconds) {
      grid.lastVertex.value.set(terrain.columns - 1, terrain.rows - 1);
      grid.cellMeters.value = terrain.cellMeters;
      grid.seaMeters.value = terrain.seaMeters;
      grid.seconds.value = seconds;
      layers.height.sync(terrain.heightMeters);
      layers.water.sync(terrain.waterMeters);
      // A road's dirt is for exports. On the screen, it would blur out past the road's own crisp edge.
      layers.paint.sync(beneathPaths(terrain).paint);
      layers.morePaint.sync(terrain.morePaint ?? NO_COLOURS);
      layers.tiles.sync(terrain.colour ?? tileColoursOf(terrain) ?? pictureTintsOf(terrain) ?? NO_COLOURS);
      light.sync(terrain, maxLightMapTexels);
      clouds.sync(daylight.cloudCover);
    },
  };
}
