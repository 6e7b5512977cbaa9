import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buildBos, buildOf, findExtra, isUnitFile, readCob, writeCob } from '../../src/cob/core';
import { editSource, openGameUnit, unitInFocus, updateBench, WALKER } from '../../src/cob/model';
import { decodeText, encodeLike } from '../../src/common/text';
import { exportFile, paramOf, setParam, undo, writeLevelFile } from '../../src/store';
import { openBench } from '../support/bench';
import { fixture, textFile } from '../support/files';
import { readLevelFile } from '../support/levels';
import { contextOf, given, REGISTRY } from '../support/store';
import { gltfFile, pngFile, TRIANGLE_BYTES } from '../support/unit-files';

const MODEL = fixture('cob/rig.s3o');
const SCRIPT = textFile('rig.bos', '#include "Inc\\Moves.h"\r\npiece base, turret;\r\nCreate() { LIFT; }\r\n');
const HEADERS = [
  textFile('MOVES.H', '#include "size.h"\n#define LIFT move base to y-axis SIZE now'),
  textFile('size.h', '#define SIZE [2]'),
];
const typeIn = (store) => unitInFocus(store.getState()).unit.type;
const named = (name, { bytes }) => ({ name, bytes });

describe('opening a unit', () => {
  it('names only the first few of many files that it lacks', async () => {
    const { open, notices } = openBench();
    const includes = [...'abcdef'].map((letter) => `#include "${letter}.h"\n`).join('');
    await open(MODEL, textFile('rig.bos', `${includes}piece base;`));
    expect(notices()).toContain('rig lacks a.h, b.h, c.h, d.h, e.h and 3 more.');
  });

  it('frames it anew when its model comes, but not for a newer copy of that', async () => {
    const { store, open } = openBench();
    const camera = () => store.getState().ui.camera;
    await open(textFile('a.bos', 'piece base; Create() { sleep 1; }'));
    const onBoxes = camera();
    await open(named('tall.s3o', WALKER.model));
    expect(camera().y).toBeGreaterThan(onBoxes.y + 1);
    setParam(store, 'camera.yaw', 12);
    await open(named('tall.s3o', WALKER.model));
    expect(camera().yawDegrees).toBe(12);
  });

  it('names what it lacks, and takes it afterwards, an undo step each', async () => {
    const { store, open, notices, unit } = openBench();
    await open(MODEL, SCRIPT);
    expect(notices()).toContain('rig lacks Inc/Moves.h, rig1.tga, rig2.tga.');
    expect(notices()).toContain('rig is not animated until rig.bos has its includes.');
    await open(...HEADERS, named('RIG1.TGA', WALKER.extras[0]));
    expect([buildOf(typeIn(store)).missing, unit().machine.positions[1]]).toEqual([['rig2.tga'], 14]);
    await expect(open(textFile('other.h', '\n'))).rejects.toThrow('no unit on the level asks for this file');

    await open(textFile('size.h', '#define SIZE [3]'));
    expect(unit().machine.positions[1]).toBe(15);
    undo(store);
    undo(store);
    expect(buildOf(typeIn(store)).isStale).toBe(true);
  });

  it("resets its speed to its definition's, and warns of a script that is not there", async () => {
    const { store, open } = openBench();
    const definitionOf = (name, speed) =>
      textFile(
        `${name}.lua`,
        `return { ${name} = { name = "Scout", objectname = "${name}", script = "${name}.lua", speed = ${speed} } }`,
      );
    await open(named('tank.s3o', MODEL), named('jeep.s3o', MODEL), definitionOf('tank', 61), definitionOf('jeep', 90));
    const { units, files } = store.getState().ui.bench.game;
    await openGameUnit(contextOf(store), units[1], files);
    expect(paramOf(store, 'unit.speed').initialIn(store.getState())).toBe(61);
    expect(store.getState().ui.notices).toContainEqual(
      expect.objectContaining({ tone: 'warning', text: 'Its script, tank.lua, is not among the files.' }),
    );
  });

  it('gives a lone script boxes until its model comes, and a lone model a script', async () => {
    const { store, open, unit } = openBench();
    await open(SCRIPT, ...HEADERS);
    expect([typeIn(store).model, unit().rig.model.pieces.map(({ name }) => name)]).toEqual([null, ['base', 'turret']]);
    await open(named('other.s3o', MODEL));
    expect([store.getState().level.cob.units.length, unit().rig.model.pieces.length]).toEqual([2, 6]);

    await open(named('third.s3o', MODEL));
    expect([decodeText(typeIn(store).script.bytes), buildOf(typeIn(store)).diagnostics]).toEqual([
      expect.stringContaining('piece base, turret, barrel, flare, thigh, shin;'),
      [],
    ]);
  });

  it('names the line of a broken script, and leaves the old one running', async () => {
    const { open, play, unit } = openBench();
    await expect(open(textFile('walker.bos', 'Create()\n{\n  sleep ;\n}'))).rejects.toThrow('walker.bos:3:');
    play(20);
    expect(unit().machine.rotations.some((angle) => angle !== 0)).toBe(true);
  });

  it('refuses a damaged model or .cob, and changes nothing', async () => {
    const { store, open } = openBench();
    const { level } = store.getState();
    await expect(open({ name: 'rig.s3o', bytes: MODEL.bytes.subarray(0, 300) }, SCRIPT)).rejects.toThrow('rig.s3o');
    await expect(
      open(MODEL, textFile('rig.cob', 'not compiled at all, but long enough to have a header')),
    ).rejects.toThrow('rig.cob');
    expect(store.getState().level).toBe(level);
  });

  it("offers a game's units, and works out the linear constant, speed and weapon of the chosen one", async () => {
    const { store, open, unit, notices } = openBench();
    const source = textFile('Game/Scripts/tank.bos', 'piece base; Create() { move base to y-axis [2] now; }');
    await open(
      source,
      { name: 'Game/Scripts/tank.cob', bytes: writeCob(buildBos(source, { linear: 163840 }).program) },
      named('Game/Objects3d/tank.s3o', MODEL),
      textFile(
        'Game/units/tank.lua',
        'return { tank = { name = "Tank", maxvelocity = 2, weapons = { { def = "gun" } }, weapondefs = { gun = { reloadtime = 3 } } } }',
      ),
      named('Game/Scripts/mast.cob', fixture('cob/spin.cob')),
    );
    const { game, isChoosing } = store.getState().ui.bench;
    expect([game.units.map(({ title }) => title), isChoosing]).toEqual([['mast', 'Tank'], true]);
    await openGameUnit(contextOf(store), game.units[1], game.files);
    expect([
      unit().machine.positions[1],
      unit().unit.elmosPerSecond,
      unit().unit.isUpright,
      unit().weapons[0].reloadFrames,
    ]).toEqual([17, 60, false, 90]);
    expect(notices()).toContain('[1] is 163840');
    await openGameUnit(contextOf(store), game.units[0], game.files);
    expect(buildOf(typeIn(store)).listing).toContain('spin');
    await expect(exportFile(contextOf(store), 'bos')).rejects.toThrow('without its source');
  });

  it("reads a glTF model anew when only its .bin or its .lua is replaced, and not for a script's edit", async () => {
    const { store, open, unit } = openBench();
    const settings = (radius) => textFile('unit.gltf.lua', `return { radius = ${radius} }`);
    const buffer = (bytes) => ({ name: 'unit.bin', bytes });
    const widthOf = ({ pieces }) => Math.max(...pieces[0].vertices.filter((_, at) => at % 8 === 0).map(Math.abs));
    const script = textFile('unit.bos', 'piece base; Create() { sleep 1; }');
    await open(gltfFile({ buffers: [{ uri: 'unit.bin' }] }), buffer(TRIANGLE_BYTES), settings(26), script);
    const { model } = unit().rig;
    expect([widthOf(model), model.radiusElmos]).toEqual([1, 26]);
    editSource(store, 'piece base; Create() { sleep }');
    expect(unit().rig.model).toBe(model);

    // The second corner moves from (1, 0, 0) to (5, 0, 0).
    await expect(
      open(buffer(new Uint8Array(new Float32Array(TRIANGLE_BYTES.buffer).with(3, 5).buffer))),
    ).rejects.toThrow('unit.bos:1:');
    expect(widthOf(unit().rig.model)).toBe(5);
    editSource(store, decodeText(script.bytes));
    await open(settings(40));
    expect([widthOf(unit().rig.model), unit().rig.model.radiusElmos]).toEqual([5, 40]);
  });

  it('takes a first .gltf.lua alone, and a newer .bin that comes with the script', async () => {
    const { open, unit } = openBench();
    const script = textFile('unit.bos', 'piece base; Create() { sleep 1; }');
    await open(gltfFile({ buffers: [{ uri: 'unit.bin' }] }), { name: 'unit.bin', bytes: TRIANGLE_BYTES }, script);
    const cornerX = () => unit().rig.model.pieces[0].vertices[8];
    await open(textFile('unit.gltf.lua', 'return { elmosPerUnit = 2 }'));
    expect(cornerX()).toBe(2);
    const wider = new Uint8Array(new Float32Array(TRIANGLE_BYTES.buffer).with(3, 5).buffer);
    await open(script, { name: 'UNIT.BIN', bytes: wider });
    expect(cornerX()).toBe(10);
  });

  it('takes a newer texture under another extension, and a newer include that comes with the model', async () => {
    const { store, open, unit } = openBench();
    await open(MODEL, SCRIPT, ...HEADERS, named('rig1.tga', WALKER.extras[0]));
    const newer = pngFile({ width: 1, height: 1, colourType: 2 }, [0, 1, 2, 3]);
    await open(named('rig1.png', newer));
    expect(findExtra(typeIn(store), 'rig1.tga').bytes).toEqual(newer.bytes);
    await open(MODEL, textFile('size.h', '#define SIZE [3]'));
    expect(unit().machine.positions[1]).toBe(15);
  });

  it("claims a glTF and its companions above a prop's 2 only where the model is a unit's", () => {
    const { level } = openBench().store.getState();
    const importer = REGISTRY.importers.find(({ id }) => id === 'units');
    function claims(...names) {
      const files = names.map((name) => given(textFile(name, '')));
      return files.map((file) => importer.claim(file, files, level));
    }
    expect(claims('house.gltf', 'house.bin', 'wall.png', 'roof.webp')).toEqual([1, 1, 1, 1]);
    expect(claims('walker.glb', 'wall.png')).toEqual([3, 3]);
    expect(claims('tank.gltf', 'tank.bin', 'tank.bos')).toEqual([3, 3, 1]);
    expect(claims('tank.glb', 'tank.bos', 'house.obj', 'house.mtl', 'wall.png')).toEqual([3, 1, 0, 1, 1]);
    expect(claims('Game/a.bos', 'Game/objects3d/b.obj', 'Game/objects3d/b.mtl')).toEqual([1, 3, 3]);
    expect(claims('hills.png', 'saddles.csv')).toEqual([0, 0]);
    expect([claims('hills.jpg'), claims('a.tga', 'b.tga'), claims('a.bmp', 'a.cob')]).toEqual([[0], [1, 1], [1, 1]]);
  });

  it('takes a PNG for a texture only where a unit is in play', async () => {
    const { store, open } = openBench();
    await open(MODEL);
    const { level } = store.getState();
    expect([
      isUnitFile('hills.png', [], level.cob.units),
      isUnitFile('hills.png', ['a.s3o'], level.cob.units),
      isUnitFile('Rig1.png', [], level.cob.units),
      isUnitFile('Rig1.tga', ['Rig1.tga'], level.cob.units),
    ]).toEqual([false, true, true, true]);
  });
});

