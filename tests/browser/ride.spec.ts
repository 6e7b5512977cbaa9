import { textFile } from '../support/files';
import { expect, test } from './table';

test('the keyboard rides', async ({ page, table }) => {
  await test.step('the keyboard rides the horse, and the tables can be tuned under way', async () => {
    const speedAfter = (ticks) => table.step(ticks).then(() => table.get('mount.speed'));
    const editorX = await table.get('camera.x');
    await table.button('Ride').click();
    await page.keyboard.down('w');
    expect([await speedAfter(30), await speedAfter(30), await speedAfter(60)]).toEqual([250, expect.closeTo(600), 750]);
    await expect(page.locator('#drawer')).toContainText('750 cm/s');
    await table.button('Speed').click();
    await expect(page.locator('.speed-pane canvas')).toBeVisible();

    await table.field('Run speed').fill('900');
    expect(await speedAfter(30)).toBe(900);
    // lil-gui stops key events from bubbling, and the key must not stick.
    await page.keyboard.up('w');
    await page.keyboard.press('Enter');
    expect(await speedAfter(200)).toBe(0);

    const yaw = await table.get('camera.yaw');
    for (const key of ['Shift', 'W', 'D']) await page.keyboard.down(key);
    expect(await speedAfter(150)).toBe(1200);
    expect(Math.sin((((await table.get('camera.yaw')) - yaw) * Math.PI) / 180)).toBeGreaterThan(0.5);
    for (const key of ['D', 'W', 'Shift']) await page.keyboard.up(key);

    await page.keyboard.down('s');
    expect(await speedAfter(200)).toBe(-125);
    await page.keyboard.press('Escape');
    expect([await table.get('mode'), await table.get('camera.x')]).toEqual(['sculpt', editorX]);
  });

  await page.keyboard.up('s');
  await table.set({ mode: 'ride', 'saddle.RunSpeed': 750 });
  await table.step(200);
  await page.keyboard.press('Escape');

  await test.step('the clock pauses, steps and runs', async () => {
    await page.keyboard.press('r');
    await page.keyboard.down('w');
    await table.button('Step').click();
    await page.keyboard.press('.');
    const stepped = await table.get('mount.speed');
    expect([stepped > 0, stepped < 100, await table.get('clock.paused')]).toEqual([true, true, true]);
    await page.keyboard.press('Space');
    await expect.poll(() => table.get('mount.speed')).toBe(750);
  });
});

test('a table is opened, tuned in the lab, ridden against its ghost and exported', async ({ page, table }) => {
  const text = '---;Run Speed;HideMane;Seat\r\n9001;800,5;True;(X=1)\r\n';
  await table.open(textFile('My saddles.csv', text));
  await expect(table.open(textFile('bad.csv', text.replace('800,5', 'fast')))).rejects.toThrow(
    '"fast" is not a number',
  );

  await table.button('Replay').click();
  await table.button('Record').click();
  await page.keyboard.down('w');
  await table.step(120);
  await page.keyboard.up('w');
  await table.button('Stop').click();

  await table.button('Tables').click();
  await table.field('9001 Run Speed').fill('600');
  await page.keyboard.press('Enter');
  const { name, bytes } = await table.downloadBy(() => table.button('Export table').click());
  expect([name, Buffer.from(bytes).toString()]).toEqual(['My saddles.csv', text.replace('800,5', '600,0')]);

  await table.button('Speed').click();
  await table.field('Seconds to Run speed').fill('2');
  await page.keyboard.press('Enter');
  await table.button('Replay').click();
  await table.button('Replay').last().click();
  await table.step(60);
  // The rates were halved, so the ride has just reached WalkSpeed.
  expect(await table.get('mount.speed')).toBeCloseTo(250);
  await table.step(60);
  await expect(table.notice('from the ghost of the old tables')).toBeVisible();
});

