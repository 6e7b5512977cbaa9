// A Spring map's mapinfo.lua, or the .smd of an older map, overrides the height range in the .smf's header.
import type { NamedBytes } from '../../../common/bytes';
import { numberAt, tableAt } from '../../../common/data-table';
import { InputError } from '../../../common/errors';
import { readLuaData } from '../../../common/lua-data';
import { readTdf } from '../../../common/tdf';
import { decodeText } from '../../../common/text';
import type { ElmoRange } from '../origin';
import { MAX_HEIGHT_METERS } from '../terrain';
import type { ImportOptions } from './format';
import { sidecarIn } from './sidecars';

interface MapRange {
  /** Undefined where the header's range stands. */
  readonly override?: ElmoRange;
  readonly warnings: string[];
}

const LUA_COMMENT = /--\[(=*)\[[^]*?(?:\]\1\]|$)|--.*/g;

function rangeIn(info: NamedBytes, isLua: boolean, header: ElmoRange): MapRange {
  const text = decodeText(info.bytes);
  const table = tableAt(isLua ? readLuaData(text) : tableAt(readTdf(text), 'map'), 'smf');
  const min = numberAt(table, 'minheight');
  const max = numberAt(table, 'maxheight');
  const range = { minElmos: min ?? header.minElmos, maxElmos: max ?? header.maxElmos };
  const inWords = `${range.minElmos} to ${range.maxElmos} elmos`;
  if (Math.max(Math.abs(range.minElmos), Math.abs(range.maxElmos)) > MAX_HEIGHT_METERS)
    throw new InputError(`${info.name}: its heights run from ${inWords}, and the limit is ±${MAX_HEIGHT_METERS}.`);
  // Any setting beyond those that were read lies in a branch or a function, or is worked out by one.
  const settingCount = isLua
    ? (text.replace(LUA_COMMENT, '').match(/\bm(in|ax)height["'\]\s]*=(?!=)/gi) ?? []).length
    : 0;
  const readCount = [min, max].filter((elmos) => elmos !== undefined).length;
  const doubt = `${info.name}: it may set minheight or maxheight in code, which is not run. The range was taken as ${inWords}.`;
  return { ...(readCount > 0 && { override: range }), warnings: settingCount > readCount ? [doubt] : [] };
}

export function mapRangeOf(name: string, header: ElmoRange, options: ImportOptions): MapRange {
  const lua = sidecarIn(options, 'mapinfo.lua');
  const info = lua ?? sidecarIn(options, 'smd');
  if (info) return rangeIn(info, info === lua, header);
  const range = `${header.minElmos} to ${header.maxElmos} elmos`;
  return {
    warnings: [
      `${name}: no mapinfo.lua came with it, so its own range of ${range} was used. Most maps override that, so open the map's folder.`,
    ],
  };
}
