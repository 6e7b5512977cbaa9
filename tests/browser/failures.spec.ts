// Each failure must end with the work intact, or with a plain message and a way to download it.
import { unzipSync } from 'fflate';
import { mkdirSync, writeFileSync } from 'node:fs';
import { drawSparingly } from './sparing-gl';
import { autosaved, downloadedGround, putInDatabase } from './storage';
import { ascOf, expect, flatAsc, pauseOnceReady, tableOn, test } from './table';

/** A small level with a mound 2 m high in its middle. */
async function doSomeWork(table) {
  await table.open(flatAsc(33));
  await table.dab({});
}

/** Runs in the page: it freezes once four tiles of the next write have gone to the database. */
function freezeInMidWrite() {
  const put = IDBObjectStore.prototype.put;
  let tileCount = 0;
  IDBObjectStore.prototype.put = function (value, key) {
    if (key?.[1]?.endsWith('.f32') && ++tileCount > 4) for (console.info('frozen'); ;);
    return put.call(this, value, key);
  };
  setTimeout(() => window.sandtable.dab({ brush: 'raise', x: 0, z: 0, radius: 900, strength: 1 }));
}

test('a page killed in the middle of a save leaves the level as it was saved before', async ({
  page,
  context,
  server,
  table,
  tableIn,
}) => {
  await table.open(ascOf(257, (column, row) => (column + row) % 7));
  await table.dab({});
  await autosaved(table);
  const before = await table.levelFile();
  const session = await context.newCDPSession(page);
  await Promise.all([
    page.waitForEvent('console', (said) => said.text() === 'frozen'),
    page.evaluate(freezeInMidWrite),
  ]);
  session.send('Page.crash').catch(() => undefined);
  await page.waitForEvent('crash');

  const next = await tableIn(await context.newPage());
  await next.start(server);
  expect(before.equals(await next.levelFile())).toBe(true);
  await expect(next.notice('')).toHaveCount(0);
});

test('full storage is reported with a download, and autosave goes on once there is room', async ({
  page,
  context,
  server,
  tableIn,
}) => {
  const table = await tableIn(page);
  const session = await context.newCDPSession(page);
  const { origin } = new URL(server);
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: 500_000 });
  await table.start(server);
  await doSomeWork(table);
  // The small level must be stored before the large one takes the room, or both would be reported.
  await autosaved(table);
  await table.open(ascOf(385, (column, row) => Math.sin(column * 385 + row).toFixed(6)));
  await table.dab({});
  const notice = table.notice("is not autosaved. The browser's storage is full");
  const ground = await table.ground(0, 0);
  expect(await downloadedGround(table, notice.getByText('Download it'))).toBe(ground);
  await expect(page.locator('.level-name')).toContainText('Not autosaved');

  await table.fileMenu('Recent levels…');
  expect(await downloadedGround(table, table.button('Download flat'))).toBe(2);
  await table.button('Delete flat').click();
  await table.button('Delete for good').click();
  await expect(table.button('Download flat')).toBeHidden();
  await session.send('Storage.overrideQuotaForOrigin', { origin });
  await table.dab({ x: 100 });
  await autosaved(table);
  await expect(notice).toBeHidden();
  await table.start();
  expect(await table.ground(0, 0)).toBe(ground);
});

test('where the browser forbids storage, the page says so, downloads, and asks before it is left', async ({
  playwright,
  launchOptions,
  server,
  tableIn,
}, { outputDir }) => {
  mkdirSync(`${outputDir}/Default`, { recursive: true });
  const blockSiteData = { profile: { default_content_setting_values: { cookies: 2 } } };
  writeFileSync(`${outputDir}/Default/Preferences`, JSON.stringify(blockSiteData));
  const context = await playwright.chromium.launchPersistentContext(outputDir, launchOptions);
  try {
    const table = await tableIn(context.pages()[0]);
    await table.start(server);
    await doSomeWork(table);
    const notice = table.notice('Nothing is autosaved, so use Save to keep your work.');
    expect(await downloadedGround(table, notice.getByText('Download it'))).toBe(2);
    const [question] = await Promise.all([
      table.page.waitForEvent('dialog'),
      table.page.close({ runBeforeUnload: true }),
    ]);
    expect(question.type()).toBe('beforeunload');
    await question.accept();
  } finally {
    await context.close();
  }
});

