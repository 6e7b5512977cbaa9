// The second argument of `sandtable.open`: what the import dialog would ask.
import { checkShape, integerIn, numberIn, v } from '../common/schema';
import {
  BIT_DEPTHS,
  CELL_METERS_RANGE,
  CELL_UNITS,
  ENCODINGS,
  HEIGHT_UNITS,
  MAX_FILE_SIDE,
  MAX_HEIGHT_METERS,
  type ImportSettings,
} from '../terrain/core';

const height = numberIn({ min: -MAX_HEIGHT_METERS, max: MAX_HEIGHT_METERS });
const side = integerIn({ min: 2, max: MAX_FILE_SIDE });
const fields = {
  range: v.pipe(
    v.object({ min: height, max: height }),
    v.check(({ min, max }) => min < max, 'its min must be below its max'),
  ),
  cellMeters: numberIn(CELL_METERS_RANGE),
  size: v.object({ columns: side, rows: side }),
  byteOrder: v.picklist(['little', 'big']),
  firstRow: v.picklist(['north', 'south']),
  encoding: v.picklist(ENCODINGS),
  bitDepth: v.picklist(BIT_DEPTHS),
  heightUnit: v.picklist(HEIGHT_UNITS),
  cellUnit: v.picklist(CELL_UNITS),
} satisfies Record<keyof ImportSettings, v.GenericSchema>;

/** Anything but an object stands for none, as when `open` is the callback of `map`. */
export function checkedOpenSettings(given: unknown): ImportSettings {
  if (typeof given !== 'object' || given === null) return {};
  const unknown = Object.keys(given).find((key) => !(key in fields));
  if (unknown) throw new Error(`open: there is no option ${unknown}. There are ${Object.keys(fields).join(', ')}.`);
  const settings = checkShape('open', v.partial(v.object(fields)), given);
  return Object.fromEntries(Object.entries(settings).filter(([, value]) => value !== undefined));
}
