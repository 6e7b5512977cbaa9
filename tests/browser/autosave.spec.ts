import { unzipSync } from 'fflate';
import { fixture } from '../support/files';
import { autosaved, downloadedGround, putInDatabase } from './storage';
import { expect, flatAsc, test } from './table';

const READING_MS = 2000;

/** Runs in the page: the paths that each transaction writes, from now on. */
function watchWrites() {
  const put = IDBObjectStore.prototype.put;
  const paths = new Map();
  IDBObjectStore.prototype.put = function (value, key) {
    if (this.name === 'entries') paths.set(this.transaction, [...(paths.get(this.transaction) ?? []), key[1]]);
    return put.call(this, value, key);
  };
  window.takeWrites = () => [[...paths.values()], paths.clear()][0];
}

test('no edit is lost when the page goes', async ({ page, table }) => {
  await test.step('autosave writes only what changed, in one transaction, at once if the tab hides or reloads', async () => {
    await table.open(flatAsc(513));
    // The flat tiles are one and the same until they are sculpted.
    await table.dab({ radius: 800, strength: 0.5 });
    await autosaved(table);
    await table.start();
    await page.evaluate(watchWrites);
    await table.dab({ x: -400, z: 400 });
    await autosaved(table);
    expect(await page.evaluate(() => window.takeWrites())).toEqual([['terrain/height/0.f32']]);

    // All in one task, so no timer can have written it.
    const whenHidden = await page.evaluate(() => {
      for (const fov of [50, 60]) window.sandtable.set('frustum.fov', fov);
      const before = window.takeWrites().length;
      document.dispatchEvent(new Event('visibilitychange', { bubbles: true }));
      return [before <= 1, window.takeWrites()];
    });
    expect(whenHidden).toEqual([true, [['atmosphere.json', 'edits.json']]]);

    await table.set({ 'camera.y': 177, 'brush.strength': 0.9 });
    await autosaved(table);
    // The page stands still while a person reads the browser's question, and the browser must finish the write alone.
    page.on('dialog', (question) => setTimeout(() => question.accept(), READING_MS));
    const ground = await table.ground(0, 0);
    const reloaded = page.waitForEvent('load');
    await page.evaluate(() => {
      // This one is large, so it is still being handed to the browser in slices when the page goes.
      window.sandtable.dab({ brush: 'raise', x: 0, z: 0, radius: 800, strength: 0.01 });
      for (let count = 0; count < 3; count++)
        window.sandtable.dab({ brush: 'raise', x: 0, z: 0, radius: 8, strength: 1 });
      window.sandtable.set('frustum.fov', 70);
      location.reload();
    });
    await reloaded;
    await page.evaluate(() => window.sandtable.ready);
    const values = await Promise.all(['frustum.fov', 'camera.y', 'brush.strength'].map(table.get));
    expect([await table.ground(0, 0), ...values]).toEqual([ground + 8, 70, 177, 0.9]);
  });

  await autosaved(table);

  await test.step('the browser asks before leaving only while an edit waits for the database', async () => {
    const asks = () => page.evaluate(() => !dispatchEvent(new Event('beforeunload', { cancelable: true })));
    await page.evaluate(async () => {
      const request = indexedDB.open('sandtable');
      await new Promise((resolve) => (request.onsuccess = resolve));
      const levels = request.result.transaction('levels', 'readwrite').objectStore('levels');
      const keepBusy = () => window.isReleased || (levels.count().onsuccess = keepBusy);
      keepBusy();
    });
    await table.set({ 'frustum.fov': 50 });
    expect(await asks()).toBe(true);
    await page.evaluate(() => (window.isReleased = true));
    await autosaved(table);
    expect(await asks()).toBe(false);
  });
});

