import { describe, expect, it } from 'vitest';
import { flyHeightAt, flyLibrary } from '../../src/flight/core';
import { airspaceOf } from '../../src/flight/model';
import { readSurface } from '../../src/flight/core/rules';
import { levelWithFile, writeLevelAs } from '../../src/store';
import { mapFrameOf, placeOfVertex, wholeRect } from '../../src/terrain/core';
import { readW3e } from '../../src/terrain/core/formats/w3e';
import { fixturePath, jsonAt, lacksSamples, sample } from '../support/files';
import { readGround } from '../support/ground-files';
import { loadJass } from '../support/jass';
import { REGISTRY } from '../support/store';
import { airspaceOver, terrainOf } from '../support/terrain';
import { w3eFile } from '../support/w3e';
import { loadJassLibrary, lua, LUA_UNIT_NATIVES, naturalHeights, runLua } from '../support/warcraft-game';

const WEST = 1024;
const SOUTH = -512;
const mapFile = (columns, rows, vertex) => w3eFile({ columns, rows, offset: [WEST, SOUTH], vertex });
const terrainWith = (columns, rows, vertex) => readW3e(mapFile(columns, rows, vertex)).terrain;
const rough = (column, row) => ({ ground: (((column * 7919 + row * 104_729) ** 2 % 16_001) - 8000) / 4 });
const worstGap = (found, expected) => Math.max(...expected.map((units, index) => Math.abs(found[index] - units)));
const baked = (airspace, language, name = 'Map') => flyLibrary(airspace, name, { language, isInGame: false });

/** A ridge of 256 at x = 3200, whose lift falls to nothing over 512 units. */
const RIDGE_FILE = mapFile(33, 9, (column) => ({ ground: column === 17 ? 256 : 0 }));
const RIDGE = airspaceOver(readW3e(RIDGE_FILE).terrain);

/** The map as the game would show it to a script. */
function gameMapOf(airspace) {
  const { columns, rows } = airspace.terrain;
  const { westUnits, southUnits } = mapFrameOf(airspace.terrain);
  const units = Array.from(readSurface(airspace, wholeRect(airspace.terrain)), (meters) => meters * 64);
  const ground = Array.from({ length: rows }, (_, row) => units.slice(row * columns, (row + 1) * columns));
  return { west: westUnits, south: southUnits, ground };
}

/** How far a library is from the app's own surface, at the corners and at places spread over the map and past it. */
function worstError(airspace, settings) {
  const { terrain } = airspace;
  const { westUnits, southUnits } = mapFrameOf(terrain);
  const spread = Array.from({ length: 400 }, (_, index) => [(index * 0.754_877) % 1, (index * 0.569_84) % 1]);
  const vertices = [[0, 1], [1, 0], [1, 1], ...spread].map(([across, up]) => [
    across * (terrain.columns + 3) - 2,
    up * (terrain.rows + 3) - 2,
  ]);
  const points = vertices.map(([column, row]) => [westUnits + 128 * column, southUnits + 128 * row]);
  const map = settings.isInGame ? gameMapOf(airspace) : undefined;
  return worstGap(
    naturalHeights(settings.language, flyLibrary(airspace, 'Map', settings), points, map),
    vertices.map(([column, row]) => 64 * flyHeightAt(airspace, placeOfVertex(terrain, column, row))),
  );
}

