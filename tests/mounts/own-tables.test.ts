import { describe, expect, it } from 'vitest';
import { initialOf } from '../../src/common/params';
import { columnIndexOf, tuningOfSaddle, withCopyOfSaddle, withSecondsToTop } from '../../src/mounts/core';
import { beginSession, editTables, stopSession, tablesIn, typeIntoCell } from '../../src/mounts/model';
import {
  exportFile,
  getParam,
  paramOf,
  resetParam,
  setParam,
  stepClock,
  undo,
  updateUi,
  writeLevelFile,
} from '../../src/store';
import { textFile } from '../support/files';
import { readLevelFile } from '../support/levels';
import { contextOf, noticesIn, openInto, openStore, REGISTRY } from '../support/store';
import { newStore } from './store';

const SADDLES =
  '---,TargetCharacter,WalkSpeed,RunSpeed,SprintSpeed,MountEnduranceDamageModifier,AccelerationProfile\r\n' +
  '9001,BP_Rhino_C,200,810.50,,30,Mine\r\n9002,BP_Rhino_C,200,600,900,0,Mine\r\n';
const RATES =
  '---,AccelToStationary,AccelToRunning\r\nMine_Walk,-410,400\r\nMine_Run,-420,610.5\r\nMine_Sprint,-430,300\r\n';

async function withOwnTables() {
  const store = newStore();
  await openInto(store, textFile('Saddles.csv', SADDLES), textFile('Rates.csv', RATES));
  updateUi(store, { notices: [] });
  return store;
}

const reloaded = (store) =>
  openStore(readLevelFile({ name: 'a.sandtable', bytes: writeLevelFile(REGISTRY, store.getState().level) }));
const exported = async (store, kind) => Buffer.from((await exportFile(contextOf(store), kind)).bytes).toString();
const tablesOf = (store) => tablesIn(store.getState());

function type(store, kind, row, columnName, text) {
  typeIntoCell(store, { kind, row, column: columnIndexOf(tablesOf(store)[kind], columnName), text });
}

function shownResets(store) {
  const state = store.getState();
  const cells = [...REGISTRY.params.values()].filter(({ id }) => /^(saddle|rates|animal)\.|^mount\.animal/.test(id));
  const edited = cells.filter((param) => initialOf(param, state) !== param.read(state));
  return Object.fromEntries(edited.map((param) => [param.id, initialOf(param, state)]));
}

describe("a cell's reset", () => {
  it('shows only where the cell was edited, and gives back the file, also after a reload', async () => {
    const first = await withOwnTables();
    expect(shownResets(first)).toEqual({});
    // A number, an empty cell, a percentage, a column that the file lacks, and a negative rate.
    const opened = {
      'saddle.RunSpeed': 810.5,
      'saddle.SprintSpeed': 1200,
      'saddle.MountEnduranceDamageModifier': 30,
      'saddle.SprintEnduranceDrain': 4,
      'rates.Run.AccelToStationary': 420,
    };
    Object.keys(opened).forEach((id, index) => setParam(first, id, [700, 1300, 0.5, 9, 0][index]));
    const store = reloaded(first);
    expect(shownResets(store)).toEqual(opened);
    for (const id of Object.keys(opened)) resetParam(store, paramOf(store, id));
    expect([await exported(store, 'saddles'), await exported(store, 'rates')]).toEqual([SADDLES, RATES]);
  });

  it('follows a row that is renamed, and is absent from a copy', async () => {
    const store = await withOwnTables();
    setParam(store, 'saddle.RunSpeed', 700);
    type(store, 'saddles', 0, '---', 'Horse');
    expect(shownResets(store)).toEqual({ 'saddle.RunSpeed': 810.5 });
    editTables(store, 'Copy saddle', withCopyOfSaddle);
    expect(shownResets(store)).toEqual({});
  });
});

