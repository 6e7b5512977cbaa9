// The meshes that a preset makes of the terrain: its water, and its ground for a script that needs that too.
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import type { SceneNode } from '../../../common/scene/description';
import type { Figures } from '../formats/presets';
import { readRect, type OnProgress } from '../layer';
import type { Rgb } from '../materials/linear-colour';
import { GROUND_NODE_NAME } from '../scene/scene-file';
import { chunksOf, powerOfTwoNear, usualSceneSettings } from '../scene/settings';
import { groundAndWaterOf } from '../scene/terrain-scene';
import { waterMeshOf, waterOver } from '../scene/water';
import type { Terrain } from '../terrain';

const GROUND_PIXELS_PER_CELL = 4;
const MAX_PICTURE_PIXELS = 2048;
const MAX_GROUND_TRIANGLES = 1_000_000;

export interface Surfaces {
  readonly ground?: SceneNode;
  /** The sea, the lakes and the rivers as one node, or nothing if the level is dry. */
  readonly water: readonly SceneNode[];
  readonly figures: Readonly<Figures>;
}

/** A node that has a place becomes one mesh file. */
function joined(name: string, children: readonly SceneNode[]): SceneNode {
  return { name, translation: [0, 0, 0], children };
}

function waterNodesOf(chunkNodes: readonly SceneNode[]): SceneNode[] {
  return chunkNodes.length > 0 ? [joined('Water', chunkNodes)] : [];
}

export async function waterAlone(terrain: Terrain, ocean: Rgb | undefined, onProgress: OnProgress): Promise<Surfaces> {
  await MeshoptSimplifier.ready;
  const chunks = chunksOf(terrain, MAX_PICTURE_PIXELS);
  const waters = chunks.flatMap((chunk, index) => {
    const water = waterOver(terrain, chunk, readRect(terrain.heightMeters, chunk));
    const mesh = water && waterMeshOf(terrain, chunk, water, ocean);
    onProgress((index + 1) / chunks.length);
    return mesh ? { name: mesh.name, mesh } : [];
  });
  return { water: waterNodesOf(waters), figures: [] };
}

/** The ground stands beside the heightmap, so it is lighter than an exported scene's. */
export async function waterAndGround(
  terrain: Terrain,
  ocean: Rgb | undefined,
  onProgress: OnProgress,
): Promise<Surfaces> {
  const wantedPixels = powerOfTwoNear(GROUND_PIXELS_PER_CELL * Math.max(terrain.columns, terrain.rows));
  const { grounds, waters, figures } = await groundAndWaterOf(terrain, {
    errorMeters: usualSceneSettings(terrain).errorMeters,
    texturePixels: Math.min(wantedPixels, MAX_PICTURE_PIXELS),
    maxTriangles: MAX_GROUND_TRIANGLES,
    ocean,
    onProgress,
  });
  return { ground: joined(GROUND_NODE_NAME, grounds), water: waterNodesOf(waters), figures };
}
