import { encode } from 'fast-png';
import { zipSync } from 'fflate';
import {
  buildLayer,
  changeMaterial,
  createTerrain,
  groundAt,
  MATERIALS,
  applyDabs,
  sampleGround,
  TERRAIN_SECTION,
} from '../../src/terrain/core';
import { textFile } from '../support/files';
import { expect, pixelOf, test } from './table';

const CAMERA_METERS = 330;

/** Colours that no light can turn into one another. The last material gets a texture. */
const LOOKS = {
  grass: { colour: 0x00c000 },
  dirt: { colour: 0xc0c000, minHeightMeters: 6, maxHeightMeters: 16 },
  rock: { colour: 0xc00000, minSlopeDegrees: 30 },
  sand: { colour: 0x00c0c0, shoreMeters: 2 },
  snow: { colour: 0xc000c0, minHeightMeters: 30 },
  extra1: { colour: 0x0000c0, minSlopeDegrees: 8, maxSlopeDegrees: 22, minHeightMeters: 20 },
  extra2: { colour: 0xc0c0c0 },
  extra3: {},
};

/** From west to east: a shore, a gentle rise, a cliff, a slope and a summit. */
function hillside() {
  const rise = (column, from, to, meters) => meters * Math.min(Math.max((column - from) / (to - from), 0), 1);
  const heights = buildLayer(
    { columns: 129, rows: 129 },
    (column) =>
      rise(column, 14, 26, 4) + rise(column, 40, 70, 8) + rise(column, 78, 86, 13) + rise(column, 86, 108, 12),
  );
  const terrain = MATERIALS.reduce(
    (before, id) => changeMaterial(before, id, { pattern: 'snow', spreadsUphill: false, ...LOOKS[id] }),
    createTerrain(heights, 2, { seaMeters: -0.5 }),
  );
  const coat = { brush: 'paint', x: -30, radiusMeters: 24, strength: 1, falloff: 0.3 };
  return applyDabs(terrain, [
    { ...coat, material: 'extra2', z: -40 },
    { ...coat, material: 'extra3', z: 40 },
  ]);
}

function levelFileOf(terrain) {
  const { data, files } = TERRAIN_SECTION.write(terrain);
  const entries = Object.entries(files).map(([path, bytes]) => [`terrain/${path}`, bytes]);
  const json = { 'sandtable.json': { version: 1, name: 'Hillside' }, 'terrain.json': data };
  const texts = Object.entries(json).map(([path, value]) => [path, Buffer.from(JSON.stringify(value))]);
  return { name: 'hillside.sandtable', bytes: zipSync(Object.fromEntries([...texts, ...entries])) };
}

/** Which of red, green and blue are bright, as in '110' for yellow. */
const hueOf = (linear) => linear.map((value) => Number(value > 0.3 * Math.max(...linear))).join('');

test("the view shows the materials that sampleGround gives, and the user's own texture outlives a reload", async ({
  page,
  table,
}) => {
  const stock = hillside();
  await table.open(levelFileOf(stock));
  await page.keyboard.press('p');
  await table.button('Cobbles').click();
  await page.getByText('Edit material', { exact: true }).click();
  const choose = (file) => table.chooseBy(() => table.button('Use my own texture…').click(), file);
  await choose(textFile('notes.png', 'No picture'));
  await expect(table.notice('notes.png: it is damaged')).toBeVisible();
  // Red in its top half and blue in its bottom half, and twice as high as it is wide.
  const data = new Uint8Array(32 * 64 * 3).map((_, at) => (at % 3 === (at < 32 * 32 * 3 ? 0 : 2) ? 192 : 0));
  await choose({ name: 'stripes.png', bytes: encode({ width: 32, height: 64, channels: 3, data }) });
  await table.field('Texture size').fill('20');
  await page.keyboard.press('Enter');
  await expect.poll(async () => (await table.saved()).section('terrain').materials[7].texture.widthMeters).toBe(20);
  await expect(page.getByText('Autosaved', { exact: true })).toBeVisible();
  await table.start();

  const { entries, section } = await table.saved();
  const texture = { ...section('terrain').materials[7].texture, pixels: entries['terrain/textures/7.rgba'] };
  expect(texture).toMatchObject({ fileName: 'stripes.png', aspect: 2, widthMeters: 20 });
  const terrain = changeMaterial(stock, 'extra3', { texture });
  await table.lookDownOn(0, CAMERA_METERS, 0);
  await page.mouse.move(640, 20);

  const seen = new Set();
  const disagreements = [];
  for (const z of [-40, 0, 30, 50]) {
    // A row of the view shows one z only at one height, so a band of rows is read.
    const rows = [0, 40].map((meters) => Math.floor(pixelOf(0, z, CAMERA_METERS - meters)[1]));
    const top = Math.min(...rows);
    const band = await table.pixels(320, top, 660, Math.abs(rows[0] - rows[1]) + 1);
    for (let x = -118; x <= 112; x += 2) {
      // The view makes borders ragged, so only places well inside one material count.
      const [here, ...around] = [0, -6, 6].map((east) => sampleGround(terrain, { x: x + east, z }, 0.4));
      const index = here.shares.findIndex((share) => share > 0.95);
      if (index < 0 || around.some(({ shares }) => shares[index] < 0.95)) continue;
      const [column, row] = pixelOf(x, z, CAMERA_METERS - groundAt(terrain, { x, z })).map(Math.floor);
      const shown = band[660 * (row - top) + column - 320].map((byte) => (byte / 255) ** 2.2);
      seen.add(`${MATERIALS[index]} ${hueOf(here.colour)}`);
      if (hueOf(shown) !== hueOf(here.colour)) disagreements.push({ x, z, material: MATERIALS[index], shown });
    }
  }
  expect(disagreements).toEqual([]);
  expect([...seen].sort()).toEqual([
    'dirt 110',
    'extra1 001',
    'extra2 111',
    'extra3 001',
    'extra3 100',
    'grass 010',
    'rock 100',
    'sand 011',
    'snow 101',
  ]);
});
