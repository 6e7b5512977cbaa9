// From a grid's place on a map to the size of its cells on the ground.
import { FOOT_METERS, type Crs, type GroundScale } from '../../../common/crs/crs';
import { cosDegrees } from '../../../common/portable-maths';
import { formatDecimal } from '../../../common/text';
import type { SurveyOrigin } from '../origin';
import { CELL_METERS_RANGE } from '../terrain';
import type { CellUnit, ImportOptions } from './format';
import type { CellSize, Heightmap } from './heightmap';
import type { Placement, Survey } from './survey';

const METERS_PER_DEGREE = 111_320;
const EARTH_RADIUS_METERS = 6_378_137;
/** National grids stay within these, and so keep their cells and their place. */
const MAX_SCALE_ERROR = 0.01;
const MAX_SHAPE_ERROR = 0.05;
const CRS_OF_UNIT: Readonly<Record<CellUnit, Crs>> = {
  m: { metersPerUnit: 1 },
  ft: { metersPerUnit: FOOT_METERS },
  degrees: { degreesPerUnit: 1 },
};

/** In the map's own unit. `west` and `south` are where the anchor of the south-west cell is. */
interface Extent extends Pick<Placement, 'anchor'> {
  readonly west: number;
  readonly south: number;
  readonly cellEast: number;
  readonly cellNorth: number;
  readonly width: number;
  readonly depth: number;
}

interface Cells {
  readonly cell: CellSize;
  readonly origin?: SurveyOrigin;
  readonly remark?: string;
}

export function cellOfDegrees(eastDegrees: number, northDegrees: number, latitudeDegrees: number): CellSize {
  return {
    eastMeters: eastDegrees * METERS_PER_DEGREE * cosDegrees(latitudeDegrees),
    northMeters: northDegrees * METERS_PER_DEGREE,
  };
}

function extentOf(map: Heightmap, { anchor, x, y, isYOfLastRow, stepX, stepY }: Placement): Extent {
  const { columns, rows } = map.fullSize ?? map;
  const south = isYOfLastRow ? y : Math.min(y, y + stepY * (anchor === 'center' ? rows - 1 : rows));
  const cellNorth = Math.abs(stepY);
  return { anchor, west: x, south, cellEast: stepX, cellNorth, width: columns * stepX, depth: rows * cellNorth };
}

function reliefOf({ values }: Heightmap): number {
  let min = Infinity;
  let max = -Infinity;
  for (const value of values) {
    if (value < min) min = value;
    if (value > max) max = value;
  }
  return max - min;
}

/**
 * For a grid that names no unit; undefined where it can only be metres. It may be in degrees if it fits within longitude
 * and latitude, and if in metres its cells would be too small or its land taller than wide.
 */
function guessCellUnit(map: Heightmap, { west, south, cellEast, width, depth }: Extent): CellUnit | undefined {
  const margin = Math.max(cellEast, 0.5);
  if (Math.abs(west) > 360 || south < -90 - margin || south + depth > 90 + margin || width > 360 + margin)
    return undefined;
  if (cellEast < CELL_METERS_RANGE.min) return 'degrees';
  const relief = reliefOf(map);
  const steepness = relief / Math.max(width, depth);
  const isGlobal = width >= 360 - margin && depth < width;
  // A grid that was never on a map begins at zero, or is centred on it.
  const isPlaced = isGlobal || ((west !== 0 || south !== 0) && Math.abs(west + width / 2) > cellEast);
  if (!isPlaced || cellEast > 2 || steepness <= 1) return undefined;
  if (cellEast <= 0.1 && west !== 0 && south !== 0 && steepness > 10) return 'degrees';
  if (relief < 100) return undefined;
  return steepness > 10 && (cellEast < 1 || isGlobal) ? 'degrees' : 'm';
}

function geographicCells(
  { south, cellEast, cellNorth, depth }: Extent,
  degrees: number,
  radiusMeters = EARTH_RADIUS_METERS,
): Cells {
  const share = radiusMeters / EARTH_RADIUS_METERS;
  const planetScale = Math.abs(share - 1) > MAX_SCALE_ERROR ? share : 1;
  const unit = degrees * planetScale;
  return { cell: cellOfDegrees(cellEast * unit, cellNorth * unit, (south + depth / 2) * degrees) };
}

