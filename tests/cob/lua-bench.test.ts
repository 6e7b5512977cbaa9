import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buildOf, parseArguments, staticsOf, threadsOf } from '../../src/cob/core';
import {
  continueBench,
  editSource,
  giveOrder,
  newTake,
  problemsOf,
  seekBench,
  shownMachine,
  updateBench,
  WALKER,
} from '../../src/cob/model';
import { decodeText } from '../../src/common/text';
import { exportFile, reloadFiles, setParam, stepClock, undo, writeLevelFile } from '../../src/store';
import { openBench } from '../support/bench';
import { runsFor } from '../support/damage';
import { fixture, textFile } from '../support/files';
import { readLevelFile } from '../support/levels';
import { RIG_PIECES } from '../support/lua-units';
import { contextOf, given, openStore, REGISTRY } from '../support/store';

const MODEL = fixture('cob/rig.s3o');
const WALKER_FILES = [
  { ...WALKER.model, name: 'strider.s3o' },
  { ...fixture('lua/walker.lua'), name: 'strider.lua' },
];
/** The first line names the pieces. */
const scriptOf = (source) => `${RIG_PIECES}\n${source}`;
/** The base rests 12 elmos up. */
const liftOf = ({ machine }) => machine.positions[1] - 12;

async function rigWith(source, ...others) {
  const bench = openBench();
  await bench.open(MODEL, textFile('rig.lua', scriptOf(source)), ...others);
  newTake(bench.store);
  return { ...bench, problems: () => problemsOf(bench.store.getState()) };
}

