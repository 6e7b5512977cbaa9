// The valley's lake, river and roads, made by the functions that the tools use.
import { lerp, type Place } from '../../../common/maths';
import {
  changeLakes,
  pathsWith,
  pathThrough,
  waterGroundOf,
  withLakeTiles,
  withPaths,
  type Path,
  type Terrain,
} from '../../../terrain/core';
import { LAKE, RIVER_COURSE } from './ground';

/** It passes through the village, over the river and round the lake. The kink on the west shore is there to be mended. */
const LAKE_ROAD: readonly Place[] = [
  { x: 150, z: 74 },
  { x: 92, z: 44 },
  { x: 30, z: 30 },
  { x: -22, z: 30 },
  { x: -84, z: 36 },
  { x: -150, z: 68 },
  { x: -186, z: 126 },
  { x: -228, z: 150 },
  { x: -184, z: 172 },
  { x: -138, z: 250 },
  { x: -50, z: 288 },
  { x: 70, z: 278 },
  { x: 160, z: 226 },
  { x: 186, z: 140 },
];

const TOWER_LANE: readonly Place[] = [
  { x: -84, z: 36 },
  { x: -96, z: -6 },
  { x: -116, z: -52 },
  { x: -152, z: -58 },
  { x: -163, z: -36 },
];

function withPath(terrain: Terrain, path: Path): Terrain {
  return withPaths(terrain, pathsWith(terrain, path, 'none'));
}

function withLake(terrain: Terrain): Terrain {
  const click = { x: LAKE.x - 30, z: LAKE.z, levelMeters: LAKE.levelMeters, reachMeters: 24 };
  return withLakeTiles(terrain, changeLakes(waterGroundOf(terrain), [click]).tiles);
}

function withRiver(terrain: Terrain): Terrain {
  const places = RIVER_COURSE.map((place, index) => ({
    ...place,
    widthMeters: Math.round(lerp(6, 15, index / (RIVER_COURSE.length - 1))),
  }));
  return withPath(terrain, pathThrough(terrain, 'river', places, { name: 'River', widthMeters: 8, depthMeters: 2.6 }));
}

export function withWaterAndRoads(ground: Terrain): Terrain {
  const watered = withRiver(withLake(ground));
  const road = pathThrough(watered, 'road', LAKE_ROAD, { name: 'Lake road', widthMeters: 6, isLoop: true });
  const paved = withPath(watered, road);
  return withPath(
    paved,
    pathThrough(paved, 'road', TOWER_LANE, { name: 'Tower lane', widthMeters: 4, fence: 'right' }),
  );
}
