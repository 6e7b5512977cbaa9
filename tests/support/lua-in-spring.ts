// Plays Lua unit scripts in the real engine, under its own script framework, as `cob trace` plays them.
import { parseTraceCall } from '../../src/cob/core';
import { nextRandom } from '../../src/common/random';
import { runSpring, toLua } from './spring-engine';

const RANDOM_NUMBERS = 20_000;

// Its layer puts it after the framework, which wakes sleeping threads. A script's random numbers, its clock and its
// unit's id would differ in every launch, so it is given the random numbers and the clock that it has in Sandtable.
const PROBE = `
function gadget:GetInfo() return { name = "probe", layer = 1000, enabled = true } end
if not gadgetHandler:IsSyncedCode() then return end
local jobs, shares = VFS.Include("jobs.lua"), VFS.Include("shares.lua")
local echo, realFrame, UnitScript = Spring.Echo, Spring.GetGameFrame, Spring.UnitScript
local createUnit, destroyUnit = Spring.CreateUnit, Spring.DestroyUnit
local index, unit, firstFrame, nextStart, drawn = 0, nil, 0, 4, 0

function math.random(first, last)
  drawn = drawn % #shares + 1
  local share = shares[drawn]
  if not first then return share end
  if not last then first, last = 1, first end
  first, last = math.floor(first), math.floor(last)
  return first + math.min(math.floor(share * (last - first + 1)), last - first)
end

local function hexOf(character) return string.format("%02x", character:byte()) end

local function step(now)
  if not unit then
    if now < nextStart then return end
    for _, other in ipairs(Spring.GetAllUnits()) do destroyUnit(other, false, true) end
    if #Spring.GetAllUnits() > 0 and now < nextStart + 900 then return end
    index, firstFrame, drawn = index + 1, now, 0
    if not jobs[index] then
      nextStart = math.huge
      return echo("@@done")
    end
    Spring.GetGameFrame = function() return realFrame() - firstFrame, 0 end
    VFS.Include("before.lua", setmetatable({ GG = GG }, { __index = _G }))
    echo("@@job 00000000 " .. index)
    unit = createUnit("probe" .. index, 256, Spring.GetGroundHeight(256, 256), 256, 0, 0)
  end
  local job, frame = jobs[index], now - firstFrame
  local environment = UnitScript.GetScriptEnv(unit)
  if environment and Spring.ValidUnitID(unit) then
    for _, call in ipairs(job.calls) do
      local called = call.frame == frame and environment.script[call["function"]]
      if called then pcall(UnitScript.CallAsUnit, unit, UnitScript.StartThread, called, unpack(call.args)) end
    end
    for piece, name in ipairs(Spring.GetUnitPieceList(unit)) do
      local hex = VFS.PackF32({ Spring.GetUnitPieceMatrix(unit, piece) }):gsub(".", hexOf)
      echo("@@piece " .. hex .. " " .. index .. " " .. frame .. " " .. name)
    end
  end
  if frame >= job.frames then unit, nextStart = nil, now + 1 end
end

function gadget:GameFrame(now)
  local isFine, problem = pcall(step, now)
  if not isFine then echo("@@fail " .. tostring(problem)) end
end
`;

/**
 * `jobs` are `{ model, script, frames, calls, fields }`, with files as `{ name, bytes }`, and `fields` for the unit's
 * definition. `before` is Lua that runs before each job, and sees `GG`. Gives the log, and for each job each frame's
 * matrices by piece.
 */
export async function traceInSpring(jobs, { gameFiles = {}, before = '' } = {}) {
  const random = { seed: 1 };
  const shares = Array.from({ length: RANDOM_NUMBERS }, () => Math.fround(Math.min(nextRandom(random), 1 - 2 ** -24)));
  const unitdefs = {};
  const files = {
    'unittextures/tatex/teamtex.txt': 'none\n',
    'unittextures/tatex/palette.pal': new Uint8Array(1024),
    'jobs.lua': `return ${toLua(jobs.map(({ frames, calls }) => ({ frames, calls: calls.map(parseTraceCall) })))}`,
    'shares.lua': `return ${toLua(shares)}`,
    'before.lua': `${before}\n`,
    'LuaRules/main.lua': 'VFS.Include("LuaGadgets/gadgets.lua", nil, VFS.ZIP)\n',
    'LuaRules/Gadgets/unit_script.lua': 'return include("LuaGadgets/Gadgets/unit_script.lua")\n',
    'LuaRules/Gadgets/probe.lua': PROBE,
  };
  for (const [index, { model, script, fields }] of jobs.entries()) {
    const name = `probe${index + 1}`;
    const objectname = model.name.toLowerCase().replace(/^.*\./, `${name}.`);
    files[`objects3d/${objectname}`] = model.bytes;
    files[`scripts/${name}.lua`] = script.bytes;
    unitdefs[name] = {
      name,
      objectname,
      script: `${name}.lua`,
      maxdamage: 1000,
      footprintx: 2,
      footprintz: 2,
      upright: true,
      ...fields,
    };
  }
  const { log, said } = await runSpring({ script: '', defs: { unitdefs }, gameFiles: { ...gameFiles, ...files } });
  const traces = jobs.map(() => []);
  for (const { numbers, text } of said('piece')) {
    const [, job, frame, piece] = /^(\d+) (\d+) ?(.*)/.exec(text);
    (traces[job - 1][frame] ??= {})[piece] = numbers;
  }
  return { log, traces };
}
