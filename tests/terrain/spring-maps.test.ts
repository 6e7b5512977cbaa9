import { zipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { readGroundInput } from '../../src/cli/ground-input';
import { listNamedFiles } from '../../src/cli/named-files';
import { levelEntries, levelFromEntries } from '../../src/store';
import { layerStatistics, setVertex } from '../../src/terrain/core';
import { readSmf, writeSmf } from '../../src/terrain/core/formats/smf';
import { expectGracefulOnDamage } from '../support/damage';
import { fixture, fixturePath, textFile } from '../support/files';
import { scratchFolder } from '../support/folders';
import { readGround } from '../support/ground-files';
import { noticesIn, openInto, openStore, REGISTRY } from '../support/store';
import { heightAt } from '../support/terrain';

const SMF = fixture('spring/slope.sdd/maps/slope.smf');
const INFO = fixture('spring/slope.sdd/mapinfo.lua');
const ZIP = { name: 'slope.sdz', bytes: zipSync({ 'maps/slope.smf': SMF.bytes, 'MapInfo.lua': INFO.bytes }) };
const CORNER = { column: 0, row: 0 };

function spanOf({ heightMeters }) {
  const { min, max } = layerStatistics(heightMeters);
  return [min, max];
}

/** The fixture has only heights, which the command line must say. */
async function readOnCommandLine(path) {
  const printed = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  onTestFinished(() => printed.mockRestore());
  const { terrain } = await readGroundInput(REGISTRY, path, {});
  expect(printed).toHaveBeenCalledWith(expect.stringContaining('Only its heights were opened'));
  return terrain;
}

const near = (...meters) => meters.map((value) => expect.closeTo(value, 2));
const withRange = (min, max) => ({
  sidecars: [textFile('mapinfo.lua', `return { smf = { minHeight = ${min}, maxHeight = ${max} } }`)],
});

describe("a Spring map takes mapinfo.lua's range of -80 to 240 elmos", () => {
  it.each([
    ['loose', [INFO, SMF]],
    [
      'in a folder',
      [
        { ...SMF, name: 'a.sdd/maps/slope.smf' },
        { ...INFO, name: 'a.sdd/mapinfo.lua' },
      ],
    ],
    ['in an .sdz', [ZIP]],
  ])('in the page, %s', async (_, files) => {
    const store = openStore();
    await openInto(store, ...files);
    expect(spanOf(store.getState().level.terrain)).toEqual(near(-10, 30));
    // The fixture has heights, and one byte for each other part.
    expect(noticesIn(store)).toEqual(
      ['Opened slope.smf', 'Only its heights'].map((words) => expect.stringContaining(words)),
    );
  });

  it.each(['', '/maps', '/maps/slope.smf'])('on the command line, as slope.sdd%s', async (path) => {
    const terrain = await readOnCommandLine(fixturePath(`spring/slope.sdd${path}`));
    expect(spanOf(terrain)).toEqual(near(-10, 30));
  });

  it('on the command line, in an .sdz', async () =>
    expect(spanOf((await readGround(ZIP)).terrain)).toEqual(near(-10, 30)));

  it('and exports the same bytes after its level is saved and opened', async () => {
    const store = openStore();
    await openInto(store, SMF, INFO);
    const { terrain } = levelFromEntries(REGISTRY, 'a.sandtable', levelEntries(REGISTRY, store.getState().level));
    const { bytes, warnings } = writeSmf(terrain, 'out.smf');
    expect([bytes, warnings]).toEqual([SMF.bytes, [expect.stringContaining('-80 to 240 elmos')]]);
  });
});

describe("a Spring map's range", () => {
  it.each([
    ['one end alone', 'mapinfo.lua', 'local m = { smf = { minheight = -8 * 10 } } return m', [-10, 0.125], []],
    ['an .smd', 'slope.smd', '[MAP]\n{\n[SMF]\n{\nMinHeight=8;\nMaxHeight=80;\n}\n}', [1, 10], []],
    ['a comment', 'mapinfo.lua', 'return { smf = {\n--minheight = 8,\n} }', [0, 0.125], []],
    ['code', 'mapinfo.lua', 'return { smf = { minheight = low() } }', [0, 0.125], [expect.stringContaining('in code')]],
    [
      'an empty file',
      'mapinfo.lua',
      '',
      [0, 0.125],
      [expect.stringMatching(/is empty.*0 to 1 elmos, from the .smf's header/)],
    ],
    [
      'an include',
      'mapinfo.lua',
      'return { smf = VFS.Include("mapconfig/smf.lua") }',
      [0, 0.125],
      [expect.stringContaining('includes another file')],
    ],
    ['no file', 'other.txt', '', [0, 0.125], [expect.stringContaining('no mapinfo.lua came with it')]],
  ])('from %s', (_, name, text, span, expected) => {
    const { terrain, warnings } = readSmf(SMF, { sidecars: [textFile(name, text)] });
    expect([spanOf(terrain), warnings]).toEqual([near(...span), expected]);
  });

  it('turns the land upside down if it is reversed', () => {
    const cornerIn = (options) => heightAt(readSmf(SMF, options).terrain, 0, 0);
    expect(cornerIn(withRange(240, -80))).toBeCloseTo(20 - cornerIn(withRange(-80, 240)), 4);
  });

  it.each([
    [-80, 240],
    [240, -80],
  ])('of %d to %d holds an edit, and grows for one beyond it', (min, max) => {
    const { terrain } = readSmf(SMF, withRange(min, max));
    const exported = (meters) => ({
      name: 'out.smf',
      ...writeSmf(setVertex(terrain, CORNER, meters, 'none'), 'out.smf'),
    });
    expect(heightAt(readSmf(exported(7), withRange(min, max)).terrain, 0, 0)).toBeCloseTo(7, 2);
    const tall = exported(50);
    expect(tall.warnings.at(-1)).toContain('grew to -80 to 401 elmos. Set minheight and maxheight');
    expect(spanOf(readSmf(tall, withRange(-80, 401)).terrain)).toEqual(near(-10, 50));
  });

  it('is taken or refused by name if mapinfo.lua is damaged', () =>
    expectGracefulOnDamage(INFO, (info) => readSmf(SMF, { sidecars: [info] })));
});

describe('the scripts in mapconfig/mapinfo', () => {
  const PLAIN_INFO = 'local mapinfo = { smf = { minheight = -80, maxheight = 240 } }\n';
  const RUNNING_INFO = `${PLAIN_INFO}if Spring then merge(VFS.DirList("mapconfig/mapinfo/", "*.lua")) end return mapinfo`;
  const TALL = 'return { smf = { maxHeight = 400 } }';
  const inCode = [expect.stringMatching(/^0.lua: .*in code.*-80 to 240 elmos/)];

  it.each([
    ['a table', [TALL], [-10, 50], []],
    ['an assignment', ['mapinfo.smf.minheight = -160'], [-20, 30], []],
    ['the last by name', [TALL, 'return { smf = { minheight = 8, maxheight = 80 } }'], [1, 10], []],
    ['nothing for a map option', [`if not Spring.GetMapOptions().tall then return end ${TALL}`], [-10, 30], inCode],
    ['nothing that is worked out', ['mapinfo.smf.minheight = mapinfo.smf.minheight - 8'], [-10, 30], inCode],
    ['nothing of the weather', ['if night then return { lighting = {} } end'], [-10, 30], []],
  ])('give %s', (_, texts, span, expected) => {
    const configs = texts.map((text, index) => textFile(`${index}.lua`, text)).reverse();
    const { terrain, warnings } = readSmf(SMF, { sidecars: [textFile('mapinfo.lua', RUNNING_INFO), ...configs] });
    expect([spanOf(terrain), warnings]).toEqual([near(...span), expected]);
  });

  it('do not count unless mapinfo.lua runs them', () => {
    const sidecars = [textFile('mapinfo.lua', `${PLAIN_INFO}return mapinfo`), textFile('0.lua', TALL)];
    expect(spanOf(readSmf(SMF, { sidecars }).terrain)).toEqual(near(-10, 30));
  });

  it('are found in any letter case: on disk, in a zip, and when served', async () => {
    const entries = {
      'maps/slope.smf': SMF.bytes,
      'mapinfo.lua': Buffer.from(RUNNING_INFO),
      'MapConfig/MapInfo/Tall.LUA': Buffer.from(TALL),
      'MapConfig/MapInfo/unused/low.lua': Buffer.from('mapinfo.smf.minheight = -800'),
    };
    const { pathOf } = scratchFolder(entries);
    const zip = { name: 'a.sdz', bytes: zipSync(entries) };
    const served = (name) =>
      listNamedFiles({ registry: REGISTRY, parts: [] }, [pathOf(name)]).map(({ path, diskPath }) => ({
        name: path,
        bytes: readFileSync(diskPath),
      }));
    const terrains = [await readOnCommandLine(pathOf('')), (await readGround(zip)).terrain];
    for (const files of [[zip], served(''), served('maps/slope.smf')]) {
      const store = openStore();
      await openInto(store, ...files);
      terrains.push(store.getState().level.terrain);
    }
    expect(terrains.map(spanOf)).toEqual(Array(5).fill(near(-10, 50)));
  });
});
