import { startServer } from '../support/cli';
import { fixturePath } from '../support/files';
import { w3eFile } from '../support/w3e';
import { autosaved } from './storage';
import { expect, test } from './table';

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

test('files come in and go out', async ({ page, table }) => {
  await test.step('window.sandtable refuses bad arguments, and software WebGL gets the low preset', async () => {
    await expect(page.locator('#panels')).toContainText('Low, on software WebGL');
    await expect(table.set({ 'fog.purple': 1 })).rejects.toThrow('no parameter "fog.purple"');
    await expect(table.set({ 'frustum.fov': 180 })).rejects.toThrow('from 1 to 179');
    await expect(table.dab({ brush: 'dig' })).rejects.toThrow('brush is wrong');
    await expect(table.dab({ radius: 0 })).rejects.toThrow('radius is wrong');
    await expect(table.step(-1)).rejects.toThrow('ticks is wrong');
  });

  await test.step('a dropped .w3e becomes the terrain and exports unchanged; a damaged one changes nothing', async () => {
    await drop(page, MAP);
    await expect(page.locator('#notices')).toContainText('Opened war3map.w3e: 32 × 64 tiles.');
    expect([await table.probe(2, -2), await table.probe(6, -2)]).toEqual([
      { ground: 4, fly: 4 },
      { ground: 0, fly: 2 },
    ]);
    // The example's flyers stay behind.
    await expect(page.locator('.flyer-label:visible')).toHaveCount(0);

    const damaged = { name: '<b>cut.w3e', bytes: MAP.bytes.subarray(0, 500) };
    const message = await table.open(damaged).catch((error) => /<b>.*/.exec(error.message)[0]);
    expect(message).toContain('cut short');
    await expect(page.getByRole('alert')).toHaveText(message);

    await table.button('Export').click();
    expect(await table.downloadBy(() => table.button('Warcraft III terrain (.w3e)').click())).toEqual(MAP);
  });

  await table.button('Undo').click();

  await test.step('Save and Open carry the whole level', async () => {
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

    await table.button('Examples').click();
    await table.button('Terrain: Lakeside').click();
    await expect(table.notice('Drag on the ground')).toBeVisible();
    expect(await table.get('fog.start')).toBe(0.9985);
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), table.fileMenu('Open…')]);
    await chooser.setFiles({ name: saved.name, mimeType: 'application/zip', buffer: Buffer.from(saved.bytes) });
    await expect.poll(state).toEqual(before);
  });
});

test('a file named on the command line opens once, and a reload keeps the edits', async ({ page, tableIn }) => {
  const table = await tableIn(page);
  const { url, stop } = await startServer(fixturePath('levels/v1.sandtable'));
  try {
    await table.start(url);
    expect(await table.get('frustum.fov')).toBe(60);
    await table.dab({});
    await autosaved(table);
    await table.start();
    expect((await table.probe(0, 0)).ground).toBe(3);
  } finally {
    stop();
  }
});
