import { rmSync, symlinkSync } from 'node:fs';
import { request } from 'node:http';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { sandtable, startServer } from '../support/cli';
import { fixture } from '../support/files';
import { scratchFolder } from '../support/folders';
import { gltfFile, TRIANGLE_BYTES } from '../support/unit-files';

const GRID = 'ncols 2\nnrows 2\ncellsize 2\n0 1\n2 3';
const { pathOf, put, saveByRename } = scratchFolder({
  'Hügel im Tal.TXT': GRID,
  'private.key': 'not for the page',
  'game/Scripts/units/rig.bos': '#include "Inc\\Moves.h"\n#include "../../../private.key"\npiece base;',
  'game/Scripts/inc/MOVES.H': '#include "size.h"',
  'game/Scripts/inc/size.h': '#define SIZE 1',
  'game/Scripts/inc/unused.h': '#define OTHER 1',
  'game/objects3d/rig.s3o': fixture('cob/rig.s3o').bytes,
  'game/UnitTextures/RIG1.dds': 'a picture',
  'game/UnitTextures/unused.dds': 'a picture',
  'game/sounds/step.wav': 'a sound',
  'game/.git/hooks.lua': 'hidden',
  'level1/main.bsl': 'func main { }',
  'level1/Fog.BSL.txt': 'func fog { }',
  'level1/readme.txt': 'notes',
  'level1/shot.png': 'a picture',
  'IGMD/lab/lab.bsl': 'func main { }',
  'IGMD/global/shared.bsl': 'func shared { }',
  'street/street.obj': 'mtllib old town.mtl\nv 0 0 0',
  'street/old town.mtl': 'newmtl wall\nmap_Kd -s 2 2 2 Brick.png\nmap_d ../private.key',
  'street/brick.png': 'a picture',
  'street/tower.gltf': gltfFile({ buffers: [{ uri: 'to%20wer.bin', byteLength: 96 }], images: [{ uri: 'brick.png' }] })
    .bytes,
  'street/to wer.bin': TRIANGLE_BYTES,
  'notes/readme.txt': 'notes',
});
afterAll(() => rmSync(pathOf(), { recursive: true }));

async function serve(...names) {
  const { url, stop } = await startServer(...names.map(pathOf));
  onTestFinished(stop);
  const list = async () => (await fetch(new URL('files', url))).json();
  const read = async (name) =>
    (await fetch(new URL(`files/${(await list()).find(({ path }) => path.endsWith(name)).id}`, url))).text();
  return { url, list, read, paths: async () => (await list()).map(({ path }) => path).sort() };
}

it('serves the app and the named file on loopback, to its own host name, and nothing else', async () => {
  const { url, read } = await serve('Hügel im Tal.TXT');
  const { hostname, port } = new URL(url);
  const status = (path, more) =>
    new Promise((resolve) =>
      request({ hostname, port, path, ...more }, (response) => resolve(response.resume().statusCode)).end(),
    );
  expect([hostname, await read('Hügel im Tal.TXT')]).toEqual(['127.0.0.1', GRID]);
  expect(await (await fetch(url)).text()).toContain('<canvas id="view"');
  for (const path of ['/files/1', '/files/0/../private.key', '/../cli/main.js', '/%2e%2e/cli/main.js', '/assets'])
    expect([path, await status(path)]).toEqual([path, 404]);
  for (const path of ['/', '/files', '/files/0', '/changes'])
    expect(await status(path, { headers: { host: `127.0.0.1.example:${port}` } })).toBe(403);
  expect(await status('/files/0', { method: 'PUT' })).toBe(405);
  expect(sandtable(pathOf(), '--port', port, '--no-open')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining(`in use. Sandtable is already running at http://127.0.0.1:${port}/`),
  });
});

it("serves a unit's includes and textures from wherever its game keeps them, and no other file that it names", async () => {
  expect(await (await serve('game/Scripts/units/rig.bos', 'game/objects3d/rig.s3o')).paths()).toEqual([
    'game/Scripts/inc/MOVES.H',
    'game/Scripts/inc/size.h',
    'game/Scripts/units/rig.bos',
    'game/UnitTextures/RIG1.dds',
    'game/objects3d/rig.s3o',
  ]);
});

it.each([
  ['street/street.obj', ['brick.png', 'old town.mtl', 'street.obj']],
  ['street/tower.gltf', ['brick.png', 'to wer.bin', 'tower.gltf']],
  ['IGMD/lab', ['global/shared.bsl', 'lab/lab.bsl']],
])('serves %s with what it needs', async (name, paths) => expect(await (await serve(name)).paths()).toEqual(paths));

it('serves of a folder what Sandtable opens, but no hidden file and no link that leads out of it', async () => {
  if (process.platform !== 'win32') symlinkSync(pathOf('private.key'), pathOf('level1/link.bsl'));
  const paths = await (await serve('level1', 'game')).paths();
  expect(paths.filter((path) => path.startsWith('level1'))).toEqual(['level1/Fog.BSL', 'level1/main.bsl']);
  expect(paths.filter((path) => path.startsWith('game'))).toHaveLength(7);
  expect(sandtable(pathOf(), 'notes', '--no-open')).toMatchObject({
    status: 1,
    stderr: 'notes: there is nothing in it that Sandtable opens.\n',
  });
});

it('tells of each save, in place, by rename or after a delete, and then serves a new include', async () => {
  put('live/unit.bos', 'piece a;');
  put('live/new.h', '#define NEW 1');
  const { url, read, paths } = await serve('live/unit.bos');
  await read('unit.bos');
  const events = (await fetch(new URL('changes', url))).body.pipeThrough(new TextDecoderStream()).getReader();
  const deleteAndPut = (name, text) => (rmSync(pathOf(name)), put(name, text));
  for (const [index, save] of [put, saveByRename, saveByRename, deleteAndPut].entries()) {
    save('live/unit.bos', `#include "new.h"\npiece p${index};`);
    expect([(await events.read()).value, await read('unit.bos')]).toEqual([
      'data: [0]\n\n',
      `#include "new.h"\npiece p${index};`,
    ]);
  }
  expect(await paths()).toEqual(['new.h', 'unit.bos']);
});
