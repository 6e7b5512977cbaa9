// The entry to Lua unit scripts. An exported web page has it only if it needs it: see scripts/viewer-bundle.js.
import { sharedLua } from '../../../common/lua/lua';
import { buildLua, type BuildLua } from './build';
import { createHost } from './host';

export default async function createLuaBuilder(): Promise<BuildLua> {
  const host = createHost(await sharedLua());
  return (source, model) => buildLua(host, source, model);
}
