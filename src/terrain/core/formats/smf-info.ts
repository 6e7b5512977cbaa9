// A Spring map's mapinfo.lua, or the .smd of an older map, overrides the height range in the .smf's header.
import { baseNameOf, extensionOf, type NamedBytes } from '../../../common/bytes';
import { numberAt, tableAt, type DataTable } from '../../../common/data-table';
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

/** What one file says of the range. */
interface RangeSetting {
  readonly name: string;
  readonly ends: Partial<ElmoRange>;
  /** Why the game may use another range. */
  readonly doubt?: string;
}

const LUA_COMMENT = /--\[(=*)\[[^]*?(?:\]\1\]|$)|--.*/g;
const HEIGHT_SETTING = /\bm(in|ax)height["'\]\s]*=(?!=)/gi;
const INCLUDE_BY_NAME = /\b(include|dofile|require)[\s(]*["']/i;
const IN_CODE = 'it may set minheight or maxheight in code, which is not run';

const codeOf = ({ bytes }: NamedBytes): string => decodeText(bytes).replace(LUA_COMMENT, '');

function endsIn(map: DataTable | undefined): Partial<ElmoRange> {
  const smf = tableAt(map, 'smf');
  const minElmos = numberAt(smf, 'minheight');
  const maxElmos = numberAt(smf, 'maxheight');
  return { ...(minElmos !== undefined && { minElmos }), ...(maxElmos !== undefined && { maxElmos }) };
}

/** Any setting beyond those that were read lies in a branch or a function, or is worked out by one. */
function luaSetting(file: NamedBytes, ends: Partial<ElmoRange>): RangeSetting {
  const settingCount = (codeOf(file).match(HEIGHT_SETTING) ?? []).length;
  return { name: file.name, ends, ...(settingCount > Object.keys(ends).length && { doubt: IN_CODE }) };
}

function mapInfoSetting(file: NamedBytes): RangeSetting {
  const data = readLuaData(decodeText(file.bytes));
  const setting = luaSetting(file, endsIn(data));
  if (Object.keys(setting.ends).length < 2 && INCLUDE_BY_NAME.test(codeOf(file)))
    return { ...setting, doubt: 'it includes another file, which is not read and may set minheight or maxheight' };
  return data.size === 0 ? { doubt: 'it is empty, or has no settings that can be read', ...setting } : setting;
}

/** A script of mapconfig/mapinfo returns a table to merge, or changes `mapinfo`. With a branch, it is for a map option. */
function configSetting(file: NamedBytes): RangeSetting {
  if (/\bif\b/.test(codeOf(file))) return luaSetting(file, {});
  const data = readLuaData(`mapinfo = { smf = {} }\n${decodeText(file.bytes)}`);
  return luaSetting(file, endsIn(tableAt(data, 'mapinfo') ?? data));
}

/** Later ones override earlier ones. */
function settingsIn(options: ImportOptions): RangeSetting[] {
  if (options.mapRange) return [{ name: options.sidecars![0]!.name, ends: options.mapRange }];
  const info = sidecarIn(options, 'mapinfo.lua');
  if (!info) {
    const smd = sidecarIn(options, 'smd');
    return smd ? [{ name: smd.name, ends: endsIn(tableAt(readTdf(decodeText(smd.bytes)), 'map')) }] : [];
  }
  // It is mapinfo.lua that runs those scripts, by the order of their names, and not the engine.
  const runsConfigs = /mapconfig\/mapinfo/i.test(codeOf(info));
  const configs = (runsConfigs ? (options.sidecars ?? []) : [])
    .filter(({ name }) => extensionOf(name) === 'lua' && baseNameOf(name).toLowerCase() !== 'mapinfo.lua')
    .sort((a, b) => (a.name.toLowerCase() < b.name.toLowerCase() ? -1 : 1));
  return [mapInfoSetting(info), ...configs.map(configSetting)];
}

const inWords = ({ minElmos, maxElmos }: ElmoRange): string => `${minElmos} to ${maxElmos} elmos`;

export function mapRangeOf(name: string, header: ElmoRange, options: ImportOptions): MapRange {
  const settings = settingsIn(options);
  if (settings.length === 0) {
    const advice = "Most maps override that, so open the map's folder.";
    return {
      warnings: [`${name}: no mapinfo.lua came with it, so its own range of ${inWords(header)} was used. ${advice}`],
    };
  }
  let override: ElmoRange | undefined;
  for (const setting of settings.filter(({ ends }) => Object.keys(ends).length > 0)) {
    override = { minElmos: header.minElmos, maxElmos: header.maxElmos, ...override, ...setting.ends };
    if (Math.max(Math.abs(override.minElmos), Math.abs(override.maxElmos)) > MAX_HEIGHT_METERS)
      throw new InputError(
        `${setting.name}: its heights run from ${inWords(override)}, and the limit is ±${MAX_HEIGHT_METERS}.`,
      );
  }
  const taken = `The range was taken as ${inWords(override ?? header)}${override ? '' : ", from the .smf's header"}.`;
  const warnings = settings.flatMap((setting) => (setting.doubt ? `${setting.name}: ${setting.doubt}. ${taken}` : []));
  return { ...(override && { override }), warnings };
}
