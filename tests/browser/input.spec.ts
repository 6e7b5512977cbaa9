import { textFile } from '../support/files';
import { expect, flatAsc, pixelOf, test } from './table';

const CTRL = 2;

/** Sends what another layout would, which Playwright's own keyboard cannot. */
async function keysOf(page) {
  const session = await page.context().newCDPSession(page);
  const send = (type, code, key, modifiers = 0) =>
    session.send('Input.dispatchKeyEvent', { type, code, key, modifiers });
  return { send, press: (...press) => send('keyDown', ...press).then(() => send('keyUp', ...press)) };
}

/** Each finger is `[x, y]`. */
async function fingersOf(page) {
  const session = await page.context().newCDPSession(page);
  await session.send('Emulation.setTouchEmulationEnabled', { enabled: true, maxTouchPoints: 5 });
  const send = (type, fingers) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints: fingers.map(([x, y], id) => ({ x, y, id })) });
  async function swipe(from, to = from) {
    await send('touchStart', from);
    await send('touchMove', to);
    await send('touchEnd', []);
  }
  return { send, swipe };
}

const pairAt = (x, y, right, down = 0) => [
  [x - right, y - down],
  [x + right, y + down],
];

test('other layouts move by position, undo and save by the letter, and show their own caps', async ({
  page,
  table,
}) => {
  const keys = await keysOf(page);
  await test.step('AZERTY', async () => {
    await keys.press('KeyW', 'z');
    await expect(page.locator('.first-hint')).toContainText('press R, then hold Z');
    await keys.press('Digit6', '-');
    expect([await table.get('fly.profile'), await table.get('brush.tool')]).toEqual([false, 'terrace']);
  });

  await test.step('Colemak', async () => {
    await keys.press('KeyS', 'r');
    await keys.press('KeyW', 'w');
    await keys.press('KeyS', 'r');
    expect(await table.get('mode')).toBe('sculpt');
    await expect(table.button('Frame')).toHaveAttribute('title', /\(E\)$/);
  });

  await test.step('Dvorak', async () => {
    await table.set({ mode: 'ride' });
    await keys.send('keyDown', 'KeyW', ',');
    await keys.press('KeyD', 'e');
    await table.step(120);
    await keys.send('keyUp', 'KeyW', ',');
    expect(await table.get('mount.speed')).toBe(750);
    await page.keyboard.press('Escape');
    await expect(table.button('Water').locator('small')).toHaveText('S');

    await table.open(textFile('a.bsl', 'func void main(void)\n{\n}\n'));
    await page.keyboard.press('Control+k');
    await page.keyboard.insertText('BSL scripts');
    await page.keyboard.press('Enter');
    const editor = page.locator('.cm-content:visible');
    await editor.click();
    await page.keyboard.insertText('# note');
    await expect(editor).toContainText('# note');
    await keys.press('Slash', 'z', CTRL);
    await expect(editor).not.toContainText('# note');
    expect((await table.downloadBy(() => keys.press('Semicolon', 's', CTRL))).name).toBe('Lakeside.sandtable');
  });
});

test("the browser's layout and a Mac's modifiers show before any press", async ({ page, server, tableIn }) => {
  await page.addInitScript(() => {
    Object.defineProperty(navigator, 'platform', { value: 'MacIntel' });
    navigator.keyboard.getLayoutMap = async () => new Map([['KeyW', 'z']]);
  });
  await (await tableIn(page)).start(server);
  await expect(page.locator('.first-hint')).toContainText(/then hold Z.*Cmd K finds/);
  await page.keyboard.press('?');
  await expect(page.locator('.key-guide .hint', { hasText: 'Move; Shift' }).locator('kbd')).toHaveText([...'ZQSDAE']);
});

test('keys go to what is in use', async ({ page, table }) => {
  await test.step('the ride has the keys after the mouse has used a control, and Tab still works them', async () => {
    const animal = page.locator('[data-param="mount.animal"] select');
    async function speedWithArrow() {
      await table.step(300);
      await page.keyboard.down('ArrowUp');
      await table.step(30);
      await page.keyboard.up('ArrowUp');
      return table.get('mount.speed');
    }
    await table.button('Ride').click();
    await animal.focus();
    await animal.selectOption({ index: 1 });
    expect([(await speedWithArrow()) > 0, await table.get('mount.animal')]).toEqual([true, 'rhino']);

    const title = page.locator('.lil-title', { hasText: 'Quality' });
    await title.click();
    await page.keyboard.press('Enter');
    await table.step(1);
    await expect(table.notice('No weapon is in hand. Q takes one.')).toBeVisible();
    await expect(title).toHaveAttribute('aria-expanded', 'true');

    await animal.focus();
    await page.keyboard.press('Tab');
    await page.keyboard.press('Shift+Tab');
    expect([await speedWithArrow(), await table.get('mount.animal')]).toEqual([0, 'horse']);
    await page.keyboard.press('Escape');
    expect([(await speedWithArrow()) > 0, await table.get('mode')]).toEqual([true, 'ride']);

    // Without waiting, so that no frame comes between the two presses of Esc.
    await page.keyboard.press('?');
    await Promise.all(['down', 'up', 'down', 'up'].map((move) => page.keyboard[move]('Escape')));
    expect(await table.get('mode')).toBe('sculpt');
  });

  await test.step('a chosen vertex leaves the digits and Undo alone, and takes its height after Enter', async () => {
    await table.open(flatAsc(65));
    await table.lookDownOn(0, 100, 0);
    await page.keyboard.press('8');
    await page.mouse.click(640, 360);
    await page.keyboard.press('2');
    expect([await table.get('brush.tool'), await table.ground(0, 0)]).toEqual(['lower', 0]);

    await page.keyboard.press('8');
    await page.mouse.click(640, 360);
    await page.keyboard.type('\n7\n\n');
    expect(await table.ground(0, 0)).toBe(7);
    await expect(table.field('Height')).toBeFocused();
    await page.keyboard.press('Control+z');
    expect(await table.ground(0, 0)).toBe(0);
  });
});

