import { flatW3e } from '../support/w3e';
import { expect, test } from './table';

/** The box of each bar, panel, card and hint that is in the window. */
const boxesOn = (page) =>
  page
    .locator('#toolbar, #status, #tools, #panels, #drawer > *, .touch-stick')
    .evaluateAll((parts) =>
      parts
        .map((part) => ({ name: part.id || part.className, ...part.getBoundingClientRect().toJSON() }))
        .filter(({ left, top, right, bottom }) => right > 0 && bottom > 0 && left < innerWidth && top < innerHeight),
    );

async function coveredShare(page) {
  const boxes = await boxesOn(page);
  return boxes.reduce((sum, { width, height }) => sum + width * height, 0) / (1280 * 720);
}

/** The view lies between the toolbar and the status line. */
async function coveredShareOfView(page) {
  const bars = (await boxesOn(page)).filter(({ name }) => name === 'toolbar' || name === 'status');
  const barsShare = bars.reduce((sum, { height }) => sum + height, 0) / 720;
  return ((await coveredShare(page)) - barsShare) / (1 - barsShare);
}

async function overlapsOn(page) {
  const boxes = await boxesOn(page);
  const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  return boxes.flatMap((a, index) => boxes.slice(0, index).flatMap((b) => (meet(a, b) ? `${a.name}, ${b.name}` : [])));
}

test('panels cover at most a third of the window while sculpting or riding, and one key hides them', async ({
  page,
  table,
}) => {
  const check = async (what) => expect.soft(await coveredShare(page), what).toBeLessThanOrEqual(1 / 3);
  await expect(page.locator('.first-hint')).toContainText('Fog and FOV');
  for (const label of ['Fog start', 'Vertical FOV']) await expect(table.field(label)).toBeInViewport({ ratio: 1 });
  await check('the first screen');
  for (const tool of await page.getByRole('group', { name: 'Tools to sculpt' }).getByRole('button').all()) {
    await tool.dispatchEvent('click');
    await check(await tool.getAttribute('aria-label'));
  }

  await table.set({ 'brush.tool': 'road' });
  for (const x of [400, 700]) await page.mouse.click(x, 520);
  await page.keyboard.press('Enter');
  await expect(table.field('Path name')).toBeVisible();
  await check('a selected road');
  await table.button('Test ride').click();
  await expect(table.button('Race')).toBeVisible();
  expect.soft(await coveredShareOfView(page), 'a test ride').toBeLessThanOrEqual(1 / 3);

  await table.button('Examples').click();
  await page.getByRole('button', { name: 'Mountain pass' }).click();
  await expect(page.locator('.card.profile')).toBeVisible();
  expect.soft(await coveredShareOfView(page), "a flyer's profile").toBeLessThanOrEqual(1 / 3);

  await table.button('Examples').click();
  await page.getByRole('button', { name: 'Tiltyard' }).click();
  await expect(page.locator('.card.ride')).toBeVisible();
  await check('Tiltyard');
  for (const tab of ['Tables', 'Stick', 'Replay']) {
    await table.button(tab).first().click();
    expect.soft(await coveredShareOfView(page), tab).toBeLessThanOrEqual(1 / 3);
  }
  await table.button('Speed').click();
  await check('Tiltyard with the lab');

  await page.keyboard.press('\\');
  expect(await boxesOn(page)).toEqual([]);
  await table.button('Show panels').click();
  await expect(table.button('Speed')).toBeInViewport();
  await page.keyboard.press('\\');
  await page.keyboard.press('/');
  await expect(page.locator('.card.atmosphere')).toBeInViewport();
});

test("a game's own tools and cards keep to a third of the view too", async ({ page, table }) => {
  const check = async (what) => expect.soft(await coveredShareOfView(page), what).toBeLessThanOrEqual(1 / 3);
  await table.open({ name: 'war3map.w3e', bytes: flatW3e() });
  await table.button('Mend lurches').click();
  await expect(page.getByRole('region', { name: 'Lurches' })).toBeVisible();
  for (const tool of ['Cliff', 'Tiles']) {
    await table.button(tool).click();
    await check(`the lurches with ${tool}`);
  }
});

test.describe('on an upright tablet', () => {
  test.use({ viewport: { width: 768, height: 1024 }, hasTouch: true, isMobile: true });

  test('a finger rides, and a resized card keeps clear of the panels and keeps its height', async ({ page, table }) => {
    const heightOfLab = async () => (await page.locator('.card.ride').boundingBox()).height;
    const openLab = () => table.set({ mode: 'ride', 'ride.lab': 'speed' });
    await openLab();
    await expect(table.button('Help')).toBeInViewport({ ratio: 1 });

    const grip = page.getByRole('separator', { name: 'The ride' });
    const before = await heightOfLab();
    await grip.press('ArrowUp');
    expect(await heightOfLab()).toBeCloseTo(before + 0.02 * 1024, 0);
    const { y } = await grip.boundingBox();
    await table.drag([350, y + 10], [350, y - 390]);
    expect(await heightOfLab()).toBeCloseTo(before + 0.02 * 1024 + 400, 0);
    await expect.poll(() => overlapsOn(page)).toEqual([]);

    const ring = await page.locator('.touch-stick').boundingBox();
    const screen = await page.context().newCDPSession(page);
    const touchPoints = [{ x: ring.x + ring.width / 2, y: ring.y + 4 }];
    await screen.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    await table.step(120);
    expect(await table.get('mount.speed')).toBe(750);
    await screen.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });

    await table.start();
    await openLab();
    expect(await heightOfLab()).toBeCloseTo(before + 0.02 * 1024 + 400, 0);
  });
});
