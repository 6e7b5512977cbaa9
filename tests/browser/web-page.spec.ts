import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { rmSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { scratchFolder } from '../support/folders';
import { sphereGlb } from '../support/model-files';
import { drawSparingly } from './sparing-gl';
import { expect, flatAsc, pauseOnceReady, tableOn, test } from './table';

const NAME = '</script><img src=x>';

/** The same level, in which it, a bookmark and a model are all called NAME. */
function withMarkupForNames(levelFile) {
  const entries = unzipSync(levelFile);
  const change = (path, changes) =>
    (entries[path] = strToU8(JSON.stringify(changes(JSON.parse(strFromU8(entries[path]))))));
  change('sandtable.json', (json) => ({ ...json, name: NAME }));
  change('placement.json', (json) => ({
    ...json,
    models: json.models.map((model) => ({ ...model, name: NAME, fileName: NAME })),
  }));
  const camera = { x: 5, y: 30, z: 7, yawDegrees: 0, pitchDegrees: -40 };
  const bookmarks = [{ name: NAME, camera, fovDegrees: 30, isClearView: true }];
  return zipSync({ ...entries, 'views.json': strToU8(JSON.stringify({ version: 1, bookmarks })) });
}

test('an exported page runs from disk with no request, shows the level, rides, and gives the level back', async ({
  table,
  context,
}) => {
  await table.open(flatAsc(65, 3));
  await table.open(await sphereGlb());
  await table.set({ 'scenery.x': 20, 'scenery.z': -20 });
  await table.open({ name: 'named.sandtable', bytes: withMarkupForNames(await table.levelFile()) });
  await table.set({ 'sky.hour': 11, 'view.clear': true });
  await table.lookDownOn(20, 15, -20);
  const [seen] = await table.pixels(640, 360);
  const saved = await table.levelFile();
  await table.button('Export').click();
  await table.button('Web page (.html)…').click();
  await expect(table.page.getByRole('dialog')).toContainText(`Your models${NAME}`);
  await expect(table.page.getByRole('dialog')).toContainText('walker.bos');
  const { bytes } = await table.downloadBy(() => table.button('Download').click());
  await table.page.close();

  const { pathOf } = scratchFolder({ 'level.html': bytes });
  const url = pathToFileURL(pathOf('level.html')).href;
  const page = await context.newPage();
  const heard = [];
  page.on('request', (request) => /^(blob|data):/.test(request.url()) || heard.push(request.url()));
  // A request that the page's policy refuses shows as an error in the console.
  page.on('console', (message) => message.type() === 'error' && heard.push(message.text()));
  page.on('pageerror', (error) => heard.push(error.message));
  await page.addInitScript(pauseOnceReady);
  await page.addInitScript(drawSparingly);
  const reader = tableOn(page);
  await reader.start(url);

  await expect(page).toHaveTitle(NAME);
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(NAME);
  expect([await reader.get('sky.hour'), await reader.ground(0, 0)]).toEqual([11, 3]);
  expect(seen[0]).toBeGreaterThan(seen[1] + 100);
  expect(await reader.pixels(640, 360)).toEqual([seen]);

  await reader.button('Views').click();
  await reader.button(NAME).click();
  await expect.poll(() => reader.get('camera.x')).toBe(5);
  await reader.button('The opening view').click();
  expect(await reader.get('frustum.fov')).toBe(45);
  await reader.button('Light and fog').click();
  await page.getByRole('slider', { name: 'Field of view' }).press('End');
  expect([await reader.get('frustum.fov'), await reader.get('view.clear')]).toEqual([110, true]);

  await reader.button('Ride').click();
  await page.keyboard.down('w');
  await reader.step(120);
  // RunSpeed of the stock saddle is 750 cm/s.
  await expect(page.locator('.ride-readout')).toContainText('27 km/h');
  await page.keyboard.up('w');

  const download = await reader.downloadBy(() => reader.button('Download level').click());
  expect(download.name).toMatch(/\.sandtable$/);
  expect(Buffer.compare(download.bytes, saved)).toBe(0);
  await reader.button('Help').click();
  await expect(page.getByRole('dialog')).toContainText('three.js authors');
  await expect(page.locator('img')).toHaveCount(0);
  expect(heard).toEqual([url]);
  rmSync(pathOf(), { recursive: true });
});
