import { unzipSync, zipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { autosaved } from './storage';
import { expect, pixelOf, test } from './table';

const CAMERA_METERS = 150;
/** One block of DXT1 that is red all over. */
const RED_BLOCK = [0x00, 0xf8, 0, 0, 0, 0, 0, 0];

test("a map goes out, comes back with another's texture, and goes out again with an edit", async ({ table, page }) => {
  async function exportByMenu(words) {
    await table.button('Export').click();
    await page.getByRole('button', { name: /^Playable Spring map/ }).click();
    await expect(page.getByRole('dialog')).toContainText(words);
    const download = page.waitForEvent('download');
    await table.button('Download').click();
    return unzipSync(readFileSync(await (await download).path()));
  }
  async function isRedAt(x, z) {
    await table.lookDownOn(0, CAMERA_METERS, 0);
    const [[red, green, blue]] = await table.pixels(...pixelOf(x, z, CAMERA_METERS).map(Math.round));
    return red > 2 * Math.max(green, blue);
  }
  await table.set({ 'view.quality': 'low' });
  const grid = 'ncols 3\nnrows 3\nxllcorner 0\nyllcorner 0\ncellsize 50\n1 1 1\n1 1 1\n1 1 2\n';
  await table.open({ name: 'plain.asc', bytes: Buffer.from(grid) });
  const files = await exportByMenu('padded by 224 elmos');

  // Another program paints the northern half red.
  const tiles = files['maps/plain.smt'];
  for (let at = 32; at < 32 + 512 * 680; at += 8) tiles.set(RED_BLOCK, at);
  await table.open({ name: 'plain.sdz', bytes: zipSync(files, { level: 0 }) });
  await expect(table.notice('has changed since it was exported')).toBeVisible();
  expect([await isRedAt(-10, -20), await isRedAt(-10, 20)]).toEqual([true, false]);

  await table.dab({ x: 30, z: 30, radius: 8 });
  await table.dab({ x: -30, z: -30, radius: 8 });
  await page.keyboard.press('Control+z');
  await autosaved(table);
  await table.start();
  expect(await isRedAt(-10, -20)).toBe(true);

  const again = await exportByMenu('stays as it was');
  const half = (bytes, which) => Buffer.from(bytes.subarray(32 + which * 512 * 680, 32 + (which + 1) * 512 * 680));
  expect([0, 1].map((which) => half(again['maps/plain.smt'], which).equals(half(tiles, which)))).toEqual([true, false]);
});
