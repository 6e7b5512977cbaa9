import { describe, expect, it, vi } from 'vitest';
import { moveClassFileOf, readMoveClasses } from '../../src/spring-map/core';
import { listedClassIn, moveClassesIn } from '../../src/spring-map/model';
import { getParam, levelOn, paramOf, resetParam, setParam } from '../../src/store';
import { withPurpose } from '../../src/terrain/core';
import { damaged, expectSoundOrRefused } from '../support/damage';
import { textFile } from '../support/files';
import { given, noticesIn, openInto, openStore, REGISTRY } from '../support/store';
import { groundOf } from './move-ground';

const LUA = `
local classes = {
  TANK3 = { footprintX = 3, maxSlope = 18, maxWaterDepth = 22 },
  BOAT4 = { minwaterdepth = 8 },
  HOVER2 = { maxslope = VFS.FileExists("gamedata/slopes.lua") and VFS.Include("gamedata/slopes.lua") or nil },
  SPIDER = { maxSlope = 9000, speedModClass = 1 },
}
local list = {}
for name, class in pairs(classes) do class.name = name; list[#list + 1] = class end
return list`;

const TDF = `// The classes
[CLASS0] { Name=TANKSH2; FootprintX=2; MaxWaterDepth=12; MaxSlope=17.5; }
[CLASS1]
{
  Name=BOATS4;
  MinWaterDepth=3;
}
[CLASS3] { Name=AFTERAGAP; }`;

const read = (name, text) => readMoveClasses(given(textFile(name, text)));
const springStore = () => openStore(levelOn(REGISTRY, 'Plain', withPurpose(groundOf(128, 128), 'spring')));
const gameWith = (movedefs) => [
  textFile('Game.sdd/GameData/MoveDefs.lua', movedefs),
  textFile('Game.sdd/GameData/Slopes.lua', 'return 25'),
  textFile('Game.sdd/GameData/moveinfo.tdf', TDF),
  ...['a', 'b'].flatMap((name) => [
    textFile(`Game.sdd/units/${name}.fbi`, `[UNITINFO] { UnitName=${name}; ObjectName=${name}.s3o; }`),
    textFile(`Game.sdd/scripts/${name}.bos`, 'piece base;\nCreate() {}'),
    textFile(`Game.sdd/objects3d/${name}.s3o`, 'Spring unit'),
  ]),
];

describe("a game's move classes", () => {
  it("come from movedefs.lua, with the engine's defaults and limits", async () => {
    expect(await read('movedefs.lua', LUA)).toEqual([
      { name: 'BOAT4', kind: 'ship', maxSlope: 60, depthElmos: 8 },
      { name: 'HOVER2', kind: 'hover', maxSlope: 15, depthElmos: 0 },
      { name: 'SPIDER', kind: 'ground', maxSlope: 60, depthElmos: 1e6 },
      { name: 'TANK3', kind: 'ground', maxSlope: 18, depthElmos: 22 },
    ]);
  });

  it('come from moveinfo.tdf, up to the first gap', async () => {
    expect(await read('MOVEINFO.TDF', TDF)).toEqual([
      { name: 'BOATS4', kind: 'ship', maxSlope: 60, depthElmos: 3 },
      { name: 'TANKSH2', kind: 'ground', maxSlope: 17.5, depthElmos: 12 },
    ]);
  });

  it.each([
    ['movedefs.lua', 'return {\n{ name = }', /^movedefs.lua:2: /],
    ['movedefs.lua', 'return { TANK = {} }', 'movedefs.lua: it has no move classes. It must return a list'],
    ['movedefs.lua', 'local t = {} for i = 1, 257 do t[i] = {} end return t', 'more than 256 move classes'],
    ['moveinfo.tdf', '', 'moveinfo.tdf: it has no move classes.'],
  ])('are refused with the cause: %s, %j', async (name, text, message) => {
    await expect(read(name, text)).rejects.toThrow(message);
  });

  it.each([textFile('movedefs.lua', LUA), textFile('moveinfo.tdf', TDF)])('survive damage to $name', async (file) => {
    const expectSound = (classes) =>
      expect(classes.every(({ maxSlope, depthElmos }) => Number.isFinite(maxSlope + depthElmos))).toBe(true);
    await expectSoundOrRefused(damaged(file), (some) => readMoveClasses(given(some)), expectSound, 60);
  });

  it('are taken from the Lua where a game has both', () => {
    expect(moveClassFileOf(gameWith(LUA).reverse().map(given)).path).toBe('Game.sdd/GameData/MoveDefs.lua');
  });

  it('are offered once the game is open and the overlay is on, with what they include', async () => {
    const store = springStore();
    await openInto(store, ...gameWith(LUA));
    setParam(store, 'overlay.moves', true);
    await vi.waitFor(() => expect(moveClassesIn(store.getState())).toHaveLength(8), { timeout: 20_000 });
    expect(moveClassesIn(store.getState())[5]).toMatchObject({ name: 'HOVER2', maxSlope: 25 });
  });

  it('say what is wrong with them, and leave the stock ones', async () => {
    const store = springStore();
    setParam(store, 'overlay.moves', true);
    await openInto(store, ...gameWith('error("no")'));
    await vi.waitFor(() => expect(noticesIn(store).join()).toMatch(/MoveDefs.lua:1: no/), { timeout: 20_000 });
    expect(moveClassesIn(store.getState())).toHaveLength(4);
  });

  it('show at once from their file alone, and a reset goes back to their numbers', async () => {
    const store = springStore();
    await openInto(store, textFile('moveinfo.tdf', TDF));
    expect(['overlay.moves', 'moves.kind'].map((id) => getParam(store, id))).toEqual([true, 'ship']);
    setParam(store, 'moves.waterDepth', 30);
    expect(listedClassIn(store.getState())).toBeUndefined();
    resetParam(store, paramOf(store, 'moves.waterDepth'));
    expect(listedClassIn(store.getState()).name).toBe('BOATS4');
  });
});
