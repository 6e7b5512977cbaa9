// npm can report success and leave a dead link, so each install is tested by running it.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { cpSync, existsSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { delimiter, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { sandtable } from '../support/cli';
import { scratchFolder } from '../support/folders';

const { pathOf, put } = scratchFolder({
  'work/peak.asc': 'ncols 3\nnrows 3\ncellsize 2\n0 0 0\n0 9 0\n0 0 0',
  'work/fog.bsl': 'func void main(void)\n{\ngs_fov_set 30\n}\n',
  'work/game/units/walker.lua': 'return { [("WALKER"):lower()] = { objectname = "walker.s3o" } }',
  'work/ride.json': '{"version":1,"ticks":30,"input":[{"tick":0,"x":0,"y":1,"sprint":false}]}',
});

/** Each with what it must print. Between them they load every library that is bundled for the command line. */
const COMMANDS = [
  ['convert peak.asc peak.tif', ''],
  ['convert peak.tif peak.png', ''],
  ['convert peak.png peak.sandtable', ''],
  ['info peak.sandtable', '"maxMeters": 9,'],
  ['fly peak.asc', '\n1,1,0,0,9,9\n'],
  ['cob compile walker.bos', ''],
  ['cob trace walker.s3o walker.cob --frames 2', '{"frame":2,"pieces":{"'],
  ['units game', '"name":"walker"'],
  ['ride ride.json', '\n30,250,Walk,Run,'],
  ['bsl fog.bsl --frames 1', '\n1,30,'],
  ['planet export --preset desert --json desert.json', ''],
  ['planet sample desert.json --at 1,2', '"heightMeters":'],
];

// As in a user's own shell: without this checkout's tools, and without what `npm test` tells its children.
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([key]) => !/^(npm_|GIT_|NODE_ENV$)/.test(key) || /^npm_config_(registry|cache)$/.test(key),
    ),
  ),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.includes('node_modules'))
    .join(delimiter),
};
const run = async (cwd, command, ...args) => (await promisify(execFile)(command, args, { cwd, env })).stdout;
const npmInstall = (prefix, ...args) =>
  run(pathOf(), 'npm', 'install', '--global', '--prefix', pathOf(prefix), '--no-audit', '--no-fund', ...args);

/** A repository of the working tree as it is now. Building there leaves this checkout's dist to the other tests. */
beforeAll(async () => {
  const listed = await run('.', 'git', 'ls-files', '-z', '--cached', '--others', '--exclude-standard');
  for (const name of listed.split('\0').filter(existsSync)) cpSync(name, pathOf(`source/${name}`));
  const git = (...args) =>
    run(pathOf('source'), 'git', '-c', 'user.name=test', '-c', 'user.email=', '-c', 'commit.gpgsign=false', ...args);
  await git('init');
  await git('add', '.');
  await git('commit', '-qm', 'Copy the working tree');
  cpSync('assets/walker', pathOf('work'), { recursive: true });
});
afterAll(() => rmSync(pathOf(), { recursive: true }), 120_000);

async function expectWorking(prefix, onTestFinished) {
  const bin = pathOf(`${prefix}/bin/sandtable`);
  for (const [line, printed] of COMMANDS) expect(await run(pathOf('work'), bin, ...line.split(' '))).toContain(printed);

  const server = spawn(bin, ['peak.asc', '--port', '0', '--no-open'], { cwd: pathOf('work'), env });
  onTestFinished(() => void server.kill());
  const url = /http\S+/.exec(await once(server.stdout, 'data'))[0];
  const get = async (address) => (await fetch(new URL(address, url))).text();
  const kept = JSON.parse(/^const BUILD = (.*);/.exec(await get('service-worker.js'))[1]).files;
  expect(kept).toContain(/src="\.\/(assets\/[^"]+\.js)"/.exec(await get(''))[1]);
  for (const name of kept)
    expect([name, (await fetch(new URL(name, url), { method: 'HEAD' })).status]).toEqual([name, 200]);
  expect(await get('files/0')).toContain('0 9 0');
  expect(await get('license.txt')).toContain('the Sandtable authors');
  // One library each from the page, a lazy editor, the worker and the command line.
  for (const name of ['three', '@codemirror/view', 'geotiff', 'commander'])
    expect(await get('third-party-notices.txt')).toContain(
      `${name} ${JSON.parse(readFileSync(`node_modules/${name}/package.json`)).version} (MIT)`,
    );
  expect(readdirSync(pathOf(`${prefix}/lib/node_modules/sandtable`)).sort()).toEqual([
    'LICENSE',
    'README.md',
    'dist',
    'package.json',
  ]);
}

it('leaves no command out', () => {
  const listed = [
    ...sandtable('.', '--help')
      .stdout.split('Commands:')[1]
      .split('\n\n')[0]
      .matchAll(/^ {2}(?!help)(\w+)/gm),
  ];
  expect(new Set(COMMANDS.map(([line]) => line.split(' ')[0]))).toEqual(new Set(listed.map(([, name]) => name)));
});

// On Windows, npm lays a global install out differently.
const INSTALL = { concurrent: true, timeout: 300_000, skip: process.platform === 'win32' };

it('installs from a git URL', INSTALL, async ({ onTestFinished }) => {
  await npmInstall('from-git', '--install-links', '--prefer-offline', `git+${pathToFileURL(pathOf('source'))}`);
  await expectWorking('from-git', onTestFinished);
});

it('installs from npm pack, with no network', INSTALL, async () => {
  symlinkSync(resolve('node_modules'), pathOf('source/node_modules'));
  // The install from git runs the real build. This takes the one that the other tests run, since a second takes long.
  put(
    'source/scripts/build.js',
    `(await import('node:fs')).cpSync(${JSON.stringify(resolve('dist'))}, 'dist', { recursive: true });`,
  );
  const tarball = (await run(pathOf('source'), 'npm', 'pack')).trim().split('\n').at(-1);
  await npmInstall('from-pack', '--offline', pathOf(`source/${tarball}`));
  const filesIn = (folder) => readdirSync(folder, { recursive: true }).sort();
  expect(filesIn(pathOf('from-pack/lib/node_modules/sandtable/dist'))).toEqual(filesIn('dist'));
  expect(await run(pathOf('work'), pathOf('from-pack/bin/sandtable'), 'info', 'peak.asc')).toContain('"maxMeters": 9,');
});
