import { encode } from 'fast-png';
import { ascOf, expect, flatAsc, pixelOf, test } from './table';

const at = (x, z, groundMeters = 0) => pixelOf(x, z, 200 - groundMeters);

test('each tool keeps its settings over a reload, a pen presses, and Y mirrors', async ({ page, table }) => {
  await table.open(flatAsc(129));
  await table.lookDownOn(0, 200, 0);
  await page.keyboard.press('5');
  await page.keyboard.press(']');
  await page.keyboard.press('1');
  expect(await table.get('brush.radius')).toBe(14);
  await table.start();
  await page.keyboard.press('5');
  expect(await table.get('brush.radius')).toBe(28.8);

  await page.keyboard.press('7');
  await table.set({ 'tool.stamp.image': 'mesa', 'tool.stamp.radius': 16 });
  const pen = await page.context().newCDPSession(page);
  async function press([x, y], force) {
    for (const type of ['mousePressed', 'mouseReleased']) {
      const buttons = Number(type === 'mousePressed');
      const event = { type, x, y, button: 'left', buttons, pointerType: 'pen', force: force * buttons };
      await pen.send('Input.dispatchMouseEvent', event);
    }
  }
  await press(at(-40, -40), 1);
  await page.keyboard.press('y');
  await press(at(-40, 40), 0.25);
  expect((await table.ground(-40, 40)) / (await table.ground(-40, -40))).toBeCloseTo(0.25, 2);
  expect(await table.ground(40, 40)).toBeCloseTo(await table.ground(-40, 40), 4);
  expect(await table.ground(40, -40)).toBe(0);

  await page.keyboard.press('y');
  const white = encode({ width: 9, height: 9, channels: 1, data: new Uint8Array(81).fill(255, 1) });
  await table.chooseBy(() => table.button('Choose an image…').click(), { name: 'plinth.png', bytes: white });
  await expect(page.locator('#panels')).toContainText('plinth.png');
  await page.mouse.click(...at(0, 0));
  expect(await table.ground(0, 0)).toBeCloseTo(30, 3);
});

test('a ramp takes two clicks, a road moves until Enter, and a vertex takes a typed height', async ({
  page,
  table,
}) => {
  await table.open(ascOf(129, (column) => (column > 64 ? 10 : 0)));
  await table.lookDownOn(0, 200, 0);
  await page.keyboard.press('9');
  await page.mouse.click(...at(-40, 40));
  await page.mouse.click(...at(40, 40, 10));
  for (const x of [-20, 0, 20]) expect(await table.ground(x, 40)).toBeCloseTo(5 + x / 8, 1);

  await page.keyboard.press('0');
  await page.mouse.click(...at(-40, -40));
  await page.mouse.click(...at(40, -40, 10));
  expect(await table.ground(-2, -40)).toBeGreaterThan(2);
  await table.drag(at(-40, -40), at(-40, 0));
  await table.drag(at(40, -40, 10), at(40, 0, 10));
  await page.keyboard.press('Enter');
  expect(await table.ground(-2, -40)).toBe(0);
  expect(await table.ground(-2, 0)).toBeGreaterThan(2);
  await page.keyboard.press('Control+z');
  expect([await table.ground(-2, 0), await table.ground(-2, -40)]).toEqual([0, 0]);
  expect(await table.ground(0, 40)).toBeCloseTo(5, 1);

  await table.openPanel('Terrain');
  await page.keyboard.press('8');
  await page.mouse.click(...at(-60, -20));
  await page.keyboard.press('Enter');
  await page.keyboard.type('7.5');
  await page.keyboard.press('Enter');
  expect([await table.ground(-60, -20), await table.ground(-62, -20)]).toEqual([7.5, 0]);
});

