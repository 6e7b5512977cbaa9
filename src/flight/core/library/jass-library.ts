// The library's JASS. It is written as vJass, from which the plain form differs only in `private` and `udg_`.
import { STEPS_PER_UNIT, type BakedHeights } from './baked-heights';
import { commented, realLiteral } from './literals';

interface Variable {
  readonly name: string;
  readonly type: string;
  /** An array has none. */
  readonly initial?: string;
  /** Its type as the World Editor's list of variables calls it. */
  readonly editorType: string;
}

/** Where the points come from. */
interface Surface {
  readonly variables: readonly Variable[];
  /** They end with GetNaturalFlyHeight. */
  readonly functions: string;
}

const HOLDING_VARIABLES: readonly Variable[] = [
  { name: 'FlyHeightHeld', type: 'group', initial: 'null', editorType: 'Unit Group' },
  { name: 'FlyHeightTargets', type: 'hashtable', initial: 'null', editorType: 'Hashtable' },
];

const CLAMP = `private function FlyHeightClamp takes real value, real highest returns real
    if value < 0.0 then
        return 0.0
    elseif value > highest then
        return highest
    endif
    return value
endfunction`;

const BLEND = `// Blends the four points around a place, which is counted in points. The surface is level past the outermost ones.
private function FlyHeightBlend takes real column, real row, integer columns, integer rows returns real
    local integer west = R2I(FlyHeightClamp(column, columns - 1.0))
    local integer south = R2I(FlyHeightClamp(row, rows - 1.0))
    local integer east = R2I(FlyHeightClamp(west + 1.0, columns - 1.0))
    local integer north = R2I(FlyHeightClamp(south + 1.0, rows - 1.0))
    local real eastShare = FlyHeightClamp(column - west, 1.0)
    local real southHeight = FlyHeightPoint(west, south)
    local real northHeight = FlyHeightPoint(west, north)
    set southHeight = southHeight + (FlyHeightPoint(east, south) - southHeight) * eastShare
    set northHeight = northHeight + (FlyHeightPoint(east, north) - northHeight) * eastShare
    return southHeight + (northHeight - southHeight) * FlyHeightClamp(row - south, 1.0)
endfunction`;

const UNIT_FUNCTIONS = `function GetUnitAbsoluteHeight takes unit whichUnit returns real
    return GetNaturalFlyHeight(GetUnitX(whichUnit), GetUnitY(whichUnit)) + GetUnitFlyHeight(whichUnit)
endfunction

function SetUnitAbsoluteHeight takes unit whichUnit, real z returns nothing
    call SetUnitFlyHeight(whichUnit, z - GetNaturalFlyHeight(GetUnitX(whichUnit), GetUnitY(whichUnit)), 0.0)
endfunction

function ReleaseUnitAbsoluteHeight takes unit whichUnit returns nothing
    if FlyHeightTargets != null then
        call GroupRemoveUnit(FlyHeightHeld, whichUnit)
        call FlushChildHashtable(FlyHeightTargets, GetHandleId(whichUnit))
    endif
endfunction

private function FlyHeightHoldOne takes nothing returns nothing
    if GetUnitTypeId(GetEnumUnit()) == 0 then
        call ReleaseUnitAbsoluteHeight(GetEnumUnit())
    else
        call SetUnitAbsoluteHeight(GetEnumUnit(), LoadReal(FlyHeightTargets, GetHandleId(GetEnumUnit()), 0))
    endif
endfunction

// ForGroup gives each unit a thread of its own, so many units do not add up to the limit on operations.
private function FlyHeightHoldAll takes nothing returns nothing
    call ForGroup(FlyHeightHeld, function FlyHeightHoldOne)
endfunction

function HoldUnitAbsoluteHeight takes unit whichUnit, real z returns nothing
    if FlyHeightTargets == null then
        set FlyHeightTargets = InitHashtable()
        set FlyHeightHeld = CreateGroup()
        call TimerStart(CreateTimer(), 0.03125, true, function FlyHeightHoldAll)
    endif
    call GroupAddUnit(FlyHeightHeld, whichUnit)
    call SaveReal(FlyHeightTargets, GetHandleId(whichUnit), 0, z)
    call SetUnitAbsoluteHeight(whichUnit, z)
endfunction`;

