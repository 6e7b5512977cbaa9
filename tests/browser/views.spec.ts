import { decode } from 'fast-png';
import { ascOf, expect, test } from './table';

test('a bookmark outlives a reload, and a screenshot has its size and no overlay', async ({ page, table }) => {
  await table.open(ascOf(33, (column) => 4 * column));
  await table.set({ 'frustum.fov': 20, 'view.clear': true, 'overlay.slope': true });
  await table.lookDownOn(0, 150, 0);
  await table.openPanel('Views');
  await table.button('Bookmark…').click();
  await page.keyboard.type('Slope <b>\n');
  await expect(table.button('Slope <b>')).toBeVisible();
  await table.set({ 'frustum.fov': 70, 'camera.x': 90 });
  await expect(page.getByText('Autosaved')).toBeVisible();
  await table.start();
  await page.keyboard.press('Control+k');
  await page.keyboard.type('go to slope\n');
  expect(await Promise.all(['frustum.fov', 'camera.x', 'overlay.slope'].map(table.get))).toEqual([20, 0, true]);

  const isRed = ([red, green]) => red > 1.8 * green;
  expect(isRed((await table.pixels(640, 360))[0])).toBe(true);
  await table.fileMenu('Save a screenshot at a size…');
  await table.field('Width').fill('9000');
  await expect(table.button('Download')).toBeDisabled();
  await table.field('Width').fill('60');
  await table.field('Height').fill('100');
  await page.evaluate(() => (window.drawnBlock = [0, 0, 100, 100]));
  const { width, height, data, channels } = decode((await table.downloadBy(() => page.keyboard.press('Enter'))).bytes);
  const middle = data.subarray((50 * 60 + 30) * channels);
  expect([width, height, isRed(middle), middle[1] > 20]).toEqual([60, 100, false, true]);
});