test('a gamepad walks, looks, dismounts, and has its zones tuned on the diagram', async ({ page, table }) => {
  const hold = (axes, pressed = -1) =>
    page.evaluate(
      async ([axes, pressed]) => {
        const buttons = Array.from({ length: 17 }, (_, index) => ({ pressed: index === pressed }));
        navigator.getGamepads = () => [null, { mapping: 'standard', axes, buttons }];
        await new Promise(requestAnimationFrame);
      },
      [axes, pressed],
    );
  await table.set({ mode: 'ride', 'ride.lab': 'stick' });
  await hold([0.15, -0.45, 0, 0]);
  await table.step(60);
  expect(await table.get('mount.speed')).toBe(250);
  await expect(page.locator('.zones .now')).toContainText('Lean');

  const { x, y, width, height } = await page.getByRole('slider', { name: 'Forward to' }).boundingBox();
  await table.drag([x + width / 2, y + height / 2], [x + 30, y + 20]);
  await expect(page.locator('.zones .now')).toContainText('Forward');

  const pitch = await table.get('camera.pitch');
  await hold([0, 0, 0, 1], 3);
  await hold([0, 0, 0, 1]);
  await table.step(120);
  expect(await table.get('camera.pitch')).toBeLessThan(pitch - 1);
  await expect(page.locator('.card.ride')).toContainText('On foot');
});

test('the Mount panel', async ({ page, table }) => {
  await test.step('straight after ready, the Mount panel is filled and each animal is drawn in the next step', async () => {
    await table.lookDownOn(-27, (await table.ground(-27, 122)) + 8, 122);
    const { hasRow, pictures } = await page.evaluate(() => {
      const hasRow = document.querySelector('#panels [data-param="saddle.RunSpeed"]') !== null;
      const pictures = ['horse', 'rhino', 'elephant'].map((animal) => {
        window.sandtable.set('mount.animal', animal);
        return [...window.readBlock(600, 320, 80, 80)].join();
      });
      return { hasRow, pictures };
    });
    // Two animals that were still loading would both leave bare ground.
    expect([hasRow, new Set(pictures).size]).toEqual([true, 3]);
  });

  await test.step('no reset lies over its label, in any panel', async () => {
    for (const mode of ['ride', 'planet']) {
      await table.set({ mode });
      const clipped = await page.evaluate(() => {
        for (const folder of document.querySelectorAll('#panels .lil-closed')) folder.classList.remove('lil-closed');
        return [...document.querySelectorAll('#panels .reset')].flatMap((reset) => {
          const label = reset.closest('.lil-controller, .choice').querySelector('.lil-name, :scope > span');
          const text = document.createRange();
          text.selectNodeContents(label);
          const { left, width } = reset.querySelector('svg').getBoundingClientRect();
          return width > 0 && text.getBoundingClientRect().right > left ? label.textContent : [];
        });
      });
      expect(clipped).toEqual([]);
    }
  });
});

test('the mouse rides and tunes', async ({ page, table }) => {
  await test.step('a drag looks around, a click attacks once armed, and C only walks', async () => {
    await table.set({ mode: 'ride' });
    const yaw = await table.get('camera.yaw');
    for (const button of ['left', 'right']) await table.drag([400, 200], [480, 200], { button });
    await table.step(60);
    expect((await table.get('camera.yaw')) - yaw).toBeCloseTo(40, 0);

    const contours = await table.get('overlay.contours');
    for (const key of ['c', 'w']) await page.keyboard.down(key);
    await table.step(60);
    expect([await table.get('mount.speed'), await table.get('overlay.contours')]).toEqual([250, contours]);
    for (const key of ['c', 'w']) await page.keyboard.up(key);

    await page.keyboard.press('x');
    await page.keyboard.press('q');
    await table.step(120);
    await table.button('Tables').click();
    await page.getByRole('combobox', { name: 'Table', exact: true }).selectOption('attacks');
    await expect(page.locator('.grid .lit')).toHaveCount(0);
    await page.mouse.click(400, 200);
    await table.step(5);
    await expect(page.locator('.grid .lit')).toHaveCount(1);
  });

  await test.step('a number field takes its unit, and Esc leaves the value and Redo as they were', async () => {
    await table.set({ mode: 'ride', 'ride.lab': 'speed' });
    const time = table.field('Seconds to Run speed');
    await time.fill('2 s');
    await time.press('Enter');
    await expect(time).toHaveValue('2.00');
    await expect(table.notice('also changes Horse_Speed')).toBeVisible();
    await page.keyboard.press('Control+z');
    for (const field of [time, table.field('Run speed')]) {
      const before = await field.inputValue();
      await field.fill(field === time ? '3' : '9 m/s');
      await field.press('Escape');
      await expect(field).toHaveValue(before);
    }
    await page.keyboard.press('Control+Shift+z');
    await expect(time).toHaveValue('2.00');
  });
});
