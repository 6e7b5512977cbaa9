// The tasks on the page's thread during a stroke of 180 frames, in processor time, with autosave to a profile on disk.
// Usage: node bench/autosave.js
import { chromium } from '@playwright/test';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { findBrowser, SOFTWARE_WEBGL_FLAGS } from '../scripts/find-browser.js';

const STROKES = {
  whileFirstWritten: 'Sculpting while the opened level is written whole',
  withAutosave: 'Sculpting',
  without: 'Sculpting without autosave',
  planting: 'Planting, with 100,000 trees',
};

/** Shortest first. */
function taskMilliseconds({ traceEvents }) {
  const threads = traceEvents.filter(({ args }) => args?.name === 'CrRendererMain');
  return traceEvents
    .filter(({ name }) => name === 'ThreadControllerImpl::RunTask')
    .filter((event) => threads.some(({ pid, tid }) => event.pid === pid && event.tid === tid))
    .map(({ tdur = 0 }) => tdur / 1000)
    .sort((a, b) => a - b);
}

const [{ output }] = await build({
  logLevel: 'error',
  publicDir: false,
  build: { write: false, lib: { entry: 'bench/autosave-page.js', formats: ['iife'], name: 'bench' } },
});
const profile = mkdtempSync(join(tmpdir(), 'sandtable-bench-'));
const context = await chromium.launchPersistentContext(profile, {
  executablePath: findBrowser(),
  args: SOFTWARE_WEBGL_FLAGS,
});
try {
  const page = context.pages()[0];
  const browser = context.browser();
  const rows = {};
  await page.route('**/*', (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.goto('http://localhost/');
  await page.addScriptTag({ content: output[0].code });
  await page.evaluate(() => window.strokes.open());
  for (const [name, label] of Object.entries(STROKES)) {
    await browser.startTracing(page, { categories: ['toplevel'] });
    const storedMs = await page.evaluate((name) => window.strokes[name](), name);
    const tasksMs = taskMilliseconds(JSON.parse(await browser.stopTracing()));
    rows[label] = {
      'Longest task, ms': Math.round(tasksMs.at(-1)),
      'Tasks over 16 ms': tasksMs.filter((ms) => ms > 16).length,
      'All tasks, ms': Math.round(tasksMs.reduce((sum, ms) => sum + ms)),
      'Stored after, ms': Math.round(storedMs),
    };
  }
  console.table(rows);
} finally {
  await context.close();
  rmSync(profile, { recursive: true });
}