function isNearlyTrue({ east, north }: GroundScale): boolean {
  return Math.abs(Math.sqrt(east * north) - 1) <= MAX_SCALE_ERROR && Math.abs(east / north - 1) <= MAX_SHAPE_ERROR;
}

function projectedCells(extent: Extent, { metersPerUnit = 1, groundScaleAt, epsg }: Crs): Cells {
  const west = extent.west * metersPerUnit;
  const south = extent.south * metersPerUnit;
  const cell = { eastMeters: extent.cellEast * metersPerUnit, northMeters: extent.cellNorth * metersPerUnit };
  const origin = { kind: 'asc', anchor: extent.anchor, west, south, epsg: epsg ?? null } as const;
  const asMapped = Number.isFinite(west + south) ? { cell, origin } : { cell };
  if (!groundScaleAt) return asMapped;
  const scale = groundScaleAt(west + (extent.width * metersPerUnit) / 2, south + (extent.depth * metersPerUnit) / 2);
  if (!scale)
    return {
      ...asMapped,
      remark: "its projection's scale could not be worked out, so its cells are as large as on its map",
    };
  if (isNearlyTrue(scale)) return asMapped;
  // A projection that keeps shapes must keep square cells square. Rounding also drops the bits in which browsers differ.
  const isConformal = Math.abs(scale.east / scale.north - 1) < 1e-3;
  const eastMeters = Number((cell.eastMeters * scale.east).toPrecision(5));
  const northMeters = Number((cell.northMeters * (isConformal ? scale.east : scale.north)).toPrecision(5));
  const inWords = (size: CellSize): string =>
    [...new Set([size.eastMeters, size.northMeters].map((meters) => formatDecimal(meters, 2)))].join(' × ');
  const onGround = { eastMeters, northMeters };
  return {
    cell: onGround,
    remark: `its projection's ${inWords(cell)} m cells are ${inWords(onGround)} m on the ground at its centre, and that size was used. An export will not have its place on the map`,
  };
}

function guessInWords(unit: CellUnit, { cellEast }: Extent, crs: Crs | undefined): string {
  const unknown = crs?.unknown?.horizontal;
  if (unknown) return `its coordinate system, ${unknown}, is not known, so its cells were taken as metres`;
  return `its cellsize of ${cellEast} was taken as ${unit === 'm' ? 'metres, though it may be degrees' : unit}`;
}

/** The heights must be in metres by now, or be integers, since a guess goes by how steep the land would be. */
export function withCellsInMeters(
  name: string,
  map: Heightmap,
  { placement, crs }: Survey,
  options: ImportOptions,
): Heightmap {
  if (!placement || map.cell) return map;
  const extent = extentOf(map, placement);
  const isStated = crs?.degreesPerUnit !== undefined || crs?.metersPerUnit !== undefined;
  const guess = isStated ? undefined : crs?.unknown?.horizontal ? 'm' : guessCellUnit(map, extent);
  const cellUnit = options.cellUnit ?? guess;
  const system = cellUnit
    ? { ...CRS_OF_UNIT[cellUnit], ...(crs?.epsg && guess === cellUnit && { epsg: crs.epsg }) }
    : (crs ?? {});
  const { remark, ...cells } = system.degreesPerUnit
    ? geographicCells(extent, system.degreesPerUnit, system.radiusMeters)
    : projectedCells(extent, system);
  const placed = {
    ...map,
    ...cells,
    stated: { ...map.stated, firstRow: placement.stepY < 0 ? 'north' : 'south' },
  } as const;
  if (options.cellMeters !== undefined) return placed;
  const said = guess && !options.cellUnit ? guessInWords(guess, extent, crs) : remark;
  return {
    ...placed,
    guessed: { ...map.guessed, ...(cellUnit && { cellUnit }) },
    warnings: [...(map.warnings ?? []), ...(said ? [`${name}: ${said}.`] : [])],
  };
}
