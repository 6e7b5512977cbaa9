import { finished, flagsOf, rideTrack, trackAlong, withNumberCell, withTable } from '../../../src/mounts/core';
import { STOCK_TABLES } from '../../../src/mounts/model/stock';
import { buildLayer, createTerrain } from '../../../src/terrain/core';
import { courseWith } from '../course';

export const CLEAR = { farMeters: Infinity, fogAt: () => 0 };

/** 2 km from west to east and 64 m wide, with its height by how far east a place is. */
export const stripOf = (heightAt = () => 0) =>
  createTerrain(
    buildLayer({ columns: 2049, rows: 65 }, (column) => heightAt(column - 1024)),
    1,
  );

export const straight = (fromX, toX) => [fromX, toX].map((x) => ({ x, z: 0 }));

export const circle = (radiusMeters) =>
  Array.from({ length: 1440 }, (_, step) => ({
    x: radiusMeters * Math.cos((step * Math.PI) / 720),
    z: radiusMeters * Math.sin((step * Math.PI) / 720),
  }));

export const tablesWith = (kind, row, column, value, tables = STOCK_TABLES) =>
  withTable(tables, kind, withNumberCell(tables[kind], row, column, value));

/** Rides a road of 5 m width through the places. */
export function testRide(places, { isLoop = false, isReversed = false, lens = CLEAR, ...settings } = {}) {
  const course = courseWith(settings);
  const line = places.map((place) => ({ ...place, widthMeters: 5 }));
  const run = finished(rideTrack(trackAlong(line, isLoop, isReversed), course));
  const flags = flagsOf(run, course, lens);
  return { ...run, flags, kinds: flags.map(({ kind }) => kind) };
}