function bakedSurface(baked: BakedHeights): Surface {
  const { columns, rows, digitsPerPoint, pointsPerString } = baked;
  const spacing = realLiteral(baked.spacingUnits);
  return {
    variables: [
      { name: 'FlyHeightDigits', type: 'string array', editorType: 'String, with Array ticked' },
      { name: 'FlyHeightLoaded', type: 'boolean', initial: 'false', editorType: 'Boolean' },
    ],
    functions: `// Row by row from the south-west, ${digitsPerPoint} digits to a point: quarter units above the lowest.
private function FlyHeightLoad takes nothing returns nothing
${baked.strings.map((digits, index) => `    set FlyHeightDigits[${index}] = "${digits}"`).join('\n')}
    set FlyHeightLoaded = true
endfunction

private function FlyHeightPoint takes integer column, integer row returns real
    local real lowest = ${realLiteral(baked.lowestUnits)}
    local integer point = row * ${columns} + column
    local integer part = point / ${pointsPerString}
    local integer start = (point - part * ${pointsPerString}) * ${digitsPerPoint}
    return lowest + S2I(SubString(FlyHeightDigits[part], start, start + ${digitsPerPoint})) / ${realLiteral(STEPS_PER_UNIT)}
endfunction

${BLEND}

function GetNaturalFlyHeight takes real x, real y returns real
    local real west = ${realLiteral(baked.westUnits)}
    local real south = ${realLiteral(baked.southUnits)}
    if not FlyHeightLoaded then
        call FlyHeightLoad()
    endif
    return FlyHeightBlend((x - west) / ${spacing}, (y - south) / ${spacing}, ${columns}, ${rows})
endfunction`,
  };
}

const IN_GAME_SURFACE: Surface = {
  variables: [
    { name: 'FlyHeightBounds', type: 'rect', initial: 'null', editorType: 'Region' },
    { name: 'FlyHeightProbe', type: 'location', initial: 'null', editorType: 'Point' },
    { name: 'FlyHeightNodes', type: 'hashtable', initial: 'null', editorType: 'Hashtable' },
  ],
  functions: `private function FlyHeightMax takes real a, real b returns real
    if a > b then
        return a
    endif
    return b
endfunction

// The ground or water at a vertex. Past the map's edge, the edge repeats.
private function FlyHeightGround takes integer column, integer row returns real
    local real west = GetRectMinX(FlyHeightBounds)
    local real south = GetRectMinY(FlyHeightBounds)
    local real x = west + FlyHeightClamp(column * 128.0, GetRectMaxX(FlyHeightBounds) - west)
    local real y = south + FlyHeightClamp(row * 128.0, GetRectMaxY(FlyHeightBounds) - south)
    call MoveLocation(FlyHeightProbe, x, y)
    return GetLocationZ(FlyHeightProbe)
endfunction

// The highest of a vertex and its two neighbours along one axis.
private function FlyHeightOfThree takes integer column, integer row, integer across, integer up returns real
    local real ends = FlyHeightMax(FlyHeightGround(column - across, row - up), FlyHeightGround(column + across, row + up))
    return FlyHeightMax(FlyHeightGround(column, row), ends)
endfunction

// Each of two opposite sides adds half of its rise above a height.
private function FlyHeightWithSides takes real height, real side, real opposite returns real
    return (FlyHeightMax(side, height) + FlyHeightMax(opposite, height)) / 2.0
endfunction

// A corner adds a quarter of its rise above the centre and the two sides beside it.
private function FlyHeightCornerLift takes integer column, integer row, real centre, real side, real otherSide returns real
    return FlyHeightMax(FlyHeightGround(column, row) - FlyHeightMax(centre, FlyHeightMax(side, otherSide)), 0.0) / 4.0
endfunction

private function FlyHeightOfNode takes integer column, integer row returns real
    local real west = FlyHeightOfThree(column - 2, row, 0, 1)
    local real east = FlyHeightOfThree(column + 2, row, 0, 1)
    local real south = FlyHeightOfThree(column, row - 2, 1, 0)
    local real north = FlyHeightOfThree(column, row + 2, 1, 0)
    local real centre = FlyHeightOfThree(column, row, 1, 0)
    local real height = 0.0
    set centre = FlyHeightMax(centre, FlyHeightOfThree(column, row - 1, 1, 0))
    set centre = FlyHeightMax(centre, FlyHeightOfThree(column, row + 1, 1, 0))
    // The axis with the highest side goes last. On a tie, that is west to east.
    if FlyHeightMax(south, north) > FlyHeightMax(west, east) then
        set height = FlyHeightWithSides(FlyHeightWithSides(centre, west, east), south, north)
    else
        set height = FlyHeightWithSides(FlyHeightWithSides(centre, south, north), west, east)
    endif
    set height = height + FlyHeightCornerLift(column - 2, row - 2, centre, south, west)
    set height = height + FlyHeightCornerLift(column + 2, row - 2, centre, south, east)
    set height = height + FlyHeightCornerLift(column - 2, row + 2, centre, north, west)
    return height + FlyHeightCornerLift(column + 2, row + 2, centre, north, east)
endfunction

// The points are the vertices whose column and row are both odd. Each is worked out once, when it is first needed.
private function FlyHeightPoint takes integer column, integer row returns real
    if not HaveSavedReal(FlyHeightNodes, column, row) then
        call SaveReal(FlyHeightNodes, column, row, FlyHeightOfNode(2 * column + 1, 2 * row + 1))
    endif
    return LoadReal(FlyHeightNodes, column, row)
endfunction

${BLEND}

function GetNaturalFlyHeight takes real x, real y returns real
    local real west = 0.0
    local real south = 0.0
    local integer columns = 0
    local integer rows = 0
    if FlyHeightNodes == null then
        set FlyHeightNodes = InitHashtable()
        set FlyHeightBounds = GetWorldBounds()
        set FlyHeightProbe = Location(0.0, 0.0)
    endif
    set west = GetRectMinX(FlyHeightBounds) + 128.0
    set south = GetRectMinY(FlyHeightBounds) + 128.0
    set columns = R2I((GetRectMaxX(FlyHeightBounds) - west) / 256.0) + 1
    set rows = R2I((GetRectMaxY(FlyHeightBounds) - south) / 256.0) + 1
    return FlyHeightBlend((x - west) / 256.0, (y - south) / 256.0, columns, rows)
endfunction`,
};

