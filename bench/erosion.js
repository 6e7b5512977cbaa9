// Eroding a whole map of 2049 × 2049 on one worker and on two, through the page's own pool, on Node's threads.
import { isMainThread, MessageChannel, Worker, workerData } from 'node:worker_threads';
import { serveJobs } from '../src/app/serve-jobs';
import { createWorkerPool } from '../src/app/worker-pool';
import { MECHANICS } from '../src/mechanics';
import { buildLayer, createTerrain, readRect, wholeRect } from '../src/terrain/core';
import { erodeMap } from '../src/terrain/model/erode';
import { CELL_METERS, median, rollingHeight } from './common.js';

const SIDE = 2049;
const ROUNDS = 3;

if (!isMainThread) serveJobs(MECHANICS, workerData);

/** The time includes starting the workers, as it does for a user. */
async function erodeOn(workerCount, terrain, kind) {
  const threads = [];
  function startWorker() {
    const { port1, port2 } = new MessageChannel();
    const thread = new Worker(import.meta.filename, { workerData: port2, transferList: [port2] });
    threads.push(thread);
    return Object.assign(port1, { terminate: () => thread.terminate() });
  }
  const workers = { ...createWorkerPool(startWorker, workerCount), size: workerCount };
  const erosion = { kind, strength: 1, talusDegrees: 30, seed: 1, symmetry: 'none' };
  const options = { signal: new AbortController().signal, onProgress: () => undefined };
  const startMs = performance.now();
  const heights = await erodeMap(workers, terrain, erosion, options);
  const milliseconds = performance.now() - startMs;
  await Promise.all(threads.map((thread) => thread.terminate()));
  return { milliseconds, bytes: Buffer.from(readRect(heights, wholeRect(heights)).buffer) };
}

/** Gives rows for the table. */
export async function benchErosion() {
  const hills = buildLayer({ columns: SIDE, rows: SIDE }, (column, row) => 4 * rollingHeight(column, row));
  const terrain = createTerrain(hills, CELL_METERS);
  const rows = [];
  for (const kind of ['hydraulic', 'thermal']) {
    const ones = [];
    const twos = [];
    for (let round = 0; round < ROUNDS; round++) {
      const one = await erodeOn(1, terrain, kind);
      const two = await erodeOn(2, terrain, kind);
      if (!one.bytes.equals(two.bytes)) throw new Error(`Two workers gave another ${kind} erosion than one.`);
      ones.push(one.milliseconds);
      twos.push(two.milliseconds);
    }
    rows.push([`Eroding 2049² (${kind}) on two workers, on one`, median(twos), median(ones), 0.6]);
  }
  return rows;
}
