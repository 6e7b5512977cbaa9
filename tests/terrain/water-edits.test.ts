import { describe, expect, it, vi } from 'vitest';
import { editPart, levelOn, redo, runCommand, scatterIn, setParam, undo, updateUi } from '../../src/store';
import { applyDabs, groundAt, pathsOf, pathThrough, waterAt } from '../../src/terrain/core';
import {
  ADD_LAYER,
  addPath,
  clickLakes,
  lakeClicksAt,
  reshapeLevel,
  selectedPathIn,
  settleLargeLakesInJobs,
  toggleLayer,
  traceRiver,
} from '../../src/terrain/model';
import { contextOf, noticesIn, openStore, REGISTRY } from '../support/store';
import { dab, terrainOf } from '../support/terrain';
import { bowl, hangingVerticesOf } from '../support/water';

const MIDDLE = { x: 0, z: 0 };

const storeOn = (terrain) => openStore(levelOn(REGISTRY, 'Test', terrain));
const terrainIn = (store) => store.getState().level.terrain;
const stepsIn = (store) => store.getState().history.earlier.map(({ name }) => name);
const lakeIn = (store, place = MIDDLE) => waterAt(terrainIn(store), place);
const click = (store, place, meters) => clickLakes(contextOf(store), lakeClicksAt(store.getState().ui, place, meters));
const sculpt = (store, changes, gesture = Symbol()) =>
  editPart(store, 'Sculpt', 'terrain', (terrain) => applyDabs(terrain, [dab(changes)]), gesture);
const notch = (targetMeters, x = 44) => ({ brush: 'flatten', x, radiusMeters: 20, falloff: 0.01, targetMeters });

async function storeWithLake() {
  const store = storeOn(bowl());
  await click(store, MIDDLE, -3);
  return store;
}

describe('a lake settles in the same undo step', () => {
  it('when its rim is lowered', async () => {
    const store = await storeWithLake();
    sculpt(store, notch(-6));
    expect([lakeIn(store), stepsIn(store)]).toEqual([-6, ['Fill a lake', 'Sculpt']]);
    undo(store);
    expect(lakeIn(store)).toBe(-3);
    redo(store);
    expect(lakeIn(store)).toBe(-6);
  });

  it('once the button is up, so a rim that is cut and mended in one drag loses no water', async () => {
    const store = await storeWithLake();
    const gesture = Symbol();
    updateUi(store, { isButtonHeld: true });
    sculpt(store, notch(-6), gesture);
    sculpt(store, notch(-4), gesture);
    updateUi(store, { isButtonHeld: false });
    expect([lakeIn(store), stepsIn(store)]).toEqual([-4, ['Fill a lake', 'Sculpt']]);
  });

  it('when the layer that dams it is hidden', async () => {
    const store = storeOn(bowl(-7.5));
    runCommand(contextOf(store), ADD_LAYER);
    sculpt(store, notch(0));
    await click(store, MIDDLE, -3);
    expect(lakeIn(store)).toBe(-3);
    toggleLayer(store, terrainIn(store).stack.layers[0]);
    expect([lakeIn(store), hangingVerticesOf(terrainIn(store))]).toEqual([-7.5, []]);
  });

  it.each([
    ['road', -6],
    // A river's water stands 0.3 of its depth below its banks.
    ['river', -6.6],
  ])('when a %s is cut through its bank', async (kind, expectedMeters) => {
    const store = await storeWithLake();
    const path = pathThrough(terrainIn(store), kind, [{ x: 20, z: 0 }, { x: 64, z: 0 }], { widthMeters: 8 }); // prettier-ignore
    addPath(store, { ...path, points: path.points.map(({ x, z }) => ({ x, y: -6, z, widthMeters: 8 })) });
    expect([lakeIn(store), stepsIn(store).length]).toEqual([expect.closeTo(expectedMeters, 4), 2]);
  });

  it('when the level is resized', async () => {
    const store = storeOn(bowl(-7.5));
    await click(store, MIDDLE, -3);
    await reshapeLevel(contextOf(store), { kind: 'resize', size: { columns: 150, rows: 150 }, cellMeters: 1 });
    expect([lakeIn(store), hangingVerticesOf(terrainIn(store))]).toEqual([-7.5, []]);
  });

  it('as a job if it is large, and Cancel takes back the edit', async () => {
    const isRim = (column, row) => Math.max(Math.abs(column - 300), Math.abs(row - 300)) > 298;
    const store = storeOn(terrainOf(601, 601, (column, row) => (isRim(column, row) ? 0 : -10)));
    const { runJob } = contextOf(store);
    const watched = vi.fn(runJob);
    settleLargeLakesInJobs({ store, runJob: watched });
    await click(store, MIDDLE, -3);

    watched.mockRejectedValueOnce(new DOMException('Cancelled.', 'AbortError'));
    sculpt(store, notch(-6, 600));
    await vi.waitFor(() => expect(noticesIn(store)).toContain('Cancelled.'));
    expect([lakeIn(store), stepsIn(store)]).toEqual([-3, ['Fill a lake']]);

    sculpt(store, notch(-6, 600));
    await vi.waitFor(() => expect(store.getState().ui.unsettledStep).toBeNull(), 60_000);
    expect([lakeIn(store), stepsIn(store), watched.mock.calls.length]).toEqual([-6, ['Fill a lake', 'Sculpt'], 2]);
  });
});

it('keeps a lake that a crop cuts, since the edge holds water that already lies on it', async () => {
  const store = await storeWithLake();
  await reshapeLevel(contextOf(store), { kind: 'crop', margins: { west: 0, east: 30, south: 0, north: 0 } });
  sculpt(store, { brush: 'lower', x: 32, z: 34, radiusMeters: 1.5 });
  expect([lakeIn(store, { x: 30, z: 0 }), hangingVerticesOf(terrainIn(store))]).toEqual([-3, []]);
});

it('fills to a typed level, in each image of a symmetry', async () => {
  const store = storeOn(
    terrainOf(65, 33, (column, row) => Math.min(Math.hypot(Math.abs(column - 32) - 16, row - 16), 9)),
  );
  setParam(store, 'brush.symmetry', 'mirrorX');
  setParam(store, 'tool.water.height', 5);
  await click(store, { x: 30, z: 0 }, 1);
  expect([-32, 32].map((x) => lakeIn(store, { x, z: 0 }))).toEqual([5, 5]);
});

it('clears the trees that a new lake drowns', async () => {
  const store = openStore();
  const treesIn = () => scatterIn(REGISTRY, store.getState().level).flat();
  const before = treesIn();
  await click(store, MIDDLE, 4);
  const dry = before.filter((tree) => groundAt(terrainIn(store), tree) >= lakeIn(store, tree));
  expect([treesIn(), dry.length < before.length]).toEqual([dry, true]);
});

it('traces a river as one undo step, and selects it', async () => {
  const store = openStore();
  await traceRiver(contextOf(store), { x: -40, z: -90 });
  expect([stepsIn(store), selectedPathIn(store.getState()).kind]).toEqual([['Lay a river'], 'river']);
  undo(store);
  expect(pathsOf(terrainIn(store))).toEqual([]);
});
