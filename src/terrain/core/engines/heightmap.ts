// A preset's heightmap, and its water map.
import { UINT16_MAX } from '../../../common/bytes';
import { writePng } from '../../../common/png';
import type { ImportSettings } from '../formats/format';
import { PART_KEY, partSuffixOf } from '../formats/level-part';
import { nameSuffixOf, scaleAsText } from '../formats/name-suffix';
import { withWatermark } from '../formats/raw-watermark';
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

/** In the order of the file's samples. */
function sampledOn(terrain: Terrain, fit: Fit, metersAt: (column: number, row: number) => number): Float32Array {
  const { columns, rows } = fit;
  const meters = new Float32Array(columns * rows);
  for (let row = 0; row < rows; row++) {
    const levelRow = levelRowOf(terrain, fit, fit.firstRow === 'south' ? row : rows - 1 - row);
    for (let column = 0; column < columns; column++)
      meters[row * columns + column] = metersAt(levelColumnOf(terrain, fit, column), levelRow);
  }
  return meters;
}

function fileOf(terrain: Terrain, spec: HeightmapSpec, integers: Uint16Array): Uint8Array {
  if (spec.extension !== 'png') return littleEndianBytes(integers);
  const text = { ...scaleAsText(scaleOf(terrain, spec)), [PART_KEY]: scaleSuffixOf(terrain, spec) };
  return writePng({ width: spec.fit.columns, height: spec.fit.rows, channels: 1, data: integers, text });
}

export interface PresetHeightmap {
  readonly bytes: Uint8Array;
  /** A RAW with its scale in a watermark, where there is room for one. */
  readonly watermarked: Uint8Array | undefined;
  readonly warnings: string[];
}

export function heightmapOf(terrain: Terrain, spec: HeightmapSpec): PresetHeightmap {
  const { name, extension, fit, range } = spec;
  const meters = sampledOn(terrain, fit, (column, row) => blendedAt(terrain.heightMeters, column, row));
  const { integers, warnings } = toIntegers(name, meters, range);
  const stepsAt = (index: number): number => (UINT16_MAX * (meters[index]! - range.min)) / (range.max - range.min);
  const marked = extension === 'png' ? undefined : withWatermark(integers, stepsAt, scaleSuffixOf(terrain, spec));
  return { bytes: fileOf(terrain, spec, integers), watermarked: marked && littleEndianBytes(marked), warnings };
}

/** Levels are not blended, since a dry vertex has none. */
export function waterMapOf(terrain: Terrain, spec: HeightmapSpec): Uint8Array {
  const meters = sampledOn(terrain, spec.fit, (column, row) =>
    valueAt(terrain.waterMeters, Math.round(column), Math.round(row)),
  );
  return fileOf(terrain, spec, toIntegers(spec.name, meters, spec.range).integers);
}
