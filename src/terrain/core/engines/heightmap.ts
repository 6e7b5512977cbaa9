// A preset's heightmap, and its water map.
import { writePng } from '../../../common/png';
import type { ImportSettings } from '../formats/format';
import { PART_KEY, partSuffixOf } from '../formats/level-part';
import { nameSuffixOf, scaleAsText } from '../formats/name-suffix';
import { littleEndianBytes, toIntegers } from '../formats/samples';
import { sameSize } from '../grid';
import { blendedAt, valueAt } from '../layer';
import type { Range } from '../statistics';
import type { Terrain } from '../terrain';
import { levelColumnOf, levelRowOf, samplesPerCellOf, type Fit } from './fit';

export interface HeightmapSpec {
  /** The export's, for messages. */
  readonly name: string;
  readonly extension: string;
  readonly fit: Fit;
  readonly range: Range;
}

function scaleOf(terrain: Terrain, { fit, range }: HeightmapSpec): ImportSettings {
  const cellMeters = samplesPerCellOf(terrain, fit) ? terrain.cellMeters : fit.spacingMeters;
  return { size: fit, cellMeters, range, firstRow: fit.firstRow };
}

/** All that it takes to open the heightmap as the level was, as an ending for its name. */
export function scaleSuffixOf(terrain: Terrain, spec: HeightmapSpec): string {
  const { fit } = spec;
  const step = samplesPerCellOf(terrain, fit);
  const { columns, rows } = step ? terrain : fit.covered;
  const part = sameSize(fit, { columns, rows }) ? '' : partSuffixOf({ columns, rows, step: step ?? 1 });
  return part + nameSuffixOf(scaleOf(terrain, spec));
}

function written(
  terrain: Terrain,
  spec: HeightmapSpec,
  metersAt: (column: number, row: number) => number,
): { bytes: Uint8Array; warnings: string[] } {
  const { name, extension, fit, range } = spec;
  const { columns, rows } = fit;
  const meters = new Float32Array(columns * rows);
  for (let row = 0; row < rows; row++) {
    const levelRow = levelRowOf(terrain, fit, fit.firstRow === 'south' ? row : rows - 1 - row);
    for (let column = 0; column < columns; column++)
      meters[row * columns + column] = metersAt(levelColumnOf(terrain, fit, column), levelRow);
  }
  const { integers, warnings } = toIntegers(name, meters, range);
  if (extension !== 'png') return { bytes: littleEndianBytes(integers), warnings };
  const text = { ...scaleAsText(scaleOf(terrain, spec)), [PART_KEY]: scaleSuffixOf(terrain, spec) };
  return { bytes: writePng({ width: columns, height: rows, channels: 1, data: integers, text }), warnings };
}

export function heightmapOf(terrain: Terrain, spec: HeightmapSpec): { bytes: Uint8Array; warnings: string[] } {
  return written(terrain, spec, (column, row) => blendedAt(terrain.heightMeters, column, row));
}

/** Levels are not blended, since a dry vertex has none. */
export function waterMapOf(terrain: Terrain, spec: HeightmapSpec): Uint8Array {
  return written(terrain, spec, (column, row) => valueAt(terrain.waterMeters, Math.round(column), Math.round(row)))
    .bytes;
}
