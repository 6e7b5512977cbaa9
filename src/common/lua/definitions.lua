-- What the engine gives a file that only describes something: a unit, a weapon, a map or a game.
local host = ...
local function nothing() end
local function none() return {} end

Spring = { Echo = nothing, Log = nothing, GetModOptions = none, GetMapOptions = none }
function Spring.TimeCheck(_, work, ...) return work(...) end
DontMessWithMyCase = nothing

function VFS.LoadFile(path) return (host.read(path)) end
function VFS.FileExists(path) return host.read(path) ~= nil end
function VFS.DirList(folder, pattern) return host.list(folder, pattern or '*') end
function VFS.SubDirs(folder, pattern) return host.folders(folder, pattern or '*') end

function VFS.Include(path, environment)
  local source = host.read(path) or error("Include() file missing '" .. path .. "'", 2)
  local chunk, problem = loadstring(source, '@' .. path)
  if not chunk then error(problem, 0) end
  -- A caller that ends in `return VFS.Include(…)` has left the stack, and its environment with it.
  local isKnown, callers = pcall(getfenv, 3)
  return setfenv(chunk, environment or isKnown and callers or _G)()
end

function lowerkeys(fields, seen)
  seen = seen or {}
  if seen[fields] then return fields end
  seen[fields] = true
  local mixed = {}
  for key, value in pairs(fields) do
    if type(key) == 'string' and key ~= key:lower() then mixed[#mixed + 1] = key end
    if type(value) == 'table' then lowerkeys(value, seen) end
  end
  for _, key in ipairs(mixed) do
    if fields[key:lower()] == nil then fields[key:lower()] = fields[key] end
    fields[key] = nil
  end
  return fields
end
