import { describe, expect, it } from 'vitest';
import { editSource, giveOrder, seekBench, updateBench } from '../../src/cob/model';
import { editPart, setParam, undo } from '../../src/store';
import { openBench } from '../support/bench';
import { fixture, textFile } from '../support/files';

const SCRIPT = 'piece base;\nActivate() {\nmove base to y-axis [30] speed [30];\n}\nDeactivate() {\nsleep 1;\n}';
const BREAKPOINTS = [{ file: 'rig.bos', line: 6 }];

/** The second unit is activated in frame 10, played to frame 30, and wound back to frame 20. */
async function benchWithTake() {
  const bench = openBench();
  await bench.open(fixture('cob/rig.s3o'), textFile('rig.bos', SCRIPT));
  giveOrder(bench.store, { kind: 'patrol', isOn: false });
  bench.play(10);
  giveOrder(bench.store, { kind: 'activate', isOn: true });
  bench.play(20);
  seekBench(bench.store, 20);
  updateBench(bench.store, { breakpoints: BREAKPOINTS, loop: [5, 90] });
  return bench;
}

function shownOn({ store, take, pose }) {
  const { breakpoints, loop } = store.getState().ui.bench;
  const orders = structuredClone([...take().orders]);
  return { breakpoints, loop, orders, frame: take().sim.frame, length: take().frames.length, pose: pose() };
}

const editUnits = (store, change) => editPart(store, 'Edit units', 'cob', ({ units }) => ({ units: change(units) }));
const moved = (unit) => ({ ...unit, route: unit.route.map(({ x, z }) => ({ x: x + 5, z })) });

describe('a take and its breakpoints', () => {
  it.each([
    ['looking', () => undefined],
    ['letting the clock run', ({ play }) => play(50)],
    ['moving the unit', ({ store }) => editUnits(store, (units) => units.map(moved))],
    ['removing another unit', ({ store }) => editUnits(store, (units) => units.slice(1))],
    ['adding a unit', ({ store }) => editUnits(store, (units) => [...units, moved(units[1])])],
  ])('stay through a visit to Place, %s', async (_, act) => {
    const bench = await benchWithTake();
    const before = shownOn(bench);
    expect(before).toMatchObject({ frame: 20, length: 31, breakpoints: BREAKPOINTS });
    setParam(bench.store, 'mode', 'place');
    expect(bench.store.getState().sim.cob.units[1].patrols).toBe(true);
    act(bench);
    setParam(bench.store, 'mode', 'script');
    expect(shownOn(bench)).toEqual(before);
  });

  it('belong to their unit, and stay through an undone move', async () => {
    const bench = await benchWithTake();
    const before = shownOn(bench);
    updateBench(bench.store, { unitIndex: 0 });
    expect(shownOn(bench)).toMatchObject({ frame: 0, breakpoints: [], loop: null });
    editUnits(bench.store, (units) => units.map(moved));
    updateBench(bench.store, { unitIndex: 1 });
    undo(bench.store);
    expect(shownOn(bench)).toEqual(before);
  });

  it('are still stopped at a breakpoint, unless the script has changed', async () => {
    const { store, take } = await benchWithTake();
    editSource(store, `${SCRIPT}\nOther() { sleep 2; }`);
    giveOrder(store, { kind: 'call', name: 'Deactivate', args: [] });
    setParam(store, 'mode', 'place');
    setParam(store, 'mode', 'script');
    expect(take().breaks).toMatchObject([{ place: BREAKPOINTS[0] }]);
    setParam(store, 'mode', 'place');
    undo(store);
    setParam(store, 'mode', 'script');
    expect([take().breaks, take().sim.frame]).toEqual([[], 20]);
  });

  it('do not pass to the unit that takes the place of a removed one', async () => {
    const bench = await benchWithTake();
    setParam(bench.store, 'mode', 'place');
    editUnits(bench.store, (units) => [...units, moved(units[1])]);
    editUnits(bench.store, (units) => units.toSpliced(1, 1));
    setParam(bench.store, 'mode', 'script');
    expect(shownOn(bench)).toMatchObject({ frame: 0, breakpoints: [] });
  });
});
