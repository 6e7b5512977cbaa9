-- Turns Lua's standard libraries into those of Spring's scripts. Nothing is left that reaches outside.
local host = ...
local floor, sqrt, select, type, error = math.floor, math.sqrt, select, type, error

dofile, loadfile, load, gcinfo, collectgarbage, newproxy = nil
string.dump, string.gfind, math.mod = nil
function print() end

local compile, byte, sub = loadstring, string.byte, string.sub
function loadstring(source, name)
  if type(source) == 'string' then
    if byte(source) == 27 then return nil, 'only Lua source can be loaded, not bytecode' end
    if sub(source, 1, 3) == '\239\187\191' then source = sub(source, 4) end
  end
  return compile(source, name)
end

-- The generator's state has 32 bits, which a float cannot hold, so it is kept in two halves.
local high, low = 0, 1
function math.randomseed(seed) high, low = host.seed(seed) end
function math.random(first, last)
  local share
  high, low, share = host.random(high, low)
  if first == nil then return share end
  if last == nil then first, last = 1, first end
  first, last = floor(first), floor(last)
  if first > last then error("bad argument to 'random' (interval is empty)", 2) end
  return first + math.min(floor(share * (last - first + 1)), last - first)
end

math.bit_or, math.bit_and, math.bit_xor = host.bit_or, host.bit_and, host.bit_xor
math.bit_inv, math.bit_bits, math.hypot, math.erf = host.bit_inv, host.bit_bits, host.hypot, host.erf

function math.diag(...)
  local sum = 0
  for index = select('#', ...), 1, -1 do
    local side = select(index, ...)
    sum = sum + side * side
  end
  return sqrt(sum)
end

function math.clamp(value, lowest, highest) return math.min(highest, math.max(lowest, value)) end
function math.sgn(value) return value > 0 and 1 or value < 0 and -1 or 0 end
function math.mix(from, to, share) return from + (to - from) * share end

function math.round(value, decimals)
  if not decimals then return floor(value + 0.5) end
  local scale, whole = 10 ^ math.clamp(floor(decimals), 0, 7), floor(value)
  return whole + floor((value - whole) * scale + 0.5) / scale
end

function math.smoothstep(from, to, value)
  local share = math.clamp((value - from) / (to - from), 0, 1)
  return share * share * (3 - 2 * share)
end

-- Whoever has files to offer adds its functions.
VFS = { RAW = 'r', MOD = 'M', GAME = 'M', MAP = 'm', BASE = 'b', ZIP = 'Mmb', RAW_FIRST = 'rMmb', ZIP_FIRST = 'Mmbr' }
VFS.ZIP_ONLY, VFS.RAW_ONLY = VFS.ZIP, VFS.RAW

LOG = { DEBUG = 20, INFO = 30, NOTICE = 35, DEPRECATED = 37, WARNING = 40, ERROR = 50, FATAL = 60 }
Engine = { version = '106.0', versionFull = '106.0', versionPatchSet = '0', buildFlags = '', wordSize = 64 }
Game = { gameSpeed = 30, squareSize = 8, gravity = 130, maxUnits = 32000, version = '106.0' }
Script = { IsEngineMinVersion = function(major) return major <= 106 end }
