import { textFile } from '../support/files';
import { autosaved, restoreDatabases } from './storage';
import { ascOf, expect, flatAsc, test } from './table';

const BOS = textFile('rig.bos', 'piece base;\nCreate() { move base to y-axis [3] now; }\n');
const exported = ({ page }, format) => page.evaluate(async (id) => (await window.sandtable.export(id)).text(), format);

test('a file asks before it replaces an edited script, which can still be had after a reload', async ({
  page,
  table,
}) => {
  await table.open(flatAsc(33));
  await table.open(BOS);
  await page.locator('.cm-content').click();
  await page.keyboard.press('Control+End');
  await page.keyboard.type('// Mine');
  await expect.poll(() => exported(table, 'bos')).toContain('// Mine');

  const openAgain = () => table.chooseBy(() => table.fileMenu('Open…'), BOS);
  await openAgain();
  await expect(page.getByRole('dialog')).toContainText('rig.bos would replace your edits to rig.bos');
  await table.button('Keep my edits').click();
  await autosaved(table);
  await table.start();
  await openAgain();
  await table.button('Replace').click();
  await expect(table.notice('rig.bos replaced your edits')).toBeVisible();
  expect(await exported(table, 'bos')).not.toContain('// Mine');

  await table.start();
  await table.fileMenu('Recent levels…');
  await table.button('Open flat, before rig.bos').first().click();
  await expect(table.notice('Opened flat, before rig.bos')).toBeVisible();
  const { entries } = await table.saved();
  expect(Object.values(entries).filter((bytes) => Buffer.from(bytes).includes('// Mine'))).toHaveLength(1);
});

test('checkpoints made by hand share their tiles, and deleting one leaves the other whole', async ({ page, table }) => {
  const storedFileCount = () =>
    page.evaluate(async () => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      const database = await done(indexedDB.open('sandtable-checkpoints'));
      return done(database.transaction('files').objectStore('files').count()).finally(() => database.close());
    });
  async function keep(name) {
    await table.fileMenu('Keep a checkpoint…');
    await page.keyboard.type(`${name}\n`);
    await expect(table.notice(`Kept the checkpoint "${name}"`)).toBeVisible();
    return storedFileCount();
  }
  await table.open(ascOf(257, (column, row) => (column * row) % 7));
  await table.dab({ x: -150, z: 150 });
  const first = await keep('Low');
  await table.dab({ x: -150, z: 150 });
  const high = await table.levelFile();
  expect(await keep('High')).toBe(first + 1);

  await table.dab({ x: 150, z: 150 });
  await autosaved(table);
  await table.start();
  await table.fileMenu('Recent levels…');
  await table.button('Delete Low').click();
  await table.button('Delete for good').click();
  await expect.poll(storedFileCount).toBe(first);
  await table.button('Open High').click();
  await expect(table.notice('Opened High')).toBeVisible();
  expect(high.equals(await table.levelFile())).toBe(true);
});

