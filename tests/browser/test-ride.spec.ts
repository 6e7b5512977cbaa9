import { expect, flatAsc, pixelOf, test } from './table';

const at = (x, z) => pixelOf(x, z, 300);

test('the test ride flags a bend, follows the drag that mends it, and compares saddles', async ({ page, table }) => {
  await table.open(flatAsc(129));
  await table.lookDownOn(0, 300, 0);
  await table.button('Road').click();
  for (const place of [at(-90, -10), at(-60, -10), at(-70, -25)]) await page.mouse.click(...place);
  await page.keyboard.press('Enter');
  await table.button('Test ride').click();
  const card = page.getByRole('region', { name: 'Test ride' });
  await expect(card).toContainText('A sprint needs 19.6 m');
  await expect(page.locator('.road-flag')).toContainText(['Tight bend']);

  await card.locator('.u-over').hover();
  await expect(page.locator('#sketch .road-mark')).toHaveCount(1);

  await page.mouse.move(...at(-70, -25));
  await page.mouse.down();
  await page.mouse.move(...at(60, -10));
  await expect(card).toContainText('No flags');
  await page.mouse.up();

  await table.button('Saddles').click();
  await expect(card.locator('tr').nth(1)).toContainText('Horse_Speed');
  await table.button('Watch').click();
  await table.step(20 * 60);
  await expect(table.notice('The test rider took')).toBeVisible();
  expect(await table.get('mode')).toBe('sculpt');
});
