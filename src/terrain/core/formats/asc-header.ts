import { InputError, quoted } from '../../../common/errors';
import { hasAmbiguousComma, parseDecimal } from '../../../common/text';
import type { GridSize } from '../grid';
import { checkHeightmapSize } from './grid-builder';
import type { Placement } from './survey';

export interface AscHeader extends GridSize {
  /** In metres, feet or degrees: the file does not say. */
  readonly placement: Placement;
  readonly noData: number;
  /** The character at which the heights begin. */
  readonly dataOffset: number;
}

const KEY = 'ncols|nrows|[xy]llcorner|[xy]llcenter|cellsize|dx|dy|nodata(?:_value)?';
const HEADER_LINE = new RegExp(`^[\\s"]*(${KEY})[\\s"=:;,]+(.*?)[\\s";,]*$`, 'i');
const BLANK_LINE = /^[\s";,]*$/;
const MAX_HEADER_CHARACTERS = 8192;

/** Lines above the first key are a title, and are passed over. */
function readKeys(name: string, text: string): { values: Map<string, number>; dataOffset: number } {
  const values = new Map<string, number>();
  let dataOffset = 0;
  for (const [index, line] of text.slice(0, MAX_HEADER_CHARACTERS).split('\n').entries()) {
    const [, spelledKey, word = ''] = (line.length < 200 ? HEADER_LINE.exec(line) : null) ?? [];
    if (spelledKey !== undefined) {
      const key = spelledKey.toLowerCase().replace('_value', '');
      const value = parseDecimal(word);
      const place = `${name}:${index + 1}: ${spelledKey} is ${quoted(word)}`;
      if (Number.isNaN(value) && !(key === 'nodata' && /^-?nan$/i.test(word))) {
        throw new InputError(`${place}, which is not a number.`);
      }
      if (hasAmbiguousComma(word)) throw new InputError(`${place}. Write a decimal point, and no thousands mark.`);
      if (values.has(key)) throw new InputError(`${place}, but it was given before.`);
      values.set(key, value);
    } else if (values.size > 0 && !BLANK_LINE.test(line)) break;
    dataOffset += line.length + 1;
  }
  return { values, dataOffset };
}

export function readAscHeader(name: string, text: string): AscHeader {
  const { values, dataOffset } = readKeys(name, text);
  function required(key: string): number {
    const value = values.get(key);
    if (value !== undefined) return value;
    throw new InputError(
      `${name}: the header has no ${key}. An ESRI ASCII grid begins with ncols, nrows and cellsize.`,
    );
  }
  const size = { columns: required('ncols'), rows: required('nrows') };
  if (!Number.isInteger(size.columns) || !Number.isInteger(size.rows)) {
    throw new InputError(`${name}: ncols and nrows must be whole numbers, not ${size.columns} and ${size.rows}.`);
  }
  checkHeightmapSize(name, size);
  const cellEast = values.get('dx') ?? required('cellsize');
  const cellNorth = values.get('dy') ?? cellEast;
  if (!(Math.min(cellEast, cellNorth) > 0))
    throw new InputError(`${name}: cellsize is ${Math.min(cellEast, cellNorth)}, and must be above 0.`);
  const anchor = values.has('xllcenter') ? 'center' : 'corner';
  const west = values.get(`xll${anchor}`) ?? 0;
  const south = values.get(`yll${anchor}`) ?? 0;
  // -9999 is the format's own default.
  const noData = values.get('nodata') ?? -9999;
  const placement = { anchor, x: west, y: south, isYOfLastRow: true, stepX: cellEast, stepY: -cellNorth } as const;
  return { ...size, placement, noData, dataOffset };
}
