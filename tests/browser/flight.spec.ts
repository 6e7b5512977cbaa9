import { expect, test } from './table';

test("the article's experiments", async ({ page, table }) => {
  await table.openPanel('Fly height');
  await page.getByText("The article's experiments").click();

  await test.step('an experiment explains its node under both models, and holds a height as JASS', async () => {
    await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await table.button('Different axes').click();
    const explanation = page.getByRole('region', { name: 'Why this node has its height' });
    await expect(explanation).toContainText('Node 17, 17 flies at 192 u');
    await expect(explanation).toContainText('+ (256 − 128) / 2');
    await table.set({ 'fly.model': 'engine' });
    await expect(explanation).toContainText('256 × 48 / 64');

    await table.button('Odd peak').click();
    await page.keyboard.press('z');
    const profile = page.getByRole('region', { name: 'Profile of the route' });
    await expect(profile).toContainText('Least clearance 400 u');
    await page.getByRole('checkbox', { name: 'Hold a height' }).check();
    await expect(page.locator('.flyer-label')).toContainText('Set fly height to 400 u');
    await table.set({ 'flyer.hold': 200 });
    await expect(profile).toContainText('Collides: 56 u');

    await table.button('Copy JASS').click();
    await expect(table.notice('as JASS')).toBeVisible();
    const jass = await page.evaluate(() => navigator.clipboard.readText());
    const heights = [...jass.matchAll(/Height\[\d+\] = (\S+)/g)].map(([, units]) => Number(units));
    // The points are a tile apart, and the surface falls by 64 in a tile from the peak of 256.
    expect(Math.min(...heights)).toBeGreaterThanOrEqual(-56);
    expect(Math.min(...heights)).toBeLessThanOrEqual(-24);
    expect(Math.max(...heights)).toBe(200);

    const grid = await table.downloadBy(() => table.button('Grid as CSV').click());
    expect(Buffer.from(grid.bytes).toString()).toMatch(/^17,17,2,2,4,4\r?$/m);
  });

  await table.set({ 'fly.model': 'article' });

  await test.step('the profile follows a ridge as it is raised under the route', async () => {
    await table.button('Bridge').click();
    await table.set({ 'fly.profile': true, 'flyer.holds': true, 'flyer.hold': 400 });
    const profile = page.getByRole('region', { name: 'Profile of the route' });
    await expect(profile).toContainText('Least clearance 144 u');
    // A full dab lifts its centre by a quarter of its radius, so this peak of 256 u gains as much again.
    await table.dab({ x: -2, z: -2, radius: 16 });
    await expect(profile).toContainText('Collides: 112 u');
  });

  await test.step('the Inspect card keeps off its node, and labels off the flags and the cards', async () => {
    await table.button('Odd peak').click();
    await table.set({ 'fly.profile': true });
    await expect(page.locator('.flyer-label')).toBeVisible();
    await expect(page.locator('.card.profile')).toBeVisible();
    const overlaps = (first, second) =>
      page.evaluate(
        (selectors) => {
          const [some, others] = selectors.map((selector) =>
            [...document.querySelectorAll(selector)].map((element) => element.getBoundingClientRect()),
          );
          if (some.length === 0 || others.length === 0) return 'nothing to compare';
          return some.some((a) =>
            others.some((b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom),
          );
        },
        [first, second],
      );
    await expect.poll(() => overlaps('.card', '#sketch .chosen')).toBe(false);
    await expect.poll(() => overlaps('.flyer-label', '#sketch text, .card')).toBe(false);
  });
});
