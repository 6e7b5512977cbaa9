import { strFromU8, unzipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { buildBos, readCob, writeCob } from '../../src/cob/core';
import { editSource, updateBench } from '../../src/cob/model';
import { exportFile, getParam, setParam, undo, writeLevelFile } from '../../src/store';
import { openBench } from '../support/bench';
import { fixture, textFile } from '../support/files';
import { readLevelFile } from '../support/levels';
import { contextOf, noticesIn, openInto, openStore, REGISTRY } from '../support/store';

const MODEL = fixture('cob/rig.s3o');
const GOOD = 'piece base; Create() { move base to y-axis [2] now; }';
const TYPO = GOOD.replace('move', 'mvoe');
const NEEDS_HEADER = '#include "lift.h"\npiece base; Create() { move base to y-axis LIFT now; }';
const HEADER = textFile('lift.h', '#define LIFT [2]');
const bos = (text) => textFile('rig.bos', text);
const COB = { name: 'rig.cob', bytes: writeCob(buildBos(bos(GOOD), { linear: 163840 }).program) };

const levelFileOf = (store) => ({ name: 'a.sandtable', bytes: writeLevelFile(REGISTRY, store.getState().level) });

function reloaded(store) {
  const next = openStore(readLevelFile(levelFileOf(store)));
  updateBench(next, { unitIndex: 1 });
  return next;
}

async function storeWithTypo() {
  const { store, open } = openBench();
  await expect(open(MODEL, bos(TYPO), COB)).rejects.toThrow('rig.bos:1:');
  return store;
}

/** The first constant of the exported .cob, which is what [2] became. */
const exportedLength = async (store) => readCob(await exportFile(contextOf(store), 'cob')).code[1];

describe.each([
  ['in one visit', (store) => store],
  ['across a reload', reloaded],
])('the linear constant, %s,', (_, between) => {
  it('is worked out once a typo is mended', async () => {
    const first = await storeWithTypo();
    editSource(first, `${TYPO} `);
    const store = between(first);
    editSource(store, GOOD);
    expect(await exportedLength(store)).toBe(327680);
    expect(noticesIn(store)).toContain('rig.bos compiles now. Its .cob shows that [1] is 163840.');
    undo(store);
    editSource(store, GOOD);
    expect(await exportedLength(store)).toBe(327680);
  });

  it('is worked out once the header comes', async () => {
    const bench = openBench();
    await bench.open(MODEL, bos(NEEDS_HEADER), COB);
    const store = between(bench.store);
    await openInto(store, HEADER);
    expect(await exportedLength(store)).toBe(327680);
    expect(noticesIn(store).join()).toContain('[1] is 163840');
  });

  it('is worked out once the mended source is dropped, or the source of a lone .cob', async () => {
    const lone = openBench();
    await lone.open(MODEL, COB);
    for (const store of [await storeWithTypo(), lone.store].map(between)) {
      await openInto(store, bos(GOOD));
      expect(await exportedLength(store)).toBe(327680);
    }
  });

  it('stays as the user chose it', async () => {
    const first = await storeWithTypo();
    setParam(first, 'unit.linear', '65536');
    const store = between(first);
    editSource(store, GOOD);
    expect(await exportedLength(store)).toBe(131072);
    await openInto(store, bos(GOOD), COB);
    expect(await exportedLength(store)).toBe(131072);
  });
});

it('a broken source does not reset a linear constant that was worked out', async () => {
  const { store, open } = openBench();
  await open(MODEL, bos(GOOD), COB);
  await expect(open(bos(TYPO), COB)).rejects.toThrow('rig.bos:1:');
  expect(getParam(store, 'unit.linear')).toBe('163840');
});

it('the section is written as version 3 only where it needs to be', async () => {
  const store = await storeWithTypo();
  const version = () => JSON.parse(strFromU8(unzipSync(levelFileOf(store).bytes)['cob.json'])).version;
  expect(version()).toBe(2);
  setParam(store, 'unit.altitude', 10);
  expect(version()).toBe(3);
  setParam(store, 'unit.altitude', 0);
  expect(version()).toBe(2);
  setParam(store, 'unit.linear', '163840');
  expect(version()).toBe(3);
});
