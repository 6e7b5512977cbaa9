import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { planetOf, SURVEY_PLANET } from '../../src/planet/model';
import { createReadouts } from '../../src/planet/panel/readouts';
import { setParam, WorkerError } from '../../src/store';
import { openStore } from '../support/store';
import { manualWorkers } from './manual-workers';

function rigOf(readoutCount) {
  const rig = { store: openStore(), workers: manualWorkers(4), shown: [] };
  const readouts = createReadouts(rig);
  for (let index = 0; index < readoutCount; index++) {
    readouts.add({
      job: SURVEY_PLANET,
      argumentsIn: (state) => [planetOf(state)],
      show: (_, [planet]) => rig.shown.push(planet.seed),
      showFault: (message) => rig.shown.push(message),
    });
  }
  return rig;
}

async function finishAll({ workers }) {
  await vi.runAllTimersAsync();
  while (workers.runs.length > 0) {
    workers.runs[0].finish({});
    await vi.runAllTimersAsync();
  }
}

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

describe("the panels' readouts", () => {
  it('skip the planets that came and went while one was being surveyed', async () => {
    const rig = rigOf(1);
    setParam(rig.store, 'planet.seed', 1);
    await vi.runAllTimersAsync();
    for (const seed of [2, 3, 4]) setParam(rig.store, 'planet.seed', seed);
    await finishAll(rig);
    expect(rig.shown).toEqual([1, 4]);
  });

  it('leave all workers but one to the globe', async () => {
    const rig = rigOf(3);
    await finishAll(rig);
    expect([rig.shown.length, rig.workers.mostAtOnce]).toEqual([3, 1]);
  });

  it('say when a worker has died, and go on at the next edit', async () => {
    const rig = rigOf(1);
    await vi.runAllTimersAsync();
    rig.workers.runs[0].fail(new WorkerError('its worker died.'));
    setParam(rig.store, 'planet.seed', 7);
    await finishAll(rig);
    expect(rig.shown).toEqual(['Its worker stopped. Is Sandtable still being served?', 7]);
  });
});
