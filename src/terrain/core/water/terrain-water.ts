// Between a terrain and the searches. Lakes are stored beneath the paths, but it is the composed ground that holds them.
import { beneathPaths } from '../stack/stack';
import type { Terrain } from '../terrain';
import { editTerrain } from '../tools/ground-draft';
import type { LakeTiles, WaterGround } from './water-grid';

export function waterGroundOf(terrain: Terrain): WaterGround {
  const { columns, rows, cellMeters, heightMeters, waterMeters, seaMeters } = terrain;
  const lakeMeters = beneathPaths(terrain).waterMeters;
  return { columns, rows, cellMeters, heightMeters, waterMeters, seaMeters, lakeMeters };
}

export function withLakeTiles(terrain: Terrain, tiles: LakeTiles): Terrain {
  return editTerrain(terrain, ({ water }) => {
    for (const [index, tile] of tiles) water.writableTile(index).set(tile);
  });
}
