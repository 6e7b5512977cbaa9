-- Loads a game's units as the engine does: unitdefs_pre.lua, the .fbi files, the .lua files, then unitdefs_post.lua.
-- GAME comes from run-definitions.ts. One file that fails keeps only its own units from being defined.
local game = GAME
GAME = nil

local function nothing() end
DEFS = {}
Game.footprintScale, Engine.FeatureSupport = 2, {}
function Script.IsEngineMinVersion() return true end
Spring.GetTeamList = function() return {} end
Spring.GetAllyTeamList, Spring.GetPlayerList = Spring.GetTeamList, Spring.GetTeamList

function VFS.FileExists(path) return game.exists(path) end

function reftable(parent, fields) return setmetatable(fields or {}, { __index = parent }) end

function RecursiveFileSearch(folder, pattern)
  local found = VFS.DirList(folder, pattern)
  for _, below in ipairs(VFS.SubDirs(folder)) do
    for _, path in ipairs(RecursiveFileSearch(below, pattern)) do found[#found + 1] = path end
  end
  return found
end

local shared, unitDefs, paths, failures = {}, {}, {}, {}
local asDefined

local function try(path, environment)
  local isFine, result = pcall(VFS.Include, path, environment)
  if isFine then return result end
  failures[path] = tostring(result)
end

local function process(path)
  if not game.exists(path) or game.skipped[path] then return end
  Shared, UnitDefs = shared, unitDefs
  try(path, _G)
  Shared, UnitDefs = nil, nil
end

--- Calls `add` with each name and table that a file returns.
local function define(path, add)
  if game.skipped[path] then return end
  local system = game.exists('gamedata/system.lua') and (game.system or try('gamedata/system.lua', _G))
  game.system = system
  local environment = { Shared = shared, GetFilename = function() return path end }
  environment._G = environment
  local returned = try(path, reftable(type(system) == 'table' and system or _G, environment))
  if type(returned) ~= 'table' then
    failures[path] = failures[path] or path .. ': it returns no table.'
    return
  end
  for name, fields in pairs(returned) do
    if type(name) == 'string' and type(fields) == 'table' then add(name, fields) end
  end
end

local function loadUnits()
  process('gamedata/unitdefs_pre.lua')
  for _, unit in ipairs(game.fbiUnits) do
    local weapons = {}
    for number = 1, 32 do
      local name = unit.fields['weapon' .. number]
      if name and name ~= '' then weapons[number] = { name = name } end
      unit.fields['weapon' .. number] = nil
    end
    unit.fields.weapons = next(weapons) and weapons or nil
    unit.fields.unitname = unit.name
    unitDefs[unit.name], paths[unit.name] = unit.fields, unit.path
  end
  for _, path in ipairs(game.unitPaths) do
    define(path, function(name, fields) unitDefs[name], paths[name] = fields, path end)
  end
  asDefined = {}
  for name, fields in pairs(unitDefs) do asDefined[name] = fields end
  process('gamedata/unitdefs_post.lua')
  return unitDefs
end

-- What the engine's own content would supply. A game's defs.lua is run only for what it sets up before its units.
local FINISHED = {}
local STAND_INS = {
  ['gamedata/system.lua'] = function() return _G end,
  ['gamedata/vfsutils.lua'] = nothing,
  ['gamedata/parse_tdf.lua'] = function() return { Parse = function(path) return game.tdf(VFS.LoadFile(path)) end } end,
}
local include = VFS.Include
function VFS.Include(path, environment)
  local key = tostring(path):lower()
  if key == 'gamedata/unitdefs.lua' and not asDefined then
    loadUnits()
    error(FINISHED)
  end
  if STAND_INS[key] and not game.exists(key) then return STAND_INS[key]() end
  local isKnown, callers = pcall(getfenv, 3)
  return include(path, environment or isKnown and callers or _G)
end

if game.exists('gamedata/defs.lua') and not game.skipped['gamedata/defs.lua'] then
  pcall(include, 'gamedata/defs.lua', _G)
end
if not asDefined then loadUnits() end

--- The values of a table and of those it inherits from, down to a depth. Deeper tables are left out.
local function copyOf(fields, depth)
  local copy = {}
  for _ = 1, 16 do
    for key, value in pairs(fields) do
      key = type(key) == 'string' and key:lower() or key
      if copy[key] == nil and (type(key) == 'string' or type(key) == 'number') then
        if type(value) == 'table' then copy[key] = depth > 1 and copyOf(value, depth - 1) or nil
        elseif type(value) ~= 'function' then copy[key] = value end
      end
    end
    local meta = getmetatable(fields)
    fields = type(meta) == 'table' and meta.__index
    if type(fields) ~= 'table' then break end
  end
  return copy
end

-- A game may drop units that its options switch off. They are listed all the same, since their files are there.
for name, fields in pairs(asDefined) do
  if unitDefs[name] == nil and (fields.objectname or fields.objectName) then unitDefs[name] = fields end
end

local units, weapons = {}, {}
for name, fields in pairs(unitDefs) do
  if type(name) == 'string' and type(fields) == 'table' then
    local copy = copyOf(fields, 3)
    copy.featuredefs, copy.sounds, copy.buildoptions = nil, nil, nil
    units[name] = { path = paths[name], fields = copy }
  end
end
for _, path in ipairs(game.weaponPaths) do
  define(path, function(name, fields) weapons[name] = copyOf(fields, 1) end)
end
return { units = units, weapons = weapons, failures = failures }
