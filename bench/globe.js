// The globe in the built app: how soon an edit shows, the longest task, and memory over minutes of flying.
import { inBuiltApp } from './built-app.js';

const MIB = 1024 * 1024;
const EDITS = 5;
/** As docs/reference/limits.md states them. */
const TILE_CAP_MIB = 96;
const PAGE_CAP_MIB = 128;

/** Runs in the page. Keeps the longest task, less the time that it spent inside WebGL. */
function watchTasks() {
  const calls = [];
  const gl = WebGL2RenderingContext.prototype;
  for (const [name, { value: call }] of Object.entries(Object.getOwnPropertyDescriptors(gl))) {
    if (typeof call !== 'function' || name === 'constructor') continue;
    gl[name] = function (...values) {
      const start = performance.now();
      const result = call.apply(this, values);
      if (performance.now() > start) calls.push([start, performance.now() - start]);
      return result;
    };
  }
  window.longestTaskMs = 0;
  new PerformanceObserver((list) => {
    for (const { startTime, duration } of list.getEntries()) {
      const inside = calls.filter(([start]) => start >= startTime && start <= startTime + duration);
      window.longestTaskMs = Math.max(
        window.longestTaskMs,
        inside.reduce((left, [, ms]) => left - ms, duration),
      );
    }
  }).observe({ type: 'longtask' });
  setInterval(
    () =>
      calls.splice(
        0,
        calls.findLastIndex(([start]) => start < performance.now() - 10_000),
      ),
    5000,
  );
}

/** Runs in the page. From each edit of a finished globe until a frame of the new one is sent to be drawn. */
async function timeEdits(count) {
  const { get, set, step } = window.sandtable;
  const times = [];
  const gl = document.querySelector('#view').getContext('webgl2');
  const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));
  for (let edit = 0; edit < count; edit++) {
    while (get('globe.detail') !== 'full') await pause(100);
    step(0);
    // Lets the last frame finish, in steps, so that the wait is no long task.
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    while (gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED) await pause(20);
    await pause(500);
    const start = performance.now();
    set('planet.fourth', get('planet.fourth') + 100);
    while (get('globe.detail') === 'old') await pause(4);
    times.push(performance.now() - start);
  }
  return times.sort((a, b) => a - b)[count >> 1];
}

/** Runs in the page. Every 40 s it dives from orbit to 2 m at a new place, looks round, and climbs again. */
async function fly(minutes) {
  const { get, set } = window.sandtable;
  const start = performance.now();
  let most = 0;
  for (let laps = 0; laps < (minutes * 60) / 40; laps = (performance.now() - start) / 40_000) {
    const lap = Math.floor(laps);
    const low = Math.min(1.3 * Math.sin(Math.PI * (laps % 1)), 1);
    set('globe.latitude', 80 * Math.sin(2.4 * lap));
    set('globe.longitude', ((137.5 * lap + 0.02 * laps) % 360) - 180);
    set('globe.height', 2 * 5e6 ** (1 - low));
    set('globe.pitch', -90 + 80 * low);
    set('globe.heading', (720 * laps) % 360);
    most = Math.max(most, get('globe.memory'));
    await new Promise((resolve) => setTimeout(resolve, 1000));
  }
  return most;
}

/** Gives rows for the table: what, ours, the limit, the most that their ratio may be, and the unit. */
export function benchGlobe(minutes) {
  return inBuiltApp(async (page) => {
    const session = await page.context().newCDPSession(page);
    const set = (values) =>
      page.evaluate((all) => all.forEach((pair) => window.sandtable.set(...pair)), Object.entries(values));
    async function heldMib() {
      await session.send('HeapProfiler.collectGarbage');
      const { usedSize, backingStorageSize } = await session.send('Runtime.getHeapUsage');
      return (usedSize + backingStorageSize) / MIB;
    }
    await set({ 'clock.paused': true });
    const beforeMib = await heldMib();
    await set({ mode: 'planet' });
    await page.waitForFunction(() => window.sandtable.get('globe.detail') === 'full', null, {
      timeout: 0,
      polling: 200,
    });

    await page.evaluate(watchTasks);
    const orbitMs = await page.evaluate(timeEdits, EDITS);
    await set({ 'globe.height': 2, 'globe.pitch': -5 });
    const groundMs = await page.evaluate(timeEdits, EDITS);
    const taskMs = await page.evaluate(() => window.longestTaskMs);
    const edits = [
      ['From an edit to a coarse globe, in orbit, the limit', orbitMs, 300, 1, 'ms'],
      ['The same at 2 m above the ground', groundMs, 300, 1, 'ms'],
      ['Longest task meanwhile, less WebGL (0: none over 50)', taskMs, 50, 1, 'ms'],
    ];
    if (minutes === 0) return edits;
    const tileMib = await page.evaluate(fly, minutes);
    return [
      ...edits,
      [`Tiles in ${minutes} minutes of flying, their cap`, tileMib, TILE_CAP_MIB, 1, 'MiB'],
      ["Growth of the page's heap and buffers, its cap", (await heldMib()) - beforeMib, PAGE_CAP_MIB, 1, 'MiB'],
    ];
  });
}