test('edits and opens keep their order', async ({ page, table }) => {
  await test.step('the history list names the steps, and goes to one by a click or the arrows', async () => {
    await table.open(flatAsc(33));
    await table.dab({});
    await table.set({ 'frustum.fov': 60 });
    await table.button('History').click();
    const steps = page.getByRole('dialog', { name: 'History' }).locator('li');
    await expect(steps).toHaveText([/^Change .*FOV/, 'Sculpt', 'Open flat.asc', 'The start']);
    await table.button('Open flat.asc').click();
    expect([await table.ground(0, 0), await table.get('frustum.fov')]).toEqual([0, 45]);
    await page.keyboard.press('ArrowUp');
    expect([await table.ground(0, 0), await table.get('frustum.fov')]).toEqual([2, 45]);
  });

  await page.keyboard.press('Escape');

  await test.step('a dab straight after an open that was not awaited is replaced with a word, and kept', async () => {
    await table.open(flatAsc(33));
    await page.evaluate(() => {
      const opening = window.sandtable.open([new File(['ncols 2\nnrows 2\ncellsize 2\n7 7 7 7'], 'a.asc')]);
      window.sandtable.dab({ brush: 'raise', x: 0, z: 0, radius: 8, strength: 1 });
      return opening;
    });
    await expect(table.notice('a.asc replaced your edits to the ground')).toBeVisible();
    expect(await table.ground(0, 0)).toBe(7);
    await table.fileMenu('Recent levels…');
    await table.button('Open flat, before a.asc').click();
    await expect.poll(() => table.ground(0, 0)).toBe(2);
  });

  await test.step('an export comes after an open that was not awaited, and before a later dab', async () => {
    const centres = await page.evaluate(async () => {
      const { sandtable } = window;
      const centreOf = async (blob) => (await (await blob).text()).trim().split('\n').at(-2).trim().split(/\s+/)[1];
      const flat = new File(['ncols 3\nnrows 3\ncellsize 2\n7 7 7 7 7 7 7 7 7'], 'a.asc');
      void sandtable.open([flat]);
      const afterOpen = await centreOf(sandtable.export('asc'));
      await sandtable.open([flat]);
      const beforeDab = sandtable.export('asc');
      sandtable.dab({ brush: 'raise', x: 0, z: 0, radius: 8, strength: 1 });
      return [afterOpen, await centreOf(beforeDab), await centreOf(sandtable.export('asc'))];
    });
    expect(centres.map(Number)).toEqual([7, 7, 9]);
  });
});

test('the recent levels know which were edited', async ({ page, table }) => {
  await test.step('a level that was only resized counts as edited, and the first edit asks for lasting storage', async () => {
    await page.evaluate(() => {
      window.persistCount = 0;
      navigator.storage.persist = async () => ++window.persistCount > 0;
    });
    await table.open({ ...flatAsc(33), name: 'resized.asc' });
    expect(await page.evaluate(() => window.persistCount)).toBe(0);
    await table.button('Resize…').click();
    await page.getByRole('combobox', { name: 'West to east' }).fill('17');
    await table.button('Resize').click();
    await expect(table.notice('Resized to')).toBeVisible();
    await autosaved(table);
    await table.fileMenu('Recent levels…');
    await expect(page.locator('.recent-levels .current')).not.toContainText('Not edited');
    expect(await page.evaluate(() => window.persistCount)).toBe(1);
  });

  await page.keyboard.press('Escape');

  await test.step('a level that is opened again from the recent ones, and undone past that, is listed once', async () => {
    await table.open(flatAsc(33));
    await table.dab({});
    await table.open({ ...flatAsc(17), name: 'other.asc' });
    await autosaved(table);
    await table.fileMenu('Recent levels…');
    await table.button('Open flat').click();
    await expect(table.notice('Opened flat')).toBeVisible();
    await table.dab({});
    for (let step = 0; step < 3; step++) {
      await autosaved(table);
      await table.button('Undo').click();
    }
    await autosaved(table);
    await table.fileMenu('Recent levels…');
    await expect(table.button('Download flat')).toHaveCount(1);
    expect([await table.ground(0, 0), await page.getByText('elsewhere').count()]).toEqual([2, 0]);
  });
});

// Each dab lifted the flat ground by 2 m. The checkpoint was kept after the first, and an .asc exported after the second.
test('levels at version 2, with checkpoints and last exports at version 1, open whole', async ({ page, table }) => {
  await restoreDatabases(page, 'levels-v2-checkpoints-v1-files-v1.json.gz');
  await table.start(new URL('.', page.url()).href);
  expect(await table.ground(0, 0)).toBe(4);
  await expect(page.locator('[data-command="file.exportAgain"]')).toBeEnabled();
  expect((await table.downloadBy(() => page.keyboard.press('Control+e'))).name).toBe('flat.asc');
  await table.fileMenu('Recent levels…');
  await table.button('Open Hill').click();
  await expect.poll(() => table.ground(0, 0)).toBe(2);
});
