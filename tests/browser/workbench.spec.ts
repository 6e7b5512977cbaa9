import { zipSync } from 'fflate';
import { readCob } from '../../src/cob/core';
import { fixture, textFile } from '../support/files';
import { gltfFile, TRIANGLE_BYTES } from '../support/unit-files';
import { autosaved } from './storage';
import { expect, flatAsc, test } from './table';

const SCRIPT = `piece base, turret, barrel, flare, thigh, shin;
static-var turns;
Create() {
\tvar n;
\twhile (1) {
\t\tmove base to y-axis [4] speed [6];
\t\tsleep 1000;
\t\tturns = turns + 1;
\t}
}
`;

/** The test model on the workbench, paused at frame 0. */
async function openRig(page, table) {
  await table.open(flatAsc(65));
  await table.chooseBy(() => table.fileMenu('Open…'), fixture('cob/rig.s3o'), textFile('rig.bos', SCRIPT));
  const bench = page.getByRole('region', { name: 'Workbench' });
  await expect(bench).toContainText('Frame 0');
  const line = (number) => bench.locator('.cm-line').nth(number - 1);
  return { bench, line, piece: (name) => bench.locator('.tree > div', { hasText: name }) };
}

test('an edit runs at once, a bad one is marked and changes nothing, and undo reaches the text', async ({
  page,
  table,
}) => {
  const { bench, line, piece } = await openRig(page, table);
  await expect(table.notice('lacks rig1.tga, rig2.tga')).toBeVisible();
  await table.step(20);
  await piece('base').click();
  await expect(table.field('move y')).toHaveValue('2');

  await line(6).click();
  await page.keyboard.press('End');
  for (let count = 0; count < 3; count++) await page.keyboard.press('Backspace');
  await expect(bench).toContainText('The last good script runs on');
  await expect(bench.locator('.cm-lintRange-error, .cm-lintPoint-error').first()).toBeAttached();
  await expect(table.field('move y')).toHaveValue('2');
  await page.keyboard.insertText('9];');
  await expect(table.field('move y')).toHaveValue('3');
  await expect(bench).toContainText('Frame 10');

  await page.keyboard.press('Enter');
  await page.keyboard.type('hide tur');
  await expect(page.getByRole('option', { name: /^turret/ }).last()).toBeVisible();
  await page.keyboard.press('Escape');
  await autosaved(table);
  await table.start();
  await table.button('Script').click();
  await page.getByRole('combobox', { name: 'Unit' }).selectOption('1');
  await expect(line(7)).toHaveText('\t\thide tur');

  await line(1).click();
  await page.keyboard.insertText('// mine');
  await page.keyboard.press('Control+z');
  await expect(line(1)).not.toContainText('mine');
});

test('the timeline scrubs and loops, a breakpoint stops, and the exports download', async ({ page, table }) => {
  const { bench, line } = await openRig(page, table);
  await bench.locator('.cm-lineNumbers .cm-gutterElement', { hasText: /^8$/ }).click();
  await table.step(200);
  await expect(bench).toContainText('Stopped before line 8');
  await expect(bench).toContainText('Frame 31');
  await expect(bench.locator('.values').last()).toHaveText('turns0');
  await expect(line(8)).toHaveClass(/cm-present/);
  await table.button('Next frame').click();
  await expect(bench.locator('.values').last()).toHaveText('turns1');

  await table.button('Plot').click();
  await bench.getByRole('combobox', { name: 'Axis' }).selectOption({ label: 'move y-axis' });
  await page.getByRole('slider', { name: 'Timeline' }).fill('5');
  await expect(bench).toContainText('1 elmos');
  await page.locator('#view').focus();
  await page.keyboard.press('[');
  await table.field('Loop to').fill('10');
  await page.keyboard.press('Enter');
  await table.step(14);
  await expect(bench).toContainText('Frame 6');

  async function exported(name) {
    await table.button('Export unit').click();
    return table.downloadBy(() => page.getByRole('button', { name }).click());
  }
  expect(await exported(/The source/)).toEqual(textFile('rig.bos', SCRIPT));
  expect(readCob(await exported(/Compiled for/)).functions.map(({ name }) => name)).toEqual(['Create']);
  expect(Buffer.from((await exported(/Frames 5 to 10/)).bytes).toString('latin1')).toMatch(/^glTF.*"animations"/s);
});

test('a pose and a fault are put right', async ({ page, table }) => {
  const { bench, line, piece } = await openRig(page, table);

  await test.step('a piece is posed with the gizmo, and given back to its script', async () => {
    await piece('turret').click();
    await table.step(0);
    const tip = await page
      .locator('#sketch path.axis-y.ink')
      .first()
      .evaluate((path) => {
        const { x, y } = path.getPointAtLength(path.getTotalLength() * 0.9);
        return [x, y];
      });
    await table.drag(tip, [tip[0], tip[1] - 40]);
    await expect.poll(async () => Number(await table.field('move y').inputValue())).toBeGreaterThan(2);
    await table.field('turn x').fill('30');
    await page.keyboard.press('Enter');
    await table.button('Reset pose').click();
    await expect(table.button('Key this pose')).toBeDisabled();
    await expect(table.field('turn x')).toHaveValue('0');
  });

  await test.step('a click on an error lets the user type its cure, and its notice goes', async () => {
    const broken = textFile('rig.bos', SCRIPT.replace('sleep 1000', 'sleep '));
    await table.chooseBy(() => table.fileMenu('Open…'), broken);
    await expect(table.notice('rig.bos:7:')).toBeVisible();
    await bench.locator('.status').click();
    await page.keyboard.type('5');
    await expect(line(7)).toHaveText('\t\tsleep 5;');
    await expect(table.notice('rig.bos:7:')).toBeHidden();

    await page.keyboard.press('Backspace');
    await bench.locator('.log .error').press('Enter');
    await page.keyboard.type('6');
    await expect(line(7)).toHaveText('\t\tsleep 6;');
  });
});

