import type { NamedBytes } from '../../../common/bytes';
import { InputError, quoted } from '../../../common/errors';
import {
  counted,
  decodeText,
  encodeText,
  hasAmbiguousComma,
  lineAt,
  parseDecimal,
  shortestFloat32,
} from '../../../common/text';
import { buildLayer, readRect } from '../layer';
import { layerStatistics } from '../statistics';
import {
  createTerrain,
  halfExtentOf,
  MAX_HEIGHT_METERS,
  type Terrain,
  type TerrainExport,
  type TerrainImport,
} from '../terrain';
import { readAscHeader, type AscHeader } from './asc-header';
import { fillVoids } from './voids';

/** Told the share of the work that is done, from 0 to 1. */
export type OnProgress = (share: number) => void;

const VALUES_PER_REPORT = 1 << 18;

/** A comma is a decimal mark unless the first row shows it to be the separator. */
function wordPattern(data: string, columns: number): RegExp {
  const firstRow = /^.*/.exec(data)![0];
  const words = firstRow.match(/[^\s;"]+/g) ?? [];
  const commasSeparate = words.some((word) => /,.*[,.]|\..*,|,$/.test(word)) || (words.length === 1 && columns === 2);
  return commasSeparate ? /[^\s;",]+/g : /[^\s;"]+/g;
}

function readValues(name: string, text: string, header: AscHeader, onProgress?: OnProgress): Float32Array {
  const count = header.columns * header.rows;
  const promised = `the header promises ${header.columns} × ${header.rows} = ${count} heights`;
  const data = text.slice(header.dataOffset);
  const values = new Float32Array(Math.min(count, data.length));
  const noData = Math.fround(header.noData);
  function fail(word: RegExpExecArray, problem: string): never {
    throw new InputError(`${name}:${lineAt(text, header.dataOffset + word.index)}: ${quoted(word[0])} ${problem}.`);
  }
  let [found, commasAreDecimal] = [0, false];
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
    values[found++] = isVoid ? NaN : value;
    if (found % VALUES_PER_REPORT === 0) onProgress?.(found / count);
  }
  if (found < count) throw new InputError(`${name}: ${promised}, but there are only ${found}. It is cut short.`);
  if (firstPoint && commasAreDecimal)
    fail(firstPoint, 'has a point where others have a decimal comma. Use one decimal mark');
  if (firstComma && !commasAreDecimal)
    fail(firstComma, 'has a comma that may mark decimals or thousands. Use decimal points');
  return values;
}

/** ESRI ASCII, in metres, north row first. Each value becomes a vertex. */
export function readAsc({ name, bytes }: NamedBytes, onProgress?: OnProgress): TerrainImport {
  const text = decodeText(bytes);
  const header = readAscHeader(name, text);
  const values = readValues(name, text, header, onProgress);
  const voids = fillVoids(values, header);
  if (voids === values.length) throw new InputError(`${name}: every cell is NODATA, so there is no terrain.`);
  const heightMeters = buildLayer(header, (column, row) => values[(header.rows - 1 - row) * header.columns + column]!);
  return {
    terrain: createTerrain(heightMeters, header.cellMeters, { origin: header.origin }),
    warnings: voids > 0 ? [`${name}: filled ${counted(voids, 'void')} from the neighbouring heights.`] : [],
  };
}

export function writeAsc(terrain: Terrain, _name: string, onProgress?: OnProgress): TerrainExport {
  const { columns, rows, cellMeters, origin } = terrain;
  const half = halfExtentOf(terrain);
  const { anchor, west, south } =
    origin?.kind === 'asc'
      ? origin
      : { anchor: 'corner', west: -half.x - cellMeters / 2, south: -half.z - cellMeters / 2 };
  // No height may be taken for a void when the file is read again.
  const noData = layerStatistics(terrain.heightMeters).min > -9999 ? -9999 : -9_999_999;
  const lines = [`ncols ${columns}`, `nrows ${rows}`, `xll${anchor} ${west}`, `yll${anchor} ${south}`];
  lines.push(`cellsize ${cellMeters}`, `NODATA_value ${noData}`);
  for (let row = rows - 1; row >= 0; row--) {
    const heights = readRect(terrain.heightMeters, { firstColumn: 0, firstRow: row, columns, rows: 1 });
    lines.push(Array.from(heights, printedHeight).join(' '));
    if (row % 64 === 0) onProgress?.(1 - row / rows);
  }
  return { bytes: encodeText(`${lines.join('\n')}\n`), warnings: [] };
}

/** Warcraft's quarter units are 1/256 m. They are written in full, so that other tools read them exactly too. */
function printedHeight(meters: number): number {
  return Number.isInteger(meters * 256) ? meters : shortestFloat32(meters);
}
