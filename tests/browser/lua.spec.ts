import { rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { fixture, textFile } from '../support/files';
import { scratchFolder } from '../support/folders';
import { drawSparingly } from './sparing-gl';
import { autosaved } from './storage';
import { expect, flatAsc, pauseOnceReady, tableOn, test } from './table';

const SCRIPT = `local base = piece 'base'
function script.Create()
\tMove(base, y_axis, 4000, 6)
end
`;

test('a Lua script is edited live, runs after a reload, and moves in a web page that only then holds Lua', async ({
  page,
  table,
  context,
}) => {
  const exportPage = async () => {
    await table.button('Export').click();
    await table.button('Web page (.html)…').click();
    return Buffer.from((await table.downloadBy(() => table.button('Download').click())).bytes);
  };
  await table.open(flatAsc(65));
  const withoutLua = await exportPage();
  await table.chooseBy(() => table.fileMenu('Open…'), fixture('cob/rig.s3o'), textFile('rig.lua', SCRIPT));
  const bench = page.getByRole('region', { name: 'Workbench' });
  await expect(bench).toContainText('rig.lua');
  await table.step(20);
  await bench.locator('.tree > div', { hasText: 'base' }).click();
  await expect(table.field('move y')).toHaveValue('2');

  await bench.locator('.cm-line').nth(2).click();
  await page.keyboard.press('End');
  await page.keyboard.press('Backspace');
  await expect(bench).toContainText('The last good script runs on');
  await page.keyboard.insertText('00)');
  await expect(table.field('move y')).toHaveValue('200');

  await autosaved(table);
  await table.start();
  await table.set({ mode: 'script' });
  await page.getByRole('combobox', { name: 'Unit', exact: true }).selectOption('1');
  await table.step(2);
  await bench.locator('.tree > div', { hasText: 'base' }).click();
  await expect(table.field('move y')).toHaveValue('20');
  const withLua = await exportPage();
  await page.close();
  expect([withoutLua, withLua].map((bytes) => bytes.includes('only in a thread'))).toEqual([false, true]);

  const { pathOf } = scratchFolder({ 'level.html': withLua });
  const viewer = await context.newPage();
  const errors = [];
  viewer.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  viewer.on('pageerror', (error) => errors.push(error.message));
  await viewer.addInitScript(pauseOnceReady);
  await viewer.addInitScript(drawSparingly);
  const reader = tableOn(viewer);
  await reader.start(pathToFileURL(pathOf('level.html')).href);
  async function isGrassWhereItStood() {
    const [[red, green, blue]] = await reader.pixels(480, 192);
    return green > Math.max(red, blue) + 15;
  }
  expect(await isGrassWhereItStood()).toBe(false);
  await reader.step(20);
  expect(await isGrassWhereItStood()).toBe(true);
  expect(errors).toEqual([]);
  rmSync(pathOf(), { recursive: true });
});
