import { ascOf, expect, flatAsc, test } from './table';

const FOG = { 'fog.red': 0.9, 'fog.green': 0.2, 'fog.blue': 0.6 };
const FOG_BYTES = [229.5, 51, 153];
const isNear = (pixel, expected) => pixel.every((byte, channel) => Math.abs(byte - expected[channel]) <= 2);

test('fog is drawn as in the game', async ({ table }) => {
  await test.step('full fog covers every material, and leaves the sky alone', async () => {
    await table.set({ 'fly.nodes': true });
    const everything = () => table.pixels(0, 0, 1280, 720, 23);
    const clear = await everything();
    await table.set({ 'frustum.far': 5 });
    const skyAlone = await everything();
    await table.set({ ...FOG, 'frustum.far': 10_000, 'fog.start': 0, 'fog.end': 0.01 });
    const fogged = await everything();
    const isSky = (index) => isNear(fogged[index], skyAlone[index]) && isNear(clear[index], skyAlone[index]);
    expect(fogged.filter((pixel, index) => !isSky(index) && !isNear(pixel, FOG_BYTES))).toEqual([]);
    const skyShare = fogged.filter((_, index) => isSky(index)).length / fogged.length;
    expect([skyShare > 0.1, skyShare < 0.4]).toEqual([true, true]);
  });

  await table.set({ 'fly.nodes': false });

  await test.step('fog is linear in frustum depth, mixed in display colour, and inverts', async () => {
    await table.open(flatAsc(65));
    // The fact sheet's amounts at 100 and 500 units, then others worked out from z = f(d − 4) / (d(f − 4)).
    for (const [meters, start, end, amount] of [
      [10, 0.925, 1, 0.472],
      [50, 0.925, 1, 0.899],
      [10, 1, 0.925, 0.528],
      [4, 0.925, 1, 0],
      [20, 0.97, 0.99, 0.52],
      [20, 0.95, 0.95, 0],
    ]) {
      await table.lookDownOn(-40, meters, 40);
      await table.set({ 'view.clear': true });
      const clear = await table.pixels(340, 360, 600, 1, 100);
      await table.set({ ...FOG, 'fog.start': start, 'fog.end': end });
      // Fog is planar, so it is the same from the middle of the view to its side.
      for (const [index, pixel] of (await table.pixels(340, 360, 600, 1, 100)).entries()) {
        const expected = clear[index].map((byte, channel) => byte + (FOG_BYTES[channel] - byte) * amount);
        expect(isNear(pixel, expected), `${pixel} should be ${expected} at ${meters} m in ${start}..${end}`).toBe(true);
      }
    }
  });
});

test("the fog's panel", async ({ page, table }) => {
  await test.step('a slider drag is one undo step, and leaving clear view into solid fog comes down to eye height', async () => {
    await page.keyboard.press('f');
    const overviewMeters = await table.get('camera.y');
    await table.openPanel('More: colour');
    const slider = page.locator('[data-param="fog.start"] .slider');
    const { width } = await slider.boundingBox();
    await slider.hover({ position: { x: width / 3, y: 8 } });
    await page.mouse.down();
    await slider.hover({ position: { x: width / 2, y: 8 } });
    await page.mouse.up();
    expect(await table.get('fog.start')).toBeCloseTo(0.976, 2);
    expect(await table.get('camera.y')).toBeLessThan(20);
    await page.keyboard.press('b');
    expect(await table.get('camera.y')).toBe(overviewMeters);
    await table.button('Undo').click();
    await expect(table.field('Fog start')).toHaveValue('0.9985');
    await expect(table.button('Undo')).toBeDisabled();
  });

  await test.step('the panel sets FOV and fog, takes metres, and survives an emptied field', async () => {
    // A plateau 64 m wide. All that is around it lies beyond the far plane.
    await table.open(
      ascOf(65, (column, row) => (Math.max(Math.abs(column - 32), Math.abs(row - 32)) <= 16 ? 0 : -3000)),
    );
    await table.lookDownOn(0, 100, 0);
    await table.set({ ...FOG, 'fog.start': 0, 'fog.end': 0.01 });
    const levelPixels = async () =>
      (await table.pixels(0, 360, 1280)).filter((pixel) => isNear(pixel, FOG_BYTES)).length;

    // 64 m seen from 100 m, in a view 720 pixels high.
    expect(await levelPixels()).toBeCloseTo((0.64 * 360) / Math.tan(Math.PI / 8), -0.7);
    await table.field('Vertical FOV').fill('90');
    expect(await levelPixels()).toBeCloseTo(0.64 * 360, -0.7);

    await table.field('Vertical FOV').fill('');
    await page.keyboard.press('Enter');
    await expect(page.locator('.notice.warning')).toContainText('Vertical FOV needs a number from 1 to 179');
    await expect(table.field('Vertical FOV')).toHaveValue('45');

    await table.field('Fog start depth').fill('5,31');
    await expect(table.field('Fog start')).toHaveValue(/^0\.925/);
    await table.field('Far plane').fill('900');
    expect(await levelPixels()).toBe(0);
  });
});
