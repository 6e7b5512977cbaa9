import { planetFile } from '../support/planet';
import { expect, test } from './table';

const NODES = {
  latitude: { type: 'latitude' },
  height: { type: 'multiply', a: 'latitude', b: 10 },
  altitude: { type: 'altitude' },
  here: { type: 'surfacePos' },
};

test('edits a planet in the graph, refuses bad wires as they are drawn, and undoes each step', async ({
  page,
  table,
}) => {
  const saved = () => page.evaluate(async () => JSON.parse(await (await window.sandtable.export('planet')).text()));
  const box = (id) => page.locator(`.box[data-id="${id}"]`);
  const middleOf = async (locator) => {
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width / 2, y + height / 2];
  };
  const outlet = (id) => middleOf(box(id).locator('.outlet'));
  const inlet = (id, field) => middleOf(box(id).locator(`[data-field=${field}] .socket`));
  const note = page.locator('.graph .note');

  await table.open(planetFile(NODES, { clouds: [{ altitudeMeters: 500 }] }));
  await table.set({ 'planet.latitude': 30 });
  await table.button('Graph').click();
  await expect(box('height').locator('.value')).toHaveText('300');

  await test.step('a bad wire says why before it is let go, and changes nothing', async () => {
    for (const [source, reason] of [['altitude', 'comes from Mountain Height'], ['here', 'gives a position'], ['height', 'in a loop']]) {
      await page.mouse.move(...(await outlet(source)));
      await page.mouse.down();
      await page.mouse.move(...(await inlet('height', 'b')));
      await expect(note).toContainText(reason);
      await page.mouse.up();
    } // prettier-ignore
    expect((await saved()).nodes).toEqual(NODES);
  });

  await test.step('a wire to nowhere offers what fits, and the panel edits the new node', async () => {
    await table.drag(await inlet('height', 'b'), [60, 640]);
    await expect(page.getByRole('option', { name: /^Latitude The/ })).toBeVisible();
    await expect(page.getByRole('option', { name: /^(Altitude|Slope|Surface Pos) [A-Z]/ })).toHaveCount(0);
    await page.keyboard.type('const');
    await page.keyboard.press('Enter');
    await table.field('Value').fill('20');
    await page.keyboard.press('Enter');
    await expect(box('height').locator('.value')).toHaveText('600');
  });

  await test.step('ground that is above a cloud layer everywhere is noticed', async () => {
    await table.drag(await outlet('constant'), await inlet('height', 'a'));
    await table.field('Value').fill('30');
    await page.keyboard.press('Enter');
    await expect(table.notice('Cloud layer 1, at 500 m, is wholly buried')).toBeVisible();
  });

  await test.step('a bad file is refused by node, and the planet stays', async () => {
    const bad = planetFile({ height: { type: 'divide', a: 1, b: 0 } });
    await expect(table.open(bad)).rejects.toThrow(/node "height" \(Divide\).*divides by zero/);
    expect((await saved()).nodes.height).toEqual({ type: 'multiply', a: 'constant', b: 'constant' });
  });

  for (let step = 0; step < 4; step++) await page.keyboard.press('Control+z');
  expect((await saved()).nodes).toEqual(NODES);

  await test.step('a long cut can be cancelled, and the level stays', async () => {
    const ground = await table.ground(0, 0);
    await page.getByLabel('Planet preset').selectOption('earth');
    await table.set({ 'planet.resolution': '4097' });
    await table.button('Make level here').click();
    await table.button('Cancel').click();
    await expect(table.button('Make level here')).toBeEnabled();
    expect([await table.get('mode'), await table.ground(0, 0)]).toEqual(['planet', ground]);
  });
});

test("finds the graph's commands before the editor has loaded, and takes the planet's keys", async ({
  page,
  table,
}) => {
  const search = page.getByRole('combobox', { name: 'Search nodes' });
  await page.keyboard.press('Control+k');
  await page.keyboard.type('add node');
  await page.keyboard.press('Enter');
  await expect(search).toBeFocused();
  await page.keyboard.type('curve');
  await page.keyboard.press('Enter');
  await table.button('Insert').click();
  await expect(page.locator('.pairs i')).toHaveCount(3);
  await page.locator('.pairs i').first().click();
  await page.keyboard.press('Delete');
  await expect(page.locator('.pairs i')).toHaveCount(2);

  await page.keyboard.press('Control+d');
  await expect(page.locator('.box[data-id="curve2"]')).toHaveCount(1);
  await page.keyboard.press('Delete');
  await expect(page.locator('.box[data-id="curve2"]')).toHaveCount(0);
  await page.keyboard.press('/');
  await expect(search).toBeFocused();
  await page.keyboard.press('Escape');

  await table.button('Cross-section').click();
  await expect(page.locator('.cross-section .note')).toContainText('from west to east');
  await expect.poll(() => table.get('globe.detail')).toMatch(/coarse|full/);
  await table.set({ 'globe.latitude': -30 });
  await page.keyboard.press('x');
  expect(await table.get('planet.latitude')).toBeCloseTo(-30, 1);
});