describe('an edited unit', () => {
  it('exports its source with its own line ends, and a .cob of it', async () => {
    const { store, open } = openBench();
    await open(MODEL, SCRIPT, ...HEADERS);
    editSource(store, `${decodeText(SCRIPT.bytes)}// more\n`);
    updateBench(store, { fileName: 'size.h' });
    editSource(store, '#define SIZE [4]');
    const written = (kind) => exportFile(contextOf(store), kind);
    expect((await written('bos')).bytes).toEqual(new Uint8Array([...SCRIPT.bytes, ...Buffer.from('// more\r\n')]));
    expect(await written('source')).toEqual(textFile('size.h', '#define SIZE [4]'));
    expect([...readCob(await written('cob')).code]).toContain(4 * 65536);
    const { level } = store.getState();
    expect(readLevelFile({ name: 'a.sandtable', bytes: writeLevelFile(REGISTRY, level) }).cob).toEqual(level.cob);
  });

  it('keeps the bytes of its text, in any encoding', () => {
    const encodings = [
      (text) => Buffer.from(text),
      (text) => Buffer.from(`\ufeff${text}`),
      (text) => Buffer.from(`${text}\x1a`, 'latin1'),
      (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
      (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
    ];
    fc.assert(
      fc.property(
        fc.array(fc.stringMatching(/^[a-z éü°]*$/), { minLength: 2 }),
        fc.constantFrom('\n', '\r\n', '\r'),
        fc.constantFrom(...encodings),
        (lines, end, encode) => {
          const bytes = new Uint8Array(encode(`//é ${lines.join(end)}`));
          expect(encodeLike(bytes, decodeText(bytes))).toEqual(bytes);
          expect(decodeText(encodeLike(bytes, 'a → b\n'))).toBe('a → b\n');
        },
      ),
    );
  });
});