for (const language of ['jass', 'lua']) {
  const title = language === 'lua' ? 'the Lua library (needs Lua 5.3)' : 'the JASS library';
  describe.skipIf(language === 'lua' && !lua)(title, () => {
    describe.each([
      ['baked', false],
      ['worked out in the game', true],
    ])('%s', (_form, isInGame) => {
      const settings = { language, isInGame };

      it.each(jsonAt(fixturePath('fly-height/cases.json')))("matches the article's listing: $name", (found) => {
        const { ground, fly } = found;
        const terrain = terrainWith(ground[0].length, ground.length, (column, row) => ({
          ground: ground[row][column],
        }));
        const points = fly.flatMap((nodes, j) => nodes.map((_, i) => [WEST + 256 * i + 128, SOUTH + 256 * j + 128]));
        const map = isInGame ? { west: WEST, south: SOUTH, ground } : undefined;
        const heights = naturalHeights(language, flyLibrary(airspaceOver(terrain), 'Map', settings), points, map);
        expect(worstGap(heights, fly.flat())).toBeLessThanOrEqual(isInGame ? 0 : 0.125);
      });

      it.each([
        [481, 481],
        [34, 7],
        [2, 2],
      ])('is within a quarter unit all over a rough map of %i × %i vertices', (columns, rows) => {
        expect(worstError(airspaceOver(terrainWith(columns, rows, rough)), settings)).toBeLessThan(0.25);
      });

      it.skipIf(lacksSamples).each(['signed-forest-160x96.w3x', 'sote-256x256.w3x', 'v11-mcfc-480x480.w3e'])(
        'is within a quarter unit on %s (needs SANDTABLE_SAMPLES)',
        async (name) => {
          const airspace = airspaceOf(levelWithFile(REGISTRY, await readGround(sample(`warcraft/${name}`))));
          for (const model of isInGame ? ['article'] : ['article', 'engine'])
            expect(worstError({ ...airspace, rules: { ...airspace.rules, model } }, settings)).toBeLessThan(0.25);
        },
      );
    });

    it.each([0, 2, 5])('bakes the engine model with SmoothLevels %i', (smoothLevels) => {
      const airspace = airspaceOver(terrainWith(33, 21, rough), { model: 'engine', smoothLevels });
      expect(worstError(airspace, { language, isInGame: false })).toBeLessThan(0.25);
    });

    it('bakes a tree in, by the engine model', () => {
      const terrain = terrainWith(17, 17, () => ({}));
      const airspace = airspaceOver(terrain, { model: 'engine' }, [placeOfVertex(terrain, 5, 9)]);
      const points = [
        [WEST + 5 * 128, SOUTH + 9 * 128],
        [WEST + 9 * 128, SOUTH + 5 * 128],
      ];
      expect(naturalHeights(language, baked(airspace, language), points)).toEqual([100, 0]);
    });

    it("is what the level's export of that id writes", async () => {
      const level = levelWithFile(REGISTRY, await readGround(RIDGE_FILE));
      const text = new TextDecoder().decode((await writeLevelAs(REGISTRY, language, level, 'map')).bytes);
      expect(
        naturalHeights(language, text, [
          [3200, 0],
          [3328, 0],
          [3712, 0],
        ]),
      ).toEqual([256, 192, 0]);
    });

    it("keeps a map's name in its comment", () => {
      const text = baked(RIDGE, language, 'Île]]*/\r\n//! import "x"\u2028error() 5%');
      expect(text.split('\n')[0]).toContain('"Île import x error() 5"');
      expect(text).not.toContain('%');
      expect(naturalHeights(language, text, [[3200, 0]])).toEqual([256]);
    });
  });
}

