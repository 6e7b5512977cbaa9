import { expect, test } from './table';

/** Level ground 512 m wide, with a ridge 60 m high along its western edge. */
const SIDE = 257;
const row = Array.from({ length: SIDE }, (_, column) => (column < 12 ? 60 : 0)).join(' ');
const RIDGE = {
  name: 'ridge.asc',
  bytes: Buffer.from(`ncols ${SIDE}\nnrows ${SIDE}\ncellsize 2\n${`${row}\n`.repeat(SIDE)}`),
};

test('the sun is dragged in one undo step, and a low one throws a long shadow', async ({ table, page }) => {
  await table.open(RIDGE);
  // At 18:00 the sun stands 8.45° high and 98.5° past its bearing, so this bearing puts it due west.
  await table.set({ 'sky.hour': 18, 'sky.bearing': 171.5, 'sky.cloudCover': 0, 'view.clear': true });
  async function redAt(x) {
    await table.lookDownOn(x, 30, 0);
    const reds = (await table.pixels(540, 360, 200, 1, 5)).map(([red]) => red);
    return reds.reduce((sum, red) => sum + red) / reds.length;
  }
  // The shadow is 60 m / tan 8.45° = 404 m long, so it ends at x = 170.
  const shaded = await redAt(30);
  await table.set({ 'sky.bearing': 351.5 });
  expect(await redAt(30)).toBeGreaterThan(1.15 * shaded);

  await table.set({ 'sky.bearing': 171.5, 'camera.y': 200, 'camera.yaw': 270, 'camera.pitch': 8.45 });
  // At a FOV of 45°, 153 pixels of 720 are 10°.
  await table.drag([640, 360], [640, 360 - 153]);
  // sin 18.45° = sin 45° sin 12° + cos 45° cos 12° cos H gives H = 75.8°, which is 5.05 hours.
  expect(await table.get('sky.hour')).toBeCloseTo(17.05, 1);
  await page.keyboard.press('Control+z');
  expect([await table.get('sky.hour'), await table.get('sky.bearing')]).toEqual([18, 171.5]);
});
