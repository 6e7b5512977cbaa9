// The page's routing, from the files that are dropped to the level.
import { zipSync } from 'fflate';
import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { buildOf } from '../../src/cob/core';
import { editSource, unitInFocus, WALKER } from '../../src/cob/model';
import { decodeText } from '../../src/common/text';
import {
  chosenFile,
  getParam,
  givenFile,
  openFiles,
  redo,
  reloadFiles,
  setParam,
  undo,
  writeLevelFile,
} from '../../src/store';
import { openBench } from '../support/bench';
import { fixture } from '../support/files';
import { readGround } from '../support/ground-files';
import { contextOf, REGISTRY } from '../support/store';
import { heightAt, terrainOf } from '../support/terrain';
import { pngFile } from '../support/unit-files';

const GRID = 'ncols 2\nnrows 2\ncellsize 50\n-9999 1.5\n2 3\n';
const SADDLES = '---,Name,RunSpeed\n9001,"Old saddle","812.500000"\n';
const BOS = '// Grüße\npiece base;\nCreate() { move base to y-axis [3] now; }\n';
const BSL = '# Grüße\nfunc void main(void)\n{\ngs_fov_set 30\n}\n';
const MODEL = fixture('cob/rig.s3o').bytes;

function page() {
  const { store, notices } = openBench(terrainOf(65, 65));
  const given = (contents) =>
    Object.entries(contents).map(([path, content]) => chosenFile(new File([content], path), path));
  const level = () => store.getState().level;
  return {
    store,
    notices,
    level,
    drop: (contents, context = contextOf(store)) => openFiles(context, given(contents)),
    shows: {
      asc: () => heightAt(level().terrain, 1, 1) === 1.5,
      csv: () => getParam(store, 'saddle.RunSpeed') === 812.5,
      json: () => getParam(store, 'saddle.RunSpeed') === 812.5,
      bos: () => decodeText(unitInFocus(store.getState()).unit.type.script.bytes) === BOS,
      bsl: () => getParam(store, 'frustum.fov') === 30,
    },
  };
}

const zipOf = (contents) =>
  zipSync(
    Object.fromEntries(Object.entries(contents).map(([path, content]) => [path, new Uint8Array(Buffer.from(content))])),
  );

describe.each([
  ['asc', GRID],
  ['csv', SADDLES],
  ['json', '[\n{"Name":"9001","RunSpeed":812.5}\n]'],
  ['bos', BOS],
  ['bsl', BSL],
])('a .%s opens', (extension, text) => {
  const windows = text.replaceAll('\n', '\r\n');
  it.each([
    ['with accents, spaces and capitals in its name', { [`Mein Hügel.${extension.toUpperCase()}`]: text }],
    ["as Notepad's name.ext.txt, with a byte order mark", { [`a.${extension}.txt`]: `\ufeff${windows}` }],
    ['as UTF-16 under .TXT', { 'a.TXT': Buffer.from(`\ufeff${windows}`, 'utf16le') }],
    ['as Windows-1252 under .txt', { 'a.txt': Buffer.from(windows, 'latin1') }],
    [
      'from a folder with clutter',
      { [`d/a.${extension}`]: text, 'd/Thumbs.db': 'x', 'd/readme.txt': BOS, 'd/.a.bsl': '?' },
    ],
    [
      'from a zip made on a Mac',
      { 'a.ZIP': zipOf({ [`a.${extension}`]: text, [`__MACOSX/._a.${extension}`]: '\0\x05' }) },
    ],
  ])('%s', async (_, files) => {
    const { drop, shows } = page();
    expect(shows[extension]()).toBe(false);
    await drop(files);
    expect(shows[extension]()).toBe(true);
  });
});

