// What every plain grid of heights goes through, whichever file it came from.
import { InputError } from '../../../common/errors';
import { counted, formatDecimal } from '../../../common/text';
import { rasterAt, type Raster } from '../field';
import type { GridSize } from '../grid';
import { buildLayer } from '../layer';
import type { Origin } from '../origin';
import { scalesBetween } from '../reshape';
import { CELL_METERS_RANGE, createTerrain, MAX_HEIGHT_METERS, MAX_SIDE_VERTICES, MAX_VERTICES } from '../terrain';
import type { ImportOptions, ImportSettings, TerrainImport } from './format';
import { shrinkFactorOf, type GatheredGrid } from './grid-builder';
import { describeGuesses, guessScale } from './guesses';
import { mergedSurvey, type Survey } from './survey';
import { withCellsInMeters } from './survey-cells';
import { withHeightsInMeters } from './survey-heights';
import { fillVoids } from './voids';

export interface CellSize {
  readonly eastMeters: number;
  readonly northMeters: number;
}

/** The values as the file holds them, in its row order, with NaN for a void. */
export interface Heightmap extends GatheredGrid {
  /** The highest integer that it can hold, or 1 for fractions. Without one, the values are metres. */
  readonly integerMax?: number;
  readonly cell?: CellSize;
  readonly origin?: Origin;
  /** What a GIS file says of its place and its units. */
  readonly survey?: Survey;
  /** The settings that the file states. */
  readonly stated: ImportSettings;
  /** The settings that its reader inferred. */
  readonly guessed?: ImportSettings;
  readonly warnings?: readonly string[];
}

/** The values that files use for a void without declaring it. */
export function isUsualVoid(value: number): boolean {
  return value === -32768 || value === -32767 || value === -9999 || !(Math.abs(value) <= 2 ** 64);
}

/** Puts NaN in place of what is too large for a height, and of the usual voids unless the file is our own. */
export function markVoids(values: Float32Array, isOwn: boolean): void {
  for (let index = 0; index < values.length; index++) {
    const value = values[index]!;
    if ((!isOwn && isUsualVoid(value)) || Math.abs(value) > MAX_HEIGHT_METERS) values[index] = NaN;
  }
}

/** A grid of square cells, as fine as the shorter side of the file's cells if the size limit allows. */
function squareGridFor(from: GridSize, { eastMeters, northMeters }: CellSize): { size: GridSize; cellMeters: number } {
  const widthMeters = (from.columns - 1) * eastMeters;
  const depthMeters = (from.rows - 1) * northMeters;
  for (let cellMeters = Math.min(eastMeters, northMeters); ; cellMeters *= 1.01) {
    const columns = Math.max(Math.round(widthMeters / cellMeters), 1) + 1;
    const rows = Math.max(Math.round(depthMeters / cellMeters), 1) + 1;
    if (columns * rows <= MAX_VERTICES && Math.max(columns, rows) <= MAX_SIDE_VERTICES)
      return { size: { columns, rows }, cellMeters };
  }
}

/** Blending alone would shave every summit that falls between two new vertices, so summits and pits are put back. */
function stretched(from: Raster, size: GridSize): Raster {
  if (size.columns === from.columns && size.rows === from.rows) return from;
  const [across, up] = scalesBetween(from, size);
  const values = new Float32Array(size.columns * size.rows);
  for (let row = 0; row < size.rows; row++) {
    for (let column = 0; column < size.columns; column++)
      values[row * size.columns + column] = rasterAt(from, column * across, row * up);
  }
  for (let row = 1; row < from.rows - 1; row++) {
    for (let column = 1, at = row * from.columns + 1; column < from.columns - 1; column++, at++) {
      const height = from.values[at]!;
      const west = from.values[at - 1]!;
      const east = from.values[at + 1]!;
      const before = from.values[at - from.columns]!;
      const after = from.values[at + from.columns]!;
      if (height < Math.max(west, east, before, after) && height > Math.min(west, east, before, after)) continue;
      values[Math.round(row / up) * size.columns + Math.round(column / across)] = height;
    }
  }
  return { ...size, values };
}

function checkCell(name: string, { eastMeters, northMeters }: CellSize): void {
  const { min, max } = CELL_METERS_RANGE;
  if (Math.min(eastMeters, northMeters) >= min && Math.max(eastMeters, northMeters) <= max) return;
  throw new InputError(`${name}: its cells are ${eastMeters} × ${northMeters} m, and must be ${min} to ${max} m.`);
}

