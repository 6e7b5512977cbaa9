import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { flyToFlag, ROAD_TEST_CARD, roadReportIn } from '../../../src/mounts/model';
import {
  advanceClock,
  cameraOf,
  edit,
  redo,
  runCommand,
  setParam,
  showExample,
  stepClock,
  undo,
  updateUi,
} from '../../../src/store';
import { pathsOf, pathThrough, withPaths } from '../../../src/terrain/core';
import { addPath, deletePathPoint, selectPath } from '../../../src/terrain/model';
import { contextOf, noticesIn, openStore, REGISTRY } from '../../support/store';
import { groundOf } from '../course';
import { newStore } from '../store';

const placesOf = (...pairs) => pairs.map(([x, z]) => ({ x, z }));
const STRAIGHT = placesOf([-100, 0], [100, 0]);
const HAIRPIN = placesOf([-100, 60], [40, 60], [60, 50], [40, 40], [-60, 20], [-80, -40], [80, -80]);
/** The stock horse takes 2.369 s and 16.39 m to reach 12 m/s. */
const STRAIGHT_SECONDS = 2.369 + (200 - 16.39) / 12;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

function addRoad(store, places, kind = 'road') {
  const { terrain } = store.getState().level;
  addPath(store, pathThrough(terrain, kind, places, { widthMeters: 5, shoulderMeters: 4, depthMeters: 2 }));
  selectPath(store, pathsOf(store.getState().level.terrain).at(-1).id);
}

function run(store, id) {
  const command = store.getState().registry.commands.find((one) => one.id === id);
  runCommand(contextOf(store), command);
}

function reportIn(store) {
  vi.runAllTimers();
  return roadReportIn(store.getState());
}

function testing(places, terrain) {
  const store = newStore(terrain);
  addRoad(store, places);
  run(store, 'ride.testRoad');
  reportIn(store);
  return store;
}

const sessionIn = (store) => store.getState().sim.mounts.session;

/** Returns each tick's stick. */
function watchToTheEnd(store) {
  const sticks = [];
  run(store, 'ride.testRoad.watch');
  while (sessionIn(store)) {
    stepClock(store, 1);
    const { x, y, sprint } = store.getState().sim.mounts.input;
    sticks.push({ x, y, sprint });
  }
  return sticks;
}

describe('the test ride', () => {
  it('does no work until it is shown, nor after it is closed', () => {
    const store = newStore();
    addRoad(store, STRAIGHT);
    expect(vi.getTimerCount()).toBe(0);
    run(store, 'ride.testRoad');
    expect(reportIn(store).run.seconds).toBeCloseTo(STRAIGHT_SECONDS, 2);
    run(store, 'ride.testRoad');
    expect(reportIn(store)).toBeUndefined();
    setParam(store, 'saddle.SprintSpeed', 1000);
    expect(vi.getTimerCount()).toBe(0);
  });

  it('follows the tables and undo, and keeps its run when only the fog changes', () => {
    const store = testing(STRAIGHT);
    setParam(store, 'saddle.SprintSpeed', 1000);
    expect(reportIn(store).run.samples[100].metersPerSecond).toBe(10);
    undo(store);
    const before = reportIn(store);
    expect(before).toMatchObject({ run: { seconds: expect.closeTo(STRAIGHT_SECONDS, 2) }, flags: [] });
    // Oni's default fog is 70% at a frustum value of 0.9775, which is 17.5 m from the camera and 5.5 m from a sprint.
    setParam(store, 'fog.start', 0.925);
    expect(reportIn(store).run).toBe(before.run);
    expect(reportIn(store).flags).toMatchObject([{ kind: 'fog', text: expect.stringContaining('road 5 m ahead') }]);
  });

  it('shows results during a drag, and ends on the last value', () => {
    const store = testing(HAIRPIN);
    const reports = new Set();
    for (let speed = 1125; speed <= 1150; speed++) {
      setParam(store, 'saddle.SprintSpeed', speed);
      vi.advanceTimersToNextTimer();
      reports.add(roadReportIn(store.getState()));
    }
    expect(reports.size).toBeGreaterThan(3);
    expect(reportIn(store).run.samples[50].metersPerSecond).toBe(11.5);
  });

  it('goes to the next road that is selected, but not to a river, and waits for a road that is undone', () => {
    const store = testing(HAIRPIN);
    addRoad(store, STRAIGHT);
    addRoad(store, placesOf([-100, 110], [0, 110]), 'river');
    expect(reportIn(store).run.track.lengthMeters).toBeCloseTo(200);
    undo(store);
    undo(store);
    expect(ROAD_TEST_CARD.isOpen(store.getState())).toBe(false);
    redo(store);
    expect(reportIn(store).run.track.lengthMeters).toBeCloseTo(200);
  });

  it('takes the longest road when none is selected', () => {
    const store = newStore();
    for (const places of [placesOf([0, 50], [30, 50]), STRAIGHT, placesOf([0, 90], [30, 90])]) addRoad(store, places);
    selectPath(store, null);
    run(store, 'ride.testRoad');
    expect(reportIn(store).run.track.lengthMeters).toBeCloseTo(200);
  });

  it('says why there is nothing to ride', () => {
    const store = newStore();
    run(store, 'ride.testRoad');
    expect(noticesIn(store).at(-1)).toContain('There is no road');
    expect(testing(placesOf([0, 0], [3, 0])).getState().ui.roadTest.report).toContain('too short');
  });

  it('keeps to the part of a road that is on the level', () => {
    const { run: ridden, flags } = reportIn(testing(placesOf([-200, 0], [0, 0])));
    expect(flags).toEqual([]);
    expect(Math.abs(ridden.track.lengthMeters - 128)).toBeLessThan(4);
    expect(ridden.seconds).toBeLessThan(2.369 + (128 - 16.39) / 12);
  });

  it('rides a lap between fences, either way, without touching them', () => {
    const store = testing(placesOf([-50, -50], [50, -50], [10, 0], [50, 50], [-50, 50]));
    setParam(store, 'path.loop', true);
    setParam(store, 'path.fence', 'both');
    const startHeadings = [1, 2].map(() => {
      const { run: lap, flags } = reportIn(store);
      expect(lap).toMatchObject({ track: { isLoop: true }, seconds: expect.any(Number) });
      expect(flags.filter(({ kind }) => kind !== 'bend' && kind !== 'endurance')).toEqual([]);
      run(store, 'ride.testRoad.reverse');
      return lap.track.stations[0].headingDegrees;
    });
    expect(Math.abs(startHeadings[0] - startHeadings[1])).toBeCloseTo(180);
  });

  it('closes for another level, whose road may have the same id', () => {
    const store = testing(STRAIGHT);
    edit(store, 'Open', () => testing(HAIRPIN).getState().level);
    expect(reportIn(store)).toBeUndefined();
  });

  it('compares every saddle, and leaves the one in use alone', () => {
    const store = testing(STRAIGHT);
    run(store, 'ride.testRoad.compare');
    reportIn(store);
    const { saddleResults } = store.getState().ui.roadTest;
    expect(saddleResults.map((result) => result.topMetersPerSecond)).toEqual([12, 10.5, 11.2, 14.5, 10, 6.5]);
    expect(saddleResults[0].seconds).toBeCloseTo(STRAIGHT_SECONDS, 2);
    expect(store.getState().level.mounts.tables.saddle).toBe('Horse');
  });

  it('flies the camera to a flag', () => {
    const store = testing(HAIRPIN);
    const report = reportIn(store);
    flyToFlag(store, report.run, report.flags[0]);
    vi.runAllTimers();
    const { x, y, z } = cameraOf(store.getState());
    const { point } = report.flags[0];
    expect(Math.hypot(x - point.x, y - point.y, z - point.z)).toBeCloseTo(70);
  });
});

