// The time to the first picture, and frames a second on the opening view, without a GPU and beside release 0.1.0.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { inBuiltApp } from './built-app.js';
import { median } from './common.js';

const RELEASE_COMMIT = 'fec8d53';
const ROUNDS = 3;
/** Each phase lasts until it has had both. */
const WARM_UP = { milliseconds: 3000, frames: 3 };
const COUNTED = { milliseconds: 8000, frames: 6 };
const MAX_PHASE_MS = 120_000;
/** The pointer swings from side to side: this far each way, and this long for there and back. */
const SWING = { pixels: 150, milliseconds: 4000 };

/** Builds the release from git, with this checkout's packages. */
function buildRelease(folder) {
  const archive = execFileSync('git', ['archive', RELEASE_COMMIT], { maxBuffer: Infinity });
  execFileSync('tar', ['-x', '-C', folder], { input: archive });
  symlinkSync(resolve('node_modules'), join(folder, 'node_modules'), 'junction');
  execFileSync(process.execPath, ['scripts/build.js'], { cwd: folder });
}

/** Runs before the page's own script. It is ready once its first frame is sent, and reading a pixel waits for that frame. */
function watchFirstPicture() {
  window.firstPictureMs = new Promise((resolve) => {
    document.addEventListener('DOMContentLoaded', async () => {
      await window.sandtable.ready;
      const gl = document.querySelector('canvas#view').getContext('webgl2');
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
      resolve(performance.now());
    });
  });
}

/** Runs in the page. A frame counts when the GPU has passed a fence that was set after the frame's last draw call. */
function watchFrames() {
  const canvas = document.querySelector('canvas#view');
  const gl = canvas.getContext('webgl2');
  const pending = [];
  let hasDrawn = false;
  window.finishedFrames = [];
  for (const name of ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced']) {
    const draw = gl[name];
    gl[name] = (...values) => {
      hasDrawn = true;
      draw.apply(gl, values);
    };
  }
  function afterAppFrame() {
    requestAnimationFrame(afterAppFrame);
    const size = `${canvas.width} × ${canvas.height}`;
    if (hasDrawn) pending.push({ fence: gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0), size });
    hasDrawn = false;
    while (pending[0] && gl.getSyncParameter(pending[0].fence, gl.SYNC_STATUS) === gl.SIGNALED) {
      const frame = pending.shift();
      gl.deleteSync(frame.fence);
      window.finishedFrames.push({ atMs: performance.now(), size: frame.size });
    }
  }
  requestAnimationFrame(afterAppFrame);
}

/** `pass` takes up a number of milliseconds. */
async function framesOfPhase(page, pass, phase) {
  const startMs = Date.now();
  await page.evaluate(() => (window.finishedFrames = []));
  await pass(phase.milliseconds);
  while (Date.now() - startMs < MAX_PHASE_MS) {
    const frames = await page.evaluate(() => window.finishedFrames);
    if (frames.length >= phase.frames) return frames;
    await pass(1000);
  }
  throw new Error(`Fewer than ${phase.frames} frames were finished in ${MAX_PHASE_MS / 1000} s.`);
}

async function countFrames(page, pass) {
  await framesOfPhase(page, pass, WARM_UP);
  const frames = await framesOfPhase(page, pass, COUNTED);
  return {
    perSecond: (1000 * (frames.length - 1)) / (frames.at(-1).atMs - frames[0].atMs),
    sizes: frames.map(({ size }) => size),
  };
}

async function measure(page, orbits) {
  const centre = { x: 560, y: 430 };
  async function orbit(milliseconds) {
    for (const end = Date.now() + milliseconds; Date.now() < end;) {
      const phase = (2 * Math.PI * (Date.now() - orbitStartMs)) / SWING.milliseconds;
      await page.mouse.move(centre.x + SWING.pixels * Math.sin(phase), centre.y);
    }
  }
  const firstPictureMs = await page.evaluate(() => window.firstPictureMs);
  await page.evaluate(watchFrames);
  const resting = await countFrames(page, (milliseconds) => page.waitForTimeout(milliseconds));
  if (!orbits) return { firstPictureMs, resting };
  await page.mouse.move(centre.x, centre.y);
  await page.mouse.down({ button: 'right' });
  const orbitStartMs = Date.now();
  return { firstPictureMs, resting, orbiting: await countFrames(page, orbit) };
}

/** Gives rows for the table. Each turn has a new browser, so nothing is cached. */
export async function benchFrames(orbits) {
  const folder = mkdtempSync(join(tmpdir(), 'sandtable-release-'));
  const turnOf = (root) => inBuiltApp((page) => measure(page, orbits), root, watchFirstPicture);
  try {
    buildRelease(folder);
    const ours = [];
    const release = [];
    for (let round = 0; round < ROUNDS; round++) {
      ours.push(await turnOf('.'));
      release.push(await turnOf(folder));
    }
    const both = (figureOf) => [ours, release].map((turns) => median(turns.map(figureOf)));
    function frameRow(view, limit) {
      const [ourSize, releaseSize] = [ours, release].map((turns) => turns[0][view].sizes.at(-1));
      const what = `A frame ${view} at ${ourSize}, release 0.1.0 at ${releaseSize}`;
      return [what, ...both((turn) => 1000 / turn[view].perSecond), limit];
    }
    return [
      ['Time to the first picture, release 0.1.0', ...both((turn) => turn.firstPictureMs), 0.6],
      frameRow('resting', 1 / 5),
      ...(orbits ? [frameRow('orbiting')] : []),
    ];
  } finally {
    rmSync(folder, { recursive: true });
  }
}
