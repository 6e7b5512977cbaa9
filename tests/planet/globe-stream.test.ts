import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { arraysOf, FINE_TEXELS, keyOf } from '../../src/planet/core';
import { SLOTS_ACROSS } from '../../src/planet/view/look/atlas';
import { GLOBE_PRESETS } from '../../src/planet/view/quality';
import { createTileBuilder } from '../../src/planet/view/tiles/builder';
import { createTileStream, MAX_TILE_BYTES } from '../../src/planet/view/tiles/stream';
import { viewOf } from '../../src/planet/view/viewpoint';
import { WorkerError } from '../../src/store';
import { cameraAt, FINE, LENS, planetOf, quickTile } from './globe-support';
import { manualWorkers } from './manual-workers';

const flatPlanet = (meters) => planetOf({ height: { type: 'constant', value: meters } });

/** A stream over workers that answer when told to. */
function rigOf(budget = GLOBE_PRESETS.low, workerCount = 3) {
  const workers = manualWorkers(workerCount);
  const rig = { planet: flatPlanet(1), camera: cameraAt(20, 0, 11_400_000), workers, faults: [], built: [] };
  rig.draws = true;
  rig.stream = createTileStream(createTileBuilder(workers), {
    planet: () => rig.planet,
    viewOf: (planetTiles) => viewOf(planetTiles, { camera: rig.camera, showsClouds: true }, LENS),
    budget: () => budget,
    onTiles: () => undefined,
    onFault: (message) => rig.faults.push(message),
  });
  rig.answer = async () => {
    for (const run of workers.runs) {
      const [planet, addresses, texels] = run.args;
      rig.built.push({ planet, addresses, texels });
      run.finish(addresses.map((at) => quickTile(planet, at, texels)));
    }
    await vi.advanceTimersByTimeAsync(10);
    if (rig.draws && rig.stream.shown()?.wasDrawn === false) rig.stream.markDrawn(rig.stream.shown());
  };
  rig.settle = async (check = () => undefined) => {
    for (rig.stream.update(); workers.runs.length > 0; check()) await rig.answer();
  };
  rig.crash = async () => {
    for (const run of workers.runs) run.fail(new WorkerError('its worker died.'));
    await vi.advanceTimersByTimeAsync(0);
  };
  return rig;
}

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout', 'performance'] }));
afterEach(() => void vi.useRealTimers());

describe('the stream of tiles', () => {
  it('builds coarse first, on as many workers as the pool advises, and nothing twice', async () => {
    const rig = rigOf();
    await rig.settle();
    expect(rig.workers.mostAtOnce).toBe(3);
    expect(rig.stream.isComplete()).toBe(true);
    expect(rig.built.slice(0, 6).map(({ addresses: [{ level }], texels }) => [level, texels])).toEqual(
      Array(6).fill([0, 16]),
    );
    const names = rig.built.flatMap(({ addresses, texels }) =>
      addresses.map((address) => `${keyOf(address)} ${texels}`),
    );
    expect(new Set(names).size).toBe(names.length);
    expect(rig.stream.shown().selection.drawn.every(({ tile }) => tile.texels === FINE_TEXELS)).toBe(true);
  });

  it('leaves the cores to the first frame of a planet, and refines it from then on', async () => {
    const rig = rigOf();
    rig.draws = false;
    await rig.settle();
    expect([rig.stream.shown().planet, rig.stream.isComplete()]).toEqual([rig.planet, false]);
    rig.stream.markDrawn(rig.stream.shown());
    expect(rig.workers.runs).toHaveLength(3);
  });

  it('shows a whole globe all through a drag, moves on during it, and spends no fine tile on a stale planet', async () => {
    const rig = rigOf();
    await rig.settle();
    const shown = new Set();
    rig.built = [];
    for (let meters = 2; meters <= 60; meters++) {
      rig.planet = flatPlanet(meters);
      rig.stream.update();
      await rig.answer();
      expect(rig.stream.shown().selection.drawn.length).toBeGreaterThan(0);
      shown.add(rig.stream.shown().planet);
    }
    await rig.settle();
    expect(shown.size).toBeGreaterThan(4);
    expect(rig.stream.shown().planet).toBe(rig.planet);
    expect(rig.built.filter(({ planet, texels }) => texels === FINE_TEXELS && planet !== rig.planet)).toEqual([]);
  });

  it('reaches down to a standing eye before it shows an edit, by tiles with hardly a picture', async () => {
    const rig = rigOf();
    rig.camera = cameraAt(30, 40, 2, 0, -5);
    for (rig.stream.update(); !rig.stream.shown();) await rig.answer();
    const levels = rig.stream.shown().selection.drawn.map(({ tile }) => tile.address.level);
    // The last whose tiles are over 100 m across.
    expect(Math.max(...levels)).toBe(16);
    expect(rig.stream.shown().selection.used.filter(({ texels }) => texels >= 16)).toHaveLength(6);
  });

  it('stays under its cap and within the atlas on a long flight at the highest quality', async () => {
    const rig = rigOf(GLOBE_PRESETS.high, 16);
    for (const camera of [
      cameraAt(0, 0, 9000, 0, -30),
      cameraAt(50, 100, 400, 90, -20),
      cameraAt(-70, -120, 30_000, 0, -40),
    ]) {
      rig.camera = camera;
      await rig.settle(() => expect(rig.stream.bytes()).toBeLessThanOrEqual(MAX_TILE_BYTES));
      expect(rig.stream.isComplete()).toBe(true);
    }
    const fineBytes = arraysOf(FINE).reduce((sum, { byteLength }) => sum + byteLength, 0);
    expect(rig.built.filter(({ texels }) => texels === FINE_TEXELS).length * fineBytes).toBeGreaterThan(MAX_TILE_BYTES);
    // Each split turns one leaf into four.
    expect(6 + 3 * GLOBE_PRESETS.high.splits).toBeLessThanOrEqual(SLOTS_ACROSS ** 2);
    expect((6 + 4 * GLOBE_PRESETS.high.splits) * fineBytes).toBeLessThan(MAX_TILE_BYTES);
  });

  it('tries again where workers die or fall silent, and loses no tile', async () => {
    const rig = rigOf();
    rig.stream.update();
    await rig.crash();
    await vi.advanceTimersByTimeAsync(30_000);
    await rig.settle();
    expect(rig.workers.abortedCount).toBe(3);
    expect([rig.stream.isComplete(), rig.faults]).toEqual([true, []]);
  });

  it('says once that workers keep dying, keeps the old globe, and can try again', async () => {
    const rig = rigOf();
    await rig.settle();
    const old = rig.planet;
    rig.planet = flatPlanet(2);
    rig.stream.update();
    await rig.crash();
    await rig.crash();
    expect(rig.faults).toEqual([]);
    for (let time = 0; time < 4; time++) await rig.crash();
    expect(rig.faults).toEqual(['its workers keep stopping. Is Sandtable still being served?']);
    expect(rig.stream.shown().planet).toBe(old);
    rig.stream.retry();
    await rig.settle();
    expect(rig.stream.shown().planet).toBe(rig.planet);
  });
});
