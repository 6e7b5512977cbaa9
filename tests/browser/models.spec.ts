import { unzipSync } from 'fflate';
import { fixture } from '../support/files';
import { sphereGlb } from '../support/model-files';
import { autosaved, putInDatabase } from './storage';
import { ascOf, expect, test } from './table';

const SETTINGS = ['x', 'y', 'z', 'heading', 'scale'].map((name) => `scenery.${name}`);

test('a Draco model is read in a worker, drawn in its colour and the fog, and is there after a reload', async ({
  page,
  table,
}) => {
  await table.open(ascOf(33, () => 0));
  await table.open(await sphereGlb({ packing: 'draco' }));
  await autosaved(table);
  await table.start();
  await table.set({ 'scenery.x': 0, 'scenery.z': 0, 'fog.red': 0, 'fog.green': 0, 'fog.blue': 1 });
  await table.lookDownOn(0, 12, 0);
  const [[red, green]] = await table.pixels(640, 360);
  expect(red).toBeGreaterThan(green + 100);
  await table.set({ 'view.clear': false, 'fog.startMeters': 1, 'fog.endMeters': 5 });
  expect(await table.pixels(640, 360)).toEqual([[0, 0, 255]]);

  await table.set({ mode: 'place', 'place.tool': 'prop' });
  await page.getByRole('group', { name: 'Kinds of prop' }).getByRole('button', { name: 'ball' }).click();
  await table.button('Remove the model').click();
  expect((await table.saved()).section('placement').models).toBe(undefined);
});

test('the scenery of a released autosave becomes a prop where it stood', async ({ page, context, server, tableIn }) => {
  const table = await tableIn(page);
  const entries = Object.entries(unzipSync(fixture('levels/atmosphere-v2.sandtable').bytes));
  const oldTab = await context.newPage();
  await oldTab.goto(`${server}icon.svg`);
  await putInDatabase(
    oldTab,
    1,
    'autosave',
    entries.map(([path, bytes]) => [[...bytes], path]),
  );
  await oldTab.close();
  await table.start(server);
  expect(await Promise.all(SETTINGS.map(table.get))).toEqual([1, 2, 3, 30, 0.1]);
  await table.set({ 'scenery.x': 2 });
  await autosaved(table);
  await table.start();
  expect(await Promise.all(SETTINGS.map(table.get))).toEqual([2, 2, 3, 30, 0.1]);
  const { section } = await table.saved();
  expect([section('atmosphere').scenery, section('placement').models.length]).toEqual([null, 1]);
});
