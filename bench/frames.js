// Frames a second on the opening view without a GPU, beside release 0.1.0. `node bench/frames.js` runs this part alone.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { inBuiltApp } from './built-app.js';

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

async function measure(page) {
  const centre = { x: 560, y: 430 };
  async function orbit(milliseconds) {
    for (const end = Date.now() + milliseconds; Date.now() < end;) {
      const phase = (2 * Math.PI * (Date.now() - orbitStartMs)) / SWING.milliseconds;
      await page.mouse.move(centre.x + SWING.pixels * Math.sin(phase), centre.y);
    }
  }
  await page.evaluate(watchFrames);
  const resting = await countFrames(page, (milliseconds) => page.waitForTimeout(milliseconds));
  await page.mouse.move(centre.x, centre.y);
  await page.mouse.down({ button: 'right' });
  const orbitStartMs = Date.now();
  return { resting, orbiting: await countFrames(page, orbit) };
}

function summaryOf(rounds) {
  const rates = rounds.map(({ perSecond }) => perSecond).sort((a, b) => a - b);
  return {
    perSecond: rates[rates.length >> 1],
    size: [...new Set(rounds.flatMap(({ sizes }) => sizes))].join(' and '),
  };
}

/** For the view at rest and while orbiting: each build's median frames a second, and the sizes that it drew. */
export async function benchFrames() {
  const folder = mkdtempSync(join(tmpdir(), 'sandtable-release-'));
  try {
    buildRelease(folder);
    const ours = [];
    const release = [];
    for (let round = 0; round < ROUNDS; round++) {
      ours.push(await inBuiltApp(measure));
      release.push(await inBuiltApp(measure, folder));
    }
    return ['resting', 'orbiting'].map((view) => ({
      view,
      ours: summaryOf(ours.map((round) => round[view])),
      release: summaryOf(release.map((round) => round[view])),
    }));
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export function describeFrames({ view, ours, release }) {
  const rate = ({ perSecond, size }) => `${perSecond.toFixed(1)} frames a second at ${size}`;
  const times = (ours.perSecond / release.perSecond).toFixed(1);
  return `The opening view, ${view}: ${rate(ours)}. ${RELEASE_COMMIT}: ${rate(release)}. That is ${times} times as many.`;
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  for (const result of await benchFrames()) console.log(describeFrames(result));
