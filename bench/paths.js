// Dragging a point of a 1 km road, against dabs on the same ground.
import { editSelectedPath, addPath } from '../src/terrain/model';
import { buildLayer, changedTiles, createTerrain, movePoint, pathThrough } from '../src/terrain/core';
import { CELL_METERS, LIFT_METERS, race, rollingHeight, spread } from './common.js';
import { sculpt, storeOn } from './terrain-store.js';

const DAB_METERS = 32 * CELL_METERS;
/** Ten spans of 100 m, which wind from west to east. */
const PLACES = Array.from({ length: 11 }, (_, index) => ({ x: 90 * index - 450, z: index % 2 ? 60 : 20 }));

/** The edit and its undo record alone, as for the dabs. Each of the points is dragged in turn, by up to 10 m. */
export function dragRoadPoint() {
  const bare = createTerrain(buildLayer({ columns: 513, rows: 513 }, rollingHeight), CELL_METERS);
  const sculpted = storeOn(bare);
  const store = storeOn(bare);
  addPath(store, pathThrough(bare, 'road', PLACES, { widthMeters: 6, shoulderMeters: 8 }));
  const heightsNow = () => store.getState().level.terrain.heightMeters;
  const roadTiles = changedTiles(bare.heightMeters, heightsNow()).length;
  const tileCounts = [];
  const gesture = Symbol();

  function drag(round) {
    const index = round % PLACES.length;
    const [east, south] = spread(round).map((share) => 10 * share);
    const before = heightsNow();
    editSelectedPath(
      store,
      'Move',
      movePoint(index, { x: PLACES[index].x + east, z: PLACES[index].z + south }),
      gesture,
    );
    tileCounts.push(changedTiles(before, heightsNow()).length);
  }
  function dab(round) {
    const [x, z] = spread(round).map((share) => share * 440);
    const strength = (4 * LIFT_METERS) / DAB_METERS;
    sculpt(sculpted, { brush: 'raise', x, z, radiusMeters: DAB_METERS, strength, falloff: 1 });
  }
  function twentyDabs(round) {
    for (let count = 0; count < 20; count++) dab(20 * round + count);
  }
  const times = race({ drag, twentyDabs }, 201, 100);
  return { ...times, roadTiles, draggedTiles: tileCounts.sort((a, b) => a - b)[tileCounts.length >> 1] };
}
