import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  bodyMatrixOf,
  transformed,
  buildOf,
  channelOf,
  channelValue,
  latestGait,
  mostActiveChannel,
  parseArguments,
  rigOf,
  staticsOf,
  threadsOf,
} from '../../src/cob/core';
import {
  continueBench,
  editSource,
  giveOrder,
  moveTarget,
  newTake,
  seekBench,
  shownMachine,
  toggleTask,
  updateBench,
  WALKER,
} from '../../src/cob/model';
import { decodeText } from '../../src/common/text';
import { setParam, undo, updateUi, writeLevelFile } from '../../src/store';
import { openBench } from '../support/bench';
import { runsFor } from '../support/damage';
import { fixture, fixturePath, jsonAt, textFile } from '../support/files';
import { readLevelFile } from '../support/levels';
import { REGISTRY } from '../support/store';
import { terrainOf } from '../support/terrain';

const HEADER = 'piece base, turret, barrel, flare, thigh, shin;\n';

/** The test model with a script, and no orders. Its first line is the piece list. */
async function rigWith(source, terrain?) {
  const bench = openBench(terrain);
  await bench.open(fixture('cob/rig.s3o'), textFile('rig.bos', HEADER + source));
  newTake(bench.store);
  return bench;
}

const anyOrder = fc.oneof(
  fc.record({ kind: fc.constantFrom('walk', 'activate', 'patrol'), isOn: fc.boolean() }),
  fc.constantFrom(
    { kind: 'build' },
    { kind: 'kill', severity: 20 },
    { kind: 'call', name: 'FireWeapon1', args: [] },
    { kind: 'task', task: null },
  ),
  fc
    .integer({ min: -50, max: 50 })
    .map((x) => ({ kind: 'task', task: { kind: 'attack', target: { x, y: 5, z: 60 } } })),
);

describe('a take', () => {
  it('shows the same frame however it is reached', () => {
    fc.assert(
      fc.property(
        fc.array(fc.tuple(anyOrder, fc.integer({ min: 1, max: 40 })), { minLength: 1, maxLength: 6 }),
        fc.nat(),
        (steps, pick) => {
          const { store, play, pose, unit } = openBench(terrainOf(33, 33));
          const seen = [];
          for (const [order, frames] of steps) {
            giveOrder(store, order);
            for (let count = 0; count < frames; count++) {
              seen.push([pose(), unit().travelledMeters, unit().effects.length]);
              play(1);
            }
          }
          for (const frame of [pick % seen.length, seen.length - 1, 0]) {
            seekBench(store, frame);
            expect([pose(), unit().travelledMeters, unit().effects.length]).toEqual(seen[frame]);
          }
        },
      ),
      runsFor(12),
    );
  });

  it('plays an edit to the same frame with the same calls, and keeps the last good script through a bad one', async () => {
    const script = (speed) => `${HEADER}Go(to) { move barrel to z-axis to speed [${speed}]; }`;
    const { store, play, unit } = await rigWith(script(3).slice(HEADER.length));
    const moved = () => [unit().frame, channelValue(unit().rig.model, unit().machine, 2 * 6 + 2)];
    play(10);
    giveOrder(store, { kind: 'call', name: 'Go', args: [20 * 65536] });
    play(30);
    expect(moved()).toEqual([40, expect.closeTo(3, 4)]);
    editSource(store, script(6));
    expect(moved()).toEqual([40, expect.closeTo(6, 4)]);

    editSource(store, script('six'));
    expect(buildOf(unit().unit.type).diagnostics[0]).toMatchObject({ line: 2, severity: 'error' });
    play(30);
    expect(moved()).toEqual([70, expect.closeTo(12, 4)]);
    const { type } = readLevelFile({ name: 'a.sandtable', bytes: writeLevelFile(REGISTRY, store.getState().level) }).cob
      .units[1];
    expect([decodeText(type.script.bytes), rigOf(type).program.code]).toEqual([script('six'), unit().rig.program.code]);

    undo(store);
    undo(store);
    expect(moved()).toEqual([70, expect.closeTo(6, 4)]);
  });

  it('loops a range, and the camera keeps its bearing on the unit', () => {
    const { store, play, unit } = openBench();
    const gap = ({ ui } = store.getState()) => ['x', 'z'].map((axis) => ui.camera[axis] - ui.bench.followed[axis]);
    const before = gap();
    const camera = store.getState().ui.camera;
    updateBench(store, { loop: [20, 30] });
    play(33);
    expect(unit().frame).toBe(22);
    expect(gap()).toEqual(before.map((meters) => expect.closeTo(meters, 6)));
    expect(Math.hypot(store.getState().ui.camera.x - camera.x, store.getState().ui.camera.z - camera.z)).toBeCloseTo(
      2.06,
      1,
    );
  });

  it('stops before a line, with the machine as it was there, once for each time that it is reached', async () => {
    const { store, play, take, unit } = await rigWith(
      'static-var sum;\nCreate() {\nvar n;\nsleep 100;\nwhile (n < 2) {\n++n;\nsum = sum + n;\n}\nsleep 5000;\n}',
    );
    updateBench(store, { breakpoints: [{ file: 'rig.bos', line: 8 }] });
    const shown = () => [threadsOf(unit().rig, shownMachine(take()))[0], staticsOf(unit().rig, shownMachine(take()))];
    play(50);
    expect(unit().frame).toBe(4);
    expect(shown()).toMatchObject([{ place: { line: 8 }, locals: [['n', 1]] }, [['sum', 0]]]);
    continueBench(store, 'play');
    expect(shown()).toMatchObject([{ locals: [['n', 2]] }, [['sum', 1]]]);
    continueBench(store, 'step');
    // sleep 5000 takes floor(5000 / 33) + 1 frames, and one has passed.
    expect(shown()).toMatchObject([{ place: { line: 10 }, state: 'sleeps 151 frames' }, [['sum', 3]]]);
  });

  it('stops a runaway loop at its line, and the other threads go on', async () => {
    const { play, unit } = await rigWith(
      'Away() {\nwhile (1) { }\n}\nCreate() { start-script Away(); sleep 100; move base to y-axis [5] now; }',
    );
    play(10);
    expect(unit().log.filter(({ tone }) => tone === 'warning')).toMatchObject([
      { text: expect.stringContaining('never pauses'), place: { file: 'rig.bos', line: 3 } },
    ]);
    expect(unit().machine.positions[1]).toBe(17);
  });
});

