import { afterEach, beforeEach, describe, expect, it, vi } from 'vitest';
import { serveJobs } from '../../src/app/serve-jobs';
import { createWorkerPool } from '../../src/app/worker-pool';
import { WorkerError } from '../../src/store';

const ADD = { id: 'add', run: (_, a, b) => a + b };
const HANG = { id: 'hang', run: () => new Promise(() => undefined) };
/** It counts in its argument, so the count rises only where a worker has kept that. */
const COUNT = { id: 'count', keepsFirstArgument: true, run: (_, counter, step) => (counter.count += step) };

/** A pool whose workers are message ports, with the real job server at their other ends. */
function poolOf(coreCount = 4) {
  const started = [];
  function startWorker() {
    const { port1, port2 } = new MessageChannel();
    serveJobs([{ key: 'test', label: 'Test', modes: [{ id: 'test' }], jobs: [ADD, HANG, COUNT] }], port2);
    const worker = Object.assign(port1, { terminate: vi.fn(() => port1.close()) });
    started.push(worker);
    return worker;
  }
  const endings = () => started.map(({ terminate }) => terminate.mock.calls.length > 0);
  return { pool: createWorkerPool(startWorker, coreCount), started, endings };
}

beforeEach(() => void vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] }));
afterEach(() => void vi.useRealTimers());

describe('the pool of workers', () => {
  it('leaves one core to the page, and advises from two to eight workers', () => {
    expect([1, 2, 4, 64].map((coreCount) => poolOf(coreCount).pool.size)).toEqual([2, 2, 3, 8]);
  });

  it('starts a worker only when none is idle, and ends those that stay idle', async () => {
    const { pool, endings } = poolOf();
    expect(await Promise.all([pool.run(ADD, [1, 2]), pool.run(ADD, [3, 4])])).toEqual([3, 7]);
    expect([await pool.run(ADD, [5, 6]), endings()]).toEqual([11, [false, false]]);
    vi.runAllTimers();
    expect(endings()).toEqual([true, true]);
  });

  it('keeps idle workers for as long as it is asked to', async () => {
    const { pool, endings } = poolOf();
    await pool.run(ADD, [1, 2]);
    const release = pool.keepIdleWorkers();
    vi.advanceTimersByTime(3_600_000);
    expect(endings()).toEqual([false]);
    release();
    vi.runAllTimers();
    expect(endings()).toEqual([true]);
  });

  it('sends a first argument that is kept only when it is another', async () => {
    const { pool } = poolOf();
    const counter = { count: 0 };
    expect(await pool.run(COUNT, [counter, 1])).toBe(1);
    await pool.run(ADD, [1, 2]);
    expect(await pool.run(COUNT, [counter, 10])).toBe(11);
    expect(await pool.run(COUNT, [{ count: 0 }, 5])).toBe(5);
  });

  it('ends the worker of a job that is cancelled, and no other', async () => {
    const { pool, endings } = poolOf();
    const cancel = new AbortController();
    const hung = pool.run(HANG, [], { signal: cancel.signal });
    const sum = pool.run(ADD, [1, 2]);
    cancel.abort(new Error('Enough'));
    await expect(hung).rejects.toThrow('Enough');
    expect([await sum, endings()]).toEqual([3, [true, false]]);
  });

  it('fails the job of a worker that dies, and gives the next job a new one', async () => {
    const { pool, started, endings } = poolOf();
    const hung = pool.run(HANG, []);
    started[0].dispatchEvent(Object.assign(new Event('error'), { message: 'out of memory' }));
    await expect(hung).rejects.toEqual(new WorkerError('its worker died (out of memory).'));
    expect([await pool.run(ADD, [1, 2]), endings()]).toEqual([3, [true, false]]);
  });
});