describe("a unit's absolute height", () => {
  it('is read, set, held and released in JASS', () => {
    const { call, tick } = loadJassLibrary(baked(RIDGE, 'jass'));
    const [unit, removed] = [1, 2].map((id) => ({ id, x: 3200, y: 0, fly: 50, isRemoved: false }));
    call('ReleaseUnitAbsoluteHeight', unit);
    expect(call('GetUnitAbsoluteHeight', unit)).toBe(306);
    call('SetUnitAbsoluteHeight', unit, 400);
    expect(unit.fly).toBe(144);
    call('HoldUnitAbsoluteHeight', removed, 300);
    call('HoldUnitAbsoluteHeight', unit, 300);
    call('HoldUnitAbsoluteHeight', unit, 500);
    unit.x = 3456;
    Object.assign(removed, { x: 0, isRemoved: true });
    tick();
    expect([unit.fly, removed.fly]).toEqual([372, 44]);
    call('ReleaseUnitAbsoluteHeight', unit);
    unit.x = 0;
    tick();
    expect(unit.fly).toBe(372);
  });

  it.skipIf(!lua)('is read, set, held and released in Lua (needs Lua 5.3)', () => {
    const play = `local unit, removed = { x = 3200, y = 0, fly = 50 }, { x = 3200, y = 0, fly = 50 }
      ReleaseUnitAbsoluteHeight(unit)
      print(GetUnitAbsoluteHeight(unit))
      SetUnitAbsoluteHeight(unit, 400)
      print(unit.fly)
      HoldUnitAbsoluteHeight(removed, 300)
      HoldUnitAbsoluteHeight(unit, 300)
      HoldUnitAbsoluteHeight(unit, 500)
      unit.x, removed.x, removed.isRemoved = 3456, 0, true
      tick()
      print(unit.fly, removed.fly)
      ReleaseUnitAbsoluteHeight(unit)
      unit.x = 0
      tick()
      print(unit.fly)`;
    expect(runLua(baked(RIDGE, 'lua'), LUA_UNIT_NATIVES, play)).toEqual([306, 144, 372, 44, 372]);
  });

  it('is held for 200 units over new ground, within the limit on operations', () => {
    const airspace = airspaceOver(terrainWith(401, 9, rough));
    const text = flyLibrary(airspace, 'Map', { language: 'jass', isInGame: true });
    const { call, tick } = loadJassLibrary(text, gameMapOf(airspace));
    const units = Array.from({ length: 200 }, (_, id) => ({ id, x: WEST, y: SOUTH, fly: 0 }));
    for (const unit of units) call('HoldUnitAbsoluteHeight', unit, 3000);
    for (const unit of units) Object.assign(unit, { x: WEST + 256 * unit.id, y: 0 });
    tick();
    for (const unit of units) expect(call('GetUnitAbsoluteHeight', unit)).toBeCloseTo(3000, 2);
  });
});

describe('the JASS text', () => {
  it('is the same program as vJass, in a library that shows only its five functions', () => {
    const text = baked(RIDGE, 'vjass');
    expect(text.match(/^function \w+/gm)).toHaveLength(5);
    expect(() => loadJassLibrary(text)).toThrow('found library');
    const expanded = text.replace(/^(library \w+|endlibrary)$|private /gm, '');
    expect(naturalHeights('jass', expanded, [[3328, 0]])).toEqual([192]);
  });
});

describe('baking', () => {
  it('refuses a surface with too many points, or one too high to hold to a quarter unit', () => {
    const fine = airspaceOver(terrainOf(257, 257), { model: 'engine', smoothLevels: 0 });
    expect(() => baked(fine, 'jass')).toThrow(/^Map: its fly surface has 1,048,576 points.*Raise SmoothLevels/);
    expect(() => baked(airspaceOver(terrainOf(9, 9, () => 4000)), 'lua')).toThrow('256,000 units from zero');
  });
});

describe('the evaluator', () => {
  const run = (body) =>
    loadJass(
      `globals\nstring array a\nendglobals\nfunction F takes nothing returns nothing\n${body}\nendfunction`,
    ).call('F');

  it.each(
    [
      ['set a[8191] = ""', 'outside an array'],
      [`set a[0] = "${'x'.repeat(1024)}"`, 'too long'],
      ['set a[0] = ""\n'.repeat(34_000), 'too many operations'],
      ['local integer i = 1 / 2.0', 'is no integer'],
      ['call Later()', 'not declared yet'],
    ].map(([body, problem]) => ({ body, problem })),
  )('stops where the game would: $problem', ({ body, problem }) => {
    expect(() => run(body)).toThrow(problem);
  });
});
