// What a mend may change, and what it must reach, as plain data that is small enough to hand to a worker.
import { InputError } from '../../../common/errors';
import { propsBetween } from '../../../placement/core';
import {
  cliffMetersOf,
  clippedRect,
  editLayer,
  editRect,
  editTerrain,
  grownRect,
  isEmptyRect,
  placeOfVertex,
  purposeOf,
  readRect,
  tilesUnder,
  uniformLayer,
  unpainted,
  valueAt,
  withTiles,
  type Layer,
  type Rect,
  type Terrain,
} from '../../../terrain/core';
import { reachOf } from '../fly-surface';
import type { Airspace } from '../rules';
import { facetsOn } from './facets';

/** The longest side of an area. */
export const MAX_MEND_CELLS = 64;

/** A mend moves the ground in whole steps. On a Warcraft map one is a quarter of a unit, as in the .w3e. */
export const STEPS_PER_CELL = 512;

export interface MendProblem {
  /** It holds only what is near the area. */
  readonly airspace: Airspace;
  /** The vertices that may move. */
  readonly area: Rect;
  readonly limit: number;
  /** For each of them, row by row: how far it may be lowered, in steps. It is -1 for one that must not move at all. */
  readonly depthSteps: Float64Array;
}

export function stepMetersOf({ cellMeters }: Terrain): number {
  return cellMeters / STEPS_PER_CELL;
}

/** All the facets that moving the area's ground could tilt. */
export function facetsNear({ terrain, rules }: Airspace, vertices: Rect): Rect {
  return facetsOn(terrain, grownRect(vertices, reachOf(rules) + 1));
}

function around(column: number, row: number): Rect {
  return { firstColumn: column - 1, firstRow: row - 1, columns: 3, rows: 3 };
}

/** Cliffs, ramps, paths and what lies under water stay as they are, and dry ground stays dry. */
function depthStepsIn(terrain: Terrain, area: Rect): Float64Array {
  const cliffs = cliffMetersOf(terrain);
  const stepMeters = stepMetersOf(terrain);
  // A path holds the ground under it, which shows when all of the area is lifted.
  const lifted = editTerrain(terrain, ({ heights }) =>
    editRect(heights, area, (meters) => meters + terrain.cellMeters),
  );
  return Float64Array.from({ length: area.columns * area.rows }, (_, index) => {
    const column = area.firstColumn + (index % area.columns);
    const row = area.firstRow + Math.floor(index / area.columns);
    const meters = valueAt(terrain.heightMeters, column, row);
    const isOnPath = Math.abs(valueAt(lifted.heightMeters, column, row) - meters - terrain.cellMeters) > stepMeters / 4;
    const isAtCliff = cliffs !== undefined && new Set(readRect(cliffs, around(column, row))).size > 1;
    const isWet = Math.max(terrain.seaMeters, valueAt(terrain.waterMeters, column, row)) > meters;
    if (isOnPath || isAtCliff || isWet) return -1;
    const shoreMeters = Math.max(terrain.seaMeters, ...readRect(terrain.waterMeters, around(column, row)));
    return Math.max(Math.floor((meters - shoreMeters) / stepMeters) - 1, 0);
  });
}

function airspaceNear(airspace: Airspace, area: Rect): Airspace {
  const { terrain, props, rules } = airspace;
  const { columns, rows, cellMeters, seaMeters, shading } = terrain;
  const near = clippedRect(grownRect(area, 2 * reachOf(rules) + MAX_MEND_CELLS / 2), terrain);
  const nearTiles = (layer: Layer): Layer =>
    withTiles(uniformLayer(layer, 0), tilesUnder(layer, near), (index) => layer.tiles[index]!);
  const stepMeters = stepMetersOf(terrain);
  // The limit has to hold in the game, which gets the heights as the .w3e rounds them.
  const heightMeters = editLayer(nearTiles(terrain.heightMeters), (draft) => {
    if (purposeOf({ terrain }) === 'warcraft')
      editRect(draft, near, (meters) => Math.round(meters / stepMeters) * stepMeters);
  });
  const northWest = placeOfVertex(terrain, near.firstColumn - 1, near.firstRow + near.rows);
  const southEast = placeOfVertex(terrain, near.firstColumn + near.columns, near.firstRow - 1);
  const layers = { heightMeters, waterMeters: nearTiles(terrain.waterMeters), paint: unpainted(terrain) };
  return {
    ...airspace,
    terrain: { columns, rows, cellMeters, seaMeters, shading: { ...shading, materials: [] }, origin: null, ...layers },
    props: rules.model === 'engine' ? propsBetween(props, northWest, southEast) : [],
  };
}

export function mendProblemOf(airspace: Airspace, wanted: Rect, limit: number): MendProblem {
  const area = clippedRect(wanted, airspace.terrain);
  if (Math.max(area.columns, area.rows) > MAX_MEND_CELLS + 1)
    throw new InputError(`An area to mend can be at most ${MAX_MEND_CELLS} cells a side.`);
  if (isEmptyRect(facetsOn(airspace.terrain, area)))
    throw new InputError('That area is too small to have any of the fly surface in it.');
  return { airspace: airspaceNear(airspace, area), area, limit, depthSteps: depthStepsIn(airspace.terrain, area) };
}
