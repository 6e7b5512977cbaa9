import { readFileSync } from 'node:fs';
import { readGlb } from '../support/gltf';
import { expect, test } from './table';

test('the scene is first in the Export menu, and takes what its dialog is told', async ({ table }) => {
  const { page } = table;
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await page.locator('.columns button').first().click();
  const dialog = page.getByRole('dialog', { name: 'Export the scene' });
  await expect(dialog.getByRole('status')).toContainText('trees and props');
  await dialog.getByRole('textbox', { name: 'Ground error' }).fill('2');
  await dialog.getByRole('combobox', { name: 'Texture size' }).selectOption('256');
  const download = page.waitForEvent('download');
  await dialog.getByRole('button', { name: 'Download' }).click();
  const root = await readGlb(readFileSync(await (await download).path()));
  const [ground] = root.listNodes();
  expect(ground.getExtras().errorMeters).toBe(2);
  const [width, height] = root.listTextures()[0].getSize();
  expect(ground.listChildren().length * width * height).toBe(256 * 256);
});
