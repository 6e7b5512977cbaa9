-- The engine's interface for unit scripts. The host keeps the threads' order and the pieces; this holds the coroutines.
-- The global functions at the end are what the host calls. A script has an environment of its own.
local host = host
local create, resume, yield, running = coroutine.create, coroutine.resume, coroutine.yield, coroutine.running
local status, floor, type, error, ipairs, pairs, unpack = coroutine.status, math.floor, type, error, ipairs, pairs, unpack

local UNIT_ID, UNIT_DEF_ID = 1, 1
local NONE = {}
local coroutineOfId, idOfCoroutine = {}, {}
-- The host tells tables apart by their address, so one that is a mask must not be collected.
local maskOfId = {}
local onErrorOfId = {}
-- The call-ins as the engine holds them, once the script has loaded.
local callIns
local environment = { unitID = UNIT_ID, unitDefID = UNIT_DEF_ID, script = {} }
environment._G = environment

-- Threads

local function forget(id)
  if not coroutineOfId[id] then return end
  idOfCoroutine[coroutineOfId[id]] = nil
  coroutineOfId[id], maskOfId[id], onErrorOfId[id] = nil
end

-- Gives whether the thread has ended, then its result, then whether it failed.
local function runThread(id, ...)
  local thread, onError = coroutineOfId[id], onErrorOfId[id]
  if not thread then return end
  local isFine, result = resume(thread, ...)
  if not isFine then
    host.failed(thread, result)
    if onError then onError() end
  end
  if not host.hasEnded(id, status(thread) == 'suspended') then return false end
  forget(id)
  return true, isFine and result, not isFine
end

local function startThread(work, onError, ...)
  if not callIns then error('a thread cannot be started while the script loads: do it in script.Create', 0) end
  if isStandIn(work) then return end
  if type(work) ~= 'function' then error('StartThread needs a function, but got ' .. type(work), 0) end
  local thread = create(work)
  local mask = maskOfId[idOfCoroutine[running()] or 0] or 0
  local id = host.started(thread, mask)
  coroutineOfId[id], idOfCoroutine[thread], maskOfId[id], onErrorOfId[id] = thread, id, mask, onError
  return runThread(id, ...)
end

-- The engine fails as it reports a thread's error, and that failure ends whatever was starting the thread.
local function startFromScript(work, onError, ...)
  local _, _, hasFailed = startThread(work, onError, ...)
  if hasFailed then error('the thread that this started has failed', 0) end
end

local function runningId(caller)
  return idOfCoroutine[running() or 0] or error(caller .. ' works only in a thread: use StartThread', 0)
end

local function wakeThreads()
  for id in host.nextToWake do runThread(id) end
end

-- A call-in is no thread, but in a coroutine of its own it leaves a stack that shows where it failed.
local function runCallIn(name, ...)
  local work = callIns and callIns[name]
  if not work then return false end
  local call = create(work)
  local isFine, result = resume(call, ...)
  if isFine then return true, result end
  host.failed(call, result, name)
  callIns[name] = nil
  return false
end

-- Spring.UnitScript

local UnitScript = host.pieces
Spring.UnitScript = UnitScript

function UnitScript.StartThread(work, ...) startFromScript(work, nil, ...) end

function UnitScript.Sleep(milliseconds)
  host.sleep(runningId('Sleep'), floor(milliseconds / 33))
  yield()
end

local function waiterFor(name, isUnderWay, kind)
  return function(piece, axis)
    if not isUnderWay(piece, axis) then return end
    host.wait(runningId(name), kind, piece, axis)
    yield()
  end
end
UnitScript.WaitForTurn = waiterFor('WaitForTurn', UnitScript.IsInTurn, 'turn')
UnitScript.WaitForMove = waiterFor('WaitForMove', UnitScript.IsInMove, 'move')

function UnitScript.SetSignalMask(mask)
  local id = runningId('SetSignalMask')
  maskOfId[id] = mask
  host.setMask(id, mask)
end

function UnitScript.Signal(mask)
  if not callIns then error('Signal cannot be used while the script loads', 0) end
  for _, id in ipairs(host.signal(mask) or NONE) do forget(id) end
end

