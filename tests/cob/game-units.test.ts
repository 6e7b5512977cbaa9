// A whole game's units: found as the engine finds them, and listed by `sandtable units`.
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { buildOf, listUnits, loadUnitType, rigOf, writeCob, type GameUnit } from '../../src/cob/core';
import { file3do } from '../support/3do';
import { build } from '../support/bos';
import { sandtable } from '../support/cli';
import { fixture } from '../support/files';
import { scratchFolder } from '../support/folders';
import { traceUnit } from '../support/trace';
import { lazyFiles } from '../support/unit-files';

type Contents = Record<string, string | Uint8Array>;

const LIFT = 'piece base, turret; Create() { move turret to y-axis [2] now; }';
const S3O = fixture('cob/rig.s3o').bytes;
const cobOf = (source: string, options = {}): Uint8Array => writeCob(build(source, options).program!);
const crate = (fields = 'objectname = "box"'): string => `return { crate = { ${fields} } }`;
const GAME = {
  'modinfo.lua': 'return {}',
  'units/crate.lua': crate(),
  'objects3d/box.s3o': S3O,
  'scripts/crate.cob': cobOf(LIFT),
};

const filesOf = (contents: Contents) =>
  lazyFiles(
    Object.fromEntries(Object.entries({ ...GAME, ...contents }).map(([path, content]) => [`g/${path}`, content])),
  );
const unitsOf = (contents: Contents): Promise<GameUnit[]> => listUnits(filesOf(contents));

describe("a unit's files", () => {
  it.each<[string, Contents, object]>([
    [
      'a backup of a definition hides nothing',
      { 'work/crate.fbi': '[UNITINFO] { ObjectName=old.s3o; }' },
      { model: { path: 'g/objects3d/box.s3o' } },
    ],
    [
      'a .lua replaces an .fbi',
      { 'units/z/crate.fbi': '[UNITINFO] { ObjectName=old.s3o; }' },
      { model: { path: 'g/objects3d/box.s3o' } },
    ],
    ['a 3DO comes before an S3O', { 'objects3d/BOX.3do': '' }, { model: { path: 'g/objects3d/BOX.3do' } }],
    [
      'a named extension is kept',
      { 'objects3d/box.3do': '', 'units/crate.lua': crate('objectname = "box.s3o"') },
      { model: { path: 'g/objects3d/box.s3o' } },
    ],
    [
      'Lua comes before COB, anywhere in scripts',
      { 'scripts/a/crate.lua': '' },
      { script: { path: 'g/scripts/a/crate.lua' } },
    ],
    [
      'a source is found in a subfolder',
      { 'old/crate.bos': '', 'scripts/src/Crate.bos': '' },
      { script: { path: 'g/scripts/src/Crate.bos' } },
    ],
    [
      "another .cob's source is not taken",
      { 'old/crate.bos': '', 'old/crate.cob': 'other' },
      { script: { path: 'g/scripts/crate.cob' } },
    ],
  ])('%s', async (_, contents, unit) => expect(await unitsOf(contents)).toMatchObject([{ ...unit, problems: [] }]));

  it('may be stood in for by a namesake, which is said', async () => {
    const [unit] = await unitsOf({ 'units/crate.lua': crate('objectname = "box.3do"') });
    expect(unit.problems).toEqual([
      'Its model, box.3do, is not among the files. g/objects3d/box.s3o stands in for it.',
    ]);
  });

  it('give the linear constant, even from a source that lies apart', async () => {
    const files = filesOf({ 'scripts/crate.cob': cobOf(LIFT, { linear: 163840 }), 'scripts/source/crate.bos': LIFT });
    expect((await loadUnitType((await listUnits(files))[0], files)).linear).toBe(163840);
  });

  it.each(['usual', 'exact'])('give the %s size of a degree', async (angular) => {
    const source = 'piece base; Create() { turn base to y-axis <90> speed <200>; }';
    const files = filesOf({ 'scripts/crate.cob': cobOf(source, { angular }), 'scripts/crate.bos': source });
    expect((await loadUnitType((await listUnits(files))[0], files)).angular).toBe(angular);
  });

  it("may lack Scriptor's own headers, for which ours stand in", async () => {
    const source = `piece base, turret;
      #define SMOKEPIECE1 base
      #include "SmokeUnit.h"
      #include "StateChg.h"
      #include "yard.h"
      #define ACTIVATECMD get PRINT(1); sleep 100;
      #define DEACTIVATECMD get PRINT(2);
      #include "StateChg.h"
      Create() { call-script InitState(); start-script SmokeUnit(); }
      Activate() { start-script RequestState(ACTIVE); }
      Deactivate() { start-script RequestState(INACTIVE); }`;
    const files = filesOf({ 'scripts/crate.bos': source });
    const type = await loadUnitType((await listUnits(files))[0], files);
    expect(buildOf(type).diagnostics.map(({ message }) => message)).toContain(
      "The game lacks yard.h, so Sandtable's own stands in for it.",
    );
    const calls = ['Activate', 'Deactivate'].map((name, frame) => ({ frame, function: name, args: [] }));
    const printed = traceUnit(rigOf(type), 8, calls).frames.flatMap(({ frame, prints = [] }) =>
      prints.map(([value]) => [frame, value]),
    );
    // The second request waits for the first one's sleep of four frames.
    expect(printed).toEqual([[2, 1], [6, 2]]); // prettier-ignore
  });
});

