// The main path through the app, as steps that build on each other.
import { unzipSync } from 'fflate';
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { KEYS, until } from './webdriver.js';

const LUA_SCRIPT = `local base = piece 'base'
function script.Create()
  Move(base, y_axis, 4000, 6)
end
`;
/** East and south of the centre, where the horse does not ride into it. */
const HILL_METERS = 48;
const PREFERENCES = { version: 3, values: { 'view.quality': 'low' } };
const FLAT_GROUND = `ncols 65\nnrows 65\ncellsize 2\n${'10 '.repeat(65 * 65)}`;

/** Runs in the page. WebDriver has no common way to read the console, so errors are gathered here. */
async function watchAndPause() {
  window.faults = [];
  const logError = console.error;
  console.error = (...values) => {
    window.faults.push(values.join(' '));
    logError(...values);
  };
  addEventListener('error', (event) => window.faults.push(event.message));
  addEventListener('unhandledrejection', (event) => window.faults.push(String(event.reason)));
  await window.sandtable.ready;
  window.sandtable.set('clock.paused', true);
}

/** Runs in the page. Draws, and counts the colours of a small copy of the view. */
function countColours() {
  window.sandtable.step(0);
  const context = document.createElement('canvas').getContext('2d');
  context.drawImage(document.querySelector('canvas#view'), 0, 0, 64, 64);
  return new Set(new Uint32Array(context.getImageData(0, 0, 64, 64).data.buffer)).size;
}

/** Runs in the page. The middle of the first element in sight that has this text or label. */
function middleOf(selector, text) {
  for (const element of document.querySelectorAll(selector)) {
    const { x, y, width, height } = element.getBoundingClientRect();
    const isMeant = text === null || [element.textContent.trim(), element.ariaLabel].includes(text);
    if (isMeant && width > 0) return [x + width / 2, y + height / 2];
  }
  return null;
}

export function mainPath(page, url) {
  const get = (id) => page.evaluate((id) => window.sandtable.get(id), id);
  const set = (values) =>
    page.evaluate((values) => Object.entries(values).forEach((entry) => window.sandtable.set(...entry)), values);
  const step = (ticks) => page.evaluate((ticks) => window.sandtable.step(ticks), ticks);
  const groundMeters = () => page.evaluate((meters) => window.sandtable.probe(meters, meters).ground, HILL_METERS);
  const find = (selector, text = null) => until(text ?? selector, () => page.evaluate(middleOf, selector, text));
  const click = async (selector, text) => page.drag(await find(selector, text));
  const assertDrawn = async () => assert.ok((await page.evaluate(countColours)) > 50, 'The view is blank.');
  const open = (files) =>
    page.evaluate(
      (files) => window.sandtable.open(files.map(([name, bytes]) => new File([Uint8Array.from(bytes)], name))),
      Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]),
    );
  async function exported(id) {
    const dataUrl = await page.evaluate(async (id) => {
      const reader = new FileReader();
      reader.readAsDataURL(await window.sandtable.export(id));
      return new Promise((resolve) => (reader.onload = () => resolve(reader.result)));
    }, id);
    return Buffer.from(dataUrl.split('base64,')[1], 'base64');
  }
  async function whenReady() {
    await until('the page', () => page.evaluate(() => 'sandtable' in window));
    await page.evaluate(watchAndPause);
  }
  let sculptedMeters;

  return {
    async start() {
      await page.resize(1280, 720);
      // WebKit hides that it draws in software, and would take minutes over a first frame at High.
      await page.goTo(new URL('license.txt', url).href);
      await page.evaluate((text) => localStorage.setItem('sandtable.preferences', text), JSON.stringify(PREFERENCES));
      await page.goTo(url);
      await whenReady();
      await assertDrawn();
    },
    async sculpt() {
      await open({ 'flat.asc': FLAT_GROUND });
      await set({ 'camera.x': HILL_METERS, 'camera.y': 150, 'camera.z': HILL_METERS, 'camera.pitch': -90 });
      await step(0);
      const [x, y] = await find('canvas#view');
      await page.drag([x - 20, y], [x, y], [x + 20, y]);
      await until('the ground to rise', async () => (await groundMeters()) > 10);
      sculptedMeters = await groundMeters();
    },
    async undo() {
      await page.press(KEYS.control, 'z');
      await until('the stroke to be undone', async () => (await groundMeters()) === 10);
      await click('button', 'Redo');
      await until('the stroke to be redone', async () => (await groundMeters()) === sculptedMeters);
    },
    async reload() {
      await find('.level-name span', 'Autosaved');
      assert.deepEqual(await page.evaluate(() => window.faults), []);
      await page.reload();
      await whenReady();
      assert.equal(await groundMeters(), sculptedMeters);
    },
    async ride() {
      await click('button', 'Ride');
      await until('the saddle', async () => (await get('mode')) === 'ride');
      await page.hold('w');
      await step(60);
      await page.release('w');
      assert.ok((await get('mount.speed')) > 500, 'The horse does not run.');
      await assertDrawn();
      await page.press(KEYS.escape);
      await until('Sculpt mode', async () => (await get('mode')) === 'sculpt');
    },
    async 'open a BOS unit'() {
      await click('button', 'Script');
      await find('.cm-content');
      await step(30);
      await assertDrawn();
      // A compiled script begins with its format's version.
      assert.equal((await exported('cob')).readInt32LE(0), 4);
    },
    async 'open a Lua unit'() {
      const model = readFileSync(new URL('../fixtures/cob/rig.s3o', import.meta.url));
      await open({ 'rig.s3o': model, 'rig.lua': LUA_SCRIPT });
      await step(20);
      await click('.tree > div', 'base');
      // A third of a second at 6 elmos a second.
      await until('the piece to have moved 2 elmos', () =>
        page.evaluate(() => document.querySelector('input[aria-label="move y"]')?.value === '2'),
      );
    },
    async export() {
      assert.ok('terrain.json' in unzipSync(await exported('sandtable')));
      assert.equal((await exported('png')).toString('latin1', 1, 4), 'PNG');
      assert.equal((await exported('scene')).toString('latin1', 0, 4), 'glTF');
      assert.match((await exported('html')).toString(), /^<!doctype html>/i);
      assert.ok('mapinfo.lua' in unzipSync(await exported('sdz')));
    },
  };
}
