import fc from 'fast-check';
import { STOCK_RULES } from '../../src/flight/core';
import { buildLayer, createTerrain, valueAt } from '../../src/terrain/core';

export const terrainOf = (columns, rows, heightOf = () => 0, cellMeters = 2) =>
  createTerrain(buildLayer({ columns, rows }, heightOf), cellMeters);

/** From rows of heights, south first. */
export const terrainFromRows = (rows) => terrainOf(rows[0].length, rows.length, (column, row) => rows[row][column]);

export const heightAt = (terrain, column, row) => valueAt(terrain.heightMeters, column, row);

export const rowsOf = (terrain) =>
  Array.from({ length: terrain.rows }, (_, row) =>
    Array.from({ length: terrain.columns }, (_, column) => heightAt(terrain, column, row)),
  );

export const airspaceOver = (terrain, rules = {}, props = []) => ({
  terrain,
  props,
  rules: { ...STOCK_RULES, ...rules },
});

export const dab = (changes = {}) => ({
  brush: 'raise',
  x: 0,
  z: 0,
  radiusMeters: 8,
  strength: 1,
  falloff: 1,
  ...changes,
});

/** Rows of heights, with a side of 2 to `maxSide`. */
export const anyRows = (maxSide, height = fc.integer({ min: -500, max: 500 })) =>
  fc
    .integer({ min: 2, max: maxSide })
    .chain((columns) =>
      fc.array(fc.array(height, { minLength: columns, maxLength: columns }), { minLength: 2, maxLength: maxSide }),
    );
