-- Lists a script's globals, and the locals of its files that its functions use. It runs on a copy that has `debug`.
local MAX_FUNCTIONS, MAX_ROWS, MAX_ITEMS = 400, 200, 4
local FROM_ENGINE = {}
for name in ('_G script unitID unitDefID UnitDef UnitScript x_axis y_axis z_axis'):gmatch('%S+') do FROM_ENGINE[name] = true end
local pieceNumbers = ...
local rows, listed, functions, isQueued = {}, {}, {}, {}

local function inWords(value, isInside)
  local kind = type(value)
  if kind == 'string' then return '"' .. value:sub(1, 40) .. '"' end
  if kind == 'number' or kind == 'boolean' then return tostring(value) end
  if kind ~= 'table' then return kind end
  if isInside then return '{…}' end
  local items = {}
  for key, item in next, value do
    if #items == MAX_ITEMS then
      items[#items + 1] = '…'
      break
    end
    local label = key == #items + 1 and '' or (type(key) == 'string' and key or inWords(key, true)) .. ' = '
    items[#items + 1] = label .. inWords(item, true)
  end
  return '{' .. table.concat(items, ', ') .. '}'
end

local function note(name, value)
  if type(value) == 'function' then
    if not isQueued[value] and debug.getinfo(value, 'S').source:sub(1, 1) == '@' then
      isQueued[value], functions[#functions + 1] = true, value
    end
  elseif type(name) == 'string' and not FROM_ENGINE[name] and not listed[name] and #rows < MAX_ROWS then
    local isPiece = value ~= nil and pieceNumbers[name:lower()] == value
    if not isPiece then listed[name], rows[#rows + 1] = true, name .. '=' .. (value == nil and 'nil' or inWords(value)) end
  end
end

for name, value in next, unitEnvironment do note(name, value) end
for name, value in next, declared do note(name, value) end
for at = 1, MAX_FUNCTIONS do
  if not functions[at] then break end
  for index = 1, debug.getinfo(functions[at], 'u').nups do note(debug.getupvalue(functions[at], index)) end
end
table.sort(rows)
return unpack(rows)
