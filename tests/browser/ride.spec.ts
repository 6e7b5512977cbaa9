import { lacksSamples, sample } from '../support/files';
import { expect, test } from './table';

test('the keyboard rides the horse, and the tables can be tuned under way', async ({ page, table }) => {
  const speedAfter = (ticks) => table.step(ticks).then(() => table.get('mount.speed'));
  const editorX = await table.get('camera.x');
  await table.button('Ride').click();
  await page.keyboard.down('w');
  expect([await speedAfter(30), await speedAfter(30), await speedAfter(60)]).toEqual([250, expect.closeTo(600), 750]);
  await expect(page.locator('#drawer')).toContainText('750 cm/s');
  await expect(page.locator('#drawer canvas')).toBeVisible();

  await table.field('Run speed').fill('900');
  expect(await speedAfter(30)).toBe(900);
  // lil-gui stops key events from bubbling, and the key must not stick.
  await page.keyboard.up('w');
  await page.keyboard.press('Enter');
  expect(await speedAfter(200)).toBe(0);

  const yaw = await table.get('camera.yaw');
  for (const key of ['Shift', 'W', 'D']) await page.keyboard.down(key);
  expect(await speedAfter(150)).toBe(1200);
  expect(Math.sin((((await table.get('camera.yaw')) - yaw) * Math.PI) / 180)).toBeGreaterThan(0.5);
  for (const key of ['D', 'W', 'Shift']) await page.keyboard.up(key);

  await page.keyboard.down('s');
  expect(await speedAfter(200)).toBe(-125);
  await page.keyboard.press('Escape');
  expect([await table.get('mode'), await table.get('camera.x')]).toEqual(['sculpt', editorX]);
});

test('the clock pauses, steps and runs', async ({ page, table }) => {
  await page.keyboard.press('r');
  await page.keyboard.down('w');
  await table.button('Step').click();
  await page.keyboard.press('.');
  const stepped = await table.get('mount.speed');
  expect([stepped > 0, stepped < 100, await table.get('clock.paused')]).toEqual([true, true, true]);
  await page.keyboard.press('Space');
  await expect.poll(() => table.get('mount.speed')).toBe(750);
});

test('the horse crosses Icecrown (needs SANDTABLE_SAMPLES)', async ({ page, table }) => {
  test.skip(lacksSamples);
  await table.open(sample('warcraft/v11-icecrown-128x128.w3e'));
  await table.lookDownOn(0, 100, 115);
  await page.mouse.move(640, 360);
  await expect(page.locator('#status')).toContainText('x 0, y -7360 u');
  await page.keyboard.press('r');
  await page.keyboard.down('w');
  for (let leg = 0; leg < 8; leg++) {
    await table.step(270);
    const [x, y, z] = await Promise.all(['x', 'y', 'z'].map((axis) => table.get(`camera.${axis}`)));
    expect(y).toBeGreaterThan((await table.probe(x, z)).ground);
  }
  await expect(page.locator('#status')).toContainText('y 8064 u');
});