test('a touch screen', async ({ page, table }) => {
  const { send, swipe } = await fingersOf(page);

  await test.step('one finger applies the tool, and more move the camera', async () => {
    const camera = () => Promise.all(['x', 'y', 'yaw', 'pitch'].map((part) => table.get(`camera.${part}`)));
    const near = (...values) => values.map((value) => expect.closeTo(value, 0));
    async function cameraAfter(act) {
      await table.lookDownOn(0, 100, 0);
      await act();
      return camera();
    }
    await table.open(flatAsc(129));
    await table.lookDownOn(0, 100, 0);

    await send('touchStart', [[600, 360]]);
    await send('touchMove', [[640, 360]]);
    await expect.poll(() => table.ground(0, 0)).toBeGreaterThan(0);
    await send('touchStart', pairAt(690, 360, 50));
    await send('touchEnd', []);
    expect(await table.ground(0, 0)).toBe(0);

    const [tenMetersEast] = pixelOf(10, 0, 100);
    const middle = pairAt(640, 360, 50);
    expect(await cameraAfter(() => swipe(middle, pairAt(tenMetersEast, 360, 50)))).toEqual(near(-10, 100, 0, -90));
    expect(await cameraAfter(() => swipe(middle, pairAt(640, 360, 100)))).toEqual(near(0, 50, 0, -90));
    expect(await cameraAfter(() => swipe(middle, pairAt(640, 360, 0, 50)))).toEqual(near(0, 100, -90, -90));
    const [, , , pitch] = await cameraAfter(() =>
      swipe([...middle, [640, 400]], [...pairAt(640, 280, 50), [640, 320]]),
    );
    expect(pitch).toBeCloseTo(-70, 0);
    const pinchInSafari = () =>
      page.locator('#view').evaluate((view) => {
        for (const [type, scale] of Object.entries({ gesturestart: 1, gesturechange: 4 }))
          view.dispatchEvent(Object.assign(new Event(type), { scale, clientX: 640, clientY: 360 }));
      });
    expect(await cameraAfter(pinchInSafari)).toEqual(near(0, 25, 0, -90));
    await expect(table.button('Undo')).toHaveAttribute('title', /Open flat.asc/);

    await swipe([[600, 360]], [[640, 360]]);
    expect(await table.ground(0, 0)).toBeGreaterThan(0);

    await table.set({ mode: 'ride' });
    const yaw = await table.get('camera.yaw');
    await swipe([[400, 200]], [[480, 200]]);
    await swipe(pairAt(400, 200, 50), pairAt(480, 200, 50));
    await table.step(60);
    expect([await table.get('mode'), (await table.get('camera.yaw')) - yaw]).toEqual(['ride', ...near(40)]);
  });

  await test.step('two fingers zoom, turn and move the globe, and choose no site', async () => {
    const planet = {
      version: 1,
      radiusMeters: 6_000_000,
      nodes: {},
      outputs: { mountainHeight: 100, colour: '#20c020' },
    };
    await table.open(textFile('ball.json', JSON.stringify(planet)));
    await expect.poll(() => table.get('globe.detail')).toMatch(/coarse|full/);
    await table.set({ 'globe.latitude': 0, 'globe.longitude': 0, 'globe.height': 400_000, 'globe.pitch': -90 });
    const site = await table.get('planet.longitude');
    const middle = pairAt(485, 362, 50);

    await swipe(middle, pairAt(485, 362, 100));
    expect((await table.get('globe.height')) / 200_000).toBeCloseTo(1, 1);
    await swipe(middle, pairAt(585, 362, 50));
    expect(await table.get('globe.longitude')).toBeLessThan(-0.1);
    await swipe(middle, pairAt(485, 362, 0, 50));
    expect(Math.sin(((await table.get('globe.heading')) * Math.PI) / 180)).toBeCloseTo(-1, 1);
    await swipe(middle);
    expect(await table.get('planet.longitude')).toBe(site);
    await swipe([[485, 362]]);
    expect(await table.get('planet.longitude')).not.toBe(site);
  });
});