describe('the level as a world', () => {
  it("gives the engine's values for get-unit, but for the place", async () => {
    const bench = openBench(terrainOf(257, 257, () => 3273432 / 65536 / 8));
    await bench.open(fixture('cob/rig.s3o'), fixture('cob/get-unit.bos'));
    newTake(bench.store);
    bench.play(10);
    const engine = jsonAt(fixturePath('cob/get-unit.trace.json')).frames.flatMap(({ prints = [] }) => prints);
    const ours = bench.logged('print').map((text) => text.slice(6).split(', ').map(Number));
    // x and z, and the heading, are where the level put it.
    const placeless = (prints) =>
      prints.map((values, line) => values.filter((_, index) => ![[0, 1], [2], [0, 1], [0, 1]][line]?.includes(index)));
    expect(placeless(ours)).toEqual(placeless(engine));
  });

  it('aims as the engine did in aim-engine-driven, on the same frames', async () => {
    const bench = openBench();
    await bench.open(fixture('cob/rig.s3o'), fixture('cob/aim-engine-driven.bos'));
    const { store, play, unit } = bench;
    newTake(store);
    play(2);

    moveTarget(store, transformed(bodyMatrixOf(unit(), store.getState().level.terrain), { x: 100, y: 50, z: 100 }));
    toggleTask(store, 'attack');
    play(68);
    const engine = jsonAt(fixturePath('cob/aim-engine-driven.trace.json')).frames.flatMap(({ frame, prints = [] }) =>
      prints.map((values) => [frame, ...values]),
    );
    const ours = unit()
      .log.filter(({ tone }) => tone === 'print')
      .map(({ frame, text }) => [frame, ...text.slice(6).split(', ').map(Number)]);
    // The engine's quick arctangent errs by up to 0.3°, or 55 units, depending on the compass direction.
    expect(ours).toEqual(
      engine.map(([frame, step, heading, ...rest]) => [frame, step, expect.closeTo(heading, -2.35), ...rest]),
    );
  });

  it('tells the ground, the speed and the heading', async () => {
    const { store, play, logged } = await rigWith(
      'StartMoving() { sleep 0; get 81(get 16(400 * 65536 + 8), get 29, get 75, get 82 / 182); }',
      terrainOf(257, 257, (column) => column / 100),
    );
    setParam(store, 'unit.speed', 60);
    giveOrder(store, { kind: 'walk', isOn: true });
    play(1);
    // 400 elmos east is column 25, at 0.25 m or 2 elmos. Its round starts 22.5° past east, toward south, which is 0.
    expect(logged('print')[0].slice(6).split(', ').map(Number)).toEqual([131072, 131072, 131072, 67]);
  });

  it('builds it, hurts it, has it work, and kills it', async () => {
    const { store, play, unit, logged } = await rigWith(`
      Create() { while (get 17) sleep 0; get 81(get 134); }
      HitByWeapon(z, x) { get 81((z * z + x * x + 2000) / 10000); sleep 0; get 81(get 4); }
      StartBuilding(heading, pitch) { set 5 to 1; }
      QueryNanoPiece(piecenum) { piecenum = flare; }
      Killed(severity, unused) { explode turret type 8; explode barrel type 33; emit-sfx 257 from base; sleep 100; return (severity / 10); }`);
    giveOrder(store, { kind: 'build' });
    play(101);
    giveOrder(store, { kind: 'hit', from: { x: 500, y: 0, z: 0 } });
    toggleTask(store, 'work');
    play(1);
    giveOrder(store, { kind: 'kill', severity: 30 });
    expect(unit().effects.map(({ kind }) => kind)).toEqual(['nano', 'blast', 'debris', 'blast', 'smoke']);
    play(4);
    expect(logged('print')).toEqual([
      'PRINT 100, 0, 0, 0',
      'PRINT 25, 0, 0, 0',
      'PRINT 80, 0, 0, 0',
      'It is gone, and Killed chose wreck 3',
    ]);
  });

  it('follows the horse with its aim', () => {
    const { store, play, unit } = openBench();
    setParam(store, 'bench.horse', true);
    toggleTask(store, 'attack');
    setParam(store, 'mode', 'ride');
    updateUi(store, { stick: { x: 0, y: 1, sprint: false } });
    const start = unit().task.target;
    play(60);
    const { target } = unit().task;
    const { pose } = store.getState().sim.mounts;
    expect([target.x, target.z, Math.hypot(target.x - start.x, target.z - start.z) > 5]).toEqual([
      pose.x,
      pose.z,
      true,
    ]);
  });

  it('has ranks that stand apart, and limits them', () => {
    const { store } = openBench();
    setParam(store, 'unit.count', 50);
    const places = store.getState().sim.cob.ranks[0].map(({ offset }) => `${offset.x + 0} ${offset.z + 0}`);
    expect(new Set(['0 0', ...places]).size).toBe(50);
    expect(() => setParam(store, 'unit.count', 2001)).toThrow('2000');
  });
});

