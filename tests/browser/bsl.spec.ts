import { expect, flatAsc, pixelOf, test } from './table';

const file = (name, text) => ({ name, bytes: Buffer.from(text) });
const MAIN =
  'func void main(void)\r\n{\r\n\tgl_fog_start=.9\r\n\tchr_delete Guard\r\n\tgl_fog_start_changeto .99 60\r\n}\r\nfunc void narrow { gs_fov_set 30 }\r\n';

test('scripts, console, timeline, editor and sliders all move the same values', async ({ page, table }) => {
  await table.open(file('LAB_MAIN.BSL', MAIN));
  await expect(table.notice('chr_delete')).toHaveCount(1);
  await table.step(30);
  await expect(table.field('Fog start')).toHaveValue('0.945');
  await table.button('Zoom in on the timeline').click();
  await expect(page.getByRole('slider', { name: 'Frame of the scripts' })).toHaveAttribute('min', '15');
  await table.field('Go to frame').fill('2');
  await page.keyboard.press('Enter');
  await expect(table.field('Fog start')).toHaveValue('0.903');
  await page.getByRole('slider', { name: 'Frame of the scripts' }).fill('10');
  await expect(table.field('Fog start')).toHaveValue('0.915');
  await expect(table.button('Run narrow')).toContainText('fog');
  await table.button('Run narrow').click();
  await expect(table.field('Vertical FOV')).toHaveValue('30');

  // These letters are all shortcuts too.
  await page.keyboard.press('/');
  await page.keyboard.type('gs_far');
  await page.keyboard.press('Tab');
  await page.keyboard.type('900\ndmsg <b>river</b>\n');
  await expect(page.getByRole('log')).toContainText('<b>river</b>');
  await page.keyboard.press('ArrowUp');
  await page.keyboard.press('ArrowUp');
  await expect(table.field('BSL console')).toHaveValue('gs_farclipplane_set 900');
  expect([await table.get('frustum.far'), await table.get('mode'), await table.get('view.clear')]).toEqual([
    900,
    'sculpt',
    false,
  ]);

  await table.button('Scripts').click();
  await page.locator('.cm-line', { hasText: 'gl_fog_start=.9' }).click();
  await page.keyboard.type('*');
  await expect(page.locator('.cm-lintRange-error')).toHaveText('*');
  await expect(table.button('Go to the first problem')).toContainText('LAB_MAIN.BSL:3:17');
  await table.button('Go to the first problem').click();
  await page.keyboard.press('Delete');
  await page.keyboard.type('3');
  await expect(table.field('Fog start')).toHaveValue('0.94');
  expect(await page.evaluate(async () => (await window.sandtable.export('bsl')).text())).toBe(
    MAIN.replace('=.9', '=.93'),
  );
  await table.button('Stop').first().click();
  await expect(table.field('Fog start')).toHaveValue('0.925');
});

test("the fog's card", async ({ page, table }) => {
  await test.step('fog is set by eye on the ground, on scenery and on the ruler, and compiles nothing', async () => {
    await table.open(flatAsc(65));
    await table.open(
      file('roof.obj', 'v -5 0 -5\nv 5 0 -5\nv 0 0 5\nv -5 20 -5\nv 5 20 -5\nv 5 20 5\nv -5 20 5\nf 1 2 3\nf 4 5 6 7'),
    );
    await table.set({ 'scenery.x': 0, 'scenery.z': 0, 'scenery.y': 0, 'fog.red': 1, 'fog.green': 0, 'fog.blue': 1 });
    await table.lookDownOn(0, 50, 0);
    for (const [name, x, id, meters] of [
      ['Place fog end', -20, 'fog.endMeters', 50],
      ['Place fog start', 0, 'fog.startMeters', 30],
    ]) {
      // prettier-ignore
      await table.button(name).click();
      await page.mouse.click(...pixelOf(x, 0, 50));
      expect(await table.get(id)).toBeCloseTo(meters, 1);
    }
    const [roof] = await table.pixels(640, 360);
    const [ground] = await table.pixels(...pixelOf(-20, 0, 50).map(Math.round));
    // The roof is grey, and any fog on it would take its green away.
    expect([roof[1] > 0.8 * roof[0], ground, await table.ground(-20, 0)]).toEqual([true, [255, 0, 255], 0]);

    // Low compiles a shader when the picture first moves without the brush ring in it, which the drag below also does.
    await table.button('Ruler').hover();
    await page.evaluate(async () => {
      for (let frame = 40; frame >= 0; frame--) {
        window.sandtable.set('camera.yaw', 0.01 * frame);
        await new Promise(requestAnimationFrame);
      }
      const link = WebGL2RenderingContext.prototype.linkProgram;
      window.linked = [];
      WebGL2RenderingContext.prototype.linkProgram = function (program) {
        window.linked.push(this.getShaderSource(this.getAttachedShaders(program)[1]).slice(-600));
        link.call(this, program);
      };
    });
    await table.button('Ruler').click();
    const handle = page.getByRole('slider', { name: 'Start on the ruler' });
    const { x, y } = await handle.boundingBox();
    const mark = await page.locator('.ruler .ticks div', { hasText: /^10 m/ }).boundingBox();
    await table.drag([x + 12, y + 12], [mark.x, y + 12]);
    expect(await table.get('fog.startMeters')).toBeCloseTo(10, 0);
    await table.set({ 'fog.start': 0.925, 'frustum.fov': 60 });
    await expect(page.locator('.ruler tr', { hasText: 'Start' })).toHaveText(
      ['Start', '0.925', '53.07', '5.31', '17.41'].join(''),
    );
    await table.pixels(640, 360);
    expect(await page.evaluate(() => window.linked)).toEqual([]);

    // The line of a plane is drawn where that plane cuts the slope that the camera sees.
    await table.set({
      'camera.x': -30,
      'camera.y': 10,
      'camera.pitch': -30,
      'fog.startMeters': 20,
      'fog.planes': true,
    });
    expect(await table.pixels(640, 360)).toEqual([[143, 219, 161]]);
  });

  await test.step('keys reach what they are meant for, after a list, a menu and the workbench', async () => {
    await table.openPanel('More: colour');
    await table.set({ 'fog.sky': 'night' });
    await page.locator('[data-param="fog.sky"] select').focus();
    await page.keyboard.press('d');
    expect.soft(await table.get('fog.sky')).toBe('night');

    await table.button('File').click();
    await page.keyboard.press('Escape');
    expect.soft(await page.locator(':popover-open').count()).toBe(0);

    await page.keyboard.press('/');
    await page.keyboard.press('Escape');
    await table.set({ mode: 'script' });
    await expect(table.field('BSL console')).toBeHidden();
    await page.keyboard.type('/gl_fog');
    await expect(table.field('BSL console')).toHaveValue('gl_fog', { timeout: 5000 });
  });
});
