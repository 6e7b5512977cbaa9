import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { listNamedFiles } from '../../src/cli/named-files';
import { filesToOpen } from '../../src/store';
import { scratchFolder } from '../support/folders';
import { given, REGISTRY } from '../support/store';

const BYTES = new Uint8Array([1]);

async function opened(files) {
  const chosen = await filesToOpen(REGISTRY, files.map(given));
  return chosen.map(({ path, sidecars = [] }) => [path, ...sidecars.map((sidecar) => sidecar.path)]);
}

describe("a terrain's sidecars", () => {
  it.each([
    ['loose, in any letter case', ['Dem.asc', 'DEM.PRJ'], []],
    ['above a Spring map', ['a.sdd/maps/a.smf', 'a.sdd/mapinfo.lua', 'a.sdd/LuaGaia/main.lua'], ['a.sdd/.git/a']],
    ['loose beside a Spring map', ['a.smf', 'mapinfo.lua'], []],
    [
      'in a Warcraft map saved as a folder',
      ['a.w3x/war3map.w3e', 'a.w3x/war3map.lua', 'a.w3x/art/a.png'],
      ['a.w3x/.git/a'],
    ],
    ['in a Warcraft map unpacked into any folder', ['a/war3map.w3e', 'a/war3map.doo'], ['a/war3map.lua']],
    ['in a folder', ['dem/a.tif', 'dem/a.tif.aux.xml', 'dem/a.tfw'], ['dem/b.prj']],
  ])('go with it: %s', async (_, together, others) => {
    expect(await opened([...others, ...together].map((name) => ({ name, bytes: BYTES })))).toEqual([together]);
  });

  it('go with it in a zip', async () => {
    const bytes = zipSync({ 'maps/a.smf': BYTES, 'mapinfo.lua': BYTES });
    expect(await opened([{ name: 'a.sdz', bytes }])).toEqual([['a.sdz/maps/a.smf', 'a.sdz/mapinfo.lua']]);
  });

  it('are served with a named file or folder', () => {
    const { pathOf } = scratchFolder({ 'a.sdd/maps/a.smf': '?', 'a.sdd/MapInfo.lua': '?', 'a.sdd/other.lua': '?' });
    const served = (name) => listNamedFiles({ registry: REGISTRY, parts: [] }, [pathOf(name)]).map(({ path }) => path);
    expect(served('a.sdd/maps/a.smf')).toEqual(['a.smf', 'MapInfo.lua']);
    expect(served('a.sdd')).toEqual(['a.sdd/maps/a.smf', 'a.sdd/MapInfo.lua', 'a.sdd/other.lua']);
  });
});
