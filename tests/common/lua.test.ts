import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { asDataTable, loadLua, LuaError, LuaLimitError, type LuaTable } from '../../src/common/lua';
import { encodeText } from '../../src/common/text';

const lua = await loadLua();
const LIMITS = { maxSteps: 2_000_000, maxBytes: 4 * 2 ** 20 };
const run = (source: string) => lua.open(LIMITS).run(source, 'a.lua');
const file = (source: string) => ({ name: 'units/a.lua', bytes: encodeText(source) });

describe('Lua', () => {
  it('is 5.1', () => {
    const source =
      'return _VERSION, 6 / 2 .. "", table.getn({ unpack({ 1, 2 }) }), setfenv(function() return x end, { x = 7 })()';
    expect(run(source)).toEqual(['Lua 5.1', '3', 2, 7]);
  });

  it('rounds each operation to a 32-bit float', () => {
    const state = lua.open(LIMITS);
    state.run('function all(a, b) return a + b, a - b, a * b, a / b, a % b end', 'a.lua');
    const float = fc.float({ min: Math.fround(0.001), max: 1e6, noNaN: true });
    const f = Math.fround;
    fc.assert(
      fc.property(float, float, (a, b) => {
        const rest = f(a - f(Math.floor(f(a / b)) * b));
        expect(state.call('all', a, b)).toEqual([f(a + b), f(a - b), f(a * b), f(a / b), rest]);
      }),
    );
    expect(run('return 16777216 + 1, 0.1, tonumber("0.1"), math.pi, math.sqrt(2), 2 ^ 0.5')).toEqual(
      [16777216, 0.1, 0.1, Math.PI, Math.SQRT2, Math.SQRT2].map(f),
    );
  });

  it('finds every number that is a key', () => {
    const source = `local t, sum, count = {}, 0, 0
      for i = 1, 500 do t[i * 37] = i; t[i + 0.5] = i; rawset(t, -i, i) end
      for i = 1, 500 do sum = sum + t[i * 37] + t[i + 0.5] + rawget(t, -i) end
      for key, value in pairs(t) do if t[key] == value then count = count + 1 end end
      local list = { [3] = 'c', [2] = 'b', [1] = 'a' }
      table.insert(list, 'd')
      return sum, count, table.concat(list), #list`;
    expect(run(source)).toEqual([3 * 125_250, 1500, 'abcd', 4]);
  });

  it('has nothing that reaches outside, and loads no bytecode', () => {
    expect(run('return io or os or package or debug or require or dofile or loadfile or load or string.dump')).toEqual([
      undefined,
    ]);
    expect(run('return loadstring("\\27Lua")')[1]).toMatch(/not bytecode/);
    expect(() => run('\x1bLua')).toThrow(/^a\.lua:1: unexpected symbol/);
  });

  it.each([
    ['a loop', 'while true do end'],
    ['a loop in pcall', 'while true do pcall(function() while true do end end) end'],
    ['a loop in a coroutine', 'coroutine.wrap(function() repeat until false end)()'],
    ['a loop in an error handler', 'xpcall(error, function() while true do end end)'],
    ['a pattern', 'string.find(("a"):rep(40), ("a*"):rep(40) .. "b")'],
    ['a deep pattern', 'string.find(("a"):rep(200000), ("a?"):rep(200000))'],
    ['a table that grows', 'local t = {} while true do pcall(function() t[#t + 1] = {} end) end'],
    ['a string that doubles', 'local s = "x" while true do s = s .. s end'],
    ['one huge string', 'local s = ("x"):rep(1e9)'],
  ])('stops %s with its line, and harms no other state', (_, source) => {
    const other = lua.open(LIMITS);
    other.run('kept = { 5 }', 'b.lua');
    expect(() => run(`local a = tostring(1)\n\n${source}`)).toThrow(
      expect.objectContaining({ constructor: LuaLimitError, place: { file: 'a.lua', line: 3 } }),
    );
    expect(other.run('return kept[1]', 'b.lua')).toEqual([5]);
  });

  it('goes on after an error, which pcall can catch', () => {
    const state = lua.open(LIMITS);
    expect(() => state.run('\nlocal a = nil + 1', 'a.lua')).toThrow('a.lua:2: attempt to perform arithmetic');
    expect(state.run('local function f() return 1 + f() end return (pcall(f))', 'a.lua')).toEqual([false]);
    expect(state.run('return pcall(math.bit_or, {})', 'a.lua')[1]).toMatch(/^a.lua:1: .*number/);
    expect(state.check('if x then\n\nx = = 1', 'a.lua')?.place).toEqual({ file: 'a.lua', line: 3 });
  });

  it('gives each copy its own variables and the same random numbers', () => {
    const first = lua.open(LIMITS);
    first.run('n = 0 function step() n = n + 1 return n, math.random(1000) end', 'a.lua');
    const second = first.copy();
    const steps = [first.call('step'), first.call('step')];
    expect([second.call('step'), second.call('step')]).toEqual(steps);
    expect(steps[0]![1]).not.toBe(steps[1]![1]);
  });
});

describe('a definition', () => {
  it('runs to plain data, with files that are read late', async () => {
    const texts = new Map([
      ['gamedata/base.lua', 'return { Speed = 0.1 * factor }'],
      ['units/sub/b.lua', ''],
    ]);
    const read = async (path: string) => (texts.has(path) ? encodeText(texts.get(path)!) : undefined);
    const source = `\uFEFFfactor = 2
      local unit = VFS.Include('GameData\\\\Base.lua')
      unit.self, unit.act, unit.has = unit, print, VFS.FileExists('../../etc/passwd')
      unit.lists = { VFS.DirList('gamedata', '*.LUA')[1], VFS.SubDirs('units/')[1] }
      return { Tank = unit }`;
    const data = await lua.runDefinition(file(source), { files: { read, paths: [...texts.keys()] } });
    const lists = new Map([
      ['1', 'gamedata/base.lua'],
      ['2', 'units/sub/'],
    ]);
    const tank = new Map<string, unknown>([
      ['speed', 0.2],
      ['has', false],
      ['lists', lists],
    ]);
    expect(asDataTable(data as LuaTable)).toEqual(new Map([['tank', tank]]));
  });

  it('names the line that includes a missing file, and refuses a result without end', async () => {
    await expect(lua.runDefinition(file('\nVFS.Include("x.lua")'))).rejects.toThrow(/^units\/a.lua:2: .*x\.lua/);
    const deep = 'local t = {} for i = 1, 100 do t = { t } end return t';
    await expect(lua.runDefinition(file(deep))).rejects.toThrow(LuaError);
  });
});
