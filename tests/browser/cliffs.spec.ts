import { flatW3e } from '../support/w3e';
import { autosaved } from './storage';
import { expect, test } from './table';

test('a plateau gets a ramp by mouse, and keeps it over a reload', async ({ page, table }) => {
  await expect(table.button('Cliff')).toBeHidden();
  await table.open({ name: 'war3map.w3e', bytes: flatW3e() });
  await table.dab({ brush: 'cliff-down', x: -20, z: -20, radius: 3, strength: 0 });
  await table.lookDownOn(0, 60, 0);
  await table.button('Cliff').click();
  const { width, height } = page.viewportSize();
  await page.mouse.click(width / 2, height / 2);
  expect([await table.ground(-20, -20), await table.ground(0, 0), await table.ground(10, 0)]).toEqual([-2, 2, 0]);

  await table.button('Add a ramp').click();
  await table.lookDownOn(22, 60, 0);
  await page.mouse.move(width / 2, height / 2);
  await expect(page.locator('#sketch')).toContainText('A ramp needs a cliff');
  await table.dab({ brush: 'cliff-up', x: 0, z: 0, radius: 1, strength: 1 });
  await page.keyboard.press('Control+z');
  const edgeX = (await table.ground(6, 0)) === 2 ? 6 : 4;
  await table.lookDownOn(edgeX + 1, 60, 0);
  await page.mouse.click(width / 2, height / 2);
  await autosaved(table);
  await page.reload();
  await page.evaluate(() => window.sandtable.ready);
  expect([await table.ground(0, 0), await table.ground(edgeX + 2, 0)]).toEqual([2, 1]);
});