local spin = UnitScript.Spin
function UnitScript.Spin(piece, axis, speed, acceleration)
  -- A spin ends a turn of its axis, and whoever waited for that goes on first.
  if host.interruptTurn(piece, axis) then wakeThreads() end
  spin(piece, axis, speed, acceleration)
end

local function packed(value)
  if type(value) ~= 'table' then return value end
  return value[1] or 0, value[2] or 0
end

function UnitScript.GetUnitValue(first, ...)
  local values = { ... }
  local isSplit = first == true
  local id = type(first) == 'boolean' and table.remove(values, 1) or first
  local x1, z1 = packed(values[1])
  local x2, z2 = packed(values[2])
  return host.getUnitValue(isSplit, id, x1, z1, x2, z2, values[3], values[4])
end

function UnitScript.SetUnitValue(...)
  local callIn = host.setUnitValue(...)
  if callIn then runCallIn(callIn) end
end

function Spring.GetUnitCOBValue(_, ...) return UnitScript.GetUnitValue(...) end
function Spring.SetUnitCOBValue(_, ...) return UnitScript.SetUnitValue(...) end
function UnitScript.CallAsUnit(_, work, ...) return work(...) end
function UnitScript.GetActiveUnitID() return UNIT_ID end
function UnitScript.GetScriptEnv(id) return id == UNIT_ID and callIns and environment or nil end
function UnitScript.CreateScript(_, replacements) callIns = replacements end
function UnitScript.UpdateCallIn(_, name, work) callIns[name] = work end
function UnitScript.AttachUnit() end
function UnitScript.DropUnit() end
UnitScript.SetDeathScriptFinished = host.died

function UnitScript.GetLongestReloadTime(id)
  local longest = 0
  for number = 1, 32 do longest = math.max(longest, Spring.GetUnitWeaponState(id, number, 'reloadTime') or 0) end
  return 1000 * longest
end

-- Recoil adds scaling, and forms that take the arguments of many calls at once.
local function addRecoilFunctions()
  for name, work in pairs(host.scaling) do UnitScript[name] = work end
  UnitScript.WaitForScale = waiterFor('WaitForScale', UnitScript.IsInScale, 'scale')
  for name, count in pairs({ SetPieceVisibility = 2, Explode = 2, StopSpin = 3, Scale = 3, Spin = 4, Turn = 4, Move = 4 }) do
    UnitScript['Multi' .. name] = function(...)
      local values, total = { ... }, select('#', ...)
      if total == 0 or total % count ~= 0 then error('Multi' .. name .. ' takes its arguments in sets of ' .. count, 0) end
      for first = 1, total, count do UnitScript[name](unpack(values, first, first + count - 1)) end
    end
  end
  function table.new() return {} end
  function math.normalize(...)
    local values, size = { ... }, math.diag(...)
    for index, value in ipairs(values) do values[index] = size > 1e-6 and value / size or 0 end
    return unpack(values)
  end
  Engine.version, Engine.versionFull, Game.version = '2026.06', '2026.06', '2026.06'
  function Script.IsEngineMinVersion() return true end
end

-- Loading

-- The engine puts these before each script and include, on its first line, unless the game has a list of its own.
local function asLocals(names) return (names:gsub('%w+', 'local %0 = UnitScript.%0')) end
local HEADER = 'local unitID, unitDefID, UnitDef, UnitScript = unitID, unitDefID, UnitDefs[unitDefID], Spring.UnitScript '
  .. 'local x_axis, y_axis, z_axis = 1, 2, 3 '
  .. asLocals('EmitSfx Explode GetUnitValue SetUnitValue Hide Show Move Turn Spin StopSpin ')
  .. asLocals('StartThread Signal SetSignalMask Sleep WaitForMove WaitForTurn ')
local RECOIL_HEADER = HEADER
  .. asLocals('Scale MultiSetPieceVisibility MultiMove MultiTurn MultiSpin MultiStopSpin MultiExplode ')
local header, mainChunk
local includedChunks = {}

local function compile(source, name)
  local chunk, problem = loadstring(header .. source, '@' .. name)
  return setfenv(chunk or error(problem, 0), environment)
end

function environment.include(name)
  if not includedChunks[name] then
    local source, foundName = host.read('scripts/' .. name)
    if not source then return host.lacks('scripts/' .. name) end
    includedChunks[name] = compile(source, foundName)
  end
  return includedChunks[name]()
