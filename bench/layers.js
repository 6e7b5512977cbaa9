// Dabs under four layers and a road, against the same dabs on bare ground.
import {
  addLayer,
  applyDabs,
  buildLayer,
  changeLayer,
  createTerrain,
  halfExtentOf,
  withPaths,
} from '../src/terrain/core';
import { CELL_METERS, LIFT_METERS, race, rollingHeight, spread } from './common.js';
import { sculpt, storeOn } from './terrain-store.js';

/** The hard case: each layer covers the whole map, one is faded, and the road winds from side to side across it. */
export function withLayersAndRoad(bare) {
  const half = halfExtentOf(bare);
  const everywhere = { brush: 'raise', x: 0, z: 0, radiusMeters: 2 * half.x, strength: 0.1 / half.x, falloff: 1 };
  let terrain = bare;
  for (let count = 0; count < 4; count++) terrain = applyDabs(addLayer(terrain), [everywhere]);
  const points = [-0.9, -0.45, 0, 0.45, 0.9].map((share, index) => ({
    x: share * half.x,
    y: 0,
    z: (index % 2 ? 0.4 : -0.4) * half.z,
    widthMeters: 6,
  }));
  const road = {
    id: 1,
    name: 'Road',
    kind: 'road',
    points,
    isLoop: false,
    shoulderMeters: 8,
    depthMeters: 2,
    fence: 'none',
  };
  return withPaths(changeLayer(terrain, 2, { strength: 0.5 }), [road]);
}

/** The edit and its undo record alone, with no picking and no upload. */
export function dabUnderLayers(side, radiusCells, rounds) {
  const bare = createTerrain(buildLayer({ columns: side, rows: side }, rollingHeight), CELL_METERS);
  const radiusMeters = radiusCells * CELL_METERS;
  const dabOn = (store) => (round) => {
    const [x, z] = spread(round).map((share) => share * (halfExtentOf(bare).x - radiusMeters));
    sculpt(store, { brush: 'raise', x, z, radiusMeters, strength: (4 * LIFT_METERS) / radiusMeters, falloff: 1 });
  };
  return race({ bare: dabOn(storeOn(bare)), layered: dabOn(storeOn(withLayersAndRoad(bare))) }, rounds, rounds >> 1);
}