describe('definitions', () => {
  it("are run, with what they include and the game's own processing", async () => {
    const units = await unitsOf({
      'gamedata/unitdefs_pre.lua': 'Shared.Bot = VFS.Include("classes/bot.lua")',
      'classes/bot.lua': 'return { objectName = "box", script = "crate.cob", speed = 10 }',
      'units/crate.lua':
        'local all = {} for n = 1, 2 do all["bot" .. n] = reftable(Shared.Bot, { name = "Bot " .. n }) end return all',
      'units/old.fbi': '[UNITINFO] { UnitName=other; ObjectName=box; Script=crate.cob; Speed=4; Weapon2=gun; }',
      'weapons/guns.lua': 'return { Gun = { reloadTime = 6 / 2 } }',
      'gamedata/unitdefs_post.lua': 'for _, unit in pairs(UnitDefs) do unit.speed = unit.speed * 2 end',
    });
    expect(units.filter(({ definition }) => definition)).toMatchObject([
      { name: 'bot1', title: 'Bot 1', elmosPerSecond: 20, problems: [], warnings: [] },
      { name: 'bot2' },
      { name: 'old', elmosPerSecond: 8, weapons: [{ number: 2, reloadSeconds: 3 }] },
    ]);
  });

  it.each([
    ['fails', 'error("no")'],
    ['never ends', 'while true do end'],
  ])('are all listed though one %s', async (_, fault) => {
    const [bad, good] = await unitsOf({ 'units/bad.lua': `\n${fault}` });
    expect([bad.problems, good.problems]).toEqual([[expect.stringContaining('units/bad.lua:2:')], []]);
  });

  it("are kept, with a warning, when the game's processing stops", async () => {
    const [unit] = await unitsOf({ 'gamedata/unitdefs_post.lua': 'Absent.call()' });
    expect([unit.problems, unit.warnings]).toEqual([[], [expect.stringContaining('gamedata/unitdefs_post.lua:1:')]]);
  });
});

describe('sandtable units', () => {
  const game = {
    ...GAME,
    'units/more.lua':
      'return { drum = { objectname = "drum" }, ghost = { objectname = "ghost" }, typo = { objectname = "box" } }',
    'objects3d/drum.3do': file3do({ name: 'base' }).bytes,
    'scripts/drum.lua': 'local base = piece "base" function script.Create() Hide(base) end',
    'scripts/typo.bos': 'piece base;\nCreate() { hide bse; }',
    'scripts/box.bos': LIFT,
  };
  const zip = zipSync(
    Object.fromEntries(Object.entries(game).map(([path, content]) => [`inner/${path}`, Buffer.from(content)])),
  );
  const { pathOf } = scratchFolder({
    ...Object.fromEntries(Object.entries(game).map(([path, content]) => [`game.sdd/${path}`, content])),
    'game.sdz': zip,
  });

  it.each(['game.sdd', 'game.sdz'])('lists each unit of %s with what keeps it from running', (name) => {
    const { status, stdout } = sandtable(pathOf(), 'units', name);
    expect(status).toBe(0);
    expect(JSON.parse(stdout)).toEqual([
      { name: 'crate', model: 'objects3d/box.s3o', script: 'scripts/crate.cob', problems: [] },
      { name: 'drum', model: 'objects3d/drum.3do', script: 'scripts/drum.lua', problems: [] },
      {
        name: 'ghost',
        model: null,
        script: null,
        problems: [expect.stringContaining('ghost.cob'), expect.stringContaining('model')],
      },
      {
        name: 'typo',
        model: 'objects3d/box.s3o',
        script: 'scripts/typo.bos',
        problems: [expect.stringContaining('typo.bos:2:17')],
      },
    ]);
  });
});