describe('a rate that two saddles share', () => {
  const toRun = (store, saddle) => tuningOfSaddle(tablesOf(store), saddle).rates.Run.AccelToRunning;

  it('says which other changes, and offers a copy that leaves it alone', async () => {
    const store = await withOwnTables();
    // It took 200 / 400 + 610.5 / 610.5 = 1.5 s.
    editTables(store, 'Time', (tables) => withSecondsToTop(tables, 'Run', 3));
    setParam(store, 'rates.Sprint.AccelToRunning', 100);
    expect(noticesIn(store)).toEqual(['That also changes 9002, with which 9001 shares its rates.']);
    store.getState().ui.notices[0].action.run();
    expect([toRun(store, '9001'), toRun(store, '9002'), noticesIn(store)]).toEqual([305.25, 610.5, []]);
    expect(await exported(store, 'rates')).toContain(`${RATES}9001_Walk,-410,200`);
    setParam(store, 'rates.Run.AccelToRunning', 100);
    expect(noticesIn(store)).toEqual([]);
  });

  it('is no longer spoken of after an undo', () => {
    const store = newStore();
    setParam(store, 'rates.Run.SteepTurnRate', 100);
    expect(noticesIn(store)[0]).toContain('also changes Horse_Speed');
    undo(store);
    expect(noticesIn(store)).toEqual([]);
  });

  it('cannot be made absurd by a time', () => {
    expect(() => withSecondsToTop(tablesOf(newStore()), 'Run', 0.00001)).toThrow('from 0.1 to 60 s');
  });
});

describe('what the Dev Kit would not take', () => {
  it.each([
    ['RunSpeed', ' ', 'row "9001", column RunSpeed is now empty'],
    ['---', 'War Saddle', 'will call it "WarSaddle"'],
    ['---', 'none', 'skips the row'],
    ['RunSpeed', '30 km/h', 'RunSpeed takes cm/s or m/s, not "km/h"'],
  ])('is warned of when %s is typed as "%s"', async (column, text, warning) => {
    const store = await withOwnTables();
    type(store, 'saddles', 0, column, text);
    expect(noticesIn(store)).toEqual([expect.stringContaining(warning)]);
  });

  it("does not include a number in its column's unit", async () => {
    const store = await withOwnTables();
    type(store, 'saddles', 0, 'RunSpeed', '9 m/s');
    expect([getParam(store, 'saddle.RunSpeed'), noticesIn(store)]).toEqual([900, []]);
  });

  it.each([
    ['---,Health,WalkSpeed,Faction\nWolf,80,140,Wild\n', 'T.csv may not be a Saddles table: it has only WalkSpeed', 1],
    [SADDLES.replace('9002', 'War Saddle'), 'will call it "WarSaddle"', 1],
    [SADDLES, 'may not be', 0],
  ])('is warned of in an opened file (%#)', async (text, warning, count) => {
    const store = newStore();
    await openInto(store, textFile('T.csv', text));
    expect(noticesIn(store).filter((notice) => notice.includes(warning))).toHaveLength(count);
  });
});

describe('a race after tuning', () => {
  function twoSeconds(store, kind, y) {
    beginSession(store, kind);
    updateUi(store, { stick: { x: 0, y, sprint: false } });
    stepClock(store, 120);
    stopSession(store);
    return noticesIn(store).at(-1);
  }

  // As opened, 0.5 s to 2 m/s, 1 s to 8.105 m/s and 0.5 s at that make 9.6 m. With both rates doubled it is 12.9 m.
  it.each([
    ['the saddle', (tables) => tables],
    ['a copy of it', withCopyOfSaddle],
  ])('of %s is against the tables as opened, and says who won', async (_, prepare) => {
    const tuned = await withOwnTables();
    editTables(tuned, 'Tune', (tables) => withSecondsToTop(prepare(tables), 'Run', 0.75));
    twoSeconds(tuned, 'record', 1);
    const store = reloaded(tuned);
    expect(twoSeconds(store, 'race', 1)).toMatch(/^You won, covering 1(2\.9|3\.0) m to the ghost's 9\.[67] m\./);
    expect(twoSeconds(store, 'race', 0)).toMatch(/^The ghost won, covering 9\.[67] m to your 0\.0 m\./);
    expect(twoSeconds(store, 'replay', 0)).toMatch(/^The present tables won/);
  });
});
