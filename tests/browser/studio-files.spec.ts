import { decode, encode } from 'fast-png';
import { strFromU8, unzipSync } from 'fflate';
import { w3eBytes } from '../support/w3e';
import { STORED, w3xBytes } from '../support/w3x';
import { expect, test } from './table';

test('a 16-bit PNG opens through its dialog, and goes out again with its figures', async ({ page, table }) => {
  const data = Uint16Array.from({ length: 33 * 33 }, (_, at) => (at < 33 ? 0xffff : 0));
  const png = { name: 'North wall.PNG', bytes: encode({ width: 33, height: 33, channels: 1, depth: 16, data }) };
  await table.chooseBy(() => table.fileMenu('Open…'), png);
  const dialog = page.locator('dialog[open]');
  await table.field('White is').fill('50');
  await table.field('Cell').fill('4');
  await expect(dialog).toContainText('33 × 33 vertices, 128 × 128 m. Heights from 0 to 50 m.');
  await dialog.getByRole('button', { name: 'Open' }).click();
  await expect(table.notice('Opened North wall.PNG')).toBeVisible();
  expect([await table.ground(0, -64), await table.ground(0, 64)]).toEqual([50, 0]);

  await table.button('Export').click();
  await table.button('16-bit PNG (.png)…').click();
  await expect(dialog).toContainText('33 × 33');
  const written = await table.downloadBy(() => table.button('Download').click());
  expect(written.name).toBe('North wall_cell4m_0to50m.png');
  expect(decode(written.bytes).data).toEqual(data);

  await table.button('Export').click();
  await table.button('Unity…').click();
  await expect(dialog).toContainText('X 128, Y 50.0008, Z 128');
  const zip = unzipSync((await table.downloadBy(() => table.button('Download').click())).bytes);
  // Unity reads the south row first.
  expect([zip['heightmap.raw'][0], zip['heightmap.raw'].at(-1)]).toEqual([0, 255]);
  expect(JSON.parse(strFromU8(zip['placed.json'])).placed.map(({ kind }) => kind)).toEqual(['start']);
});

test('ground is made, reshaped and opened', async ({ page, table }) => {
  await test.step('New, Crop and Resize are one undo step each, and warn about odd vertices', async () => {
    const dialog = page.locator('dialog[open]');
    const panels = page.locator('#panels');
    await table.fileMenu('New…');
    await dialog.getByLabel('West to east').fill('65');
    await table.button('Create').last().click();
    await expect(panels).toContainText('65 × 257, 2 m');

    await table.button('Crop…').click();
    await table.field('West').fill('2');
    await expect(dialog).toContainText('63 × 257');
    await expect(dialog).not.toContainText('odd');
    await table.field('West').fill('1');
    await expect(dialog).toContainText('odd');
    await table.button('Crop').click();
    await expect(panels).toContainText('64 × 257');
    await table.button('Undo').click();

    await table.button('Resize…').click();
    await dialog.getByLabel('West to east').fill('33');
    await expect(dialog).toContainText('odd');
    await table.button('Resize').click();
    await expect(panels).toContainText('33 × 129, 4 m');
    await table.button('Undo').click();
    await expect(panels).toContainText('65 × 257');
  });

  await test.step('a map packed with bzip2 opens in the page, which lacks the Buffer of Node', async () => {
    const terrain = w3eBytes({ columns: 33, rows: 33, vertex: () => ({ ground: 128 }) });
    await table.open({ name: 'a.w3x', bytes: await w3xBytes({ 'war3map.w3e': terrain }, STORED.bzip2) });
    expect(await table.ground(0, 0)).toBe(2);
  });
});
