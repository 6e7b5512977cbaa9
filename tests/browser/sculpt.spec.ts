import { autosaved } from './storage';
import { expect, flatAsc, pixelOf, test } from './table';

test('a drag raises a ridge, the flyer over it climbs, and undo and reload keep their word', async ({
  page,
  table,
}) => {
  await table.set({ 'flyer.1.speed': 0 });
  await table.step(0);
  const label = page.locator('.flyer-label', { hasText: 'Ember' });
  const units = async (row) => parseFloat(await label.locator(`.${row} .units`).innerText());
  const before = await units('total');
  expect(before - (await units('natural'))).toBe(720);

  // Ember's drop line meets the meadow about here.
  await page.mouse.move(400, 490);
  await page.mouse.down();
  await page.mouse.move(580, 490, { steps: 3 });
  await expect
    .poll(() => units('total'), { message: 'it climbs before the button is released' })
    .toBeGreaterThan(before + 128);
  await page.mouse.up();
  await table.step(0);
  const after = await units('total');

  await page.keyboard.press('Control+z');
  await expect.poll(() => units('total')).toBe(before);
  await page.keyboard.press('Control+Shift+z');
  await expect.poll(() => units('total')).toBe(after);

  await autosaved(table);
  await table.start();
  await table.step(0);
  expect(await units('total')).toBe(after);
});

test('the mouse moves the camera and the brush', async ({ page, table }) => {
  await test.step('a trackpad can orbit, pan and zoom, the camera stays above ground, and F frames', async () => {
    await table.open(flatAsc(65, 100));
    const pose = () => Promise.all(['x', 'y', 'z', 'yaw', 'pitch'].map((name) => table.get(`camera.${name}`)));
    const framed = await pose();

    await page.keyboard.down('Alt');
    await table.drag([500, 400], [580, 400]);
    expect(await table.get('camera.yaw')).toBeCloseTo(20);
    const orbited = await pose();
    await page.keyboard.down('Shift');
    await table.drag([500, 400], [600, 400]);
    await page.keyboard.up('Shift');
    await page.keyboard.up('Alt');
    expect(await table.get('camera.x')).toBeLessThan(orbited[0] - 10);
    expect((await table.probe(0, 0)).ground).toBe(100);

    await page.mouse.wheel(0, -300);
    await expect.poll(() => table.get('camera.y')).toBeLessThan(framed[1] - 20);
    await table.drag([600, 400], [600, 60], { button: 'right' });
    expect(await table.get('camera.y')).toBeCloseTo(100.6);

    await page.keyboard.press('f');
    expect(await pose()).toEqual(framed);
  });

  await test.step('the ring and the fly nodes are drawn where they belong', async () => {
    await table.open(flatAsc(33));
    await table.lookDownOn(0, 60, 0);
    await table.set({ 'brush.radius': 8 });
    const pixel = async (x, z) => (await table.pixels(...pixelOf(x, z, 60).map(Math.floor)))[0];
    await page.mouse.move(...pixelOf(-20, -14, 60));
    await expect.poll(() => pixel(-28, -14)).toEqual([255, 219, 115]);

    await page.mouse.move(640, 20);
    await page.keyboard.press('n');
    // (−26, 18) is an odd vertex, and (−24, 16) an even one. Blue is no lift.
    expect(await pixel(-26, 18)).toEqual([0x2f, 0x6d, 0xf0]);
    expect((await pixel(-24, 16))[2]).toBeLessThan(120);
  });

  await test.step('a flick leaves no gap, holding builds, modifiers change the brush, and Esc cancels', async () => {
    await table.open(flatAsc(129));
    await table.lookDownOn(0, 200, 0);
    await table.set({ 'brush.radius': 6 });
    const at = (x, z) => pixelOf(x, z, 200);
    const ground = async (x, z) => (await table.probe(x, z)).ground;

    await table.drag(at(-100, 40), at(40, 40));
    for (let x = -95; x < 40; x += 5) expect(await ground(x, 40)).toBeGreaterThan(1.2);
    expect(await ground(0, 50)).toBe(0);

    await page.keyboard.down('Control');
    await table.drag(at(-100, 10), at(40, 10));
    await page.keyboard.up('Control');
    expect(await ground(0, 10)).toBeLessThan(-1.2);

    await page.keyboard.press('4');
    await table.set({ 'brush.strength': 1 });
    await table.drag(at(0, 60), at(0, 30));
    expect(await ground(0, 40)).toBeLessThan(0.5);

    await page.keyboard.press('1');
    await page.mouse.move(...at(0, -30));
    await page.mouse.down();
    await expect.poll(() => ground(0, -30)).toBeGreaterThan(4);
    await page.keyboard.press('Escape');
    await page.mouse.up();
    expect(await ground(0, -30)).toBe(0);

    await page.keyboard.press(']');
    expect(await table.get('brush.radius')).toBe(7.2);
  });
});
