import { once } from 'node:events';
import { cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname } from 'node:path';
import { writeServiceWorker } from '../../scripts/write-service-worker.js';
import { startServer } from '../support/cli';
import { fixture, textFile } from '../support/files';
import { scratchFolder } from '../support/folders';
import { expect, test } from './table';

test.use({ serviceWorkers: 'allow' });

const exported = (page, format) =>
  page.evaluate(async (format) => (await window.sandtable.export(format)).text(), format);

test('a static host serves it from a sub-folder, a new build replaces it, and it works when the host fails or is away', async ({
  page,
  tableIn,
}) => {
  const { pathOf, put } = scratchFolder();
  const app = pathOf('tools/sand table');
  cpSync('dist/app', app, { recursive: true });
  const types = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };
  let fail;
  const host = createServer(({ url }, response) => {
    if (fail) return fail(response);
    const path = pathOf(decodeURI(url).replace(/\/$/, '/index.html'));
    // Like GitHub Pages, it lets browsers keep everything for ten minutes.
    const headers = { 'Content-Type': types[extname(path)] ?? 'text/plain', 'Cache-Control': 'max-age=600' };
    response.writeHead(existsSync(path) ? 200 : 404, headers).end(existsSync(path) ? readFileSync(path) : '');
  });
  await once(host.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${host.address().port}/tools/sand%20table/`;
  const table = await tableIn(page);
  await table.start(url);
  await page.waitForFunction(() => navigator.serviceWorker.controller);

  put(
    'tools/sand table/index.html',
    readFileSync(`${app}/index.html`, 'utf8').replace('<body', '<body data-build="new"'),
  );
  writeServiceWorker(app);
  await page.evaluate(async () => {
    const changed = new Promise((resolve) => (navigator.serviceWorker.oncontrollerchange = resolve));
    await (await navigator.serviceWorker.ready).update();
    await changed;
  });

  const failures = {
    'answers 503': (response) => response.writeHead(503).end('Down for maintenance'),
    hangs: () => undefined,
    'hangs halfway': (response) => response.writeHead(200, { 'Content-Type': 'text/html' }).write('<!doctype html>'),
  };
  for (const [name, failure] of Object.entries(failures)) {
    await test.step(`the host ${name}`, async () => {
      fail = failure;
      await page.goto(url, { waitUntil: 'domcontentloaded' });
      await page.evaluate(() => window.sandtable.ready);
      await expect(page.locator('body')).toHaveAttribute('data-build', 'new');
    });
  }

  host.close().closeAllConnections();
  await (await page.context().newCDPSession(page)).send('Network.clearBrowserCache');
  await table.start(`${url}index.html`);
  await expect(page.locator('body')).toHaveAttribute('data-build', 'new');
  // None of the worker's grid writer, the viewer and the editor was loaded while online.
  expect(await exported(page, 'asc')).toMatch(/^ncols \d+/);
  expect(await page.evaluate(async () => (await window.sandtable.export('html')).size)).toBeGreaterThan(1_000_000);
  await table.set({ mode: 'script' });
  await expect(page.locator('.cm-content')).toContainText('piece hips');
  rmSync(pathOf(), { recursive: true });
});

test('files named on the command line follow the disk, also after the page is reloaded', async ({ page, tableIn }) => {
  const saddles = readFileSync('assets/mounts/SaddleTable.csv', 'utf8');
  const { pathOf, put, saveByRename } = scratchFolder({
    'scripts/rig.bos': '#include "lift.h"\npiece base;\nCreate() { move base to y-axis LIFT now; }',
    'scripts/lift.h': '#define LIFT [1]',
    'objects3d/rig.s3o': fixture('cob/rig.s3o').bytes,
    'Sättel.csv': saddles,
  });
  const { url, stop } = await startServer(...['scripts/rig.bos', 'objects3d/rig.s3o', 'Sättel.csv'].map(pathOf));
  try {
    const table = await tableIn(page);
    await table.start(url);
    expect(await exported(page, 'bos')).toContain('LIFT');
    saveByRename('scripts/lift.h', '#define LIFT nothing');
    await expect(table.notice('lift.h:1:14: "nothing"')).toBeVisible();

    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await table.start();
    saveByRename('scripts/lift.h', '#define LIFT [2]');
    await expect(table.notice('Reloaded lift.h')).toBeVisible();
    put('Sättel.csv', saddles.replace('750.000000', '777'));
    await expect.poll(() => exported(page, 'saddles')).toContain('"777"');
    stop();
    await expect(table.notice('no longer reload')).toBeVisible();
  } finally {
    stop();
    rmSync(pathOf(), { recursive: true });
  }
});

test('markup in names and cells is shown as text', async ({ page, table }) => {
  const markup = '<img src=x onerror=alert(1)>';
  await table.open(textFile(`${markup}.csv`, `---,RunSpeed,${markup}\n${markup},800,${markup}\n`));
  await expect(table.notice(`Opened ${markup}.csv`)).toBeVisible();
  await expect(page.locator('#drawer')).toContainText(markup);
  await expect(page.locator('#panels')).toContainText(markup);
  await table.open(textFile(`${markup}.bos`, 'piece base;'));
  await expect(table.notice(`${markup} runs`)).toBeVisible();
  await expect(page.locator('img[src=x]')).toHaveCount(0);
});
