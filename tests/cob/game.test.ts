import { strToU8, zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import { filesOfZip, findIn, listUnits, readModelFiles } from '../../src/cob/core';
import { fixture } from '../support/files';
import { gltfFile, lazyFile, lazyFiles, TRIANGLE_BYTES } from '../support/unit-files';

const pairsOf = async (contents) =>
  (await listUnits(lazyFiles(contents))).map(({ name, script, model }) => [name, script?.path, model?.path]);

describe('findIn', () => {
  const files = [
    'g/scripts/a/util.h',
    'g/scripts/b/util.h',
    'g/scripts/Util.h',
    'g/scripts/include/deep.h',
    'g/bitmaps/tank.dds',
    'g/unitpics/scout.dds',
    'g/unittextures/Tank.DDS',
    'g/unittextures/scout.png',
  ].map((path) => ({ path }));

  it.each([
    ['UTIL.H', 'g/scripts/b/x.bos', 'g/scripts/b/util.h'],
    ['..\\util.h', 'g/scripts/b/x.bos', 'g/scripts/Util.h'],
    ['a/util.h', 'g/other/x.bos', 'g/scripts/a/util.h'],
    ['C:\\work\\deep.h', undefined, 'g/scripts/include/deep.h'],
    ['tank.dds', 'g/objects3d/tank.s3o', 'g/unittextures/Tank.DDS'],
    ['scout.dds', 'g/objects3d/scout.s3o', 'g/unittextures/scout.png'],
    ['util.bos', undefined, undefined],
    ['', undefined, undefined],
  ])('looks for %s from %s', (wanted, from, path) => expect(findIn(files, wanted, from)?.path).toBe(path));
});

describe("a game's units", () => {
  const art = {
    'g/scripts/Legs.bos': '',
    'g/scripts/legs.cob': '',
    'g/objects3d/bots/body.S3O': '',
    'g/objects3d/dead.s3o': '',
  };
  const scout = {
    name: 'scout',
    title: 'Scout',
    description: 'Fast, and "light"',
    script: { path: 'g/scripts/Legs.bos' },
    compiled: { path: 'g/scripts/legs.cob' },
    model: { path: 'g/objects3d/bots/body.S3O' },
    elmosPerSecond: 84,
    weapons: [
      { number: 1, reloadSeconds: 0.5, burst: 3, burstSeconds: 0.2 },
      { number: 3, reloadSeconds: 1, burst: 1, burstSeconds: 0.1 },
    ],
  };

  it('come from Lua, which is read as data where it cannot run', async () => {
    const lua = `--[==[ return { decoy = {} } ]] ]==]
      local key, factor = "Sc" .. 'out', nil
      local function tune(def) if def then return { decoy = {} } end end
      local def = {
        featureDefs = { dead = { name = "Wreck", description = "Scrap" } }, -- speed = 1
        Name = [[Scout]]; description = "Fast, and \\"light\\"", objectName = "Bots\\\\Body",
        maxVelocity = 2 + .2 * (5 - 1), onHit = function() while true do end end, cost = Shared.cost(1, {}),
        weapons = { { def = "GUN" }, [3] = { name = "unknown" } },
        weaponDefs = { gun = { reloadTime = 1 / 2, burst = 3, ["burstrate"] = 2e-1 } },
      }
      for i = 1, 3 do def.name = "Wrong" end
      def.script = "legs.cob"
      return lowerkeys({ [key] = def })`;
    expect(await listUnits(lazyFiles({ ...art, 'g/units/a/b.lua': lua }))).toMatchObject([scout]);
  });

  it('come from FBI, with weapons from TDF', async () => {
    const fbi = `[UNITINFO] // a remark\r\n{\r\n UnitName=OTHER; Name = Scout ;\r\n Description=Fast, and "light";
      [CustomParams] { name=Wrong; } /* Speed=1; */ Script=legs.cob; ObjectName=body; Speed=84
      Weapon1=Gun; Weapon2=; Weapon3=Unknown; }`;
    const tdf = '[GUN] { reloadtime=.5; burst=3; burstrate=0.2; [DAMAGE] { burst=9; } }';
    expect(await listUnits(lazyFiles({ ...art, 'g/units/Scout.FBI': fbi, 'g/weapons/w.tdf': tdf }))).toMatchObject([
      scout,
    ]);
  });

  it('read the switches of an FBI as the engine does, and say when it is empty', async () => {
    const fbi = '[UNITINFO] {\nUpright=TRUE;\nCanFly=1.0 // yes\n}';
    expect(await listUnits(lazyFiles({ 'g/units/a.fbi': fbi, 'g/units/b.fbi': '' }))).toMatchObject([
      { name: 'a', isUpright: true, canFly: true },
      { name: 'b', problems: ['Its definition stops at units/b.fbi: it has no [UNITINFO] section.'] },
    ]);
  });

  it('say why a script or a model cannot be used', async () => {
    const lua = 'return { a = { script = "a.lua", objectname = "bots/body" }, legs = { objectname = "old" } }';
    const [a, legs] = await listUnits(lazyFiles({ ...art, 'g/units/u.lua': lua, 'g/objects3d/old.fbx': '' }));
    expect([a.script, a.problems]).toEqual([undefined, ['Its script, a.lua, is not among the files.']]);
    expect([legs.model, legs.problems]).toEqual([undefined, [expect.stringContaining('old.fbx, is FBX')]]);
  });

  it('pair by name without definitions, leaving out wrecks and includes', async () => {
    const files = {
      'scripts/A.cob': '',
      'scripts/walk.bos': 'Walk() {}',
      'objects3d/a.s3o': '',
      'objects3d/a_dead.s3o': '',
    };
    expect(await pairsOf({ ...files, '__MACOSX/scripts/._A.cob': '' })).toEqual([
      ['a', 'scripts/A.cob', 'objects3d/a.s3o'],
    ]);
  });

  it.each([
    [{ 'a.bos': 'piece base;', 'walk.bos': '', 'b.glb': '', 'b.png': '' }, [['a', 'a.bos', 'b.glb']]],
    [{ 'a.lua': 'function script.Create() end', 'util.lua': 'x = 1', 'b.3do': '' }, [['a', 'a.lua', 'b.3do']]],
    [{ 'a.bos': '' }, [['a', 'a.bos', undefined]]],
    [{ 'b.s3o': '' }, [['b', undefined, 'b.s3o']]],
    [{ 'b.png': '' }, []],
  ])('may be a few loose files (%#)', async (files, pairs) => expect(await pairsOf(files)).toEqual(pairs));

  it('are read with just the files that their model needs', async () => {
    const files = lazyFiles({
      'objects3d/rig.s3o': fixture('cob/rig.s3o').bytes,
      'objects3d/b.gltf': gltfFile({ buffers: [{ uri: 'data/b.bin' }] }).bytes,
      'objects3d/data/b.bin': TRIANGLE_BYTES,
      'objects3d/b.gltf.lua': 'return { tex1 = "other.dds" }',
      'unittextures/RIG1.png': '',
      'unittextures/other.dds': '',
    });
    const extrasOf = async (model) => (await readModelFiles(model, files)).extras.map(({ name }) => name);
    expect(await extrasOf(files[0])).toEqual(['RIG1.png']);
    expect(await extrasOf(files[1])).toEqual(['b.bin', 'b.gltf.lua', 'other.dds']);
  });
});

describe('a zip', () => {
  const text = strToU8('piece base; '.repeat(50));
  const zipped = () =>
    Buffer.from(zipSync({ 'é.bos': text, 'd/': new Uint8Array(), 'd\\b.cob': [text, { level: 0 }] }));
  const open = (bytes, path = 'game.sdz') => filesOfZip(lazyFile(path, new Uint8Array(bytes)));
  const recordOf = (bytes) => bytes.indexOf('PK\x01\x02');

  it('gives its packed and its stored files', async () => {
    const files = await open(zipped());
    expect(files).toMatchObject(['é.bos', 'd/b.cob'].map((path) => ({ path, size: 600 })));
    for (const file of files) expect(await file.read()).toEqual(text);
  });

  it('is read only where needed, even past 4 GB with Zip64', async () => {
    const small = Buffer.from(zipSync({ a: text }));
    const gap = 5e9;
    const record = Buffer.from(small.subarray(recordOf(small), -22)).fill(0xff, 42, 46);
    record[30] = 12;
    const wide = (...values) => Buffer.from(BigUint64Array.from(values, BigInt).buffer);
    const ascii = (letters) => Buffer.from(letters, 'latin1');
    const tail = Buffer.concat([
      ...[small.subarray(0, recordOf(small)), record, ascii('\x01\0\x08\0'), wide(gap)],
      ...[ascii('PK\x06\x06'), wide(44), Buffer.alloc(12), wide(1, 1, record.length + 12, gap + recordOf(small))],
      ...[ascii('PK\x06\x07\0\0\0\0'), wide(gap + recordOf(small) + record.length + 12), ascii('\x01\0\0\0')],
      ...[ascii('PK\x05\x06'), Buffer.alloc(16, 0xff), Buffer.alloc(2)],
    ]);
    let bytesRead = 0;
    async function slice(start, end) {
      bytesRead += end - start;
      return Uint8Array.from({ length: end - start }, (_, at) => tail[start + at - gap] ?? 0);
    }
    const [file] = await filesOfZip({ path: 'big.sdz', size: gap + tail.length, slice });
    expect(await file.read()).toEqual(text);
    expect(bytesRead).toBeLessThan(70_000);
  });

  it.each([
    [8, 1, 'is encrypted'],
    [10, 14, 'is packed with LZMA'],
    [16, 0, 'fails its checksum'],
    [25, 0, 'cannot be unpacked (it unpacks to more than the 88 bytes'],
    [25, 3, 'has 600 bytes instead of 856'],
  ])('refuses a member whose record has byte %d set to %d', async (byte, value, cause) => {
    const bytes = zipped();
    bytes[recordOf(bytes) + byte] = value;
    await expect((await open(bytes))[0].read()).rejects.toThrow(`game.sdz: é.bos ${cause}`);
  });

  it('is refused when it is cut short', async () => {
    await expect(open(zipped().subarray(0, -30))).rejects.toThrow('game.sdz: it does not end in the list of files');
  });
});
