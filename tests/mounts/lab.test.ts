import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  cellsInUse,
  figuresOf,
  motionAt,
  outcomeOf,
  activeSaddleOf,
  predictedSpeed,
  readRideScript,
  rideCsv,
  saddlesOf,
  sprintSecondsOf,
  stoppingMetersAt,
  tickMotion,
  tuningOf,
  withCopyOfSaddle,
  withSaddle,
  withSecondsToTop,
} from '../../src/mounts/core';
import {
  beginSession,
  courseOf,
  editTables,
  orderRide,
  placeDummiesAhead,
  STOCK_TABLES,
  stopSession,
  updateRide,
} from '../../src/mounts/model';
import {
  advanceClock,
  exportFile,
  getParam,
  setParam,
  stepClock,
  undo,
  updateUi,
  writeLevelFile,
} from '../../src/store';
import { fixture, textFile } from '../support/files';
import { readLevelFile } from '../support/levels';
import { contextOf, openInto, openStore, REGISTRY } from '../support/store';
import { groundOf, NORTH } from './course';
import { newStore } from './store';

const horse = tuningOf(STOCK_TABLES);
const tablesIn = (store) => store.getState().level.mounts.tables;
const noticesIn = (store) =>
  store
    .getState()
    .ui.notices.map(({ text }) => text)
    .join('\n');
const exported = async (store, id) => Buffer.from((await exportFile(contextOf(store), id)).bytes).toString();

function hold(store, stick, ticks) {
  updateUi(store, { mode: 'ride', stick: { x: 0, y: 0, sprint: false, ...stick } });
  stepClock(store, ticks);
}

describe('the figures', () => {
  it('are those worked out by hand for the stock horse', () => {
    const { start, stop, turnRadiusMeters } = figuresOf(horse, 'Run');
    expect([start.seconds, start.meters, stop.meters, turnRadiusMeters, sprintSecondsOf(horse)]).toEqual(
      [0.5 + 5 / 7, 0.625 + 25 / 7, 25 / 6 + 0.625, 7.5 / (Math.PI / 3), 25].map((value) => expect.closeTo(value, 9)),
    );
    expect(stoppingMetersAt(horse, 500)).toBeCloseTo((25 - 6.25) / 12 + 0.625, 9);
  });

  it('predict the ride of every saddle', () => {
    const sticks = { Walk: { y: 0.5 }, Run: { y: 1 }, Sprint: { y: 1, sprint: true } };
    const saddle = fc.constantFrom(...saddlesOf(STOCK_TABLES).map(({ name }) => name));
    fc.assert(
      fc.property(
        saddle,
        fc.constantFrom(...Object.keys(sticks)),
        fc.nat(400),
        fc.nat(200),
        (name, mode, held, released) => {
          const tuning = tuningOf({ ...STOCK_TABLES, saddle: name });
          const motion = motionAt(NORTH);
          for (let tick = 0; tick < held + released; tick++)
            tickMotion(motion, tuning, { x: 0, y: 0, sprint: false, ...(tick < held && sticks[mode]) });
          expect(predictedSpeed(tuning, mode, (held + released) / 60, held / 60)).toBeCloseTo(
            motion.speedCmPerSecond,
            6,
          );
        },
      ),
      { seed: 3 },
    );
  });

  it('give the rates for a time to top speed', () => {
    const store = newStore();
    editTables(store, 'Edit a table', (tables) => withSecondsToTop(tables, 'Sprint', 4));
    const speeds = [239, 2].map(
      (ticks) => (hold(store, { y: 1, sprint: true }, ticks), getParam(store, 'mount.speed')),
    );
    expect([speeds[0] > 1190, speeds[0] < 1200, speeds[1]]).toEqual([true, true, 1200]);
    expect(getParam(store, 'rates.Run.AccelToRunning')).toBe(700);
  });
});

it('lights the cell of the current row and the target column', () => {
  const store = newStore();
  const lit = () => cellsInUse(store.getState().sim.mounts.ride, store.getState().sim.mounts.legs, tablesIn(store))[0];
  expect([10, 40].map((ticks) => (hold(store, { y: 1 }, ticks), lit()))).toEqual(
    ['Horse_Fast_Walk', 'Horse_Fast_Run'].map((row) => ({ kind: 'rates', row, column: 'AccelToRunning' })),
  );
});

