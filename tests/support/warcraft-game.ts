// Stand-ins for the game's natives, for a fly-height library in either language.
// A map is `{ west, south, ground }`, where `ground[row][column]` is in units and row 0 is south.
import { loadJass } from './jass';
import { findLua } from './programs';

export const lua = findLua();

/** Reading between vertices, or off the map, is an error. */
export function jassGroundNatives({ west, south, ground }) {
  return {
    GetWorldBounds: () => ({}),
    GetRectMinX: () => west,
    GetRectMinY: () => south,
    GetRectMaxX: () => west + 128 * (ground[0].length - 1),
    GetRectMaxY: () => south + 128 * (ground.length - 1),
    Location: (x, y) => ({ x, y }),
    MoveLocation: (location, x, y) => Object.assign(location, { x, y }),
    GetLocationZ: ({ x, y }) => ground[(y - south) / 128][(x - west) / 128],
  };
}

/** A unit is `{ id, x, y, fly, isRemoved }`. `tick` fires the timers. */
export function loadJassLibrary(text, map) {
  const timerCallbacks = [];
  let enumUnit;
  const script = loadJass(text, {
    ...(map && jassGroundNatives(map)),
    GetUnitX: (unit) => unit.x,
    GetUnitY: (unit) => unit.y,
    GetUnitFlyHeight: (unit) => unit.fly,
    SetUnitFlyHeight: (unit, fly) => (unit.fly = fly),
    GetUnitTypeId: (unit) => (unit.isRemoved ? 0n : 1n),
    GetHandleId: (unit) => BigInt(unit.id),
    CreateGroup: () => new Set(),
    GroupAddUnit: (group, unit) => group.add(unit),
    GroupRemoveUnit: (group, unit) => group.delete(unit),
    GetEnumUnit: () => enumUnit,
    ForGroup(group, callback) {
      for (enumUnit of group) callback();
    },
    CreateTimer: () => ({}),
    TimerStart: (_timer, _seconds, isPeriodic, callback) => isPeriodic && timerCallbacks.push(callback),
  });
  return { ...script, tick: () => timerCallbacks.forEach((callback) => callback()) };
}

const luaTable = (rows) => `{${rows.map((row) => `{${row.join(',')}}`).join(',')}}`;

function luaGroundNatives({ west, south, ground }) {
  return `local ground, west, south = ${luaTable(ground)}, ${west}, ${south}
    function GetWorldBounds() return {} end
    function RemoveRect() end
    function GetRectMinX() return west end
    function GetRectMinY() return south end
    function GetRectMaxX() return west + 128 * (#ground[1] - 1) end
    function GetRectMaxY() return south + 128 * (#ground - 1) end
    function Location(x, y) return { x = x, y = y } end
    function MoveLocation(location, x, y) location.x, location.y = x, y end
    function GetLocationZ(location) return ground[(location.y - south) / 128 + 1][(location.x - west) / 128 + 1] end`;
}

export const LUA_UNIT_NATIVES = `local callbacks = {}
  function GetUnitX(unit) return unit.x end
  function GetUnitY(unit) return unit.y end
  function GetUnitFlyHeight(unit) return unit.fly end
  function SetUnitFlyHeight(unit, fly) unit.fly = fly end
  function GetUnitTypeId(unit) return unit.isRemoved and 0 or 1 end
  function CreateTimer() return {} end
  function TimerStart(_, _, isPeriodic, callback) if isPeriodic then table.insert(callbacks, callback) end end
  local function tick() for _, callback in ipairs(callbacks) do callback() end end`;

/** The numbers that these chunks print. */
export const runLua = (...chunks) =>
  String(lua.withInput(chunks.join('\n'), '-'))
    .trim()
    .split(/\s+/)
    .map(Number);

/** GetNaturalFlyHeight at each `[x, y]`. Without a map, no native that reads the ground exists; in Lua, none at all. */
export function naturalHeights(language, text, points, map) {
  if (language === 'lua') {
    const printAll = `for _, point in ipairs(${luaTable(points)}) do print(GetNaturalFlyHeight(point[1], point[2])) end`;
    return runLua(text, map ? luaGroundNatives(map) : '', printAll);
  }
  const { call } = loadJassLibrary(text, map);
  return points.map(([x, y]) => call('GetNaturalFlyHeight', x, y));
}