/** The first vertex stays where it was, so the corner of its larger cell moves out. */
function shrunkOrigin({ origin }: Heightmap, before: CellSize, after: CellSize): Origin | null {
  if (origin?.kind !== 'asc' || origin.anchor !== 'corner') return origin ?? null;
  const west = origin.west - (after.eastMeters - before.eastMeters) / 2;
  return { ...origin, west, south: origin.south - (after.northMeters - before.northMeters) / 2 };
}

function surveyed(name: string, map: Heightmap, options: ImportOptions): Heightmap {
  // Our own exports state their scale, whatever sidecars an earlier file of their name has left.
  const sidecars = map.stated.cellMeters === undefined ? options.surveys : undefined;
  const survey = mergedSurvey(map.survey, sidecars);
  const warned = { ...map, warnings: [...(sidecars?.warnings ?? []), ...(map.warnings ?? [])] };
  return withCellsInMeters(name, withHeightsInMeters(name, warned, survey, options), survey, options);
}

/** Fills the voids in place, scales the values to metres and makes the cells square. */
export function importHeightmap(name: string, decoded: Heightmap, options: ImportOptions): TerrainImport {
  const map = surveyed(name, decoded, options);
  const warnings = [...(map.warnings ?? [])];
  const voids = fillVoids(map.values, map);
  if (voids === map.values.length) throw new InputError(`${name}: every cell is NODATA, so there is no terrain.`);
  if (voids > 0) warnings.push(`${name}: filled ${counted(voids, 'void')} from the neighbouring heights.`);

  const known = { ...map.stated, ...options };
  const guessed = { ...guessScale(name, map, known), ...map.guessed };
  const settings = { ...guessed, ...known };
  const fileCell = (options.cellMeters === undefined && map.cell) || {
    eastMeters: settings.cellMeters!,
    northMeters: settings.cellMeters!,
  };
  const shrinkFactor = shrinkFactorOf(map);
  const cell = { eastMeters: shrinkFactor * fileCell.eastMeters, northMeters: shrinkFactor * fileCell.northMeters };
  checkCell(name, cell);
  const { size, cellMeters } = squareGridFor(map, cell);
  const { values, columns, rows } = stretched(map, size);
  if (map.fullSize) {
    const shrunk = `its ${map.fullSize.columns} × ${map.fullSize.rows} vertices are more than a terrain may have, so it was shrunk to ${columns} × ${rows}`;
    warnings.push(`${name}: ${shrunk}. It covers the same ground, with ${formatDecimal(cellMeters, 2)} m cells.`);
  } else if (values !== map.values) {
    const [east, north, side] = [cell.eastMeters, cell.northMeters, cellMeters].map((meters) =>
      formatDecimal(meters, 2),
    );
    warnings.push(`${name}: its ${east!} × ${north!} m cells became square ones of ${side!} m.`);
  }

  const range = map.integerMax === undefined ? undefined : settings.range;
  const [offset, scale] = range ? [range.min, (range.max - range.min) / map.integerMax!] : [0, 1];
  const isNorthFirst = settings.firstRow !== 'south';
  const heightOf = (column: number, row: number): number =>
    offset + scale * values[(isNorthFirst ? rows - 1 - row : row) * columns + column]!;
  const keepsPlace = !range || (map.origin !== undefined && offset === 0 && scale === 1);
  const origin: Origin | null = !keepsPlace ? { kind: 'integers', ...range } : shrunkOrigin(map, fileCell, cell);
  const terrain = createTerrain(buildLayer(size, heightOf), cellMeters, { origin });

  const usable = ['cellMeters', 'firstRow', ...(range ? ['range'] : []), ...Object.keys(map.guessed ?? {})];
  const usedSettings = [...new Set(usable)].filter((key) => key in options) as (keyof ImportSettings)[];
  const unstated = (Object.keys(guessed) as (keyof ImportSettings)[]).filter((key) => !(key in map.stated));
  if (unstated.every((key) => key === 'firstRow')) return { terrain, warnings, usedSettings };
  const only = (keys: readonly (keyof ImportSettings)[]): ImportSettings =>
    Object.fromEntries(keys.map((key) => [key, settings[key]]));
  const guesses = describeGuesses(name, only(unstated.filter((key) => !(key in options))), map.integerMax);
  return { terrain, warnings, usedSettings, unstated: { settings: only(unstated), guesses } };
}