describe('a recording', () => {
  function recorded(terrain) {
    const store = newStore(terrain);
    placeDummiesAhead(store);
    beginSession(store, 'record');
    orderRide(store, { kind: 'equip', weapon: 'Sword' });
    hold(store, { y: 1, sprint: true }, 110);
    updateRide(store, { look: { lookYawDegrees: 40, lookPitchDegrees: 0 } });
    orderRide(store, { kind: 'attack' });
    hold(store, { x: 0.4, y: 0.9 }, 70);
    hold(store, { x: -1 }, 60);
    const end = structuredClone(store.getState().sim.mounts.ride);
    stopSession(store);
    hold(store, {}, 0);
    return { store, end };
  }

  it.each([30, 60, 144])('replays to the same bits at %d frames a second, after saving', (rate) => {
    const { store: first, end } = recorded(groundOf((north, east) => Math.sin(north / 9) + Math.cos(east / 7)));
    const store = openStore(
      readLevelFile({ name: 'ride.sandtable', bytes: writeLevelFile(REGISTRY, first.getState().level) }),
    );
    beginSession(store, 'replay');
    const { ghost } = store.getState().sim.mounts.session;
    for (let frame = 0; frame < 4 * rate; frame++) advanceClock(store, 1 / rate);
    expect([store.getState().sim.mounts.ride, ghost.ride]).toEqual([end, end]);
    expect(end.dummies[0].report).not.toBe('');
    expect(noticesIn(store)).toContain('The replay ended 0.0 m from the ghost');
  });

  it('says how far apart they were at its end, though a long frame carries the mount on', () => {
    const store = newStore();
    beginSession(store, 'record');
    hold(store, { y: 1 }, 120);
    stopSession(store);
    beginSession(store, 'replay');
    stepClock(store, 150);
    expect(noticesIn(store)).toContain('The replay ended 0.0 m from the ghost');
  });

  it('keeps the old tables for its ghost', () => {
    const { store, end } = recorded();
    setParam(store, 'rates.Walk.AccelToSprinting', 200);
    beginSession(store, 'replay');
    const { ghost } = store.getState().sim.mounts.session;
    stepClock(store, 240);
    const { level, sim } = store.getState();
    expect(ghost.ride.motion).toEqual(end.motion);
    expect(sim.mounts.ride.motion.z).toBeGreaterThan(end.motion.z + 2);
    expect(sim.mounts.ride.motion).toMatchObject(outcomeOf(level.mounts.recording, courseOf(level)).end);
  });

  it('leaves the reins to the user in a race', () => {
    const { store, end } = recorded();
    beginSession(store, 'race');
    const { ghost } = store.getState().sim.mounts.session;
    stepClock(store, 240);
    expect([store.getState().sim.mounts.ride.motion.z, ghost.ride.motion.z]).toEqual([0, end.motion.z]);
  });

  it('is exported as input that the ride command takes to the same place', async () => {
    const { store, end } = recorded();
    const last = [...rideCsv(readRideScript(await exportFile(contextOf(store), 'ride')), horse)].at(-1).split(',');
    expect(last.slice(5, 7).map(Number)).toEqual([expect.closeTo(end.motion.x, 5), expect.closeTo(end.motion.z, 5)]);
  });

  it('of version 2 opens whole, with its tables and dummies', async () => {
    const level = readLevelFile(fixture('levels/mounts-v2.sandtable'));
    const { tables, controls, dummies, recording } = level.mounts;
    expect([activeSaddleOf(tables).saddle, controls.maxForwardDegrees, dummies.length]).toMatchObject([
      { name: '9001', body: 'rhino' },
      15,
      4,
    ]);
    expect(await exported(openStore(level), 'saddles')).toBe(
      '---;RunSpeed;TargetCharacter\r\n9001;820,5;BP_Camel_C\r\n',
    );
    expect([recording.ticks, recording.input[0].orders, tuningOf(recording.tables).topSpeed.Run]).toEqual([
      120,
      [{ kind: 'equip', weapon: 'Bow' }],
      800.5,
    ]);
  });
});

