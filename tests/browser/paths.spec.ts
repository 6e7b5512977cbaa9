import { expect, flatAsc, pixelOf, test } from './table';

const at = (x, z) => pixelOf(x, z, 200);

test('a finished road is picked with a brush in hand, raised by its handle, and takes a branch along', async ({
  page,
  table,
}) => {
  await table.open(flatAsc(129));
  await table.lookDownOn(0, 200, 0);
  await page.keyboard.press('0');
  for (const x of [-50, 0, 50]) await page.mouse.click(...at(x, 0));
  await page.keyboard.press('Enter');
  // The second click lands on the first road, which joins the two and ends the drawing.
  for (const z of [40, 1]) await page.mouse.click(...at(0, z));
  await expect(page.getByLabel('Path name')).toHaveValue('Road 2');

  await page.keyboard.press('1');
  const [x, y] = at(-30, 0);
  const session = await page.context().newCDPSession(page);
  // Both halves carry one time, so that a slow machine does not turn the click into a held dab.
  const click = { x, y, button: 'left', clickCount: 1, timestamp: Date.now() / 1000 };
  for (const type of ['mousePressed', 'mouseReleased'])
    await session.send('Input.dispatchMouseEvent', { type, ...click });
  await expect(page.getByLabel('Path name')).toHaveValue('Road 1');
  expect(await table.ground(-30, 10)).toBe(0);

  await table.drag(at(0, 0), at(0, -30));
  await expect(page.locator('#sketch')).toContainText(/1\d\d m · grade 0% · bend \d+ m/);
  const [column, row] = at(0, -30);
  await table.drag([column, row - 42], [column, row - 72]);
  const meters = await table.get('path.point.height');
  expect(meters).toBeGreaterThan(5);
  expect(await table.ground(0, -30)).toBeCloseTo(meters, 1);
  // The branch now climbs to the moved point, over ground that no road touched before.
  expect(await table.ground(0, -12)).toBeGreaterThan(meters / 2);
});
