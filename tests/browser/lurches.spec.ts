import { expect, test } from './table';

test('a new level for Warcraft lists a lurch, and mends it in one step', async ({ page, table }) => {
  await table.fileMenu('New…');
  const dialog = page.getByRole('dialog', { name: 'New terrain' });
  await dialog.getByLabel('For', { exact: true }).selectOption('Warcraft III');
  await dialog.getByLabel('Land').selectOption('Flat');
  await dialog.getByLabel('West to east').selectOption('32 tiles');
  await table.button('Create').click();
  await expect(table.notice('32 × 96 tiles')).toBeVisible();
  await table.field('Radius').fill('512');
  await page.keyboard.press('Enter');
  expect(await table.get('tool.raise.radius')).toBe(8);

  await table.button('Mend lurches').click();
  const card = page.getByRole('region', { name: 'Lurches' });
  await expect(card).toContainText('None.');
  await page.evaluate(() => {
    for (let count = 0; count < 12; count++)
      window.sandtable.dab({ brush: 'raise', x: 0, z: 0, radius: 1.9, strength: 1 });
  });
  const peak = await table.ground(0, 0);
  await card.getByRole('button', { name: 'A lone vertex' }).click();
  await expect(card).toContainText(/From \d+% to 75%/);
  expect(await table.ground(0, 0)).toBe(peak);
  await table.button('Apply the mend').click();
  await expect(card).toContainText('None.');
  expect(await table.ground(0, 0)).toBeLessThan(peak);
  await page.keyboard.press('Control+z');
  await expect(card).toContainText('A lone vertex');
  expect(await table.ground(0, 0)).toBe(peak);
});
