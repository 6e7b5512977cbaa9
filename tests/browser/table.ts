import { test as base, expect } from '@playwright/test';
import { strFromU8, unzipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { startServer } from '../support/cli';
import { drawSparingly } from './sparing-gl';

/** The built app in a page, with the clock paused. */
export function tableOn(page) {
  const table = {
    page,
    get: (id) => page.evaluate((id) => window.sandtable.get(id), id),
    set: (values) =>
      page.evaluate(
        (values) => Object.entries(values).forEach(([id, value]) => window.sandtable.set(id, value)),
        values,
      ),
    step: (ticks) => page.evaluate((ticks) => window.sandtable.step(ticks), ticks),
    probe: (x, z) => page.evaluate(([x, z]) => window.sandtable.probe(x, z), [x, z]),
    dab: (dab) =>
      page.evaluate((dab) => window.sandtable.dab({ brush: 'raise', x: 0, z: 0, radius: 8, strength: 1, ...dab }), dab),
    open: ({ name, bytes }) =>
      page.evaluate(
        ([name, text]) =>
          window.sandtable.open([new File([Uint8Array.from(atob(text), (byte) => byte.charCodeAt(0))], name)]),
        [name, Buffer.from(bytes).toString('base64')],
      ),
    lookDownOn: (x, y, z) =>
      table.set({ 'camera.x': x, 'camera.y': y, 'camera.z': z, 'camera.yaw': 0, 'camera.pitch': -90 }),
    async drag(from, to, options = {}) {
      await page.mouse.move(...from);
      await page.mouse.down(options);
      await page.mouse.move(...to);
      await page.mouse.up(options);
    },
    /** Runs an action that should give a file, and returns its name and bytes. */
    async downloadBy(action) {
      const [download] = await Promise.all([page.waitForEvent('download'), action()]);
      return { name: download.suggestedFilename(), bytes: new Uint8Array(readFileSync(await download.path())) };
    },
    async chooseBy(action, ...files) {
      const [chooser] = await Promise.all([page.waitForEvent('filechooser'), action()]);
      await chooser.setFiles(files.map(({ name, bytes }) => ({ name, mimeType: '', buffer: Buffer.from(bytes) })));
    },
    async exported(id) {
      const text = await page.evaluate(async (id) => {
        const reader = new FileReader();
        reader.readAsDataURL(await window.sandtable.export(id));
        return new Promise((resolve) => (reader.onload = () => resolve(reader.result.split(',')[1])));
      }, id);
      return Buffer.from(text, 'base64');
    },
    levelFile: () => table.exported('sandtable'),
    /** The entries of the level file. */
    async saved() {
      const entries = unzipSync(await table.levelFile());
      return { entries, section: (name) => JSON.parse(strFromU8(entries[`${name}.json`])) };
    },
    ground: async (x, z) => (await table.probe(x, z)).ground,
    notice: (text) => page.locator('.notice', { hasText: text }),
    field: (label) => page.getByRole('textbox', { name: label, exact: true }),
    button: (name) => page.getByRole('button', { name, exact: true }),
    fileMenu: (item) =>
      table
        .button('File')
        .click()
        .then(() => table.button(item).click()),
    openPanel: (title) => page.locator('.lil-title', { hasText: title }).click(),
    async start(url) {
      await (url ? page.goto(url) : page.reload());
      await page.evaluate(() => window.sandtable.ready);
    },
    /** Until the next load, whole frames are drawn, as a screenshot needs. Otherwise only `pixels` draws. */
    drawEverything: () => page.evaluate(() => ((window.drawnBlock = [0, 0, 8192, 8192]), window.sandtable.step(0))),
    /** Draws, and gives the red, green and blue of every `stride`th pixel of a block of the view. */
    async pixels(left, top, width = 1, height = 1, stride = 1) {
      // Playwright takes seconds to pass a long array, and no time for the same as text.
      const text = await page.evaluate(
        ([left, top, width, height, stride]) => {
          const data = window.readBlock(left, top, width, height);
          const pixels = Array.from({ length: Math.floor((width * height) / stride) }, (_, index) => [
            ...data.subarray(4 * index * stride, 4 * index * stride + 3),
          ]);
          return JSON.stringify(pixels);
        },
        [left, top, width, height, stride],
      );
      return JSON.parse(text);
    },
  };
  return table;
}

/** Runs in the page, so that not a single tick slips in before a test begins. */
export function pauseOnceReady() {
  let sandtable;
  Object.defineProperty(window, 'sandtable', {
    get: () => sandtable,
    set: (value) =>
      (sandtable = value).ready.then(
        () => sandtable.set('clock.paused', true),
        () => undefined,
      ),
  });
}

export const test = base.extend({
  server: [
    // eslint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
    async ({}, use) => {
      const server = await startServer();
      await use(server.url);
      server.stop();
    },
    { scope: 'worker' },
  ],
  /** Makes a page ready for the app. Fails the test on any console error, and on any request that leaves the machine. */
  // eslint-disable-next-line no-empty-pattern -- As above.
  tableIn: async ({}, use) => {
    const faults = [];
    await use(async (page) => {
      page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
      page.on('pageerror', (error) => faults.push(error.message));
      page.on(
        'request',
        (request) => /^(blob:|data:|http:\/\/127\.0\.0\.1:)/.test(request.url()) || faults.push(request.url()),
      );
      await page.addInitScript(pauseOnceReady);
      await page.addInitScript(drawSparingly);
      return tableOn(page);
    });
    expect(faults).toEqual([]);
  },
  table: async ({ page, server, tableIn }, use) => {
    const table = await tableIn(page);
    await table.start(server);
    await use(table);
  },
});

/** `metersAt` takes the column and the row, from the south-west. */
export function ascOf(side, metersAt, cellMeters = 2) {
  const values = Array.from({ length: side * side }, (_, at) => metersAt(at % side, side - 1 - Math.floor(at / side)));
  return {
    name: 'ground.asc',
    bytes: Buffer.from(`ncols ${side}\nnrows ${side}\ncellsize ${cellMeters}\n${values.join(' ')}`),
  };
}

export const flatAsc = (side, meters = 0, cellMeters = 2) => ({
  name: 'flat.asc',
  bytes: Buffer.from(`ncols ${side}\nnrows ${side}\ncellsize ${cellMeters}\n${`${meters} `.repeat(side * side)}`),
});

/** Where a place at height 0 shows, for a camera that looks straight down on the origin with a 45° field of view. */
export const pixelOf = (x, z, cameraMeters) =>
  [x, z].map((meters, axis) => [640, 360][axis] + (360 * meters) / (cameraMeters * Math.tan(Math.PI / 8)));

export { expect };
