// The library's Lua. It has no percent sign, which the World Editor mangles in a script, and no `pairs`, whose order
// can differ between players' machines.
import { STEPS_PER_UNIT, type BakedHeights } from './baked-heights';
import { commented, realLiteral } from './literals';

const PLACE = `Where it goes: set the map's script language to Lua under Scenario, Map Options, and paste all of this into
a new custom script in the Trigger Editor, or at the top of war3map.lua. It calls nothing while it loads.`;

const CLAMP = `local function clamp(value, highest)
    return math.max(0, math.min(value, highest))
end`;

const BLEND = `-- Blends the four points around a place, which is counted in points. The surface is level past the outermost ones.
local function blend(column, row, columns, rows)
    column = clamp(column, columns - 1)
    row = clamp(row, rows - 1)
    local west, south = math.floor(column), math.floor(row)
    local east, north = math.ceil(column), math.ceil(row)
    local southHeight, northHeight = point(west, south), point(west, north)
    southHeight = southHeight + (point(east, south) - southHeight) * (column - west)
    northHeight = northHeight + (point(east, north) - northHeight) * (column - west)
    return southHeight + (northHeight - southHeight) * (row - south)
end`;

const UNIT_FUNCTIONS = `function GetUnitAbsoluteHeight(unit)
    return GetNaturalFlyHeight(GetUnitX(unit), GetUnitY(unit)) + GetUnitFlyHeight(unit)
end

function SetUnitAbsoluteHeight(unit, z)
    SetUnitFlyHeight(unit, z - GetNaturalFlyHeight(GetUnitX(unit), GetUnitY(unit)), 0)
end

-- The list keeps the held units in the same order on every machine.
local held = {}
local targets = {}
local timer

function ReleaseUnitAbsoluteHeight(unit)
    for index = #held, 1, -1 do
        if held[index] == unit then
            table.remove(held, index)
            targets[unit] = nil
        end
    end
end

local function holdAll()
    for index = #held, 1, -1 do
        local unit = held[index]
        if GetUnitTypeId(unit) == 0 then
            ReleaseUnitAbsoluteHeight(unit)
        else
            SetUnitAbsoluteHeight(unit, targets[unit])
        end
    end
end

function HoldUnitAbsoluteHeight(unit, z)
    SetUnitAbsoluteHeight(unit, z)
    if not timer then
        timer = CreateTimer()
        TimerStart(timer, 0.03125, true, holdAll)
    end
    if not targets[unit] then
        table.insert(held, unit)
    end
    targets[unit] = z
end`;

function bakedSurface(baked: BakedHeights): string {
  const { columns, rows, digitsPerPoint, pointsPerString } = baked;
  const spacing = realLiteral(baked.spacingUnits);
  return `-- Row by row from the south-west, ${digitsPerPoint} digits to a point: quarter units above the lowest.
local DIGITS = {
${baked.strings.map((digits) => `    "${digits}",`).join('\n')}
}
local LOWEST = ${realLiteral(baked.lowestUnits)}
local WEST = ${realLiteral(baked.westUnits)}
local SOUTH = ${realLiteral(baked.southUnits)}

local function point(column, row)
    local index = row * ${columns} + column
    local part = index // ${pointsPerString}
    local start = (index - part * ${pointsPerString}) * ${digitsPerPoint}
    return LOWEST + tonumber(string.sub(DIGITS[part + 1], start + 1, start + ${digitsPerPoint})) / ${STEPS_PER_UNIT}
end

${BLEND}

function GetNaturalFlyHeight(x, y)
    return blend((x - WEST) / ${spacing}, (y - SOUTH) / ${spacing}, ${columns}, ${rows})
end`;
}

const IN_GAME_SURFACE = `local map

local function measureMap()
    local bounds = GetWorldBounds()
    map = { west = GetRectMinX(bounds), south = GetRectMinY(bounds), probe = Location(0, 0), nodes = {} }
    map.width = GetRectMaxX(bounds) - map.west
    map.height = GetRectMaxY(bounds) - map.south
    map.columns = math.floor((map.width + 128) / 256)
    map.rows = math.floor((map.height + 128) / 256)
    RemoveRect(bounds)
end

-- The ground or water at a vertex. Past the map's edge, the edge repeats.
local function ground(column, row)
    MoveLocation(map.probe, map.west + clamp(column * 128, map.width), map.south + clamp(row * 128, map.height))
    return GetLocationZ(map.probe)
end

-- The highest of a vertex and its two neighbours along one axis.
local function ofThree(column, row, across, up)
    return math.max(ground(column - across, row - up), ground(column, row), ground(column + across, row + up))
end

-- Each of two opposite sides adds half of its rise above a height.
local function withSides(height, side, opposite)
    return (math.max(side, height) + math.max(opposite, height)) / 2
end

-- A corner adds a quarter of its rise above the centre and the two sides beside it.
local function cornerLift(column, row, centre, side, otherSide)
    return math.max(ground(column, row) - math.max(centre, side, otherSide), 0) / 4
end

local function heightOfNode(column, row)
    local west, east = ofThree(column - 2, row, 0, 1), ofThree(column + 2, row, 0, 1)
    local south, north = ofThree(column, row - 2, 1, 0), ofThree(column, row + 2, 1, 0)
    local centre = math.max(ofThree(column, row - 1, 1, 0), ofThree(column, row, 1, 0), ofThree(column, row + 1, 1, 0))
    local height
    -- The axis with the highest side goes last. On a tie, that is west to east.
    if math.max(south, north) > math.max(west, east) then
        height = withSides(withSides(centre, west, east), south, north)
    else
        height = withSides(withSides(centre, south, north), west, east)
    end
    return height
        + cornerLift(column - 2, row - 2, centre, south, west)
        + cornerLift(column + 2, row - 2, centre, south, east)
        + cornerLift(column - 2, row + 2, centre, north, west)
        + cornerLift(column + 2, row + 2, centre, north, east)
end

-- The points are the vertices whose column and row are both odd. Each is worked out once, when it is first needed.
local function point(column, row)
    local index = row * map.columns + column
    map.nodes[index] = map.nodes[index] or heightOfNode(2 * column + 1, 2 * row + 1)
    return map.nodes[index]
end

${BLEND}

function GetNaturalFlyHeight(x, y)
    if not map then
        measureMap()
    end
    return blend((x - map.west - 128) / 256, (y - map.south - 128) / 256, map.columns, map.rows)
end`;

/** Without baked heights, it works the article's rule out in the game. */
export function luaLibrary(introduction: string, baked: BakedHeights | undefined): string {
  const heading = commented('--', `${introduction}\n\n${PLACE}`);
  const surface = baked ? bakedSurface(baked) : IN_GAME_SURFACE;
  // The editor joins all of a map's scripts into one chunk, so the block keeps these locals from the others.
  return `${heading}\ndo\n\n${CLAMP}\n\n${surface}\n\n${UNIT_FUNCTIONS}\n\nend\n`;
}