test('recent levels keep earlier work, to open, download and delete', async ({ page, table }) => {
  const dialog = page.getByRole('dialog', { name: 'Recent levels' });
  const rows = page.locator('.recent-levels').first().locator('li');
  await table.open(flatAsc(33));
  await table.dab({});
  await table.field('Level name').fill('<b>Mine');
  await page.keyboard.press('Enter');
  await table.open(flatAsc(65, 7));
  await autosaved(table);
  await table.fileMenu('Recent levels…');
  await expect(rows).toHaveText([
    /^flatOpen nowNot editedToday.*65 × 65/,
    /^<b>MineToday.*33 × 33 vertices, 0\.\d MiB/,
  ]);
  await expect(table.button('Delete flat')).toBeDisabled();
  expect(await downloadedGround(table, table.button('Download <b>Mine'))).toBe(2);

  await table.button('Open <b>Mine').click();
  await expect(dialog).toBeHidden();
  await table.dab({});
  await autosaved(table);
  await table.start();
  expect(await table.ground(0, 0)).toBe(4);
  await table.fileMenu('Recent levels…');
  await table.button('Delete flat').click();
  await table.button('Keep').click();
  await table.button('Delete flat').click();
  await table.button('Delete for good').click();
  await expect(rows).toHaveText([/^<b>MineOpen nowToday/]);
  await page.keyboard.press('Escape');

  const record = (index) => ({ id: `${index}`, revision: 1, name: `Old ${index}`, columns: 2, rows: 2, byteCount: 1 });
  const older = Array.from({ length: 20 }, (_, at) => [{ ...record(at), changedMs: at, isEdited: at !== 5 }]);
  await putInDatabase(page, 2, 'levels', older);
  await table.open(flatAsc(17));
  await expect(table.notice('Old 5, which was never edited, has left').getByText('Download it')).toBeVisible();
  await expect(table.notice('past 20 levels or 1 GiB. All are kept')).toBeVisible();
  await table.fileMenu('Recent levels…');
  await expect(rows).toHaveCount(21);
});

test('the database of version 1 migrates whole once its tab is closed, and takes edits', async ({
  page,
  context,
  server,
  tableIn,
}) => {
  const table = await tableIn(page);
  const file = fixture('levels/v1.sandtable');
  const oldTab = await context.newPage();
  await oldTab.goto(`${server}icon.svg`);
  const entries = Object.entries(unzipSync(file.bytes)).map(([path, bytes]) => [[...bytes], path]);
  await putInDatabase(oldTab, 1, 'autosave', entries);
  await page.goto(server);
  await expect(page.locator('#splash')).toContainText('An older Sandtable is open in another tab');
  await oldTab.close();
  await page.evaluate(() => window.sandtable.ready);
  const migrated = await table.levelFile();

  // Its sections are of version 1 too, so this one edit must bring all of the terrain's files up to date.
  await table.dab({});
  await autosaved(table);
  await table.start();
  expect([await table.get('frustum.fov'), await table.ground(0, 0)]).toEqual([60, 3]);
  await table.fileMenu('Recent levels…');
  await expect(page.locator('.recent-levels').first().locator('li')).toHaveText([/^Version 1Open now.*131 × 9/]);
  await table.open(file);
  expect(migrated.equals(await table.levelFile())).toBe(true);
});

test('two tabs on one level each keep their own work', async ({ page, context, server, table, tableIn }) => {
  await table.open(flatAsc(257));
  await autosaved(table);
  const other = await tableIn(await context.newPage());
  await other.start(server);
  await other.dab({ x: -100, z: 100 });
  await autosaved(other);
  // The second write starts before the first has been refused, and must not slip in behind it.
  await page.evaluate(() => {
    for (const type of ['pagehide', 'visibilitychange']) {
      window.sandtable.dab({ brush: 'raise', x: 100, z: -100, radius: 8, strength: 1 });
      window.dispatchEvent(new Event(type));
    }
  });
  await expect(table.notice('kept as a separate recent level')).toBeVisible();
  await autosaved(table);
  await Promise.all([table.start(), other.start()]);
  const grounds = async (tab) => [await tab.ground(-100, 100), await tab.ground(100, -100)];
  expect([await grounds(table), await grounds(other)]).toEqual([
    [0, 4],
    [2, 0],
  ]);
});