end

function environment.piece(...)
  local numbers = {}
  for index, name in ipairs({ ... }) do numbers[index] = host.pieceNamed(name) end
  return unpack(numbers)
end

local RUNS_IN_A_THREAD = {
  'RockUnit', 'Falling', 'Landed', 'BeginTransport', 'TransportPickup', 'StartUnload', 'EndTransport', 'TransportDrop',
  'StartBuilding', 'StopBuilding', 'FireWeapon',
}
-- Each with its answer for a weapon that has no such function.
local OF_WEAPONS = {
  { 'QueryWeapon', -1 }, { 'AimFromWeapon', -1 }, { 'AimWeapon', false }, { 'AimShield', false }, { 'FireWeapon' },
  { 'Shot' }, { 'EndBurst' }, { 'BlockShot', false }, { 'TargetWeight', 1 },
}

-- AimWeapon1, AimWeapon2… become one AimWeapon that takes the weapon's number.
local function joinNumberedCallIns(script, weaponCount)
  for _, entry in ipairs(OF_WEAPONS) do
    local name, fallback = entry[1], entry[2]
    local byWeapon = {}
    for number = 1, weaponCount do byWeapon[number] = script[name .. number] end
    if next(byWeapon) or weaponCount == 0 then
      script[name] = function(number, ...)
        if byWeapon[number] then return byWeapon[number](...) end
        return fallback
      end
    end
  end
end

local function putCallInsInThreads(script)
  local function inThread(name, finish, onError)
    local work = script[name]
    if not work then return end
    local body = finish and function(first, ...) finish(work(first, ...) or false, first) end or work
    script[name] = function(...) startFromScript(body, onError, ...) end
  end
  for _, name in ipairs(RUNS_IN_A_THREAD) do inThread(name) end
  inThread('AimWeapon', host.aimed)
  inThread('AimShield')
  inThread('Killed', host.died, host.died)
end

-- What the host calls

function prepare(source, name, isRecoil)
  if isRecoil then addRecoilFunctions() end
  local ofGame = host.read('gamedata/unit_script_header.lua')
  header = ofGame and ofGame:gsub('%-%-[^\n]*', ''):gsub('\n', ' ') .. ' ' or isRecoil and RECOIL_HEADER or HEADER
  setmetatable(environment, { __index = scriptGlobals() })
  mainChunk = compile(source, name)
end

-- The script's own functions under `script`, before the engine has wrapped them.
declared = {}
unitEnvironment = environment

-- Gives the names of the functions that can be called, or nothing if the script failed.
function loadScript(seed, weaponCount)
  math.randomseed(seed)
  defineUnit(weaponCount)
  local loading = create(mainChunk)
  local isFine, problem = resume(loading)
  local script = environment.script
  if isFine and type(script) ~= 'table' then isFine, problem = false, 'script must be a table of call-ins' end
  if not isFine then return host.failedToLoad(loading, problem) end
  local names = {}
  for name, work in pairs(script) do
    if type(work) == 'function' then declared[name], names[#names + 1] = work, name end
  end
  local globalNames = {}
  for name, work in pairs(environment) do
    if type(work) == 'function' and name ~= 'piece' and name ~= 'include' then globalNames[#globalNames + 1] = name end
  end
  if (script.AimWeapon1 and not script.AimWeapon) or (script.AimShield1 and not script.AimShield) then
    joinNumberedCallIns(script, weaponCount)
  end
  putCallInsInThreads(script)
  callIns = {}
  for name, work in pairs(script) do
    if type(work) == 'function' then
      -- The engine's wrapper passes on only the first result.
      script[name] = function(...) return (work(...)) end
      callIns[name] = script[name]
    end
  end
  return names, globalNames
end

-- A table would be copied whole, so only its kind is told.
local function plain(isFound, result)
  return isFound, type(result) == 'table' and 'a table' or result
end

function createUnit()
  if declared.Create then startThread(declared.Create) end
end

function callIn(name, ...) return plain(runCallIn(name, ...)) end
function dropCallIn(name) callIns[name] = nil end

function callInThread(name, ...)
  local work = declared[name] or callIns[name] or rawget(environment, name)
  if type(work) ~= 'function' then return end
  return plain(startThread(work, nil, ...))
end

wake = wakeThreads