const VJASS_PLACE = `Where it goes: paste all of this into the map's custom script, which is the top entry of the Trigger Editor.
JassHelper and vJass must be switched on. A library that calls it says "requires NaturalFlyHeight".`;

const FUNCTIONS_PLACE = `PART 2 OF 2: THE FUNCTIONS
Paste everything from here down into the map's custom script, which is the top entry of the Trigger Editor.
In a war3map.j that you edit by hand, it goes straight after the globals block.`;

function variablesPlace(variables: readonly Variable[]): string {
  return `PART 1 OF 2: THE GLOBALS
A plain map script has only one globals block, so do not paste this one. Make these in the Variable Editor:
${variables.map(({ name, editorType }) => `  ${name.padEnd(18)}${editorType}`).join('\n')}
In a war3map.j that you edit by hand, copy the lines inside this block into the one that it has.`;
}

function declarationOf({ name, type, initial }: Variable): string {
  return `    private ${type} ${name}${initial ? ` = ${initial}` : ''}`;
}

/** Without baked heights, it works the article's rule out in the game. */
export function jassLibrary(introduction: string, baked: BakedHeights | undefined, isVjass: boolean): string {
  const surface = baked ? bakedSurface(baked) : IN_GAME_SURFACE;
  const variables = [...surface.variables, ...HOLDING_VARIABLES];
  const globals = ['globals', ...variables.map(declarationOf), 'endglobals'].join('\n');
  const functions = [CLAMP, surface.functions, UNIT_FUNCTIONS].join('\n\n');
  if (isVjass) {
    const heading = commented('//', `${introduction}\n\n${VJASS_PLACE}`);
    return `${heading}\nlibrary NaturalFlyHeight\n\n${globals}\n\n${functions}\n\nendlibrary\n`;
  }

  // The World Editor puts udg_ before the name of each variable that is made in it.
  const variableNames = new RegExp(`\\b(${variables.map(({ name }) => name).join('|')})\\b`, 'g');
  const plain = (code: string): string => code.replace(/\bprivate /g, '').replace(variableNames, 'udg_$1');
  const parts = [
    commented('//', introduction),
    `${commented('//', variablesPlace(variables))}\n${plain(globals)}`,
    commented('//', FUNCTIONS_PLACE),
    plain(functions),
  ];
  return `${parts.join('\n\n')}\n`;
}
