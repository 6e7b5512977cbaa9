-- The game around a unit script: what the engine knows of this one unit, and stand-ins for all the rest.
local host = host
local type, rawget, rawset, setmetatable, pairs = type, rawget, rawset, setmetatable, pairs
local UNIT_ID, UNIT_DEF_ID = 1, 1

-- Stand-ins

-- A stand-in can be called, which does nothing, and indexed, which gives another. In arithmetic it is 0.
local StandIn = {}
function isStandIn(value) return getmetatable(value) == StandIn end
function StandIn.__call() end
function StandIn.__index(fields, key)
  -- No gadget has noted anything about this unit, as in `GG.slowed[unitID] or 0`.
  if key == UNIT_ID or key == nil or key ~= key then return nil end
  rawset(fields, key, setmetatable({}, StandIn))
  return fields[key]
end
local function numberOf(value) return isStandIn(value) and 0 or value end
function StandIn.__add(a, b) return numberOf(a) + numberOf(b) end
function StandIn.__sub(a, b) return numberOf(a) - numberOf(b) end
function StandIn.__mul(a, b) return numberOf(a) * numberOf(b) end
function StandIn.__div(a, b) return numberOf(a) / numberOf(b) end
function StandIn.__unm() return 0 end
function StandIn.__concat(a, b) return numberOf(a) .. numberOf(b) end

-- What the script sets in GG itself is nil until then.
GG = setmetatable({}, {
  __index = function(fields, key) return not host.isSetByScript(key) and StandIn.__index(fields, key) or nil end,
})

-- Spring

local function nothing() end
local function emptyList() return {} end
local function constant(...)
  local values = { ... }
  return function() return unpack(values) end
end

-- The unit is alone in its world, so any other id gives nothing.
local function ofUnit(work)
  return function(id, ...)
    if id == UNIT_ID then return work(...) end
  end
end

Spring = host.world
for name, work in pairs(host.unit) do Spring[name] = ofUnit(work) end

function Spring.Echo(...)
  local words = {}
  for index = 1, select('#', ...) do words[index] = tostring((select(index, ...))) end
  host.echo(table.concat(words, ', '))
end
function Spring.Log(_, _, ...) Spring.Echo(...) end
function Spring.ValidUnitID(id) return id == UNIT_ID end
function Spring.GetAllUnits() return { UNIT_ID } end
Spring.GetUnitDefID = ofUnit(constant(UNIT_DEF_ID))
Spring.GetUnitTeam = ofUnit(constant(0))
Spring.GetUnitAllyTeam = ofUnit(constant(0))
Spring.GetUnitScriptPiece = ofUnit(function(piece) return piece end)
Spring.GetUnitIsCloaked = ofUnit(constant(false))
Spring.GetUnitExperience = ofUnit(constant(0, 0))
Spring.GetUnitStates = ofUnit(function()
  return { firestate = 2, movestate = 1, ['repeat'] = false, cloak = false, active = Spring.GetUnitIsActive(UNIT_ID) }
end)
Spring.GetGaiaTeamID = constant(1)
Spring.GetModOptions, Spring.GetMapOptions = emptyList, emptyList
function Spring.AreTeamsAllied(team, other) return team == other end

local unitRules, teamRules, gameRules = {}, {}, {}
Spring.GetUnitRulesParam = ofUnit(function(name) return unitRules[name] end)
Spring.SetUnitRulesParam = ofUnit(function(name, value) unitRules[name] = value end)
function Spring.GetTeamRulesParam(_, name) return teamRules[name] end
function Spring.SetTeamRulesParam(_, name, value) teamRules[name] = value end
function Spring.GetGameRulesParam(name) return gameRules[name] end
function Spring.SetGameRulesParam(name, value) gameRules[name] = value end

