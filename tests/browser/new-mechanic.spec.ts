// Builds the app for production with one more mechanic, that of tests/beacons, and uses every part of it.
import { strToU8, zipSync } from 'fflate';
import { rmSync } from 'node:fs';
import { build, preview } from 'vite';
import { textFile } from '../support/files';
import { scratchFolder } from '../support/folders';
import { expect, flatAsc, pixelOf, test } from './table';

const withBeacons = {
  name: 'with-beacons',
  transformIndexHtml: {
    order: 'pre',
    handler: (html) => html.replace('/src/app/main.ts', '/tests/beacons/main.ts'),
  },
  // The package declares that only its own entry files do anything when they are imported.
  transform: (code, id) => (id.endsWith('/tests/beacons/main.ts') ? { code, moduleSideEffects: true } : undefined),
};

test('a mechanic in a folder of its own joins every part of the app', async ({ page, server, tableIn }) => {
  const outDir = scratchFolder().pathOf();
  await build({ logLevel: 'error', plugins: [withBeacons], build: { outDir, emptyOutDir: true } });
  const host = await preview({ logLevel: 'error', build: { outDir }, preview: { host: '127.0.0.1', port: 0 } });
  const table = await tableIn(page);
  const exported = () => page.evaluate(async () => (await window.sandtable.export('beacons')).text());
  await table.start(host.resolvedUrls.local[0]);
  await table.open(flatAsc(65));

  await test.step('its importer takes a file loose and from a zip, and its exporter is in the menu', async () => {
    await table.open(textFile('one.beacons', '1 2'));
    expect(await exported()).toBe('1 2\n');
    await table.open({ name: 'watch.zip', bytes: zipSync({ 'a.beacons': strToU8('20 10'), 'a.doc': strToU8('?') }) });
    await expect(table.notice('Lit 1 from watch.zip/a.beacons')).toBeVisible();
    await table.button('Export').click();
    const { name, bytes } = await table.downloadBy(() => table.button('Beacons (.beacons)').click());
    expect([name, Buffer.from(bytes).toString()]).toEqual(['flat.beacons', '20 10\n']);
  });

  await test.step('its standard material draws, lit, and in the fog', async () => {
    await table.lookDownOn(20, 60, 10);
    await table.set({ 'view.clear': true });
    const [[red, green, blue]] = await table.pixels(640, 360);
    expect([red > 150, green < 90, blue > 150]).toEqual([true, true, true]);
    await table.set({ 'fog.red': 0, 'fog.green': 1, 'fog.blue': 0, 'fog.start': 0.5, 'fog.end': 0.6 });
    expect(await table.pixels(640, 360)).toEqual([[0, 255, 0]]);
    await table.set({ 'view.clear': true });
  });

  await test.step('its thing is placed with its tool, and moves with a crop', async () => {
    await table.lookDownOn(0, 100, 0);
    await table.set({ mode: 'place' });
    await page.keyboard.press('o');
    await page.mouse.click(...pixelOf(-10, 0, 100));
    await expect(table.button('Undo')).toHaveAttribute('title', 'Undo: Add beacon (Ctrl+Z)');
    await table.set({ 'selection.east': -10, 'selection.south': 0 });
    await page.keyboard.press('Control+k');
    await page.keyboard.type('crop\n');
    await table.field('West').fill('8');
    await table.button('Crop').click();
    // Eight cells of 2 m off the west side move the centre 8 m east.
    await expect.poll(exported).toBe('12 10\n-18 0\n');
  });

  await test.step('its parameter is in its panel, and its tick runs', async () => {
    await table.button('Watch').click();
    await table.field('Fuel').fill('2.5');
    await table.field('Fuel').press('Enter');
    await table.step(10);
    expect([await table.get('mode'), await table.get('beacons.burnt')]).toEqual(['watch', 2 * 2.5 * 10]);
  });

  await test.step('its command has its key and hint, and is listed and run from another mode', async () => {
    await expect(page.locator('#status .hint', { hasText: 'douse' })).toHaveText('Udouse');
    await page.locator('#view').press('u');
    expect(await table.get('beacons.fuel')).toBe(0);
    await page.keyboard.press('Control+z');
    await table.set({ mode: 'ride' });
    await page.keyboard.press('?');
    await expect(page.locator('.key-guide section', { hasText: 'Watch' })).toHaveText('WatchUDouse the beacons');
    await page.keyboard.press('Escape');
    await page.keyboard.press('Control+k');
    await page.keyboard.type('douse\n');
    expect([await table.get('mode'), await table.get('beacons.fuel')]).toEqual(['watch', 0]);
    await page.keyboard.press('Control+z');
  });

  await test.step('its section is saved, autosaved, and kept by an app that lacks it', async () => {
    const saved = await table.saved();
    expect(saved.section('beacons')).toMatchObject({ version: 1, fuelPerTick: 2.5, list: [{ x: 12 }, { x: -18 }] });
    const file = { name: 'watch.sandtable', bytes: await table.levelFile() };
    await expect(page.getByText('Autosaved')).toBeVisible();
    await table.start();
    expect([await table.get('beacons.fuel'), await exported()]).toEqual([2.5, '12 10\n-18 0\n']);

    await table.start(server);
    await table.open(file);
    await expect(table.notice('cannot show (beacons)')).toBeVisible();
    await table.dab();
    expect((await table.saved()).entries['beacons.json']).toEqual(saved.entries['beacons.json']);
  });
  await host.close();
  rmSync(outDir, { recursive: true });
});
