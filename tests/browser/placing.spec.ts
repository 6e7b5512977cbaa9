import { expect, flatAsc, pixelOf, test } from './table';

const at = (x, z) => pixelOf(x, z, 100);

test('props are placed, boxed, dragged, named and locked, with the mouse', async ({ page, table }) => {
  await table.open(flatAsc(129));
  await table.lookDownOn(0, 100, 0);
  await table.set({ mode: 'place', 'place.tool': 'prop' });
  await table.drag(at(-30, -20), at(-10, -20));
  await page.mouse.click(...at(-10, -20));
  await page.keyboard.press('Escape');
  await table.drag(at(-2, -12), at(-45, -32));
  const title = page.locator('.selection-title');
  await expect(title).toHaveText('2 selected');
  const middle = () => Promise.all(['east', 'south', 'heading'].map((name) => table.get(`selection.${name}`)));
  const near = (...values) => values.map((value) => expect.closeTo(value, 0));
  expect(await middle()).toEqual(near(-20, -20, 90));

  await page.mouse.move(...at(-30, -20));
  await page.mouse.down();
  await page.mouse.move(...at(-30, 0));
  await expect.poll(middle).toEqual(near(-20, 0, 90));
  await page.keyboard.press('Escape');
  await page.mouse.up();
  expect(await middle()).toEqual(near(-20, -20, 90));

  await page.mouse.click(...at(-30, -20));
  await page.keyboard.press('F2');
  await table.field('Name').fill('<i>Inn</i>');
  await page.keyboard.press('Enter');
  await expect(title).toHaveText('<i>Inn</i>');
  await table.button('Lock Cottage').click();
  await page.keyboard.press('Escape');
  await page.mouse.click(...at(-30, -20));
  await expect(title).toBeHidden();
});

test.describe('on a touch screen', () => {
  test.use({ hasTouch: true });

  test('props are placed, selected together and moved with a finger', async ({ page, table }) => {
    await table.open(flatAsc(129));
    await table.lookDownOn(0, 100, 0);
    await table.set({ mode: 'place', 'place.tool': 'prop' });
    for (const x of [-30, -10]) await page.touchscreen.tap(...at(x, 20));
    await table.button('Select').tap();
    await page.getByRole('checkbox', { name: 'Select several' }).tap();
    await page.touchscreen.tap(...at(-30, 20));
    await expect(page.locator('.selection-title')).toHaveText('2 selected');
    const screen = await page.context().newCDPSession(page);
    const touch = (type, ...places) =>
      screen.send('Input.dispatchTouchEvent', { type, touchPoints: places.map(([x, y]) => ({ x, y })) });
    await touch('touchStart', at(-30, 20));
    await touch('touchMove', at(-30, 30));
    await touch('touchEnd');
    await expect.poll(() => table.get('selection.south')).toBeCloseTo(30, 0);
  });
});
