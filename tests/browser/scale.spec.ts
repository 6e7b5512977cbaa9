import { ascOf, expect, test } from './table';

/** Runs in the page: a device whose textures stop at 4096, and a record of the largest draw. */
function limitAndWatchGl() {
  const gl = WebGL2RenderingContext.prototype;
  const wrap = (name, around) => {
    const own = gl[name];
    gl[name] = function (...values) {
      return around(own.apply(this, values), ...values);
    };
  };
  const seen = (window.seenInGl = { texels: 0, triangles: 0 });
  wrap('getParameter', (value, name) => (name === gl.MAX_TEXTURE_SIZE ? 4096 : value));
  for (const name of ['texStorage2D', 'texStorage3D'])
    wrap(
      name,
      (_, _target, _levels, _format, width, height) => void (seen.texels = Math.max(seen.texels, width, height)),
    );
  wrap('drawElementsInstanced', (_, _mode, count, _type, _offset, instances) => {
    seen.triangles = Math.max(seen.triangles, (count / 3) * instances);
  });
}

test('4097 × 4097 is made, sculpted and drawn where textures stop at 4096, and Cancel works', async ({
  page,
  server,
  tableIn,
}) => {
  const table = await tableIn(page);
  await page.addInitScript(limitAndWatchGl);
  await table.start(server);
  await table.fileMenu('New…');
  const dialog = page.locator('dialog[open]');
  await dialog.getByLabel('Land').selectOption('mountains');
  for (const side of ['West to east', 'South to north']) await dialog.getByLabel(side).fill('4097');
  await dialog.getByRole('button', { name: 'Create' }).click();
  await expect(page.locator('#panels')).toContainText('4097 × 4097', { timeout: 120_000 });

  // The last column lies on a page of its own.
  const corner = await table.ground(4096, -4096);
  await table.lookDownOn(4090, corner + 150, -4090);
  const before = await table.pixels(560, 360, 80, 80, 7);
  await table.dab({ x: 4096, z: -4096, radius: 40 });
  expect(await table.ground(4096, -4096)).toBeCloseTo(corner + 10, 3);
  expect(await table.pixels(560, 360, 80, 80, 7)).not.toEqual(before);

  await page.keyboard.press('h');
  const middle = await table.ground(10, 10);
  await table.button('Erode the whole map').click();
  await table.notice('Eroding the whole map').getByRole('button', { name: 'Cancel' }).click();
  await expect(table.notice('was cancelled')).toBeVisible();
  expect(await table.ground(10, 10)).toBe(middle);

  // From here on things are only counted. Baking the light map of the high preset would take software half a minute.
  await page.evaluate(() => void (WebGL2RenderingContext.prototype.drawArrays = () => undefined));
  await page.keyboard.press('f');
  await table.set({ 'view.quality': 'high' });
  await table.step(0);
  const seen = await page.evaluate(() => window.seenInGl);
  expect(seen.texels).toBeLessThanOrEqual(4096);
  expect(seen.triangles).toBeGreaterThan(400_000);
  expect(seen.triangles).toBeLessThanOrEqual(500_000);
});

const countBrightPixels = () =>
  window.readBlock(0, 0, 1280, 720).filter((value, at) => at % 4 === 2 && value > 8).length;

test('no sky shows through the seams of rough ground', async ({ page, table }) => {
  await table.open(ascOf(513, (column, row) => Math.round(30 * Math.sin(column * column * 0.37 + row * 1.3))));
  // Full fog turns all ground black and leaves the sky alone, so a crack would be a bright pixel.
  await table.set({
    'fog.red': 0,
    'fog.green': 0,
    'fog.blue': 0,
    'fog.start': 0,
    'fog.end': 0.001,
    'frustum.far': 50_000,
  });
  for (const yaw of [0, 50, 200]) {
    await table.set({ 'camera.x': 0, 'camera.y': 90, 'camera.z': 0, 'camera.yaw': yaw, 'camera.pitch': -38 });
    expect(await page.evaluate(countBrightPixels)).toBe(0);
  }
});
