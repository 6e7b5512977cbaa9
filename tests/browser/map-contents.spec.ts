import { doodadsIn, mapWith, unitsBytes } from '../support/map-contents';
import { dooBytes, membersOf } from '../support/w3x';
import { expect, pixelOf, test } from './table';

const at = (x, z) => pixelOf(x, z, 60);

test("a map's markers are named and hidden, and its trees are edited with the mouse and exported", async ({
  page,
  table,
}) => {
  const trees = [-640, -128].map((x) => ({ id: 'LTlt', x, y: -640 }));
  const units = unitsBytes([{ id: 'ngme', x: -512, y: 512, player: 27 }]);
  await table.open(await mapWith({ 'war3map.doo': dooBytes(trees), 'war3mapUnits.doo': units }));
  await table.lookDownOn(0, 60, 0);
  const labels = page.locator('#sketch text.marker');
  await expect(labels).toHaveText(['Goblin merchant']);
  await page.mouse.move(...at(-8, -8));
  await expect(labels).toHaveText(['Goblin merchant · ngme · neutral']);
  await table.openPanel('Markers');
  await page.getByRole('checkbox', { name: 'Units' }).click();
  await expect(labels).toHaveCount(0);

  await table.set({ mode: 'place', 'place.tool': 'select' });
  await page.mouse.click(...at(-10, 10));
  await expect(page.locator('.selection-title')).toHaveText('Summer tree 1');
  await table.drag(at(-10, 10), at(-15.2, 10));
  await table.set({ 'place.tool': 'erase', 'erase.radius': 2 });
  await page.mouse.click(...at(-2, 10));
  await table.set({ 'place.tool': 'prop' });
  await table.button('Rock chunks').click();
  await page.mouse.click(...at(4.2, -2.8));

  await table.button('Export').click();
  const { bytes } = await table.downloadBy(() => table.button('The opened Warcraft III map (.w3x)').click());
  const written = doodadsIn((await membersOf(bytes))['war3map.doo']);
  expect(written.map(({ id, location }) => [id, ...location])).toEqual([
    ['LTlt', -960, -640, 0],
    ['LTrc', 256, 192, 0],
  ]);
});