describe('tables that are opened', () => {
  const open = (store, ...texts) => openInto(store, ...texts.map((text, index) => textFile(`t${index}.csv`, text)));
  const SADDLES =
    '---,WalkSpeed,RunSpeed,SprintSpeed,AccelerationProfile\nCamel,100,500,900,Camel\nOdd,900,500,100,Horse_Fast\nPony,100,400,600,Horse_Fast\n';
  const RATES =
    '---,AccelToStationary,AccelToRunning\nCamel_Walk,-300,200\nCamel_Run,-300,200\nCamel_Sprint,-300,200\n';

  it('set the run speed from a key with a GUID, and export it as it was spelled', async () => {
    const store = newStore();
    const json = '[{"RowName":"9001","RunSpeed_3_0123456789ABCDEF0123456789ABCDEF":800}]';
    await open(store, json);
    expect([getParam(store, 'saddle.RunSpeed'), noticesIn(store)]).toEqual([
      800,
      expect.stringContaining('WalkSpeed 250'),
    ]);
    setParam(store, 'saddle.RunSpeed', 810);
    expect(await exported(store, 'saddles')).toBe(json.replace('800', '810'));
  });

  it('disable only the rows at fault, and say why', async () => {
    const store = newStore();
    await open(store, SADDLES);
    expect(saddlesOf(tablesIn(store)).map(({ fault }) => fault)).toEqual([
      expect.stringContaining('there is no row "Camel_Walk"'),
      expect.stringContaining('must rise in that order'),
      undefined,
    ]);
    expect([tablesIn(store).saddle, noticesIn(store)]).toEqual([
      'Pony',
      expect.stringContaining('2 saddles are disabled'),
    ]);
    expect(editTables(store, 'Edit a table', (tables) => withSaddle(tables, 'Odd'))).toBe(false);
  });

  it('load in any order, and keep the sign of a rate that is edited', async () => {
    async function riddenAfterOpening(...texts) {
      const store = newStore();
      for (const text of texts) {
        await open(store, text);
        hold(store, { y: 1 }, 1);
      }
      hold(store, { y: 1 }, 200);
      return store;
    }
    const stores = [await riddenAfterOpening(SADDLES, RATES), await riddenAfterOpening(RATES, SADDLES)];
    expect(stores.map((store) => [tablesIn(store).saddle, getParam(store, 'mount.speed')])).toEqual([
      ['Camel', 500],
      ['Camel', 500],
    ]);
    setParam(stores[0], 'rates.Run.AccelToStationary', 350);
    expect(await exported(stores[0], 'rates')).toBe(RATES.replace('Camel_Run,-300', 'Camel_Run,-350'));
  });

  it('stay as they were when any cell has a word for a number', async () => {
    const store = newStore();
    await expect(open(store, RATES, SADDLES.replace('400', 'fast'))).rejects.toThrow(
      't1.csv: row "Pony", column RunSpeed: "fast" is not a number',
    );
    expect(tablesIn(store)).toBe(STOCK_TABLES);
  });

  it("give an unknown animal a body of the user's choice, and a saddle only its own animal", async () => {
    const store = newStore();
    setParam(store, 'mount.animal', 'elephant');
    expect([tablesIn(store).saddle, store.getState().sim.mounts.legs.body]).toEqual(['Elephant', 'elephant']);
    await open(store, '---,TargetCharacter,RunSpeed\n1,/Game/Horse/BP_Camel.BP_Camel_C,700\n');
    expect(noticesIn(store)).toContain('Choose its Body');
    setParam(store, 'mount.body', 'rhino');
    expect(store.getState().sim.mounts.legs.body).toBe('rhino');
    expect(() => setParam(store, 'mount.animal', 'horse')).toThrow('no saddle has the horse as its TargetCharacter');
    undo(store);
    expect(store.getState().sim.mounts.legs.body).toBe('horse');
  });
});

it('copies a saddle with rates of its own', () => {
  const store = newStore();
  editTables(store, 'Edit a table', withCopyOfSaddle);
  setParam(store, 'rates.Run.AccelToRunning', 100);
  const rateOf = (saddle) => tuningOf({ ...tablesIn(store), saddle }).rates.Run.AccelToRunning;
  expect([tablesIn(store).saddle, rateOf('Horse_2'), rateOf('Horse')]).toEqual(['Horse_2', 100, 700]);
});

it('reopens a level whose saddle has a name of 300 letters', async () => {
  const store = newStore();
  const name = 'x'.repeat(300);
  await openInto(store, textFile('saddles.csv', `---,WalkSpeed,RunSpeed,SprintSpeed\n${name},200,700,900\n`));
  const bytes = writeLevelFile(REGISTRY, store.getState().level);
  expect(readLevelFile({ name: 'long.sandtable', bytes }).mounts.tables.saddle).toBe(name);
});