test('water fills a hollow, paint covers grass, and the slope overlay marks what is too steep', async ({
  page,
  table,
}) => {
  await table.open(ascOf(129, (column, row) => (Math.hypot(column - 44, row - 44) < 8 ? -6 : 0)));
  await table.lookDownOn(0, 200, 0);
  const colour = async (x, z, meters) => (await table.pixels(...at(x, z, meters).map(Math.floor)))[0];
  await page.keyboard.press('o');
  await table.drag(at(20, -50), at(30, -50));
  await expect(table.notice('Dig a hollow first')).toBeVisible();
  await table.drag(at(-62, 40), at(-30, 40));
  expect((await table.probe(-40, 40)).fly).toBeCloseTo(0, 3);
  // A trench to the edge lets the lake out once the stroke ends, in the same undo step.
  await page.keyboard.press('4');
  await table.set({ 'tool.flatten.height': -8, 'tool.flatten.strength': 1, 'tool.flatten.falloff': 0.05 });
  await table.drag(at(-44, 40), at(-126, 40));
  expect((await table.probe(-36, 44)).fly).toBeLessThan(-5);
  await page.keyboard.press('Control+z');
  expect([await table.ground(-90, 40), (await table.probe(-36, 44)).fly]).toEqual([0, expect.closeTo(0, 3)]);

  const [grass] = await colour(-60, -40);
  await page.keyboard.press('p');
  await table.set({ 'tool.paint.material': 'sand', 'tool.paint.strength': 1 });
  await table.drag(at(-80, -40), at(-40, -40));
  await page.mouse.move(640, 20);
  expect((await colour(-60, -40))[0]).toBeGreaterThan(grass + 40);

  await table.open(ascOf(129, (column) => Math.max(column - 64, 0) * 1));
  await table.lookDownOn(0, 200, 0);
  await page.keyboard.press('x');
  const isRed = async () => colour(20, 60, 10).then(([red, green]) => red > 1.8 * green);
  await table.set({ 'overlay.steepLimit': 27 });
  expect(await isRed()).toBe(false);
  await table.set({ 'overlay.steepLimit': 26 });
  expect(await isRed()).toBe(true);
});

test('Place mode adds, moves, turns, copies and deletes, scatters and measures', async ({ page, table }) => {
  await table.open(flatAsc(129));
  await table.lookDownOn(0, 200, 0);
  await table.button('Place').click();
  await page.keyboard.press('5');
  await table.drag(at(-70, -60), at(-50, -50));
  expect(await Promise.all(['east', 'south', 'width', 'depth'].map((name) => table.get(`selection.${name}`)))).toEqual(
    [-60, -55, 20, 10].map((meters) => expect.closeTo(meters, 0)),
  );
  await page.keyboard.press('1');
  await table.drag(at(-65, -55, 3), at(-45, -55, 3));
  expect(await table.get('selection.east')).toBeCloseTo(-40, 0);
  await page.keyboard.press(']');
  await page.keyboard.press('Control+d');
  await page.keyboard.press('Control+d');
  await page.keyboard.press('Delete');
  // The flyer comes last, since its profile opens over this part of the view.
  for (const [key, x] of Object.entries({ 2: -60, 3: -10, 4: 40 }).toReversed()) {
    await page.keyboard.press(key);
    await page.mouse.click(...at(x, 50));
  }
  await page.keyboard.press('6');
  await table.drag(at(0, -20), at(40, -20));
  const { section } = await table.saved();
  expect(section('placement').boxes.map((box) => box.headingDegrees)).toEqual([15, 15]);
  expect(
    [section('flight').flyers, section('cob').units, section('mounts').otherStarts].map((list) => list.length),
  ).toEqual([4, 2, 1]);
  await expect(page.locator('#panels')).toContainText(/[1-9]\d+ props/);

  await page.keyboard.press('7');
  await table.set({ 'erase.radius': 60 });
  await page.mouse.click(...at(20, -20));
  await expect(page.locator('#panels')).toContainText(/(?<!\d)0 props/);
  await page.keyboard.press('8');
  await table.drag(at(-30, 0), at(0, 40));
  await expect(page.locator('#panels')).toContainText(/On the map(49\.9|50\.0)\d m/);
});
