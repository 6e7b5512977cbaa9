import { expect, test } from './table';

const RADIUS = 6_000_000;
/** The middle of the room that the bars and panels leave. */
const MIDDLE = [494, 364];

/** Ground that rises northward by a metre in a thousand from the equator's shore, and a red sky full of cloud. */
const PLANET = {
  version: 1,
  radiusMeters: RADIUS,
  nodes: {
    at: { type: 'surfacePos' },
    north: { type: 'vectorElement', vector: 'at', element: 2 },
    height: { type: 'multiply', a: 'north', b: 0.001 },
    green: { type: 'gradient', value: 'height', stops: [[0, '#20c020'], [6000, '#20c020']] }, // prettier-ignore
  },
  outputs: { mountainHeight: 'height', colour: 'green' },
  clouds: [{ altitudeMeters: 2000, cover: 1, colour: '#ff0000' }],
};

test('flies down to a planet, reads the ground, follows an edit, and cuts a level that looks the same', async ({
  page,
  table,
}) => {
  const until = (detail) => expect.poll(() => table.get('globe.detail')).toMatch(detail);
  const strongestAt = async (x, y) => {
    const [pixel] = await table.pixels(x, y);
    return ['red', 'green', 'blue'][pixel.indexOf(Math.max(...pixel))];
  };
  const figure = async (name) =>
    (await page.locator('#status .figure', { hasText: name }).locator('span').last().innerText())
      .split(', ')
      .map(parseFloat);
  const levelCamera = await table.get('camera.y');
  const levelGround = await table.ground(0, 0);

  await table.open({ name: 'slope.json', bytes: Buffer.from(JSON.stringify(PLANET)) });
  await until(/coarse|full/);
  await expect(page.locator('#labels')).toBeHidden();

  await test.step('clouds show only where the ground is under them, which is south of 19.5° N', async () => {
    await table.set({ 'globe.latitude': 10, 'globe.longitude': 180 });
    expect([await strongestAt(485, 200), await strongestAt(...MIDDLE)]).toEqual(['green', 'red']);
    await page.keyboard.press('c');
    expect([await strongestAt(...MIDDLE), await strongestAt(485, 500)]).toEqual(['green', 'blue']);
  });

  await test.step('the wheel comes down to 2 m, on the date line, and the pointer reads the ground', async () => {
    await page.mouse.move(...MIDDLE);
    for (let turn = 0; turn < 10; turn++) await page.mouse.wheel(0, -500);
    await expect.poll(() => table.get('globe.height')).toBe(2);
    await until(/full/);
    const [latitude] = await figure('Latitude');
    const [longitude] = await figure('Longitude');
    const [altitude] = await figure('Altitude');
    const north = RADIUS * Math.sin((latitude * Math.PI) / 180);
    expect([latitude, Math.abs(longitude), altitude]).toEqual(
      [10, 180, north / 1000].map((value) => expect.closeTo(value, 0)),
    );
    expect(Math.abs((await figure('Surface Pos'))[2] - north)).toBeLessThan(2);
    expect(Math.abs(Math.hypot(...(await figure('World Position'))) - RADIUS - altitude)).toBeLessThan(2);
    // A crack would show the sky behind it.
    expect(
      (await table.pixels(285, 400, 400, 200)).filter(([red, green, blue]) => green <= Math.max(red, blue)),
    ).toEqual([]);
    expect(await table.get('camera.y')).toBe(levelCamera);
  });

  await test.step('a lost context comes back with the globe', async () => {
    await page.evaluate(async () => {
      const canvas = document.querySelector('#view');
      const switches = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      canvas.addEventListener('webglcontextlost', () => setTimeout(() => switches.restoreContext()));
      switches.loseContext();
      await new Promise((resolve) => canvas.addEventListener('webglcontextrestored', resolve));
    });
    expect(await strongestAt(485, 600)).toBe('green');
  });

  await test.step('an edit shows, and so does its undo', async () => {
    await table.set({ 'globe.latitude': -10, 'globe.height': 1e7, 'globe.pitch': -90, 'planet.ocean': false });
    await until(/coarse|full/);
    expect(await strongestAt(...MIDDLE)).toBe('green');
    await page.keyboard.press('Control+z');
    await until(/coarse|full/);
    expect(await strongestAt(...MIDDLE)).toBe('blue');
  });

  await test.step('a click chooses the site, and the level has its ground, colour and clouds', async () => {
    await table.set({ 'globe.latitude': 10, 'globe.longitude': 0, 'globe.clouds': true, 'planet.resolution': '129' });
    await page.mouse.click(...MIDDLE);
    expect(await table.get('planet.latitude')).toBeCloseTo(10, 3);
    await expect(page.locator('#sketch text')).toHaveText('Site');
    await table.button('Make level here').click();
    await expect.poll(() => table.get('mode')).toBe('sculpt');
    const ground = await table.ground(0, 0);
    expect(ground).toBeCloseTo(6000 * Math.sin(Math.PI / 18), 1);
    await table.set({ 'camera.x': 0, 'camera.y': ground + 30, 'camera.z': 0, 'camera.pitch': 0 });
    await expect.poll(() => strongestAt(400, 80)).toBe('red');
    const [[red, green]] = await table.pixels(400, 600);
    expect(green / red).toBeGreaterThan(4);
    await page.keyboard.press('Control+z');
    expect(await table.ground(0, 0)).toBe(levelGround);
  });
});

test("long figures fit their fields in the planet's panels", async ({ page, table }) => {
  await table.set({ mode: 'planet', 'planet.radius': 20_000_000, 'planet.fourth': -6_888_888 });
  await table.set({ 'planet.longitude': -168.88888, 'globe.longitude': -168.8888, 'globe.height': 48_888_888 });
  const closedTitles = page.locator('.planet-panel.lil-closed > .lil-title, .planet-panel .lil-closed > .lil-title');
  const fields = page.locator('.planet-panel .field input:visible');
  // The mode's panels, and the folders in them, open a frame or two later.
  await expect(async () => {
    await closedTitles.evaluateAll((titles) => titles.forEach((title) => title.click()));
    expect(await fields.count()).toBeGreaterThan(10);
  }).toPass({ timeout: 30_000 });
  await expect(table.field('Longitude').first()).toHaveValue('-168.88888');
  const clipped = await fields.evaluateAll((inputs) =>
    inputs.filter((input) => input.scrollWidth > input.clientWidth).map((input) => input.value),
  );
  expect(clipped).toEqual([]);
});
