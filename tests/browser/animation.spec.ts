import { expect, flatAsc, test } from './table';

test('a walk is made by dragging a foot, pinning it and mirroring, and is written into the script', async ({
  page,
  table,
}) => {
  await table.open(flatAsc(65));
  await table.button('Script').click();
  await table.button('Keys').click();
  const keys = page.getByRole('region', { name: 'Keys' });
  const press = (name) => keys.getByRole('button', { name, exact: true }).filter({ visible: true }).click();
  const keyOf = (piece, frame) => keys.locator(`.key[data-piece="${piece}"][data-frame="${frame}"]`);
  async function middleOf(locator) {
    await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
    const { x, y, width, height } = await locator.boundingBox();
    return [x + width / 2, y + height / 2];
  }
  async function dragFoot(right, down) {
    const [x, y] = await middleOf(page.locator('#sketch .limb').first());
    await table.drag([x, y], [x + right, y + down]);
  }
  const rulerAt = (frame) => middleOf(keys.locator(`.ruler span[data-frame="${frame}"]`));

  await press('New walk');
  await press('hips');
  await keys.getByLabel('move y').fill('-2');
  await page.keyboard.press('Enter');
  await dragFoot(-45, 0);
  await expect(keyOf('lshin', 0)).toBeVisible();
  await page.keyboard.press('p');
  await expect(keys.locator('.pin')).toHaveCount(1);
  await page.mouse.click(...(await rulerAt(28)));
  await dragFoot(0, -25);

  // The whole frame is dragged in time, as one undo step.
  const [x, y] = await middleOf(keys.locator('.all .key[data-frame="28"]'));
  await table.drag([x, y], [(await rulerAt(32))[0], y]);
  await expect(keyOf('lthigh', 32)).toBeVisible();
  await page.keyboard.press('ControlOrMeta+z');
  await expect(keyOf('lthigh', 28)).toBeVisible();

  await press('Mirror left to right');
  await expect(keyOf('rthigh', 8)).toBeVisible();
  await expect(keys.locator('.status')).toHaveText('Runs as KeyedWalk() in walker.bos');
  await page.evaluate(() => sandtable.step(240));
  await expect(page.getByText('0.0 e · 0 cm a step')).toBeVisible();

  await press('Code');
  await page.getByRole('region', { name: 'Workbench' }).locator('.cm-content').press('ControlOrMeta+End');
  await expect(page.locator('.cm-content')).toContainText('call-script StopKeyedWalk();');
});