describe('the tools', () => {
  it("find the walker's own speed from its feet, and the slide at another", () => {
    const { store, play, take } = openBench();
    play(150);
    const own = latestGait(take()).slide;
    expect(own.matchingElmosPerSecond).toBeCloseTo(22.5, -0.5);
    setParam(store, 'unit.speed', 52.5);
    // An elmo a frame too fast, over a stance of about 16 frames.
    expect(latestGait(take()).slide.elmosPerStep).toBeCloseTo(16, -0.7);
    expect(own.elmosPerStep).toBeLessThan(1);
  });

  it('read arguments as a script writes them', () => {
    expect(parseArguments(WALKER, ' <90>, [-1.5], 0x10, -7, Guns')).toEqual([16380, -98304, 16, -7, 2]);
    for (const text of ['1.5', '1,,2', '<a>', '[99999]'])
      expect(() => parseArguments(WALKER, text)).toThrow('is no argument');
  });
});

it('plots the channel that moves most, until one is chosen', async () => {
  const { open, play, take } = openBench();
  const script = `piece base, turret;
    Create() { move base to y-axis [90] speed [90]; turn turret to x-axis <5> speed <9>; turn turret to y-axis <20> speed <90>; }`;
  await open(fixture('cob/rig.s3o'), textFile('rig.bos', script));
  play(30);
  const { model } = take().sim.rig;
  const turret = model.pieces.findIndex(({ name }) => name === 'turret');
  expect([null, 0].map((piece) => channelOf(mostActiveChannel(model, take().frames, piece)))).toMatchObject([
    { piece: turret, verb: 'turn', axis: 1 },
    { piece: 0, verb: 'move', axis: 1 },
  ]);
});
