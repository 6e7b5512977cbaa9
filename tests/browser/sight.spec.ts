import { strToU8, zipSync } from 'fflate';
import { expect, flatAsc, pixelOf, test } from './table';

test('the rider shows through a cottage, a fir and a box that stand between him and the camera', async ({
  page,
  table,
}) => {
  /** Starts the horse at the origin, facing north, so that the camera is south of it. */
  async function reopenWith(boxes) {
    const { entries, section } = await table.saved();
    const changed = (name, fields) => ({ [`${name}.json`]: strToU8(JSON.stringify({ ...section(name), ...fields })) });
    const start = { x: 0, z: 0, headingDegrees: 0 };
    const bytes = zipSync({ ...entries, ...changed('mounts', { start }), ...changed('placement', { boxes }) });
    await table.open({ name: 'sight.sandtable', bytes });
  }
  async function shirtPixels() {
    const { width, height } = await page.locator('canvas#view').boundingBox();
    const pixels = await table.pixels(Math.round(width / 2) - 200, Math.round(height / 2) - 100, 300, 200, 7);
    return pixels.filter(([red, green, blue]) => red > 90 && red > 3 * Math.max(green, blue)).length;
  }

  await table.open(flatAsc(129));
  await table.lookDownOn(0, 100, 0);
  await table.set({ mode: 'place', 'place.tool': 'prop' });
  for (const kind of ['Cottage', 'Fir']) {
    await page.getByTitle(kind, { exact: true }).click();
    await page.mouse.click(...pixelOf(-20, -10, 100));
    await table.set({ 'selection.east': 0, 'selection.south': 3, 'selection.size': 0.6 });
  }
  await reopenWith([{ x: 0, z: 2.5, headingDegrees: 0, widthMeters: 6, depthMeters: 0.2, heightMeters: 5 }]);
  await table.set({ mode: 'ride' });
  const riding = await shirtPixels();

  // The same camera in a mode that keeps nothing in sight shows that they do stand in the way.
  const ids = ['x', 'y', 'z', 'yaw', 'pitch'].map((name) => `camera.${name}`);
  const camera = Object.fromEntries(await Promise.all(ids.map(async (id) => [id, await table.get(id)])));
  await table.set({ mode: 'sculpt', ...camera });
  expect(await shirtPixels()).toBe(0);
  expect(riding).toBeGreaterThan(100);
});
