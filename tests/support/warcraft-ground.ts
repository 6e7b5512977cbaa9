// Warcraft's members as mdx-m3-viewer reads them, which shares no code with our own readers, and helpers to edit cliffs.
import { createRequire } from 'node:module';
import { beginCliffStroke, cornersOf, layerAt, valueAt } from '../../src/terrain/core';

const parser = (path) => createRequire(import.meta.url)(`mdx-m3-viewer/dist/cjs/parsers/w3x/${path}/file`).default;

function parsed(path, bytes, ...rest) {
  const file = new (parser(path))();
  file.load(new Uint8Array(bytes), ...rest);
  return file;
}

/** Version 11 only. */
export const terrainIn = (bytes) => parsed('w3e', bytes);
export const pathingIn = (bytes) => parsed('wpm', bytes);

/** The game's build decides whether records have skins. The right one uses up the file. */
export function doodadsIn(bytes) {
  for (const build of [131, 132]) {
    try {
      const file = parsed('doo', bytes, build);
      if (file.getByteLength(build) === bytes.length) return file;
    } catch {
      // The other build may fit.
    }
  }
  throw new Error('mdx-m3-viewer cannot read this war3map.doo.');
}

export function cliffed(terrain, action, place, radiusMeters, more = {}) {
  return beginCliffStroke(terrain, place, action, { radiusMeters, ...more })(terrain, place);
}

export function rowsOfLayer(layer) {
  return Array.from({ length: layer.rows }, (_, row) =>
    Array.from({ length: layer.columns }, (_, column) => valueAt(layer, column, row)),
  );
}

/** In cliff layers, between any two corners of a tile. */
export function steepestStepIn(terrain) {
  const corners = cornersOf(terrain);
  let steepest = 0;
  for (let row = 0; row < terrain.rows - 1; row++) {
    for (let column = 0; column < terrain.columns - 1; column++) {
      const layers = [0, 1, 2, 3].map((corner) => layerAt(corners, column + (corner & 1), row + (corner >> 1)));
      steepest = Math.max(steepest, Math.max(...layers) - Math.min(...layers));
    }
  }
  return steepest;
}