describe('on the clock', () => {
  const hills = groundOf((north, east) => 3 * Math.sin(north / 20) + 2 * Math.cos(east / 15));

  it('is the same ride when watched, and when its sticks are played by hand', () => {
    const store = testing(HAIRPIN, hills);
    const { seconds, samples } = reportIn(store).run;
    const sticks = watchToTheEnd(store);
    const watched = { ...store.getState().sim.mounts.ride.motion };
    expect(sticks).toHaveLength(Math.ceil(seconds * 60));
    expect(watched.endurance).toBe(samples.at(-1).endurance);
    expect(noticesIn(store).at(-1)).toContain(`took ${seconds.toFixed(2)} s`);
    expect(store.getState().ui.mode).not.toBe('ride');

    run(store, 'ride.testRoad.race');
    for (const stick of sticks) {
      updateUi(store, { stick });
      stepClock(store, 1);
    }
    expect(store.getState().sim.mounts.ride.motion).toEqual(watched);
    expect(noticesIn(store).at(-1)).toBe(`A tie: you both took ${seconds.toFixed(2)} s.`);
  });

  it('waits for the racer, and says who won', () => {
    const store = testing(STRAIGHT);
    run(store, 'ride.testRoad.race');
    advanceClock(store, 0.5);
    expect(sessionIn(store).ghost.ride.motion.x).toBe(-100);
    updateUi(store, { stick: { x: 0, y: 1, sprint: false } });
    stepClock(store, 30 * 60);
    // A run takes 1.214 s and 4.196 m to reach 7.5 m/s.
    expect(noticesIn(store).at(-1)).toBe('The test rider won, in 17.67 s to your 27.32 s.');
  });

  it('gives the race to a racer who finishes first', () => {
    const store = testing(STRAIGHT);
    const sprint = { x: 0, y: 1, sprint: true };
    run(store, 'ride.testRoad.race');
    // A ghost that starts without endurance has to rest first.
    Object.assign(sessionIn(store).ghost.ride.motion, { endurance: 0, isExhausted: true });
    updateUi(store, { stick: sprint });
    stepClock(store, 18 * 60);
    expect(noticesIn(store).at(-1)).toMatch(/^You won, in 17.67 s, \d+ m ahead of the test rider.$/);
  });

  it('ends a race on going back to the editor, even if its road is gone', () => {
    const store = testing(STRAIGHT);
    run(store, 'ride.testRoad.race');
    updateUi(store, { stick: { x: 0, y: 1, sprint: false } });
    stepClock(store, 5 * 60);
    edit(store, 'Delete', (level) => ({ ...level, terrain: withPaths(level.terrain, []) }));
    updateUi(store, { mode: store.getState().ui.editMode });
    stepClock(store, 1);
    expect(noticesIn(store).at(-1)).toBe('Nobody finished. You were 15 m behind the test rider.');
  });
});

it('takes the Valley example round its lake and over its bridge, and flags the bend that the guide mends', async () => {
  const store = openStore();
  await showExample(
    store,
    REGISTRY.examples.find(({ id }) => id === 'valley'),
  );
  run(store, 'ride.testRoad');
  const troubles = () => reportIn(store).flags.filter(({ kind }) => kind !== 'endurance');
  const before = reportIn(store).run.seconds;
  expect(new Set(troubles().map(({ kind }) => kind))).toEqual(new Set(['bend']));

  const { points } = pathsOf(store.getState().level.terrain).find(({ name }) => name === 'Lake road');
  deletePathPoint(
    store,
    points.findIndex(({ x }) => x === -228),
  );
  expect(troubles()).toEqual([]);
  expect(reportIn(store).run.seconds).toBeLessThan(before);
});