describe('files of several kinds', () => {
  const GOOD = { 'a.asc': GRID, 'a.csv': SADDLES, 'a.bsl': BSL, 'a.bos': BOS, 'a.s3o': MODEL };

  it('open as one undo step, and keep the warnings of the first', async () => {
    const { store, drop, level, shows, notices } = page();
    const before = level();
    await drop({ 'a.asc': GRID, 'a.csv': readFileSync('assets/mounts/SaddleTable.csv'), 'a.bos': BOS });
    expect(notices()).toContain('a.asc: filled 1 void');
    undo(store);
    expect(level()).toBe(before);
    redo(store);
    expect([shows.asc(), shows.bos()]).toEqual([true, true]);
  });

  it.each([
    ['a.asc', GRID.slice(0, -3)],
    ['a.csv', SADDLES.replace('812.500000', 'fast')],
    ['a.bsl', MODEL],
    ['a.s3o', MODEL.subarray(0, 90)],
    ['notes.txt', 'Buy hay.'],
    ['b.asc', GRID],
  ])('change nothing if %s is refused', async (name, content) => {
    const { store, drop } = page();
    const { level, history, ui } = store.getState();
    await expect(drop({ ...GOOD, [name]: content })).rejects.toThrow(name);
    expect(store.getState().level).toBe(level);
    expect([store.getState().history, store.getState().ui]).toEqual([history, ui]);
  });

  it('keep an edit that was made while they were being read', async () => {
    const { store, drop, shows } = page();
    const context = contextOf(store);
    function runJob(...request) {
      setParam(store, 'flyer.1.height', 777);
      return context.runJob(...request);
    }
    await drop({ 'a.asc': GRID, 'a.csv': SADDLES }, { ...context, runJob });
    expect([shows.asc(), shows.csv(), getParam(store, 'flyer.1.height')]).toEqual([true, true, 777]);
    expect(store.getState().history.earlier.map(({ name }) => name)).toEqual([
      'Change Fly height',
      'Open a.asc and a.csv',
    ]);
  });

  it('all open around a script with errors, which is there to be put right', async () => {
    const { drop, shows } = page();
    await expect(drop({ ...GOOD, 'a.bos': BOS.replace('now', 'nwo') })).rejects.toThrow('a.bos:3:');
    expect([shows.asc(), shows.csv(), shows.bsl()]).toEqual([true, true, true]);
  });
});

describe('a folder or a zip', () => {
  it("of a game opens its unit, and none of the game's own settings or other models", async () => {
    const { store, drop, level } = page();
    const { terrain } = level();
    const junk = [
      'package.json',
      'docs/stats.csv',
      'objects3d/a.obj',
      'objects3d/b.obj',
      'objects3d/a.mtl',
      'icon.png',
    ];
    const texture = pngFile({ width: 1, height: 1, colourType: 0 }, [0, 0]).bytes;
    const game = { 'scripts/rig.bos': BOS, 'objects3d/rig.s3o': MODEL, 'unittextures/rig1.png': texture };
    await drop({ 'game.sdz': zipOf({ ...game, ...Object.fromEntries(junk.map((path) => [path, '?'])) }) });
    expect(buildOf(unitInFocus(store.getState()).unit.type).missing).toEqual(['rig2.tga']);
    expect([level().terrain === terrain, level().placement.models]).toEqual([true, []]);
  });

  it('of an Oni level does not swallow a game that comes with it', async () => {
    const { drop, shows } = page();
    await drop({ 'lab/a.bsl': BSL, 'lab/shot.png': '?', 'game/scripts/a.bos': BOS });
    expect([shows.bsl(), shows.bos()]).toEqual([true, true]);
  });

  it('that is a level under another name opens as one', async () => {
    const { drop, level } = page();
    await drop({ 'mine.zip': writeLevelFile(REGISTRY, { ...level(), name: 'Mine' }) });
    expect(level().name).toBe('Mine');
  });

  it('with nothing to open is refused by name', () =>
    expect(page().drop({ 'notes/a.doc': '?' })).rejects.toThrow('notes: there is nothing in it'));

  it('with one terrain opens on the command line too, and with two is refused', async () => {
    const open = (contents) => readGround({ name: 'dem.zip', bytes: zipOf(contents) });
    expect(heightAt((await open({ 'a.asc': GRID, 'a.prj': '?' })).terrain, 1, 1)).toBe(1.5);
    await expect(open({ 'a.asc': GRID, 'b.asc': GRID })).rejects.toThrow('dem.zip: it holds both a.asc and b.asc');
  });
});

it('takes in a script that changed on disk while another served file is missing', async () => {
  const { store, drop } = page();
  await drop({ 'a.bos': BOS });
  const changed = chosenFile(new File([`${BOS}// Saved again`], 'a.bos'));
  const missing = givenFile('gone.json', 2, () => Promise.reject(new Error('It is no longer being served.')));
  await reloadFiles(contextOf(store), [changed], [changed, missing]);
  expect(decodeText(unitInFocus(store.getState()).unit.type.script.bytes)).toContain('Saved again');
});

it("refuses a unit's texture, rather than lose it, if the unit was edited while that was read", async () => {
  const { store } = page();
  const { name, bytes } = WALKER.extras[0];
  const texture = givenFile(name, bytes.length, async () => {
    editSource(store, 'piece hips;');
    return new Blob([bytes]);
  });
  await expect(openFiles(contextOf(store), [texture])).rejects.toThrow('walker.tga: Strider was edited here meanwhile');
});

it('warns of a table cell that a spreadsheet would run', async () => {
  const { drop, notices } = page();
  await drop({ 'a.csv': SADDLES.replace('Old saddle', '=1+1') });
  expect(notices()).toContain('a.csv: a spreadsheet would run a cell such as "=1+1"');
});