describe('a unit with a Lua script', () => {
  it('patrols, aims, fires and dies, with one notice of what is stood in for', async () => {
    const { store, open, play, unit, logged, notices } = openBench();
    await open(...WALKER_FILES);
    expect(notices().match(/stand-ins take the place of .*/g)).toEqual([
      'stand-ins take the place of GG.SmokeWhenHurt, Spring.PlaySoundFile.',
    ]);
    play(300);
    const calls = logged('call').map((text) => text.replace(/\(.*/, ''));
    expect([...new Set(calls)]).toEqual(['Create', 'StartMoving', 'StopMoving', 'AimWeapon', 'FireWeapon']);
    expect(unit().effects.map(({ kind }) => kind)).toEqual(expect.arrayContaining(['flash', 'shot']));
    giveOrder(store, { kind: 'kill', severity: 80 });
    play(8);
    expect(unit().isGone).toBe(false);
    play(1);
    expect(logged('print')).toEqual(['It is gone, and Killed chose wreck 2']);
    expect(logged('warning')).toEqual([]);
  });

  it('shows the same frame however it is reached, and whether or not it was looked into', async () => {
    const { store, play, pose, unit } = await rigWith(`function script.Create()
      local keys = {}
      while true do
        keys[{}] = math.random()
        Move(base, x_axis, select(2, next(keys)))
        Turn(turret, y_axis, math.random() * 6, 9)
        WaitForTurn(turret, y_axis)
      end
    end`);
    play(200);
    const played = pose();
    seekBench(store, 0);
    for (let frame = 0; frame < 200; frame += 10) {
      expect([threadsOf(unit().rig, unit().machine).length, staticsOf(unit().rig, unit().machine)]).toEqual([1, []]);
      play(10);
    }
    expect(pose()).toEqual(played);
  });

  it('plays an edit to the same frame, and keeps the last good script through a bad one and a save', async () => {
    const rising = (speed) => `function script.Create()\n  Move(base, y_axis, 99, ${speed})\nend`;
    const { store, play, unit, problems } = await rigWith(rising(30));
    play(10);
    editSource(store, scriptOf(rising(60)));
    expect([unit().frame, liftOf(unit())]).toEqual([10, 20]);
    editSource(store, scriptOf(rising('60 +* 2')));
    expect(problems()[0]).toMatchObject({
      severity: 'error',
      places: [{ file: 'rig.lua', line: 3, column: 30, length: 1 }],
    });
    expect(liftOf(unit())).toBe(20);
    const saved = readLevelFile({
      name: 'a.sandtable',
      bytes: writeLevelFile(REGISTRY, store.getState().level),
    });
    const reopened = openStore(saved);
    stepClock(reopened, 20);
    expect(liftOf(reopened.getState().sim.cob.units.at(-1))).toBe(20);
    undo(store);
    undo(store);
    expect(liftOf(unit())).toBe(10);
  });

  it('stops at a breakpoint with the locals, variables and pose of that moment', async () => {
    const { store, play, take, unit } = await rigWith(
      'local sum = 0\nfunction script.Create()\nSleep(100)\nfor n = 1, 2 do\nsum = sum + n\nMove(base, y_axis, sum)\nend\nSleep(5000)\nend\nfunction script.Activate(on)\nlocal word = "on"\nseen = word\nend',
    );
    updateBench(store, { breakpoints: [6, 13].map((line) => ({ file: 'rig.lua', line })) });
    const shown = () => {
      const machine = shownMachine(take());
      return [threadsOf(unit().rig, machine).at(-1), staticsOf(unit().rig, machine), liftOf({ machine })];
    };
    play(50);
    expect(unit().frame).toBe(3);
    expect(shown()).toMatchObject([
      { functions: ['Create'], place: { line: 6 }, locals: [['n', '1']] },
      [['sum', '0']],
      0,
    ]);
    continueBench(store, 'play');
    expect(shown()).toMatchObject([{ locals: [['n', '2']] }, [['sum', '1']], 1]);
    continueBench(store, 'step');
    expect(shown()).toMatchObject([{ place: { line: 9 }, state: 'sleeps 150 frames' }, [['sum', '3']], 3]);
    giveOrder(store, { kind: 'activate', isOn: true });
    expect(shown()[0]).toMatchObject({
      functions: ['Activate'],
      locals: [
        ['on', 'nil'],
        ['word', '"on"'],
      ],
    });
  });

  it.each([
    ['a loop in pcall', 'while true do pcall(function() while true do end end) end', /steps/],
    [
      'threads that start threads',
      'local function Again() while true do StartThread(function() Sleep(1e9) end) end end Again()',
      /steps|memory/,
    ],
    ['a slow leak', 'local kept = {} while true do kept[#kept + 1] = ("x"):rep(1e5) .. #kept Sleep(1) end', /memory/],
  ])('stops %s with its line', async (_, source, reason) => {
    const { play, problems, store, unit } = await rigWith(`function script.Create()\nSleep(66)\n${source}\nend`);
    play(200);
    expect(problems()[0]).toMatchObject({
      message: expect.stringMatching(reason),
      places: [{ file: 'rig.lua', line: 4 }],
    });
    giveOrder(store, { kind: 'kill', severity: 20 });
    play(1);
    expect(unit().isGone).toBe(true);
  });

  it('says what the engine does about a call-in that sleeps or answers wrongly', async () => {
    const { store, play, problems } = await rigWith(
      'function script.StartMoving()\nSleep(100)\nend\nfunction script.QueryWeapon() end\nfunction script.AimWeapon() end',
    );
    giveOrder(store, { kind: 'walk', isOn: true });
    play(1);
    expect(problems().slice(0, 2)).toMatchObject([
      { message: expect.stringMatching(/QueryWeapon returned nil and not a number/) },
      {
        message: expect.stringMatching(/only in a thread.*StartMoving will not be called again/),
        places: [{ line: 3 }],
      },
    ]);
  });

  it('calls any function with numbers, degrees and pieces', async () => {
    const { store, unit, logged } = await rigWith('function Sum(a, b, c) return a + b + c end');
    giveOrder(store, { kind: 'call', name: 'Sum', args: parseArguments(unit().unit.type, '0.5, rad(180), Turret') });
    expect(logged('print')).toEqual(['Sum returned 5.641593']);
  });

  it('scales and waits for that in Recoil, which it chooses by itself', async () => {
    const { play, unit } = await rigWith(
      'function script.Create()\nScale(turret, 2, 6)\nUnitScript.WaitForScale(turret)\nMultiMove(base, y_axis, 3, 0, base, x_axis, 1, 0)\nend',
    );
    play(4);
    expect([unit().machine.scales[1], liftOf(unit())]).toEqual([expect.closeTo(1.8), 0]);
    play(2);
    expect([unit().machine.scales[1], liftOf(unit())]).toEqual([2, 3]);
  });

  it('keeps the variables of each copy in a formation apart', async () => {
    const { store, play } = await rigWith(
      'lift = 0\nfunction script.Create() lift = lift + math.random(1000) Move(base, y_axis, lift) end',
    );
    setParam(store, 'unit.count', 200);
    play(2);
    const lifts = store.getState().sim.cob.ranks.at(-1).map(liftOf);
    expect(new Set(lifts).size).toBeGreaterThan(150);
    expect(Math.max(...lifts)).toBeLessThanOrEqual(1000);
  });

  it('takes any damage to its text as an error of the script, and goes on running', async () => {
    const source = decodeText(WALKER_FILES[1].bytes);
    const { store, open, play, unit } = openBench();
    await open(...WALKER_FILES);
    play(20);
    const words = ['nil', '{}', '0/0', '-1', '1e30', '"x"', 'Sleep', 'GG.x', 'script', 'getfenv(0)', '(', 'end', ''];
    const places = [...source.matchAll(/\w+/g)];
    fc.assert(
      fc.property(fc.constantFrom(...places), fc.constantFrom(...words), ({ index, 0: old }, word) => {
        editSource(store, source.slice(0, index) + word + source.slice(index + old.length));
        expect([unit().frame, unit().machine.pose.every(Number.isFinite)]).toEqual([20, true]);
      }),
      runsFor(30),
    );
  });

  it('opens from a level that was saved with a broken edit, and runs its last good script', () => {
    const store = openStore(readLevelFile(fixture('levels/units-v3-lua.sandtable')));
    const sim = store.getState().sim.cob.units.at(-1);
    expect([buildOf(sim.unit.type).diagnostics[0].file, liftOf(sim)]).toEqual(['parts/lift.lua', 6]);
  });

  it('exports its source as it is, and no .cob', async () => {
    const { store } = await rigWith('function script.Create() end');
    expect(decodeText((await exportFile(contextOf(store), 'bos')).bytes)).toBe(
      scriptOf('function script.Create() end'),
    );
    await expect(exportFile(contextOf(store), 'cob')).rejects.toThrow(/no \.cob/);
  });
});

describe("a Lua script's files", () => {
  const GAME = {
    'g/modinfo.lua': 'return {}',
    'g/units/rig.lua': `return { rig = { objectname = 'rig.s3o', script = 'rig.lua', maxvelocity = 2, maxdamage = 50, customparams = { Lift = 3, say = 'a "b"\\n' } } }`,
    'g/scripts/rig.lua': scriptOf(`include('parts/' .. 'Lift.lua')
      function script.Create() Move(base, y_axis, LIFT) Spring.Echo(UnitDef.speed, UnitDef.health, UnitDef.customParams.say, VFS.FileExists('../secret.lua')) end`),
    'g/scripts/parts/lift.lua': 'LIFT = VFS.Include("LuaRules/Configs/factor.lua") * UnitDef.customParams.lift',
    'g/luarules/configs/factor.lua': 'return 2',
    'g/scripts/unused.lua': 'return 0',
    'secret.lua': 'return 1',
  };
  const filesOf = (texts) => [
    { ...MODEL, name: 'g/objects3d/rig.s3o' },
    ...Object.entries(texts).map(([path, text]) => textFile(path, text)),
  ];

  it('come from its game, with its definition, and are run again when one is saved', async () => {
    const { store, open, unit, logged } = openBench();
    await open(...filesOf(GAME));
    expect(
      buildOf(unit().unit.type)
        .includes.map(({ name }) => name)
        .sort(),
    ).toEqual(['luarules/configs/factor.lua', 'parts/lift.lua']);
    expect([liftOf(unit()), logged('print')]).toEqual([6, ['60, 50, a "b"\n, false']]);
    const saved = filesOf({ ...GAME, 'g/luarules/configs/factor.lua': 'return 5' }).map(given);
    await reloadFiles(
      contextOf(store),
      saved.filter(({ path }) => path.endsWith('factor.lua')),
      saved,
    );
    expect(liftOf(unit())).toBe(15);
  });

  it('may be dropped later, and have their own errors', async () => {
    const { store, open, unit, notices, problems } = await rigWith('include "lift.lua"\nMove(base, y_axis, LIFT)');
    expect(notices()).toMatch(/lacks lift\.lua/);
    await open(textFile('lift.lua', 'LIFT = 4'));
    expect(liftOf(unit())).toBe(4);
    updateBench(store, { fileName: 'lift.lua' });
    editSource(store, '\nLIFT = = 5');
    expect([problems()[0].places[0], liftOf(unit())]).toMatchObject([{ file: 'lift.lua', line: 2 }, 4]);
  });

  it('may be the script alone, which gets boxes until its model comes', async () => {
    const { open, unit } = openBench();
    await open(textFile('rig.lua', scriptOf('function script.Create() Turn(turret, y_axis, 1) end')));
    const turretTurn = () =>
      unit().machine.rotations[3 * unit().rig.model.pieces.findIndex(({ name }) => name === 'turret') + 1];
    expect([unit().unit.type.model, turretTurn()]).toEqual([null, 1]);
    await open(MODEL);
    expect([unit().unit.type.model.name, turretTurn()]).toEqual(['rig.s3o', 1]);
  });
});
