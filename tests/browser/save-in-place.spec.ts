// The handles are real, from the origin private file system. Only the pickers are stood in for.
import { autosaved } from './storage';
import { expect, test } from './table';

/** Runs in the page. Both pickers give the file named `window.picked`, or are cancelled if there is none. */
function fakePickers() {
  window.handleOf = async (name) => (await navigator.storage.getDirectory()).getFileHandle(name, { create: true });
  window.writeTo = async (name, bytes) => {
    const writable = await (await window.handleOf(name)).createWritable();
    await writable.write(bytes);
    await writable.close();
  };
  window.showOpenFilePicker = async () => [await window.handleOf(window.picked)];
  window.showSaveFilePicker = async () => {
    if (!window.picked) throw new DOMException('The user aborted a request.', 'AbortError');
    await window.writeTo(window.picked, '');
    return window.handleOf(window.picked);
  };
}

test('Save and Export again write to their own files, and never over other work', async ({ page, server, tableIn }) => {
  const table = await tableIn(page);
  await page.addInitScript(fakePickers);
  await table.start(server);
  const pick = (name) => page.evaluate((name) => (window.picked = name), name);
  const onDisk = (name) =>
    page.evaluate(async (name) => {
      const file = await (await window.handleOf(name)).getFile();
      return [...new Uint8Array(await crypto.subtle.digest('SHA-1', await file.arrayBuffer()))].join();
    }, name);
  async function expectWritten(name, exporterId) {
    await page.evaluate(async (id) => window.writeTo('expected', await window.sandtable.export(id)), exporterId);
    const expected = await onDisk('expected');
    await expect.poll(() => onDisk(name).catch(String)).toBe(expected);
  }
  const shownFile = page.locator('.level-name small');

  await page.evaluate(async () => window.writeTo('hills.sandtable', await window.sandtable.export('sandtable')));
  await pick('hills.sandtable');
  await table.fileMenu('Open…');
  await expect(shownFile).toContainText('hills.sandtable');
  await table.dab({});
  await page.keyboard.press('Control+s');
  await expectWritten('hills.sandtable', 'sandtable');

  await table.button('Export').click();
  await table.downloadBy(() => table.button('GeoTIFF (.tif)').click());
  expect((await table.downloadBy(() => page.keyboard.press('Control+e'))).name).toBe('Lakeside.tif');
  await pick('ground.tif');
  await table.button('Export').click();
  await table.button('Export again to a file…').click();
  await expect(table.notice('Exported to ground.tif.')).toBeVisible();
  await expectWritten('ground.tif', 'tif');

  await autosaved(table);
  await table.start();
  await expect(shownFile).toContainText('hills.sandtable');
  await table.dab({});
  await page.keyboard.press('Control+e');
  await expectWritten('ground.tif', 'tif');

  const saved = await onDisk('hills.sandtable');
  await table.button('Examples').click();
  await table.button('Terrain: Lakeside').click();
  await expect(shownFile).toBeEmpty();
  await table.downloadBy(() => page.keyboard.press('Control+s'));
  expect(await onDisk('hills.sandtable')).toBe(saved);

  await page.keyboard.press('Control+z');
  await page.evaluate(() => window.writeTo('hills.sandtable', "a colleague's work"));
  const theirs = await onDisk('hills.sandtable');
  await page.keyboard.press('Control+s');
  await page.getByRole('dialog', { name: 'Overwrite the changed file?' }).getByText('Cancel', { exact: true }).click();
  await pick('mine.sandtable');
  await page.keyboard.press('Control+Shift+s');
  await expectWritten('mine.sandtable', 'sandtable');
  await expect(shownFile).toContainText('mine.sandtable');
  expect(await onDisk('hills.sandtable')).toBe(theirs);
});
