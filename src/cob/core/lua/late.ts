// Lua loads on first use. Until then a unit with a Lua script stands still, so whoever brings one in waits for this.
import type { BuildLua } from './build';

const loaded: { buildLua?: BuildLua } = {};

export async function loadLuaScripts(): Promise<BuildLua> {
  loaded.buildLua ??= await (await import('./add-on')).default();
  return loaded.buildLua;
}

export function luaBuilderIfLoaded(): BuildLua | undefined {
  return loaded.buildLua;
}
