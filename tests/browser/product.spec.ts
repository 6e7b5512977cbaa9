import AxeBuilder from '@axe-core/playwright';
import { decode } from 'fast-png';
import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { jsonAt, textFile } from '../support/files';
import { expect, test } from './table';

test('the first frame needs under 750 kB of script, and a still level draws nothing more', async ({
  page,
  server,
  tableIn,
}) => {
  const scripts = new Set();
  page.on('request', (request) => request.url().endsWith('.js') && scripts.add(new URL(request.url()).pathname));
  const table = await tableIn(page);
  await table.start(server);
  const sizes = [...scripts].map((path) => gzipSync(readFileSync(`dist/app${path}`)).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(750_000);

  const framesDrawn = (hasNotice = false) =>
    page.evaluate(async (hasNotice) => {
      const { fenceSync } = WebGL2RenderingContext.prototype;
      let count = 0;
      WebGL2RenderingContext.prototype.fenceSync = function (...values) {
        count++;
        return fenceSync.apply(this, values);
      };
      if (hasNotice) await window.sandtable.open([new File([], 'empty.asc')]).catch(() => undefined);
      for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
      return count;
    }, hasNotice);
  await expect.poll(framesDrawn).toBe(0);
  expect([await framesDrawn(true), await table.notice('empty.asc').count()]).toEqual([0, 1]);
  await table.set({ 'clock.paused': false });
  await expect.poll(framesDrawn).toBeGreaterThan(0);
});

test('the shell is drawn from the descriptions', async ({ page, table }) => {
  await test.step('straight after ready, with no input, every panel is filled', async () => {
    const rowCounts = await page
      .locator('#panels > .lil-gui')
      .evaluateAll((panels) =>
        panels.map((panel) => [
          panel.querySelector('.lil-title').textContent,
          panel.querySelectorAll('[data-param]').length > 0,
        ]),
      );
    const titles = [
      'Path',
      'Terrain',
      'Spring map',
      'Place',
      'Unit',
      'Mount',
      'Overlays',
      'Markers',
      'Fly height',
      'Fog and frustum',
      'Views',
      'Quality',
    ];
    // Views lists bookmarks, and has no parameters.
    expect(rowCounts).toEqual(titles.map((title) => [title, title !== 'Views']));
  });

  await test.step('Ctrl+K runs the commands of another mode and the functions of a script, and undo steps have names', async () => {
    async function find(words) {
      await page.keyboard.press('Control+k');
      await page.keyboard.type(`${words}\n`);
    }
    await table.open(textFile('a.bsl', 'func void widen(void)\n{\ngs_fov_set 80\n}\n'));
    await expect(table.button('Undo')).toHaveAttribute('title', 'Undo: Open a.bsl (Ctrl+Z)');
    await find('run widen');
    expect(await table.get('frustum.fov')).toBe(80);
    await find('frame on');
    expect(await table.get('mode')).toBe('script');
    await page.keyboard.press('Control+z');
    await expect(table.button('Redo')).toHaveAttribute('title', 'Redo: Open a.bsl (Ctrl+Y or Ctrl+Shift+Z)');
  });

  await test.step("a dialog's fields have tooltips and resets, and Enter confirms it from a list", async () => {
    await table.fileMenu('New…');
    const dialog = page.getByRole('dialog', { name: 'New terrain' });
    await table.field('Cell').fill('7');
    await dialog.locator('.reset:visible').click();
    await expect(table.field('Cell')).toHaveValue('2');
    await expect(dialog.locator('label:not([title])')).toHaveCount(0);
    await dialog.getByRole('combobox', { name: 'Land' }).press('Enter');
    await expect(table.notice('257 × 257 vertices, 512 × 512 m')).toBeVisible();
  });
});

test('a first visit', async ({ page, table }) => {
  await test.step('a new user gets a hint once, finds things with Ctrl+K, resets them and saves a screenshot', async () => {
    const hint = page.getByRole('region', { name: 'Three things to try' });
    await expect(hint).toBeVisible();
    async function find(words, typed = '') {
      await page.keyboard.press('Control+k');
      await page.keyboard.type(`${words}\n${typed}`);
    }
    await find('vertical fov', '70\n');
    await find('river depth', '3,5\n');
    await find('tape');
    await find('quality');
    await page.keyboard.press('ArrowDown');
    const values = () =>
      Promise.all(['frustum.fov', 'tool.river.depth', 'mode', 'place.tool', 'view.quality'].map(table.get));
    expect(await values()).toEqual([70, 3.5, 'place', 'tape', 'low']);
    await page.locator('[data-param="view.quality"] .reset').click();
    expect([await table.get('view.quality'), await hint.count()]).toEqual(['auto', 0]);

    await table.set({ 'frustum.far': 50 });
    await table.drawEverything();
    const { name, bytes } = await table.downloadBy(() => find('screenshot'));
    const { width, height, data } = decode(bytes);
    expect([name, width, height, new Set(data).size > 50]).toEqual(['Lakeside.png', 1280, 720, true]);
    await table.start();
    await expect(hint).toHaveCount(0);
  });

  await test.step('colours and lists have resets, and a planet goes back to its own preset', async () => {
    const resetOf = (label) => page.locator('.lil-controller, .choice', { hasText: label }).locator('.reset:visible');
    await table.openPanel('More: colour');
    const red = await table.get('fog.red');
    await expect(resetOf('Fog colour')).toHaveCount(0);
    await table.set({ 'fog.red': 0 });
    await resetOf('Fog colour').click();
    expect(await table.get('fog.red')).toBe(red);

    await table.set({ mode: 'ride' });
    const saddles = page.getByRole('combobox', { name: 'Saddle' });
    const first = await saddles.inputValue();
    await saddles.selectOption({ index: 1 });
    await resetOf(/^Saddle/).click();
    await expect(saddles).toHaveValue(first);

    // A choice that is refused says why, and the list goes back.
    await table.open(
      textFile('Saddles.csv', readFileSync('assets/mounts/SaddleTable.csv', 'utf8').split('\n', 2).join('\n')),
    );
    await page.locator('[data-param="mount.animal"] select').selectOption('Elephant');
    await expect(table.notice('no saddle has the elephant')).toBeVisible();
    await expect(page.locator('[data-param="mount.animal"] .lil-display')).toHaveText('Horse');

    await table.set({ mode: 'planet' });
    await page.getByLabel('Planet preset').selectOption('desert');
    const { radiusMeters, nodes } = jsonAt('assets/planets/desert.json');
    await table.set({ 'planet.mountainHeight': 5, 'planet.radius': 1e6 });
    await resetOf('Mountain height').click();
    expect(await table.get('planet.mountainHeight')).toBe(nodes.mountainHeight.value);
    await resetOf('Desert').click();
    await expect.poll(() => table.get('planet.radius')).toBe(radiusMeters);
  });
});

test('each example opens, and its screen has tooltips and no serious fault of accessibility', async ({
  page,
  table,
}) => {
  async function check(label) {
    // Otherwise it opens a second page for each run, and works out a selector for every element that passes.
    const axe = new AxeBuilder({ page }).setLegacyMode().options({ resultTypes: ['violations'] });
    const { violations } = await axe.analyze();
    const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
    expect
      .soft(
        serious.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
        label,
      )
      .toEqual([]);
    const bare = page.locator(
      ':is(#toolbar, #tools, #panels, #drawer) :is(button, input, select, textarea):not(.lil-title, [title], [title] *)',
    );
    expect.soft(await bare.evaluateAll((all) => all.map(({ outerHTML }) => outerHTML)), label).toEqual([]);
  }
  await check('the start');
  for (const [name, shown] of [
    ['Mountain pass', '.profile canvas'],
    ['Proving ground', '.workbench .cm-content'],
    ['Night street', '.functions .list button'],
    ['Tiltyard', '.card.ride meter'],
    ['New world', '[data-param="planet.seed"]'],
  ]) {
    await table.button('Examples').click();
    await page.getByRole('button', { name }).click();
    await expect(page.locator(shown).first()).toBeVisible();
    await check(name);
  }
  await page.keyboard.press('?');
  await check('the keys');
  for (const line of await page.locator('.key-guide section > :last-child').all())
    await expect(line).toBeInViewport({ ratio: 1 });
});
