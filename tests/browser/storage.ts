import { strFromU8, unzipSync } from 'fflate';
import { expect } from './table';

export const autosaved = (table) => expect(table.page.locator('.level-name span')).toHaveText('Autosaved');

/** The height at the middle of the level that a click downloads. */
export async function downloadedGround(table, button) {
  const entries = unzipSync((await table.downloadBy(() => button.click())).bytes);
  const { columns, rows, layers } = JSON.parse(strFromU8(entries['terrain.json']));
  const column = columns >> 1;
  const row = rows >> 1;
  const tile = entries[`terrain/height/${layers.height[(row >> 7) * Math.ceil(columns / 128) + (column >> 7)]}.f32`];
  return Buffer.from(tile).readFloatLE(4 * ((row % 128) * 128 + (column % 128)));
}

/** Puts `[value, key]` pairs into a store of the app's database. An array of numbers stands for bytes. */
export function putInDatabase(page, version, storeName, rows) {
  return page.evaluate(
    async ([version, storeName, rows]) => {
      const done = (target, type) => new Promise((resolve) => target.addEventListener(type, () => resolve(target)));
      const request = indexedDB.open('sandtable', version);
      request.onupgradeneeded = () => request.result.createObjectStore(storeName);
      const { result: database } = await done(request, 'success');
      const transaction = database.transaction(storeName, 'readwrite');
      for (const [value, key] of rows)
        transaction.objectStore(storeName).put(Array.isArray(value) ? new Uint8Array(value) : value, key ?? undefined);
      await done(transaction, 'complete');
      window.heldDatabase = database;
    },
    [version, storeName, rows],
  );
}
