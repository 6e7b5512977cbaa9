// The Lua file beside a glTF or COLLADA model, in which a game gives it its textures and size.
import { baseNameOf, stemOf, type NamedBytes } from '../../../common/bytes';
import type { DataTable } from '../../../common/data-table';
import { readLuaData } from '../../../common/lua-data';
import { decodeText } from '../../../common/text';
import type { FindFile, PieceModel } from './model';

const KEYS = ['tex1', 'tex2', 'radius', 'height', 's3ocompat', 'elmosperunit', 'nodenamesfromids'];

/** The first that is found counts. */
export function settingsNamesOf(modelName: string): string[] {
  return [`${baseNameOf(modelName)}.lua`, `${stemOf(modelName)}.lua`];
}

/** A unit's definition or its script may have the same name. */
export function isModelSettings({ bytes }: NamedBytes): boolean {
  const data = readLuaData(decodeText(bytes));
  return KEYS.some((key) => data.has(key));
}

/** Empty if there are none. */
export function readModelSettings(modelName: string, findFile: FindFile): DataTable {
  const files = settingsNamesOf(modelName).map((name) => findFile(name));
  const file = files.find((found) => found !== undefined);
  return file ? readLuaData(decodeText(file.bytes)) : new Map<string, never>();
}

export function textureOptionsOf(settings: DataTable, byDefault: boolean): NonNullable<PieceModel['textureOptions']> {
  const isSet = (key: string): boolean => (settings.get(key) ?? byDefault) === true;
  return { isFlipped: isSet('fliptextures'), isTeamColourInverted: isSet('invertteamcolor') };
}