test('units come from archives and from drops', async ({ page, table }) => {
  await test.step('a .bin or a .gltf.lua that is dropped alone reshapes the model', async () => {
    async function drop(...files) {
      const dataTransfer = await page.evaluateHandle(
        (entries) => {
          const transfer = new DataTransfer();
          for (const [name, bytes] of entries) transfer.items.add(new File([new Uint8Array(bytes)], name));
          return transfer;
        },
        files.map(({ name, bytes }) => [name, [...bytes]]),
      );
      await page.dispatchEvent('#panels', 'drop', { dataTransfer });
      await expect(table.notice(files.at(-1).name).first()).toBeVisible();
    }
    /** The width of the exported model, in elmos. */
    async function exportedWidth() {
      const glb = await page.evaluate(async () => (await window.sandtable.export('animation')).text());
      return 8 * Number(/"max":\[([\d.]+),[\d.]+,/.exec(glb)[1]);
    }
    const script = textFile('unit.bos', 'piece base; Create() { sleep 1; }');
    await drop(gltfFile({ buffers: [{ uri: 'unit.bin' }] }), { name: 'unit.bin', bytes: TRIANGLE_BYTES }, script);
    await expect.poll(exportedWidth).toBe(1);
    await drop({ name: 'unit.bin', bytes: new Uint8Array(new Float32Array(TRIANGLE_BYTES.buffer).with(3, 5).buffer) });
    await expect.poll(exportedWidth).toBe(5);
    await drop(textFile('unit.gltf.lua', 'return { elmosPerUnit = 2 }'));
    await expect.poll(exportedWidth).toBe(10);
  });

  await test.step('a unit is chosen from a zip, and a .cob alone shows as a disassembly', async () => {
    const model = fixture('cob/rig.s3o').bytes;
    const spin = fixture('cob/spin.cob').bytes;
    const entries = { 'scripts/mast.cob': spin, 'objects3d/mast.s3o': model, 'scripts/crane.bos': Buffer.from(SCRIPT) };
    await table.open({ name: 'game.sdz', bytes: zipSync(entries) });
    await page.keyboard.type('mas');
    await page.keyboard.press('Enter');
    const bench = page.getByRole('region', { name: 'Workbench' });
    await expect(bench.locator('.cm-content')).toContainText('spin');
    await table.button("Game's units…").click();
    await table.button('crane').click();
    await expect(table.notice('crane runs crane.bos on stand-in boxes')).toBeVisible();
  });
});

test("the example's walker", async ({ page, table }) => {
  await test.step('trees do not hide the unit on the workbench', async () => {
    /** How many of the pixels around the unit have its orange. */
    async function orangeOnBench() {
      await table.button('Script').click();
      const pixels = await table.pixels(400, 90, 180, 240, 7);
      return pixels.filter(([red, green, blue]) => red > 1.5 * green && green > 1.5 * blue).length;
    }
    await table.open(flatAsc(33));
    const inTheOpen = await orangeOnBench();
    await table.button('Place').click();
    await table.lookDownOn(0, 200, 0);
    await table.set({ 'place.tool': 'scatter', 'scatter.kind': 'fir', 'scatter.radius': 60, 'scatter.spacing': 4 });
    await page.mouse.click(640, 360);
    await expect(page.getByRole('button', { name: /^Undo/ })).toHaveAttribute('title', /Scatter/);
    expect(inTheOpen).toBeGreaterThan(50);
    expect(await orangeOnBench()).toBeGreaterThan(inTheOpen / 2);
  });

  await table.button('Sculpt').click();

  await test.step('the walker takes orders, and a thousand of it cost no more draw calls than one', async () => {
    await table.open(flatAsc(129));
    await table.button('Script').click();
    await table.button('Log').click();
    await page.mouse.click(200, 250);
    await table.button('Attack').click();
    await table.step(180);
    await expect(page.locator('.workbench .log')).toContainText(/FireWeapon1\(\).*AimWeapon1\(/);
    await page.getByRole('combobox', { name: 'Function' }).selectOption('QueryWeapon1');
    await table.field('Arguments').fill('0');
    await table.button('Call').click();
    await expect(page.locator('.workbench .log')).toContainText(/QueryWeapon1 returned 0, and set argument 1 to [56]/);

    await table.button('New take').click();
    const drawsWith = (count) =>
      page.evaluate((count) => {
        window.sandtable.set('unit.count', count);
        const gl = document.querySelector('canvas#view').getContext('webgl2');
        const instances = [];
        // Only counted, since software would take many seconds to draw them.
        for (const name of ['drawElements', 'drawArrays']) gl[name] = () => instances.push(1);
        for (const name of ['drawElementsInstanced', 'drawArraysInstanced'])
          gl[name] = (...values) => instances.push(values.at(-1));
        window.sandtable.step(0);
        return instances;
      }, count);
    const one = await drawsWith(1);
    const thousand = await drawsWith(1000);
    expect([thousand.length, thousand.filter((count) => count === 1000).length]).toEqual([one.length, 2]);
  });
});
