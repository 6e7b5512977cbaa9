// The whole planet as equirectangular images: north is up, longitude −180° is the left edge, and a pixel stands for its centre.
import { clamp, lerp } from '../../common/maths';
import { cosDegrees, exp, sinDegrees } from '../../common/portable-maths';
import { channelsOf } from '../../common/colour';
import { buildLayer, CELL_METERS_RANGE, createTerrain, formatNamed, type TerrainExport } from '../../terrain/core';
import { checkedHeight } from './cut';
import type { Planet } from './planet';
import { samplerOf } from './sampler';

export const MAP_KINDS = ['heightmap', 'colours'] as const;
export type MapKind = (typeof MAP_KINDS)[number];
export const USUAL_MAP_COLUMNS = 2048;

/** Heights, or three bytes a pixel. */
export type MapStrip = Float64Array | Uint8Array;

const STRIP_ROWS = 16;
/** The sea bed fades exponentially with depth, to 1/e at this one. */
const CLEAR_WATER_METERS = 120;

export const stripsIn = (columns: number): number => Math.ceil(columns / 2 / STRIP_ROWS);
const pixelMetersOf = (planet: Planet, columns: number): number => (2 * Math.PI * planet.radiusMeters) / columns;

export function mapDirections(columns: number, firstRow = 0, rows = columns / 2): Float64Array {
  const directions = new Float64Array(3 * columns * rows);
  const longitudes = Array.from({ length: columns }, (_, column) => ((column + 0.5) * 360) / columns - 180);
  const cosines = longitudes.map(cosDegrees);
  const sines = longitudes.map(sinDegrees);
  for (let row = firstRow, at = 0; row < firstRow + rows; row++) {
    const latitude = 90 - ((row + 0.5) * 360) / columns;
    const across = cosDegrees(latitude);
    const z = sinDegrees(latitude);
    for (let column = 0; column < columns; column++) {
      directions[at] = across * cosines[column]!;
      directions[at + 1] = across * sines[column]!;
      directions[at + 2] = z;
      at += 3;
    }
  }
  return directions;
}

/** The ground's colours with the ocean over them, and no light or clouds. */
function coloursFromAbove(planet: Planet, directions: Float64Array, detailMeters: number): Uint8Array {
  const sampler = samplerOf(planet);
  const heightsMeters = sampler.heights(directions, detailMeters);
  const bytes = sampler.colours({ directions, heightsMeters, detailMeters });
  const water = channelsOf(planet.ocean.colour);
  if (!planet.ocean.isPresent) return bytes;
  heightsMeters.forEach((meters, index) => {
    if (meters >= 0) return;
    const bedShare = 0.15 + 0.35 * exp(meters / CLEAR_WATER_METERS);
    for (let channel = 0, at = 3 * index; channel < 3; channel++, at++)
      bytes[at] = Math.round(lerp(255 * water[channel]!, bytes[at]!, bedShare));
  });
  return bytes;
}

/** Heights keep every octave; colours leave out what is smaller than a pixel, which would only be speckle. */
export function mapStrip(planet: Planet, kind: MapKind, columns: number, stripIndex: number): MapStrip {
  const firstRow = stripIndex * STRIP_ROWS;
  const directions = mapDirections(columns, firstRow, Math.min(STRIP_ROWS, columns / 2 - firstRow));
  return kind === 'heightmap'
    ? samplerOf(planet).heights(directions)
    : coloursFromAbove(planet, directions, pixelMetersOf(planet, columns) / 2);
}

/** A PNG. The heightmap goes through the terrain's writer, so it carries its range and opens again as terrain. */
export async function writeMap(
  planet: Planet,
  kind: MapKind,
  columns: number,
  strips: readonly MapStrip[],
): Promise<TerrainExport> {
  const rows = columns / 2;
  if (kind === 'colours') {
    const { writePng } = await import('../../common/png');
    const data = new Uint8Array(3 * columns * rows);
    strips.forEach((strip, index) => data.set(strip, 3 * columns * STRIP_ROWS * index));
    return { bytes: writePng({ width: columns, height: rows, channels: 3, data }), warnings: [] };
  }
  const heights = buildLayer({ columns, rows }, (column, fromSouth) => {
    const row = rows - 1 - fromSouth;
    return checkedHeight(strips[Math.floor(row / STRIP_ROWS)]![(row % STRIP_ROWS) * columns + column]!);
  });
  const cellMeters = clamp(pixelMetersOf(planet, columns), CELL_METERS_RANGE.min, CELL_METERS_RANGE.max);
  const write = await formatNamed('.png')!.writer!();
  return { ...write(createTerrain(heights, cellMeters), `${planet.name}.png`, {}), warnings: [] };
}