-- The names so far are answered truly. Those below only keep a script going.
suppliedNames = { 'UnitScript', 'GetUnitCOBValue', 'SetUnitCOBValue' }
for name in pairs(Spring) do suppliedNames[#suppliedNames + 1] = name end

for name in ([[GetUnitCommands GetCommandQueue GetFactoryCommands GetUnitCmdDescs GetUnitIsTransporting GetTeamUnits
  GetTeamUnitsByDefs GetUnitsInCylinder GetUnitsInSphere GetUnitsInRectangle GetUnitsInBox GetFeaturesInRectangle
  GetFeaturesInCylinder GetFeaturesInSphere GetUnitMoveTypeData GetTeamList GetAllyTeamList]]):gmatch('%w+') do
  Spring[name] = emptyList
end
Spring.GetWind = constant(0, 0, 10, 10, 0, 0, 1)
Spring.GetTeamResources = constant(1000, 1000, 0, 0, 0, 1, 0, 0, 0)
Spring.GetUnitStockpile = constant(0, 0, 0)
Spring.GetUnitShieldState = constant(false, 0)
Spring.GetUnitWeaponTarget = constant(0, false)
Spring.UseUnitResource, Spring.UseTeamResource = constant(true), constant(true)
function Spring.SetUnitWeaponState(_, weapon, name, value)
  if type(name) == 'table' then name, value = name.aimReady and 'aimReady', name.aimReady end
  if name == 'aimReady' then host.aimed(value ~= 0, weapon) end
end
setmetatable(Spring, StandIn)
setmetatable(Script, StandIn)
Game.mapSizeX, Game.mapSizeZ, Game.windMin, Game.windMax, Game.tidal = 8192, 8192, 0, 20, 0

-- Files

function VFS.LoadFile(path) return (host.read(path)) end
function VFS.FileExists(path) return host.read(path) ~= nil end
function VFS.DirList(folder, pattern) return host.list('files', folder, pattern or '*') end
function VFS.SubDirs(folder, pattern) return host.list('folders', folder, pattern or '*') end

function VFS.Include(path, environment)
  local source, name = host.read(path)
  if not source then
    host.lacks(path)
    error(path .. ' is not among the files', 0)
  end
  local chunk, problem = loadstring(source, '@' .. name)
  local isKnown, callers = pcall(getfenv, 3)
  if not isKnown or callers == _G then callers = unitEnvironment end
  return setfenv(chunk or error(problem, 0), environment or callers)()
end

-- Definitions

-- A definition's keys are in lower case, and the engine gives a field that is left out a default.
local function definitionOf(fields, known)
  known.customParams = {}
  for key, value in pairs(type(fields.customparams) == 'table' and fields.customparams or {}) do
    if type(value) == 'boolean' then value = value and 1 or 0 end
    if type(value) ~= 'table' then known.customParams[key] = tostring(value) end
  end
  return setmetatable(known, {
    __index = function(_, key)
      if type(key) ~= 'string' then return nil end
      local value = fields[key:lower()]
      if key:find('^can%u') or key:find('^is%u') or key:find('^has%u') then return (tonumber(value) or value or 0) ~= 0 end
      if value == nil then return 0 end
      return tonumber(value) or value
    end,
  })
end

UnitDefs, WeaponDefs, FeatureDefs = {}, {}, {}

-- Any name has a definition, since a script often looks others up as it loads.
local function byName(list, fieldsOf)
  return setmetatable({}, {
    __index = function(named, name)
      if type(name) ~= 'string' then return nil end
      local fields = fieldsOf(name) or {}
      local known = { id = #list + 1, name = name, weapons = {}, damages = { [0] = 0 }, reload = tonumber(fields.reloadtime) or 1 }
      list[known.id] = definitionOf(fields, known)
      rawset(named, name, list[known.id])
      return list[known.id]
    end,
  })
end

local unitName, unitFields

function setDefinition(name, source)
  unitFields = source and setfenv(assert(loadstring(source)), {})() or {}
  unitName = unitFields.unitname or name
  return tonumber(unitFields.health or unitFields.maxdamage)
end

UnitDefNames = byName(UnitDefs, nothing)
FeatureDefNames = byName(FeatureDefs, nothing)
WeaponDefNames = byName(WeaponDefs, function(name)
  local own = unitFields.weapondefs
  return type(own) == 'table' and own[name:sub(#unitName + 2)] or nil
end)

function defineUnit(weaponCount)
  local known = host.definition()
  known.id, known.name, known.humanName, known.weapons = UNIT_DEF_ID, unitName, unitFields.name or unitName, {}
  known.xsize = 2 * (tonumber(unitFields.footprintx) or 1)
  known.zsize = 2 * (tonumber(unitFields.footprintz) or 1)
  known.metalCost = tonumber(unitFields.metalcost or unitFields.buildcostmetal) or 0
  known.energyCost = tonumber(unitFields.energycost or unitFields.buildcostenergy) or 0
  for number = 1, weaponCount do
    local slot = type(unitFields.weapons) == 'table' and unitFields.weapons[number]
    local name = type(slot) == 'table' and (slot.def and unitName .. '_' .. slot.def or slot.name) or 'weapon' .. number
    known.weapons[number] = { weaponDef = WeaponDefNames[name:lower()].id, slavedTo = 0, onlyTargets = {} }
  end
  UnitDefs[UNIT_DEF_ID] = definitionOf(unitFields, known)
  UnitDefNames[unitName] = UnitDefs[UNIT_DEF_ID]
end

-- The globals that a script starts with

COB, SFX, CMD = host.COB, host.SFX, setmetatable(host.CMD, StandIn)
CMDTYPE, Platform = setmetatable({}, StandIn), {}
COBSCALE = 65536
SendToUnsynced = nothing
function CallAsTeam(_, work, ...) return work(...) end

function scriptGlobals()
  local globals = { debug = { traceback = function(message) return message or '' end }, print = Spring.Echo }
  for name in ([[Script Spring Engine Platform Game CMD CMDTYPE COB SFX VFS LOG GG UnitDefs UnitDefNames FeatureDefs
    FeatureDefNames WeaponDefs WeaponDefNames COBSCALE CallAsTeam SendToUnsynced math table string coroutine assert
    error next pairs ipairs tonumber tostring type unpack select loadstring getmetatable setmetatable rawequal rawget
    rawset getfenv setfenv pcall xpcall _VERSION]]):gmatch('[%w_]+') do
    globals[name] = _G[name]
  end
  return globals
end
