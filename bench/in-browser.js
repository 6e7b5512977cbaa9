// One dab of radius 32 cells: pick with a slanted ray, raise, upload, then wait on a one-pixel read.
import { Ray, Vector3, WebGLRenderer } from 'three';
import { createLayerTexture } from '../src/render/layer-texture';
import { buildLayer, columnAt, createTerrain, pickGround } from '../src/terrain/core';
import { bareContender } from './bare-array.js';
import { bvhContender } from './bvh-mesh.js';
import { CELL_METERS, gridOf, LIFT_METERS, race, rollingHeight, spread } from './common.js';
import { withLayersAndRoad } from './layers.js';
import { sculpt, storeOn } from './terrain-store.js';

const RADIUS_CELLS = 32;
const ROUNDS = 401;
const WARM_UPS = 100;

/** Each dab is an undo step of its own. The ground's shader takes its normals from the heights, so none are uploaded. */
function ourContender(renderer, side, heights, stacked = (bare) => bare) {
  const terrain = stacked(
    createTerrain(
      buildLayer({ columns: side, rows: side }, (column, row) => heights[row * side + column]),
      CELL_METERS,
    ),
  );
  const store = storeOn(terrain);
  const texture = createLayerTexture(renderer, 'height', 'floats', false);
  const radiusMeters = RADIUS_CELLS * CELL_METERS;
  texture.sync(terrain.heightMeters);
  return ({ origin, direction }) => {
    const { x, z } = pickGround(store.getState().level.terrain, origin, direction);
    sculpt(store, { brush: 'raise', x, z, radiusMeters, strength: (4 * LIFT_METERS) / radiusMeters, falloff: 1 });
    texture.sync(store.getState().level.terrain.heightMeters);
    return columnAt(terrain, x);
  };
}

/** From 100 m up and 90 m to the south-west, toward a place well inside the map. */
function rayOf(side, round) {
  const [x, z] = spread(round).map((share) => share * ((side - 1) / 2 - 64) * CELL_METERS);
  return new Ray(new Vector3(x - 54, 100, z + 72), new Vector3(54, -100, -72).normalize());
}

window.benchmark = (sidesWithBvh) => {
  const renderer = Object.assign(new WebGLRenderer({ canvas: new OffscreenCanvas(1, 1) }), { autoClear: false });
  const gl = renderer.getContext();
  const pixel = new Uint8Array(4);
  const wait = () => gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel);
  const contenders = { wait };
  const picks = {};
  const bvhBytes = {};
  for (const side of [257, 4097]) {
    const heights = gridOf(side, rollingHeight);
    const bvh = sidesWithBvh.includes(side) && bvhContender(renderer, side, heights, RADIUS_CELLS);
    if (bvh) bvhBytes[side] = bvh.byteCount;
    const dabs = {
      ours: ourContender(renderer, side, heights),
      bare: bareContender(renderer, side, heights, RADIUS_CELLS),
      ...(bvh && { bvh: bvh.dab }),
      // On the large map, most dabs would miss the road.
      ...(side === 257 && { layered: ourContender(renderer, side, heights, withLayersAndRoad) }),
    };
    for (const [name, dab] of Object.entries(dabs)) {
      contenders[`${name} ${side}`] = (round) => {
        picks[`${name} ${side}`] = dab(rayOf(side, round));
        wait();
      };
    }
  }
  const milliseconds = race(contenders, ROUNDS, WARM_UPS);
  for (const [name, column] of Object.entries(picks)) {
    // The road makes that ground another shape.
    if (name.startsWith('layered')) continue;
    if (!(Math.abs(column - picks[name.replace(/\w+/, 'ours')]) < 0.01))
      throw new Error(`${name} did not sculpt the same ground as the others.`);
  }
  if (gl.getError() !== gl.NO_ERROR || gl.isContextLost()) throw new Error('WebGL failed, so the times mean nothing.');
  return { milliseconds, bvhBytes };
};
