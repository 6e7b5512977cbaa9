// A new test ride of a winding road of 1 km, flags included, over the example level's hills and among its trees.
import { MECHANICS } from '../src/mechanics';
import { finished, flagsOf, rideTrack, trackOf } from '../src/mounts/core';
import { courseOf } from '../src/mounts/model';
import { createRegistry, createSandtableStore, lensOf, openingLevel } from '../src/store';
import { pathThrough, withPaths } from '../src/terrain/core';
import { race } from './common.js';

const POINTS = 16;
const ROAD = { widthMeters: 5, shoulderMeters: 6, depthMeters: 0, isLoop: true };

export function testRideOfOneKilometer() {
  const registry = createRegistry(MECHANICS);
  const level = openingLevel(registry);
  const lens = lensOf(createSandtableStore(registry, level).getState());
  const places = Array.from({ length: POINTS }, (_, index) => {
    const radians = (2 * Math.PI * index) / POINTS;
    const meters = index % 2 === 0 ? 160 : 122;
    return { x: meters * Math.cos(radians), z: meters * Math.sin(radians) };
  });
  const laid = pathThrough(level.terrain, 'road', places, ROAD);
  // It cuts through the mountains, which are too steep to ride over.
  const road = {
    ...laid,
    points: laid.points.map((point) => ({ ...point, y: Math.min(point.y, 20), reliefMeters: [] })),
  };
  const terrain = withPaths(level.terrain, [road]);
  function testRide() {
    // As after a drag, nothing that was worked out for the last terrain or road can be used again.
    const course = courseOf({ ...level, terrain: { ...terrain } });
    const run = finished(rideTrack(trackOf(terrain, { ...road }, false), course));
    return { ...run, flags: flagsOf(run, course, lens) };
  }
  const { track, seconds, flags } = testRide();
  if (track.lengthMeters < 1000 || seconds === null)
    throw new Error(`It must finish 1 km, but of ${track.lengthMeters} m it says: ${flags.map(({ text }) => text)}`);
  return race({ testRide }, 15, 3).testRide;
}
