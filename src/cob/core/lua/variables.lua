-- Lists a script's globals, and the locals of its files that its functions use. It runs on a copy that has `debug`.
local MAX_FUNCTIONS, MAX_ROWS, MAX_LENGTH = 400, 200, 14
local FROM_ENGINE = {}
for name in ('_G script unitID unitDefID UnitDef UnitScript x_axis y_axis z_axis'):gmatch('%S+') do FROM_ENGINE[name] = true end
local pieceNumbers = ...
local rows, listed, functions, isQueued = {}, {}, {}, {}

-- Seven digits, so that a float reads as it was typed. What would not fit its cell is only counted.
local function inWords(value, isInside)
  local kind = type(value)
  if kind == 'string' then return '"' .. value:sub(1, MAX_LENGTH - 2) .. (#value > MAX_LENGTH - 2 and '…' or '"') end
  if kind == 'number' then return ('%.7g'):format(value) end
  if kind == 'boolean' then return tostring(value) end
  if kind ~= 'table' or isInside then return kind end
  local items, count = {}, 0
  for key, item in next, value do
    count = count + 1
    if count <= MAX_LENGTH then
      local label = key == count and '' or (type(key) == 'string' and key or inWords(key, true)) .. '='
      items[count] = label .. inWords(item, true)
    end
  end
  local text = '{' .. table.concat(items, ', ') .. '}'
  if #text <= MAX_LENGTH and not text:find('table') then return text end
  return count == 1 and '1 item' or count .. ' items'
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
