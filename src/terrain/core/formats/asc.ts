import type { NamedBytes } from '../../../common/bytes';
import { InputError, quoted } from '../../../common/errors';
import { decodeText, encodeText, hasAmbiguousComma, lineAt, parseDecimal } from '../../../common/text';
import { readRect, type OnProgress } from '../layer';
import { surveyOriginOf } from '../map-frame';
import { layerStatistics } from '../statistics';
import { MAX_HEIGHT_METERS, type Terrain } from '../terrain';
import { readAscHeader, type AscHeader } from './asc-header';
import type { ExportOptions, ImportOptions, TerrainExport, TerrainImport } from './format';
import { createGridBuilder, type GatheredGrid } from './grid-builder';
import { importHeightmap, type Heightmap } from './heightmap';
import { MAX_HEIGHT_BYTES, readPlainNumber, writeHeightsLine } from './plain-decimals';
import { heightsOnlyWarnings } from './samples';

const ROWS_PER_REPORT = 64;

/** A comma is a decimal mark unless the first row shows it to be the separator. */
function wordPattern(data: string, columns: number): RegExp {
  const firstRow = /^.*/.exec(data)![0];
  const words = firstRow.match(/[^\s;"]+/g) ?? [];
  const commasSeparate =
    words.some((word) => /,[^,.]*[,.]|\.[^,.]*,|,$/.test(word)) || (words.length === 1 && columns === 2);
  return commasSeparate ? /[^\s;",]+/g : /[^\s;"]+/g;
}

/** What the heights so far have used. The places are those from which `fail` finds the word. */
interface DecimalMarks {
  commasAreDecimal: boolean;
  firstComma?: number;
  firstPoint?: number;
}

function readValues(name: string, text: string, header: AscHeader, onProgress?: OnProgress): GatheredGrid {
  const count = header.columns * header.rows;
  const promised = `the header promises ${header.columns} × ${header.rows} = ${count} heights`;
  const builder = createGridBuilder(name, header);
  const row = new Float32Array(header.columns);
  const noData = Math.fround(header.noData);
  const words = wordPattern(text.slice(header.dataOffset), header.columns);
  function wordFrom(start: number): RegExpExecArray | null {
    words.lastIndex = start;
    return words.exec(text);
  }
  /** Names the first word from `start` on. */
  function fail(start: number, problem: string): never {
    const word = wordFrom(start)!;
    throw new InputError(`${name}:${lineAt(text, word.index)}: ${quoted(word[0])} ${problem}.`);
  }
  const marks: DecimalMarks = { commasAreDecimal: false };
  const number = { value: NaN, end: header.dataOffset, hasPoint: false };
  /** For a word that is no plain number. Returns false at the end of the text. */
  function readOtherWord(start: number): boolean {
    const word = wordFrom(start)?.[0];
    if (word === undefined) return false;
    number.value = parseDecimal(word);
    number.end = words.lastIndex;
    number.hasPoint = word.includes('.');
    if (Number.isNaN(number.value) && !/^-?nan$/i.test(word)) fail(start, 'is not a number');
    if (!marks.commasAreDecimal && word.includes(',')) {
      marks.firstComma ??= start;
      marks.commasAreDecimal = !hasAmbiguousComma(word);
    }
    return true;
  }

  let found = 0;
  let column = 0;
  for (let start = number.end; readPlainNumber(text, start, number) || readOtherWord(start); start = number.end) {
    if (found === count) fail(start, `is one too many: ${promised}`);
    const isVoid = Math.fround(number.value) === noData;
    if (!isVoid && Math.abs(number.value) > MAX_HEIGHT_METERS)
      fail(start, 'is no height. If it marks a void, give it as NODATA_value');
    if (number.hasPoint) marks.firstPoint ??= start;
    row[column] = isVoid ? NaN : number.value;
    found++;
    column++;
    if (column < row.length) continue;
    column = 0;
    builder.add(found / row.length - 1, row);
    if (found % (ROWS_PER_REPORT * row.length) === 0) onProgress?.(found / count);
  }
  if (found < count) throw new InputError(`${name}: ${promised}, but there are only ${found}. It is cut short.`);
  if (marks.firstPoint !== undefined && marks.commasAreDecimal)
    fail(marks.firstPoint, 'has a point where others have a decimal comma. Use one decimal mark');
  if (marks.firstComma !== undefined && !marks.commasAreDecimal)
    fail(marks.firstComma, 'has a comma that may mark decimals or thousands. Use decimal points');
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
  const header = encodeText(`${lines.join('\n')}\n`);
  const heights = new Float32Array(columns);
  const lineBytes = new Uint8Array(columns * MAX_HEIGHT_BYTES);
  function lineOf(row: number, pass: 0 | 1): Uint8Array {
    if (row % ROWS_PER_REPORT === 0) onProgress?.((pass + 1 - row / rows) / 2);
    readRect(terrain.heightMeters, { firstColumn: 0, firstRow: row, columns, rows: 1 }, heights);
    return writeHeightsLine(lineBytes, heights);
  }

  // The lines are measured first and written afterwards, so that the file is never in memory twice.
  let byteCount = header.length;
  for (let row = rows - 1; row >= 0; row--) byteCount += lineOf(row, 0).length;
  const bytes = new Uint8Array(byteCount);
  bytes.set(header);
  for (let row = rows - 1, at = header.length; row >= 0; row--) {
    const line = lineOf(row, 1);
    bytes.set(line, at);
    at += line.length;
  }
  return { bytes, warnings: heightsOnlyWarnings(name, terrain) };
}
