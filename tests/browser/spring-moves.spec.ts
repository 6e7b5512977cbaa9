import { autosaved } from './storage';
import { expect, pixelOf, test } from './table';

const CAMERA_METERS = 400;
const at = (x, z) => pixelOf(x, z, CAMERA_METERS);

test('a Spring map shows what a hill cuts off, and whether its starts are even', async ({ table, page }) => {
  async function tintAt(x, z) {
    const [[red, green, blue]] = await table.pixels(...at(x, z).map(Math.round));
    if (blue > green + 30 && red > green) return 'cut off';
    return green > red ? 'open' : 'too steep';
  }
  await table.set({ 'view.quality': 'low' });
  await expect(table.button('Where units can go')).toBeHidden();
  await table.button('File').click();
  await page.getByRole('button', { name: /^New/ }).click();
  const dialog = page.getByRole('dialog');
  await dialog.locator('select').first().selectOption('spring');
  await dialog.getByLabel('Land').selectOption('flat');
  await table.button('Create').click();
  await expect(table.notice('New terrain')).toBeVisible();
  await table.lookDownOn(0, CAMERA_METERS + (await table.ground(0, 0)), 0);

  await table.set({ 'brush.symmetry': 'mirrorX' });
  await table.button('Place').click();
  await table.button('Team start').click();
  await page.mouse.click(...at(-100, -30));
  await table.button('Metal').click();
  await page.mouse.click(...at(-100, 20));
  await page.keyboard.press('m');
  await page.keyboard.press('i');
  const card = page.getByRole('region', { name: 'Is it fair?' });
  await expect(card).toContainText('Tank · Even');
  await expect(card.getByRole('row', { name: /^Start 2/ })).toHaveText(/(39|40)\d e\+2100%(159|160)\d e/);
  expect(await tintAt(-60, -80)).toBe('open');

  // A hill between the starts, 50 m high and too steep but for its top.
  await table.button('Select').click();
  for (let count = 0; count < 4; count++) await table.dab({ radius: 50 });
  await expect(card).not.toContainText(/(159|160)\d e/);
  expect([await tintAt(1, 1), await tintAt(0, 26)]).toEqual(['cut off', 'too steep']);

  await table.set({ 'brush.symmetry': 'none' });
  await page.keyboard.press('Delete');
  await expect(card).toContainText('Own metal differs by 100%');
  for (let count = 0; count < 5; count++) await page.keyboard.press('Control+z');
  await expect(card).toContainText('Tank · Even');
  expect(await tintAt(0, 26)).toBe('open');

  await page.getByLabel('Move class').selectOption({ label: 'Bot' });
  await autosaved(table);
  await table.start();
  await expect(page.getByLabel('Move class').locator(':checked')).toHaveText('Bot');
  await expect(page.locator('#sketch text.teamStart')).toHaveCount(2);
});
