import type { NamedBytes } from '../../../common/bytes';
import { InputError, quoted } from '../../../common/errors';
import { decodeText, encodeText, hasAmbiguousComma, lineAt, parseDecimal, shortestFloat32 } from '../../../common/text';
import { readRect, type OnProgress } from '../layer';
import { surveyOriginOf } from '../map-frame';
import { layerStatistics } from '../statistics';
import { MAX_HEIGHT_METERS, type Terrain } from '../terrain';
import { readAscHeader, type AscHeader } from './asc-header';
import type { ExportOptions, ImportOptions, TerrainExport, TerrainImport } from './format';
import { createGridBuilder, type GatheredGrid } from './grid-builder';
import { importHeightmap, type Heightmap } from './heightmap';
import { heightsOnlyWarnings } from './samples';

const VALUES_PER_REPORT = 1 << 18;

/** A comma is a decimal mark unless the first row shows it to be the separator. */
function wordPattern(data: string, columns: number): RegExp {
  const firstRow = /^.*/.exec(data)![0];
  const words = firstRow.match(/[^\s;"]+/g) ?? [];
  const commasSeparate =
    words.some((word) => /,[^,.]*[,.]|\.[^,.]*,|,$/.test(word)) || (words.length === 1 && columns === 2);
  return commasSeparate ? /[^\s;",]+/g : /[^\s;"]+/g;
}

function readValues(name: string, text: string, header: AscHeader, onProgress?: OnProgress): GatheredGrid {
  const count = header.columns * header.rows;
  const promised = `the header promises ${header.columns} × ${header.rows} = ${count} heights`;
  const data = text.slice(header.dataOffset);
  const builder = createGridBuilder(name, header);
  const row = new Float32Array(header.columns);
  const noData = Math.fround(header.noData);
  function fail(word: RegExpExecArray, problem: string): never {
    throw new InputError(`${name}:${lineAt(text, header.dataOffset + word.index)}: ${quoted(word[0])} ${problem}.`);
  }
  let found = 0;
  let commasAreDecimal = false;
  let firstComma: RegExpExecArray | undefined;
  let firstPoint: RegExpExecArray | undefined;
  for (const word of data.matchAll(wordPattern(data, header.columns))) {
    const value = parseDecimal(word[0]);
    if (Number.isNaN(value) && !/^-?nan$/i.test(word[0])) fail(word, 'is not a number');
    if (found === count) fail(word, `is one too many: ${promised}`);
    const isVoid = Math.fround(value) === noData;
    if (!isVoid && Math.abs(value) > MAX_HEIGHT_METERS)
      fail(word, 'is no height. If it marks a void, give it as NODATA_value');
    if (!commasAreDecimal && word[0].includes(',')) {
      firstComma ??= word;
      commasAreDecimal = !hasAmbiguousComma(word[0]);
    }
    if (!firstPoint && word[0].includes('.')) firstPoint = word;
    row[found % row.length] = isVoid ? NaN : value;
    found++;
    if (found % row.length === 0) builder.add(found / row.length - 1, row);
    if (found % VALUES_PER_REPORT === 0) onProgress?.(found / count);
  }
  if (found < count) throw new InputError(`${name}: ${promised}, but there are only ${found}. It is cut short.`);
  if (firstPoint && commasAreDecimal)
    fail(firstPoint, 'has a point where others have a decimal comma. Use one decimal mark');
  if (firstComma && !commasAreDecimal)
    fail(firstComma, 'has a comma that may mark decimals or thousands. Use decimal points');
  return builder.grid;
}

/** ESRI ASCII, north row first. Each value becomes a vertex. */
export function decodeAsc({ name, bytes }: NamedBytes, onProgress?: OnProgress): Heightmap {
  const text = decodeText(bytes);
  const header = readAscHeader(name, text);
  return { ...readValues(name, text, header, onProgress), survey: { placement: header.placement }, stated: {} };
}

export function readAsc(file: NamedBytes, options: ImportOptions = {}): TerrainImport {
  return importHeightmap(file.name, decodeAsc(file, options.onProgress), options);
}

export function writeAsc(terrain: Terrain, name: string, { onProgress }: ExportOptions = {}): TerrainExport {
  const { columns, rows, cellMeters } = terrain;
  const { anchor, west, south } = surveyOriginOf(terrain);
  // No height may be taken for a void when the file is read again.
  const noData = layerStatistics(terrain.heightMeters).min > -9999 ? -9999 : -9_999_999;
  const lines = [`ncols ${columns}`, `nrows ${rows}`, `xll${anchor} ${west}`, `yll${anchor} ${south}`];
  lines.push(`cellsize ${cellMeters}`, `NODATA_value ${noData}`);
  for (let row = rows - 1; row >= 0; row--) {
    const heights = readRect(terrain.heightMeters, { firstColumn: 0, firstRow: row, columns, rows: 1 });
    lines.push(Array.from(heights, printedHeight).join(' '));
    if (row % 64 === 0) onProgress?.(1 - row / rows);
  }
  return { bytes: encodeText(`${lines.join('\n')}\n`), warnings: heightsOnlyWarnings(name, terrain) };
}

/** Warcraft's quarter units are 1/256 m. They are written in full, so that other tools read them exactly too. */
function printedHeight(meters: number): number {
  return Number.isInteger(meters * 256) ? meters : shortestFloat32(meters);
}
