// The terrain's part of a scene: ground and water in chunks, and the paths.
import { MeshoptSimplifier } from 'meshoptimizer/simplifier';
import { groupOf, type SceneNode, type ScenePart } from '../../../common/scene/description';
import { counted } from '../../../common/text';
import { metersOutsideRoads } from '../bake/road-distances';
import { readRect, type OnProgress } from '../layer';
import type { Rgb } from '../materials/linear-colour';
import { pathsOf } from '../stack/stack';
import { DRY_METERS, type Terrain } from '../terrain';
import { pixelGridOf } from './chunk-mesh';
import { groundMeshOf } from './ground';
import { pathNodesOf } from './roads';
import { GROUND_NODE_NAME, type GroundExtras } from './scene-file';
import { chunksOf, MAX_SCENE_GROUND_TRIANGLES, type Chunk, type SceneSettings } from './settings';
import { simplified } from './simplify';
import { waterMeshOf, waterOver, type ChunkWater } from './water';

export interface TerrainSceneOptions extends SceneSettings {
  readonly onProgress: OnProgress;
  /** The linear colour of a planet's open sea. */
  readonly ocean?: Rgb | undefined;
  readonly maxTriangles?: number;
}

/** The cells under roads and on shores stay whole, so that no road is buried and no shore moves. */
function locksOf(terrain: Terrain, chunk: Chunk, water: ChunkWater | undefined): Uint8Array {
  const { columns, rows } = chunk;
  const locks = new Uint8Array(columns * rows);
  const reachMeters = Math.SQRT2 * terrain.cellMeters;
  const grid = pixelGridOf(terrain, chunk, { width: columns, height: rows });
  const outsideRoads = metersOutsideRoads(pathsOf(terrain), grid, reachMeters);
  for (let row = 0, vertex = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, vertex++) {
      if (outsideRoads[(rows - 1 - row) * columns + column]! <= reachMeters) locks[vertex] = 1;
      const isCell = column < columns - 1 && row < rows - 1;
      if (!isCell || !water?.hasWetCorners(vertex, 1) || water.hasWetCorners(vertex, 4)) continue;
      for (const corner of [vertex, vertex + 1, vertex + columns, vertex + columns + 1]) locks[corner] = 1;
    }
  }
  return locks;
}

export interface GroundAndWater extends Required<Pick<ScenePart, 'figures' | 'warnings'>> {
  /** A node for each chunk. */
  readonly grounds: readonly SceneNode[];
  /** A node for each chunk that has water. */
  readonly waters: readonly SceneNode[];
  /** It is more than was asked for if the limit on triangles bit. */
  readonly errorMeters: number;
}

export async function groundAndWaterOf(terrain: Terrain, options: TerrainSceneOptions): Promise<GroundAndWater> {
  const { texturePixels, onProgress, ocean, maxTriangles = MAX_SCENE_GROUND_TRIANGLES } = options;
  await MeshoptSimplifier.ready;
  const chunks = chunksOf(terrain, texturePixels);
  const grounds: SceneNode[] = [];
  const waters: SceneNode[] = [];
  let triangleCount = 0;
  let errorMeters = options.errorMeters;
  let coarseCount = 0;

  for (const [index, chunk] of chunks.entries()) {
    const heights = readRect(terrain.heightMeters, chunk);
    const water = waterOver(terrain, chunk, heights);
    const grid = { ...chunk, heights };
    let ownError = options.errorMeters;
    let indices = simplified(grid, { errorMeters: ownError, locks: locksOf(terrain, chunk, water) });
    // Each chunk that is still to come keeps half of an even share of the limit.
    const allowed = maxTriangles * (1 - (chunks.length - 1 - index) / (2 * chunks.length)) - triangleCount;
    if (indices.length / 3 > allowed) coarseCount++;
    while (indices.length / 3 > allowed && Number.isFinite(ownError)) {
      ownError *= Math.max(2, Math.round(indices.length / 3 / allowed));
      indices = simplified(grid, { errorMeters: ownError });
    }
    triangleCount += indices.length / 3;
    errorMeters = Math.max(errorMeters, ownError);
    const mesh = groundMeshOf(terrain, chunk, heights, indices);
    grounds.push({ name: mesh.name, mesh });
    const waterMesh = water && waterMeshOf(terrain, chunk, water, ocean);
    if (waterMesh) waters.push({ name: waterMesh.name, mesh: waterMesh });
    onProgress((index + 1) / chunks.length);
  }

  const limit = counted(maxTriangles, 'triangle');
  const warning = `the ground may have ${limit}, so ${coarseCount} of its ${chunks.length} chunks are only within ${errorMeters} m.`;
  return {
    grounds,
    waters,
    errorMeters,
    figures: [['Ground', `${counted(triangleCount, 'triangle')}, within ${errorMeters} m`]],
    warnings: coarseCount > 0 ? [warning] : [],
  };
}

export async function terrainScene(terrain: Terrain, options: TerrainSceneOptions): Promise<ScenePart> {
  const { grounds, waters, errorMeters, figures, warnings } = await groundAndWaterOf(terrain, options);
  const { columns, rows, cellMeters, seaMeters, shading } = terrain;
  const { climate, valleyMeters, summitMeters } = shading;
  const extras: GroundExtras = {
    ...{ columns, rows, cellMeters, errorMeters, climate, valleyMeters, summitMeters },
    ...(seaMeters !== DRY_METERS && { seaMeters }),
  };
  return {
    nodes: [
      { name: GROUND_NODE_NAME, extras, children: grounds },
      ...groupOf('Water', waters),
      ...pathNodesOf(terrain),
    ],
    figures,
    warnings,
  };
}
