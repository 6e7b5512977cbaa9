import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { rideFromSelected } from '../../src/mounts/model';
import { boxHeights, measure } from '../../src/placement/core';
import { addThing, deleteSelected, duplicateSelected, turnSelected } from '../../src/placement/model';
import {
  editPart,
  getParam,
  openingLevel,
  select,
  selectedIn,
  setParam,
  stanceOf,
  stepClock,
  thingsIn,
  undo,
  withNewGround,
  writeLevelFile,
} from '../../src/store';
import { applyDabs, groundAt, withPurpose } from '../../src/terrain/core';
import { erodeLevel, reshapeLevel } from '../../src/terrain/model';
import { readLevelFile } from '../support/levels';
import { contextOf, kindOf, openStore, REGISTRY } from '../support/store';
import { dab, terrainOf } from '../support/terrain';

const EXAMPLE = openingLevel(REGISTRY);
const flatStore = () => openStore(withNewGround(REGISTRY, EXAMPLE, 'Flat', terrainOf(129, 129)));

/** Results are copied, as a worker's are. */
function asInPage(store) {
  const context = contextOf(store);
  return { ...context, runJob: async (...request) => structuredClone(await context.runJob(...request)) };
}

const steps = (store) => store.getState().history.earlier.length;

describe.each(REGISTRY.things.filter(({ isRound }) => isRound))('a placed $id', (kind) => {
  it('is added, moved, duplicated and deleted on a level for its game, each in one undo step', () => {
    const store = openStore(
      withNewGround(REGISTRY, EXAMPLE, 'Flat', withPurpose(terrainOf(129, 129), kind.purposes[0])),
    );
    const { level: before } = store.getState();
    addThing(store, kind, { x: 10, z: -20, headingDegrees: 0 });
    setParam(store, 'selection.east', 30);
    duplicateSelected(store);
    expect(kind.list(store.getState().level)).toHaveLength(2);
    deleteSelected(store);
    expect([kind.list(store.getState().level), steps(store)]).toMatchObject([[{ x: 30, z: -20 }], 4]);
    for (let step = 0; step < 4; step++) undo(store);
    expect(store.getState().level).toBe(before);
  });
});

describe.each(REGISTRY.things.filter(({ isRound }) => !isRound))('a placed $id', (kind) => {
  it('is added, moved, turned, duplicated and deleted, each in one undo step', () => {
    const store = flatStore();
    const { level: before } = store.getState();
    const count = () =>
      thingsIn(REGISTRY.things, store.getState().level).filter((thing) => thing.kind === kind).length -
      thingsIn(REGISTRY.things, before).filter((thing) => thing.kind === kind).length;
    const stance = () => stanceOf(selectedIn(store.getState()).item);
    addThing(store, kind, { x: 10, z: -20, headingDegrees: 0 });
    setParam(store, 'selection.east', 30);
    setParam(store, 'selection.heading', 40);
    turnSelected(store, 15);
    expect([count(), stance()]).toMatchObject([
      1,
      { x: expect.closeTo(30), z: expect.closeTo(-20), headingDegrees: expect.closeTo(55) },
    ]);
    duplicateSelected(store);
    expect([count(), stance().x < 28, stance().headingDegrees]).toEqual([2, true, expect.closeTo(55)]);
    deleteSelected(store);
    expect([count(), selectedIn(store.getState()), steps(store)]).toEqual([1, undefined, 6]);
    expect(store.getState().history.earlier.map(({ name }) => name)).toEqual([
      `Add ${kind.id}`,
      'Change East (x)',
      'Change Heading',
      `Turn ${kind.id}`,
      `Duplicate ${kind.id}`,
      `Delete ${kind.id}`,
    ]);
    for (let step = 0; step < 6; step++) undo(store);
    expect(store.getState().level).toBe(before);
  });
});

