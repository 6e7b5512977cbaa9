import { describe, expect, it } from 'vitest';
import { KIT, pickProp } from '../../src/placement/core';
import { carried, propsToPlace, propThings, snapIn, updatePlaceSettings } from '../../src/placement/model';
import { pathThrough, withPaths } from '../../src/terrain/core';
import { near, propAt, propsIn, run, selectProps, storeWith } from '../support/placing';
import { terrainOf } from '../support/terrain';

const FENCE = KIT.fence.tileMeters;

function placed(store, settings, pressed, draggedTo, keys = {}) {
  updatePlaceSettings(store, settings);
  const state = store.getState();
  return propsToPlace(state, snapIn(state, { isShiftHeld: false, isCommandHeld: false, ...keys }), pressed, draggedTo);
}

function dragged(store, index, by) {
  const state = store.getState();
  const things = propThings(state.level, [index]);
  return carried(
    state.level,
    things,
    things[0].item,
    by,
    snapIn(state, { isShiftHeld: false, isCommandHeld: false }),
  )[0].item;
}

describe('the Prop tool', () => {
  it('faces a prop along the drag, by the grid and the angle while either Snap or Shift is on', () => {
    const drag = (snaps, isShiftHeld) =>
      placed(
        storeWith([]),
        { snaps, gridMeters: 2, angleDegrees: 45 },
        { x: 4.4, z: 0 },
        { x: 14.4, z: 1.763 },
        { isShiftHeld },
      );
    const free = [near({ x: 4.4, headingDegrees: 100 })];
    const snapped = [near({ x: 4, headingDegrees: 90 })];
    expect([drag(false, false), drag(true, false), drag(false, true), drag(true, true)]).toMatchObject([
      free,
      snapped,
      snapped,
      free,
    ]);
  });

  it('falls back to a cottage when its model has gone', () => {
    expect(placed(storeWith([]), { kind: 'gone' }, { x: 0, z: 0 })).toMatchObject([{ kind: 'cottage' }]);
  });
});

describe('a fence', () => {
  const standing = () => storeWith([propAt('fence', FENCE / 2, 0, { headingDegrees: 90 })]);

  it('is dragged out piece by piece', () => {
    expect(placed(storeWith([]), { kind: 'fence' }, { x: 0, z: 0 }, { x: 0, z: -3.2 * FENCE })).toMatchObject(
      [0.5, 1.5, 2.5].map((pieces) => near({ x: 0, z: -pieces * FENCE, headingDegrees: 0 })),
    );
  });

  it('goes on from a free end toward the pointer, unless Ctrl is held', () => {
    const beside = { x: FENCE, z: 0.6 * FENCE };
    expect(placed(standing(), { kind: 'fence' }, beside)).toMatchObject([near({ x: FENCE, z: FENCE / 2 })]);
    expect(placed(standing(), { kind: 'fence' }, beside, undefined, { isCommandHeld: true })).toMatchObject([beside]);
  });

  it('closes a gap exactly', () => {
    const gap = 2.2 * FENCE;
    const store = storeWith([propAt('fence', 0, FENCE / 2), propAt('fence', gap, FENCE / 2)]);
    expect(placed(store, { kind: 'fence' }, { x: 0, z: -0.2 }, { x: gap + 0.3, z: 0 })).toMatchObject(
      [0.25, 0.75].map((share) => near({ x: share * gap, z: 0, scale: 1.1 })),
    );
  });

  it('joins an end that it is dragged near, and is copied onto its own', () => {
    const store = storeWith([propAt('fence', 0, 0), propAt('fence', 20, 0)]);
    expect(dragged(store, 1, { x: -19.7, z: FENCE + 0.2 })).toMatchObject(near({ x: 0, z: FENCE }));
    selectProps(store, 0);
    run(store, 'selection.duplicate');
    run(store, 'selection.duplicate');
    expect(propsIn(store).slice(2)).toMatchObject([near({ x: 0, z: -FENCE }), near({ x: 0, z: -2 * FENCE })]);
  });
});

it('fits a bridge to where a road crosses a river, and puts it down again when it is carried off', () => {
  const flat = terrainOf(129, 129, () => 10);
  const road = pathThrough(
    flat,
    'road',
    [
      { x: -80, z: 20 },
      { x: 80, z: 20 },
    ],
    { widthMeters: 6 },
  );
  const river = pathThrough(
    flat,
    'river',
    [
      { x: 30, z: -80 },
      { x: 30, z: 80 },
    ],
    { widthMeters: 40 },
  );
  const terrain = withPaths(flat, [road, { ...river, id: road.id + 1 }]);
  const [bridge] = placed(storeWith([], terrain), { kind: 'bridge' }, { x: 36, z: 14 });
  expect(bridge).toMatchObject({
    // A crossing is found in steps of half a metre.
    x: expect.closeTo(30, 0),
    z: expect.closeTo(20, 1),
    headingDegrees: expect.closeTo(90),
    fixedMeters: expect.closeTo(10),
  });
  // The kit's bridge is 26 m long.
  expect(26 * bridge.scale).toBeGreaterThanOrEqual(40);
  expect(dragged(storeWith([bridge], terrain), 0, { x: -90, z: -60 })).not.toHaveProperty('fixedMeters');
});

describe('a click', () => {
  const terrain = terrainOf(129, 129);
  const pick = (props, from, maxMeters = Infinity) =>
    pickProp(terrain, { props, boxes: [], models: [] }, [from, { x: 0, y: 0, z: -1 }], maxMeters)?.index;

  it("meets an oak's crown, and passes beside its trunk and over its top", () => {
    const oak = [propAt('oak', 0, 0)];
    expect([4.5, 1, 12].map((y) => pick(oak, { x: 2, y, z: 50 }))).toEqual([0, undefined, undefined]);
    expect(pick([propAt('oak', 0, 0, { liftMeters: 6 })], { x: 2, y: 10.5, z: 50 })).toBe(0);
  });

  it('meets the nearest that is neither locked, hidden, behind the eye nor behind the ground', () => {
    const from = { x: 0, y: 1.5, z: 50 };
    const props = [-20, 0, 15, 30, 70].map((z) => propAt('cottage', 0, z, { isLocked: z === 15, isHidden: z === 30 }));
    expect([pick(props, from), pick(props, from, 30)]).toEqual([1, undefined]);
  });
});
