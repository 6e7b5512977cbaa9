import { readFileSync } from 'node:fs';
import { gunzipSync, strFromU8, unzipSync } from 'fflate';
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

/**
 * Replaces the browser's databases with those of a fixture, before the app starts again. The fixture is gzipped JSON
 * that lists each database's stores with their rows. `{ bytes }` stands for bytes in base64, or with a `width` for a picture.
 */
export async function restoreDatabases(page, fixtureName) {
  const json = strFromU8(gunzipSync(readFileSync(`tests/fixtures/databases/${fixtureName}`)));
  // The app would hold its databases open, so an empty page of the same address takes its place.
  await page.route('**/empty', (route) =>
    route.fulfill({ contentType: 'text/html', body: '<link rel="icon" href="icon.svg">' }),
  );
  await page.goto(new URL('empty', page.url()).href);
  await page.evaluate(async (json) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    function revived(_, value) {
      if (typeof value?.bytes !== 'string') return value;
      const bytes = Uint8Array.from(atob(value.bytes), (letter) => letter.charCodeAt(0));
      return value.width ? new ImageData(new Uint8ClampedArray(bytes), value.width) : bytes;
    }
    sessionStorage.clear();
    for (const { name, version, stores } of JSON.parse(json, revived)) {
      await done(indexedDB.deleteDatabase(name));
      const request = indexedDB.open(name, version);
      request.onupgradeneeded = () => {
        for (const { name, keyPath, indexes, rows } of stores) {
          const store = request.result.createObjectStore(name, { keyPath });
          for (const index of indexes) store.createIndex(index.name, index.keyPath, { unique: index.unique });
          for (const [key, value] of rows) store.put(value, keyPath ? undefined : key);
        }
      };
      (await done(request)).close();
    }
  }, json);
}
