import fc from 'fast-check';
import { unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { withoutEditors } from '../../src/app/viewer/look';
import { MECHANICS } from '../../src/mechanics';
import { beginSession, hasGhost, raceGhost, stopSession } from '../../src/mounts/model';
import {
  advanceClock,
  contentsOf,
  createRegistry,
  createSandtableStore,
  exportFile,
  getParam,
  lensOf,
  levelFileIn,
  MAX_PAGE_LEVEL_BYTES,
  openingLevel,
  setParam,
  stepClock,
  updateUi,
  writeLevelFile,
  writeWebPage,
} from '../../src/store';
import { expectGracefulOnDamage } from '../support/damage';
import { fixture, textFile } from '../support/files';
import { readGround } from '../support/ground-files';
import { contextOf, noticesIn, openInto, openStore, REGISTRY } from '../support/store';

const VIEWER = { script: '', style: '', notices: '', addOns: [] };
const textOf = (bytes) => new TextDecoder().decode(bytes);
const exportPage = (store, leftOut) =>
  exportFile({ ...contextOf(store), loadViewer: async () => VIEWER }, 'html', { leftOut });
const pageOf = (changes) =>
  writeWebPage('a.html', { title: 'A', levelFile: new Uint8Array(1), opening: {}, viewer: VIEWER, ...changes });
const openingIn = ({ bytes }) => JSON.parse(/id="opening">(.*?)<\/script>/.exec(textOf(bytes))[1]);
const namesIn = (store) =>
  Object.fromEntries(contentsOf(REGISTRY, store.getState().level).map(({ id, names }) => [id, names]));
const readerOf = (level) => createSandtableStore(createRegistry(withoutEditors(MECHANICS)), level);

/** All the text in the files of a page's level, with their names. */
function insideOf(page) {
  return Object.entries(unzipSync(levelFileIn(page)))
    .map(([path, bytes]) => `${path} ${textOf(bytes)}`)
    .join();
}

function recordRun(store, ticks) {
  beginSession(store, 'record');
  updateUi(store, { stick: { x: 0, y: 1, sprint: false } });
  stepClock(store, ticks);
  stopSession(store);
}

describe('the file', () => {
  it('holds the very bytes that Save writes, and opens as that level', async () => {
    const store = openStore();
    const saved = writeLevelFile(REGISTRY, store.getState().level);
    const page = await exportPage(store);
    expect(page.name).toBe('Lakeside.html');
    expect(Buffer.compare(levelFileIn(page), saved)).toBe(0);
    expect(Buffer.compare(writeLevelFile(REGISTRY, (await readGround(page)).level), saved)).toBe(0);
  });

  it('gives back a level of any length, across its blocks and with Windows line ends', () => {
    for (const length of [1, 2, 3, 786_431, 786_432, 786_433, 2_000_000]) {
      const levelFile = Uint8Array.from({ length }, (_, at) => (at * at) % 251);
      const { bytes } = textFile('', textOf(pageOf({ levelFile })).replaceAll('\n', '\r\n'));
      expect(Buffer.compare(levelFileIn({ name: 'a.html', bytes }), levelFile)).toBe(0);
    }
  });

  it('has the same tags and the same level whatever its title, values and notices say', () => {
    const markup = fc.constantFrom('</script>', '</title>', '</pre>', '<img src=x>', '<!--', '&lt;', '\n', '"', '$&');
    const tagsIn = (bytes) => textOf(bytes).match(/<[^\s>]*/g);
    fc.assert(
      fc.property(fc.array(markup), (parts) => {
        const text = parts.join('');
        const bytes = pageOf({ title: text, opening: { text }, viewer: { ...VIEWER, notices: text } });
        expect(tagsIn(bytes)).toEqual(tagsIn(pageOf({})));
        expect(openingIn({ bytes })).toEqual({ text });
        expect(levelFileIn({ name: 'a.html', bytes })).toEqual(new Uint8Array(1));
      }),
    );
  });

  it("keeps the viewer's own strings from ending its script", () => {
    const text = textOf(pageOf({ viewer: { ...VIEWER, script: 'f("</SCRIPT><!--")' } }));
    expect(text).toContain(String.raw`<script type="module">f("\x3C/SCRIPT>\x3C!--")</script>`);
  });

  it('refuses a level past the limit, and names that', () => {
    const levelFile = new Uint8Array(MAX_PAGE_LEVEL_BYTES + 1);
    expect(() => pageOf({ levelFile })).toThrow(
      'a.html: the level packs to 193 MiB, and a web page holds at most 192 MiB',
    );
  });

  it('opens as it was first written, and is refused by name if it is damaged', async () => {
    const page = fixture('pages/page-v1.html');
    expect((await readGround(page)).level.views.bookmarks.length).toBeGreaterThan(0);
    await expect(readGround({ ...page, bytes: page.bytes.subarray(0, 1500) })).rejects.toThrow(
      'page-v1.html: its level is cut short',
    );
    expectGracefulOnDamage(page, levelFileIn);
  });
});

describe('the view that it opens on', () => {
  it("is the chase camera's while the author rides", async () => {
    const store = openStore();
    const editorsZ = getParam(store, 'camera.z');
    setParam(store, 'mode', 'ride');
    const opening = openingIn(await exportPage(store));
    expect(opening['camera.z']).toBe(getParam(store, 'camera.z'));
    expect(opening['camera.z']).not.toBe(editorsZ);
  });

  it('has the fog that a script has set, also without the script', async () => {
    const store = openStore();
    await openInto(store, textFile('hush_main.bsl', 'func void main(void) { gl_fog_start = 0.5 }'));
    stepClock(store, 2);
    expect(namesIn(store).bsl).toEqual(['hush_main.bsl']);
    expect(insideOf(await exportPage(store))).toContain('gl_fog_start');
    const page = await exportPage(store, ['bsl']);
    expect(openingIn(page)['fog.start']).toBe(0.5);
    expect(insideOf(page)).not.toMatch(/hush|gl_fog_start/);
  });

  it('takes the FOV across the width of an upright screen', () => {
    const store = readerOf(openingLevel(REGISTRY));
    setParam(store, 'frustum.fov', 90);
    expect(lensOf(store.getState()).fovDegrees).toBe(90);
    // The tangent of 60° is √3.
    updateUi(store, { aspect: 1 / Math.sqrt(3) });
    expect(lensOf(store.getState()).fovDegrees).toBeCloseTo(120);
  });
});

describe('what is left out', () => {
  it("is a unit's source, and it moves just the same", async () => {
    const store = openStore();
    expect(namesIn(store).unitSources).toEqual(['walker.bos']);
    expect(insideOf(await exportPage(store))).toContain('piece hips');
    const page = await exportPage(store, ['unitSources']);
    expect(insideOf(page)).not.toMatch(/piece hips|walker\.bos/);
    const [written, compiled] = [store, readerOf((await readGround(page)).level)].map((one) => {
      stepClock(one, 200);
      return [...one.getState().sim.cob.units[0].machine.rotations];
    });
    expect(written.some((radians) => radians !== 0)).toBe(true);
    expect(compiled).toEqual(written);
  });

  it("is the author's tables, with the recording that holds them too", async () => {
    const store = openStore((await readGround(await exportPage(openStore()))).level);
    expect(namesIn(store).tables).toBe(undefined);
    await openInto(
      store,
      textFile(
        'Private.csv',
        textOf(store.getState().level.mounts.tables.saddles.source).replace('Horse_Speed', 'Unicorn'),
      ),
    );
    recordRun(store, 10);
    expect(namesIn(store).tables).toEqual(['Private.csv']);
    expect(insideOf(await exportPage(store))).toContain('Unicorn');
    expect(insideOf(await exportPage(store, ['tables']))).not.toMatch(/Unicorn|Private/);
  });

  it('is the rest of a Warcraft map, and its terrain stays', async () => {
    const store = openStore();
    await openInto(store, fixture('warcraft/plain.w3x'));
    const originIn = async (leftOut) => (await readGround(await exportPage(store, leftOut))).level.terrain.origin;
    const whole = await originIn([]);
    expect(whole.archive).toEqual(fixture('warcraft/plain.w3x').bytes);
    expect(await originIn(['map'])).toEqual({ kind: 'w3e', bytes: whole.bytes, archive: null });
  });
});

describe('the race', () => {
  it('is against the recorded ride, which waits for the reader', () => {
    const author = openStore();
    expect(hasGhost(author.getState().level)).toBe(false);
    recordRun(author, 60);
    const store = readerOf(author.getState().level);
    raceGhost(store);
    raceGhost(store);
    advanceClock(store, 0.5);
    expect(store.getState().sim.mounts.ride.tick).toBe(0);
    updateUi(store, { stick: { x: 0, y: 1, sprint: false } });
    for (let step = 0; step < 3; step++) advanceClock(store, 0.5);
    expect(noticesIn(store)).toEqual([expect.stringMatching(/^A tie/)]);
  });

  it('lets the clock run again if the reader leaves before the start', () => {
    const author = openStore();
    recordRun(author, 60);
    const store = readerOf(author.getState().level);
    raceGhost(store);
    setParam(store, 'mode', 'look');
    expect(getParam(store, 'clock.paused')).toBe(false);
  });
});
