import { expect, flatAsc, pixelOf, test } from './table';

test('a stamp goes on its own layer, which is renamed, hidden, kept over a reload and removed', async ({
  page,
  table,
}) => {
  await table.open(flatAsc(129));
  await table.lookDownOn(0, 200, 0);
  await page.keyboard.press('7');
  await table.set({ 'tool.stamp.ownLayer': true });
  await page.mouse.click(...pixelOf(0, 0, 200));
  const peakMeters = await table.ground(0, 0);
  expect(peakMeters).toBeGreaterThan(5);

  await table.button('Stamp 1').click();
  await page.keyboard.type('Peak 2');
  await page.keyboard.press('Enter');
  await table.button('Hide Peak 2').click();
  expect(await table.ground(0, 0)).toBe(0);
  await page.keyboard.press('1');
  await page.mouse.click(...pixelOf(0, 0, 200));
  await expect(page.getByText('The layer "Peak 2" is hidden')).toBeVisible();

  await expect(page.getByText('Autosaved', { exact: true })).toBeVisible();
  await table.start();
  await table.button('Show Peak 2').click();
  expect(await table.ground(0, 0)).toBe(peakMeters);
  await table.button('Remove the layer').click();
  expect(await table.ground(0, 0)).toBe(0);
});
