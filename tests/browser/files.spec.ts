import { unzipSync } from 'fflate';
import { startServer } from '../support/cli';
import { fixture, fixturePath } from '../support/files';
import { w3eFile } from '../support/w3e';
import { expect, flatAsc, test } from './table';

const MAP = w3eFile({
  columns: 33,
  rows: 65,
  vertex: (column, row) => ({ layer: column === 17 && row === 33 ? 4 : 2 }),
});

async function drop(page, { name, bytes }) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    [name, [...bytes]],
  );
  await page.dispatchEvent('#panels', 'drop', { dataTransfer });
}

test('a dropped .w3e becomes the terrain and exports unchanged; a damaged one changes nothing', async ({
  page,
  table,
}) => {
  await drop(page, MAP);
  await expect(page.locator('#notices')).toContainText('Opened war3map.w3e: 33 × 65 vertices, 64 × 128 m.');
  expect([await table.probe(2, -2), await table.probe(6, -2)]).toEqual([
    { ground: 4, fly: 4 },
    { ground: 0, fly: 2 },
  ]);
  await expect(page.locator('.flyer-label:visible')).toHaveCount(3);

  const damaged = { name: '<b>cut.w3e', bytes: MAP.bytes.subarray(0, 500) };
  const message = await table.open(damaged).catch((error) => /<b>.*/.exec(error.message)[0]);
  expect(message).toContain('cut short');
  await expect(page.getByRole('alert')).toHaveText(message);

  await table.button('Export').click();
  expect(await table.downloadBy(() => table.button('Warcraft III terrain (.w3e)').click())).toEqual(MAP);
});

test('Save and Open carry the whole level', async ({ page, table }) => {
  await table.dab({});
  await table.set({ 'fog.start': 0.99, 'saddle.SprintSpeed': 1400 });
  const state = async () => [
    await table.probe(0, 0),
    await table.get('fog.start'),
    await table.get('saddle.SprintSpeed'),
  ];
  const before = await state();
  const saved = await table.downloadBy(() => page.keyboard.press('Control+s'));
  expect(saved.name).toBe('Lakeside.sandtable');

  await table.button('Example').click();
  expect(await table.get('fog.start')).toBe(0.9985);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), table.button('Open').click()]);
  await chooser.setFiles({ name: saved.name, mimeType: 'application/zip', buffer: Buffer.from(saved.bytes) });
  await expect.poll(state).toEqual(before);
});

test('a reload in the very moment of an edit loses nothing', async ({ page, table }) => {
  await table.open(flatAsc(33));
  await table.set({ 'camera.y': 77, 'brush.strength': 0.9 });
  const reloaded = page.waitForEvent('load');
  await page.evaluate(() => {
    for (let count = 0; count < 3; count++)
      window.sandtable.dab({ brush: 'raise', x: 0, z: 0, radius: 8, strength: 1 });
    window.sandtable.set('frustum.fov', 70);
    location.reload();
  });
  await reloaded;
  await page.evaluate(() => window.sandtable.ready);
  const values = await Promise.all(['frustum.fov', 'camera.y', 'brush.strength'].map(table.get));
  expect([(await table.probe(0, 0)).ground, ...values]).toEqual([6, 70, 77, 0.9]);
});

test('two tabs never mix their levels in the autosave', async ({ page, context, server, table }) => {
  await table.open(flatAsc(257));
  await expect(page.locator('.level-name')).toContainText('Autosaved');
  const other = await context.newPage();
  await other.goto(server);
  await other.evaluate(async () => {
    await window.sandtable.ready;
    window.sandtable.set('clock.paused', true);
    window.sandtable.dab({ brush: 'raise', x: -100, z: 100, radius: 8, strength: 1 });
  });
  await expect(other.locator('.level-name')).toContainText('Autosaved');
  await other.close();
  await table.dab({ x: 100, z: -100 });
  await table.start();
  expect([(await table.probe(-100, 100)).ground, (await table.probe(100, -100)).ground]).toEqual([0, 2]);
});

async function storeAutosave(page, entries) {
  const list = Object.entries(entries).map(([path, bytes]) => [path, [...bytes]]);
  await page.evaluate(async (list) => {
    const done = (target, type) => new Promise((resolve) => target.addEventListener(type, () => resolve(target)));
    const { result: database } = await done(indexedDB.open('sandtable', 1), 'success');
    const transaction = database.transaction('autosave', 'readwrite');
    for (const [path, bytes] of list) transaction.objectStore('autosave').put(new Uint8Array(bytes), path);
    await done(transaction, 'complete');
  }, list);
}

test('an autosave of version 1 opens, and a damaged one is offered for download', async ({ page, table }) => {
  await storeAutosave(page, unzipSync(fixture('levels/v1.sandtable').bytes));
  await table.start();
  expect([await table.get('frustum.fov'), (await table.probe(0, 0)).ground]).toEqual([60, 1]);

  await storeAutosave(page, { 'flight.json': Buffer.from('{') });
  await table.start();
  await expect(page.getByRole('alert')).toContainText('The autosave (flight.json)');
  const { bytes } = await table.downloadBy(() => table.button('Download it').click());
  expect(Object.keys(unzipSync(bytes))).toContain('terrain/height/0.f32');
});

test('a file named on the command line opens once, and a reload keeps the edits', async ({ page, tableIn }) => {
  const table = await tableIn(page);
  const { url, stop } = await startServer(fixturePath('levels/v1.sandtable'));
  try {
    await table.start(url);
    expect(await table.get('frustum.fov')).toBe(60);
    await table.dab({});
    await table.start();
    expect((await table.probe(0, 0)).ground).toBe(3);
  } finally {
    stop();
  }
});

test('window.sandtable refuses bad arguments', async ({ table }) => {
  await expect(table.set({ 'fog.purple': 1 })).rejects.toThrow('no parameter "fog.purple"');
  await expect(table.set({ 'frustum.fov': 180 })).rejects.toThrow('from 1 to 179');
  await expect(table.dab({ brush: 'dig' })).rejects.toThrow('brush is wrong');
  await expect(table.dab({ radius: 0 })).rejects.toThrow('radius is wrong');
  await expect(table.step(-1)).rejects.toThrow('ticks is wrong');
});

test('software WebGL gets the low preset, and a lost context comes back with the same picture', async ({
  page,
  table,
}) => {
  await expect(page.locator('#panels')).toContainText('Low, on software WebGL');
  const before = await table.pixels(0, 0, 1280, 720, 997);
  await page.evaluate(async () => {
    const canvas = document.querySelector('canvas#view');
    const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
    const after = (type, act) =>
      new Promise((resolve) => (canvas.addEventListener(type, () => setTimeout(resolve)), act()));
    await after('webglcontextlost', () => extension.loseContext());
    await after('webglcontextrestored', () => extension.restoreContext());
  });
  expect(await table.pixels(0, 0, 1280, 720, 997)).toEqual(before);
});