describe('placing', () => {
  it('always leaves a level that is on its terrain, and that saves and opens the same', () => {
    const anyAct = fc.oneof(
      fc.tuple(fc.constantFrom(...REGISTRY.things), fc.integer({ min: -300, max: 300 })).map(
        ([kind, x]) =>
          (store) =>
            addThing(store, kind, { x, z: x / 2, headingDegrees: 3 * x }),
      ),
      fc.tuple(fc.constantFrom(...REGISTRY.things), fc.nat(3), fc.nat(9)).map(
        ([kind, index, routePoint]) =>
          (store) =>
            select(store, { kind, index, routePoint }),
      ),
      fc.constantFrom(duplicateSelected, deleteSelected, undo, rideFromSelected, (store) => turnSelected(store, 400)),
    );
    fc.assert(
      fc.property(fc.array(anyAct, { maxLength: 12, size: 'max' }), (acts) => {
        const store = flatStore();
        for (const act of acts) act(store);
        const { level } = store.getState();
        const places = thingsIn(REGISTRY.things, level).flatMap(({ item }) => item.route ?? [item]);
        expect(places.filter(({ x, z }) => Math.max(Math.abs(x), Math.abs(z)) > 128)).toEqual([]);
        expect(
          JSON.stringify(
            thingsIn(REGISTRY.things, readLevelFile({ name: 'a', bytes: writeLevelFile(REGISTRY, level) })).map(
              ({ item }) => stanceOf(item).x,
            ),
          ),
        ).toBe(JSON.stringify(thingsIn(REGISTRY.things, level).map(({ item }) => stanceOf(item).x)));
      }),
      { numRuns: 40 },
    );
  });

  it('leaves the other flyers where they are when one is deleted', () => {
    const store = flatStore();
    stepClock(store, 60);
    select(store, { kind: kindOf('flyer'), index: 0 });
    deleteSelected(store);
    // 440 and 400 units in a second, at 64 to the metre.
    expect(store.getState().sim.flight.map(({ travelledMeters }) => travelledMeters)).toEqual(
      [6.875, 6.25].map((meters) => expect.closeTo(meters)),
    );
  });

  it('keeps one start for the horse, and rides from another', () => {
    const store = flatStore();
    select(store, { kind: kindOf('start'), index: 0 });
    deleteSelected(store);
    expect([steps(store), store.getState().ui.notices[0].text]).toEqual([
      0,
      expect.stringContaining('needs one start'),
    ]);
    addThing(store, kindOf('start'), { x: 50, z: 60, headingDegrees: 0 });
    rideFromSelected(store);
    expect([getParam(store, 'mode'), store.getState().sim.mounts.ride.motion]).toMatchObject([
      'ride',
      { x: 50, z: 60 },
    ]);
  });

  it('stands a box on a slope without a gap under it', () => {
    const box = { x: 0, z: 0, headingDegrees: 90, widthMeters: 2, depthMeters: 8, heightMeters: 3 };
    expect(
      boxHeights(
        terrainOf(9, 9, (column) => column),
        box,
      ),
    ).toEqual({ bottomMeters: expect.closeTo(2), topMeters: 7 });
  });

  it('measures a 3, 4, 5 slope, and the longer way over a ridge', () => {
    const from = { x: -8, z: 0 };
    const to = { x: 8, z: 0 };
    expect(
      measure(
        terrainOf(9, 9, (column) => 1.5 * column),
        from,
        to,
      ),
    ).toEqual({
      levelMeters: 16,
      riseMeters: 12,
      straightMeters: 20,
      walkedMeters: 20,
      slopeDegrees: expect.closeTo(36.87),
    });
    expect(
      measure(
        terrainOf(9, 9, (column) => 6 - 1.5 * Math.abs(column - 4)),
        from,
        to,
      ),
    ).toMatchObject({ straightMeters: 16, walkedMeters: 20 });
  });
});

describe('whole-map work', () => {
  it.each([
    [
      { kind: 'crop', margins: { west: 60, east: 0, south: 0, north: 100 } },
      { x: -122, z: 0 },
    ],
    [
      { kind: 'resize', size: { columns: 513, rows: 513 }, cellMeters: 2 },
      { x: -124, z: 200 },
    ],
  ])('carries what is placed along with its ground: %o', async (reshape, place) => {
    const store = openStore(EXAMPLE);
    await reshapeLevel(asInPage(store), reshape);
    const { terrain, placement } = store.getState().level;
    expect([placement.props[0], groundAt(terrain, place), steps(store)]).toMatchObject([
      place,
      groundAt(EXAMPLE.terrain, { x: -62, z: 100 }),
      1,
    ]);
  });

  it('keeps a stroke that was made while the map was being eroded', async () => {
    const store = flatStore();
    const eroding = erodeLevel(asInPage(store), 'thermal');
    editPart(store, 'Sculpt', 'terrain', (terrain) => applyDabs(terrain, [dab()]));
    await eroding;
    expect(groundAt(store.getState().level.terrain, { x: 0, z: 0 })).toBe(2);
  });

  it('resets a brush to seven cells on any ground', () => {
    const coarse = { ...terrainOf(129, 129), cellMeters: 50 };
    const state = openStore(withNewGround(REGISTRY, EXAMPLE, 'Coarse', coarse)).getState();
    expect([flatStore().getState(), state].map(REGISTRY.params.get('tool.raise.radius').initialIn)).toEqual([14, 350]);
    expect([flatStore().getState(), state].map(REGISTRY.params.get('erase.radius').initialIn)).toEqual([12, 300]);
  });

  it('keeps tools their size in cells on ground of another scale', async () => {
    const store = flatStore();
    await reshapeLevel(asInPage(store), { kind: 'resize', size: { columns: 129, rows: 129 }, cellMeters: 20 });
    expect(['tool.raise.radius', 'tool.road.width'].map((id) => getParam(store, id))).toEqual([140, 60]);
  });
});