test('a damaged autosave opens as far as it can, downloads as it is, and is never written over', async ({
  page,
  table,
}) => {
  await doSomeWork(table);
  await autosaved(table);
  const id = await page.evaluate(() => sessionStorage.getItem('sandtable.level'));
  await putInDatabase(page, 2, 'entries', [[[...Buffer.from('{')], [id, 'flight.json']]]);
  await table.start();
  await expect(page.getByRole('alert')).toContainText(
    /The autosave \(flight.json\).*A copy without flight.json is open/,
  );
  expect(await table.ground(0, 0)).toBe(2);
  const damaged = await table.downloadBy(() => table.button('Download it').click());
  expect(Buffer.from(unzipSync(damaged.bytes)['flight.json']).toString()).toBe('{');

  await table.dab({});
  await autosaved(table);
  await table.fileMenu('Recent levels…');
  expect(await table.downloadBy(() => table.button('Download flat').last().click())).toEqual({
    name: 'flat.sandtable',
    bytes: damaged.bytes,
  });
  await putInDatabase(page, 2, 'entries', [[[], [id, 'sandtable.json']]]);
  await table.button('Open flat').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('flat (sandtable.json)');
  expect(await table.ground(0, 0)).toBe(4);
});

test('the work outlives the graphics and the workers', async ({ page, context, table }) => {
  await test.step('a lost WebGL context is reported with a download, and comes back with the same picture', async () => {
    await table.dab({});
    const column = () => table.pixels(480, 0, 80, 720, 97);
    const before = await column();
    const ground = await table.ground(0, 0);
    const extension = await page.evaluateHandle(() =>
      document.querySelector('canvas#view').getContext('webgl2').getExtension('WEBGL_lose_context'),
    );
    await extension.evaluate((own) => own.loseContext());
    const notice = table.notice('has taken the 3D view away');
    expect(await downloadedGround(table, notice.getByText('Download it'))).toBe(ground);
    await extension.evaluate((own) => own.restoreContext());
    await expect(notice).toBeHidden();
    expect(await column()).toEqual(before);
    expect(new Set(before.map(String)).size).toBeGreaterThan(100);
  });

  await test.step('a worker that dies changes nothing, and Save works without it', async () => {
    await doSomeWork(table);
    const dying = "onmessage = () => { throw new Error('out of luck'); };";
    await context.route(/job-worker/, (route) => route.fulfill({ contentType: 'text/javascript', body: dying }));
    // One that has done a job waits for the next. It may end by itself meanwhile.
    for (const worker of page.workers()) await worker.evaluate(dying).catch(() => undefined);
    await expect(table.open(flatAsc(65))).rejects.toThrow(/Reading flat.asc failed: its worker died.*out of luck/);
    await expect(page.getByRole('alert')).toContainText('The level is as it was, and Save still works.');
    expect(await downloadedGround(table, table.button('Save'))).toBe(2);

    await context.unroute(/job-worker/);
    await table.open(flatAsc(65, 5));
    expect(await table.ground(0, 0)).toBe(5);
  });
});

test('an editor that did not load is tried again on request, with the page as it was', async ({ page, server }) => {
  // The browser logs the failed request as an error, so this page is not watched for those.
  const table = tableOn(page);
  await page.addInitScript(pauseOnceReady);
  await page.addInitScript(drawSparingly);
  await table.start(server);
  await page.route(/\.js$/, (route) => route.abort());
  await table.set({ mode: 'script' });
  const notice = table.notice('did not load');
  await expect(notice).toBeVisible();
  await page.unroute(/\.js$/);
  await notice.getByText('Try again').click();
  await expect(page.locator('.cm-content')).toContainText('piece hips');
  await expect(notice).toHaveCount(0);
});

test('without WebGL the page says so, and still hands out the levels that it keeps', async ({ page, table }) => {
  await doSomeWork(table);
  await autosaved(table);
  await page.addInitScript(() => {
    const getContext = HTMLCanvasElement.prototype.getContext;
    HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
      return kind.startsWith('webgl') ? null : getContext.call(this, kind, ...rest);
    };
  });
  await expect(table.start()).rejects.toThrow('It needs WebGL 2');
  await expect(page.locator('#splash')).toContainText('Sandtable cannot start. It needs WebGL 2');
  expect(await downloadedGround(table, table.button('Download flat'))).toBe(2);
});
