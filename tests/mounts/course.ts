import { INPUT_AT_REST, rideFrom, STOCK_CONTROLS, tickRide } from '../../src/mounts/core';
import { STOCK_TABLES } from '../../src/mounts/model/stock';
import { buildLayer, createTerrain } from '../../src/terrain/core';

export const NORTH = { x: 0, z: 0, headingDegrees: 0 };
export const W = { y: 1 };
export const SPRINT = { y: 1, sprint: true };

/** 256 m square, with its height by how far north and east a place is. */
export const groundOf = (heightAt = () => 0) =>
  createTerrain(
    buildLayer({ columns: 257, rows: 257 }, (column, row) => heightAt(row - 128, column - 128)),
    1,
  );

const FLAT = groundOf();

export const courseWith = ({ props = [], boxes = [], saddle = 'Horse', tables = STOCK_TABLES, ...rest } = {}) => ({
  terrain: FLAT,
  placement: { props, boxes, models: [] },
  tables: { ...tables, saddle },
  controls: STOCK_CONTROLS,
  dummies: [],
  ...rest,
});

/** `go` holds an input for some ticks, and `order` gives orders in one. */
export function riding(settings = {}, start = NORTH) {
  const course = courseWith(settings);
  const ride = rideFrom(start, course);
  function go(input, ticks, each = () => undefined) {
    for (let tick = 0; tick < ticks; tick++) {
      tickRide(ride, course, { ...INPUT_AT_REST, ...input });
      each(ride);
    }
    return ride;
  }
  const order = (...orders) => go({ orders: orders.map((kind) => (typeof kind === 'string' ? { kind } : kind)) }, 1);
  return { ride, course, go, order };
}
