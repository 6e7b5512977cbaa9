import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, linkSync, lstatSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { BIN, sandtable } from '../support/cli';
import { fixture } from '../support/files';
import { scratchFolder } from '../support/folders';

const GRID = 'ncols 2\nnrows 2\ncellsize 2\n0 1\n2 3';
const LONG_NAME = `${'c'.repeat(250)}.png`;
const isWindows = process.platform === 'win32';

let pathOf;
let put;
beforeEach(() => void ({ pathOf, put } = scratchFolder({ 'in.asc': GRID })));
afterEach(() => rmSync(pathOf(), { recursive: true }));

const run = (line) => sandtable(pathOf(), ...line.split(' '));
const inShell = (line) =>
  spawnSync('sh', ['-c', `"$0" "$1" ${line}`, process.execPath, BIN], { cwd: pathOf(), encoding: 'utf8' });
const text = (name) => readFileSync(pathOf(name), 'latin1');
const names = () => readdirSync(pathOf()).sort();
const modeOf = (name) => lstatSync(pathOf(name)).mode & 0o777;

describe('an output that is also the input', () => {
  it('is converted, and the original is kept beside any earlier .bak', () => {
    const original = Buffer.from(fixture('geotiff/lzw.tif').bytes).toString('latin1');
    put('same.tif', fixture('geotiff/lzw.tif').bytes);
    expect(run('convert same.tif same.tif --size 9x9')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('the original is kept as same.tif.bak'),
    });
    const converted = text('same.tif');
    expect(converted).not.toBe(original);
    expect(run('convert same.tif ./same.tif').stderr).toContain('same.tif.2.bak');
    expect([text('same.tif.bak'), text('same.tif.2.bak')]).toEqual([original, converted]);
  });

  it.skipIf(isWindows).each([
    ['in.asc soft.asc', 'in.asc.bak'],
    ['soft.asc in.asc', 'in.asc.bak'],
    ['in.asc here/in.asc', 'in.asc.bak'],
    ['in.asc hard.asc', 'hard.asc.bak'],
  ])('is known in convert %s', (paths, backup) => {
    symlinkSync('in.asc', pathOf('soft.asc'));
    symlinkSync('.', pathOf('here'));
    linkSync(pathOf('in.asc'), pathOf('hard.asc'));
    expect(run(`convert ${paths}`).stderr).toContain(backup);
    expect([text(backup), lstatSync(pathOf('soft.asc')).isSymbolicLink()]).toEqual([GRID, true]);
  });

  it.skipIf(isWindows)('is kept by planet export and cob compile too', () => {
    put('world.json', fixture('planets/v1.json').bytes);
    const planet = text('world.json');
    put('unit.bos', 'F() { return 1; }');
    symlinkSync('unit.bos', pathOf('unit.cob'));
    expect(run('planet export world.json --json world.json').status).toBe(0);
    expect(run('cob compile unit.bos').status).toBe(0);
    expect([text('world.json.bak'), text('unit.bos.bak')]).toEqual([planet, 'F() { return 1; }']);
  });
});

describe('all outputs or none', () => {
  it.each([
    ['--colours missing/c.png', 'missing/c.png: cannot write it: there is no such file or folder.'],
    ['--colours locked.png', 'locked.png: cannot write it: it is read-only.'],
    ['--colours folder.png', 'folder.png: cannot write it: it is a folder.'],
    ['--colours h.png', 'h.png: it is named for two outputs. Give each output its own name.'],
    ['--colours ./h.png', './h.png: it is the same file as h.png. Give each output its own name.'],
    // Only the write itself can find this out.
    ...(process.platform === 'linux'
      ? [[`--colours ${LONG_NAME}`, `${LONG_NAME}: cannot write it: its name is too long.`]]
      : []),
  ])('planet export %s changes nothing', (flags, message) => {
    put('old.json', 'old');
    put('locked.png', 'locked');
    chmodSync(pathOf('locked.png'), 0o444);
    mkdirSync(pathOf('folder.png'));
    const before = names();
    expect(run(`planet export --width 4 --json old.json --heightmap h.png ${flags}`)).toMatchObject({
      status: 1,
      stderr: `${message}\n`,
    });
    expect([names(), text('old.json'), text('locked.png')]).toEqual([before, 'old', 'locked']);
  });

  it('cob compile goes on past a read-only output', () => {
    for (const name of ['a.bos', 'b.bos']) put(name, 'F() { return 1; }');
    put('a.cob', 'locked');
    chmodSync(pathOf('a.cob'), 0o444);
    expect(run('cob compile a.bos b.bos')).toMatchObject({ status: 1, stderr: expect.stringContaining('read-only') });
    expect([text('a.cob'), names().includes('b.cob')]).toEqual(['locked', true]);
  });
});

describe.skipIf(isWindows)('on a system with modes and pipes', () => {
  it('replaced files keep their modes, and a link to a file that is not there yet stays a link', () => {
    for (const [name, mode] of Object.entries({ 'p.json': 0o600, 'h.png': 0o666 })) {
      put(name, 'old');
      chmodSync(pathOf(name), mode);
    }
    symlinkSync('new.png', pathOf('c.png'));
    expect(run('planet export --width 4 --json p.json --heightmap h.png --colours c.png').status).toBe(0);
    expect([modeOf('p.json'), modeOf('h.png'), text('h.png').slice(1, 4)]).toEqual([0o600, 0o666, 'PNG']);
    expect(names()).toEqual(['c.png', 'h.png', 'in.asc', 'new.png', 'p.json']);
  });

  it('/dev/stdout works as a socket, as a pipe and as a file that is added to', () => {
    expect(JSON.parse(run('planet export --json /dev/stdout').stdout)).toHaveProperty('version');
    expect(inShell('convert in.asc /dev/stdout --to asc | cat').stdout).toMatch(/^ncols 2/);
    put('log', 'first\n');
    inShell('planet export --width 4 --heightmap /dev/stdout >> log');
    expect(text('log').slice(0, 10)).toBe('first\n\x89PNG');
    expect([run('convert in.asc /dev/stdout').status, run('convert in.asc a.png --to asc').status]).toEqual([2, 2]);
  });

  /** It waits, with its files half done, until the FIFO has a reader. */
  async function startStalledExport() {
    execFileSync('mkfifo', [pathOf('fifo')]);
    put('old.json', 'old');
    const line = 'planet export --width 4 --json old.json --heightmap fifo --colours c.png';
    const child = spawn(process.execPath, [BIN, ...line.split(' ')], { cwd: pathOf(), stdio: 'ignore' });
    const ended = once(child, 'exit');
    await expect.poll(() => names().filter((name) => name.endsWith('.tmp')), { timeout: 50_000 }).toHaveLength(2);
    return { child, ended };
  }

  it('a FIFO is written to, and stays one', async () => {
    const { ended } = await startStalledExport();
    expect((await readFile(pathOf('fifo'), 'latin1')).slice(1, 4)).toBe('PNG');
    expect([await ended, lstatSync(pathOf('fifo')).isFIFO()]).toEqual([[0, null], true]);
  });

  it('Ctrl+C leaves no .tmp, and the old files', async () => {
    const { child, ended } = await startStalledExport();
    child.kill('SIGINT');
    expect(await ended).toEqual([null, 'SIGINT']);
    expect([names(), text('old.json')]).toEqual([['fifo', 'in.asc', 'old.json'], 'old']);
  });

  it('a file that cannot be put in place takes back those before it', async () => {
    const { ended } = await startStalledExport();
    mkdirSync(pathOf('c.png'));
    await readFile(pathOf('fifo'));
    expect(await ended).toEqual([1, null]);
    expect([names(), text('old.json')]).toEqual([['c.png', 'fifo', 'in.asc', 'old.json'], 'old']);
  });
});

it.each([
  ['--port 1 info in.asc', '--port was not used'],
  ['--no-open cob compile a.bos', '--no-open was not used'],
  ['planet export --json p.json --width 8', '--width was not used'],
  ['planet export --json a.json --json b.json', '--json was given more than once'],
  ['fly in.asc --model engine --tree-height 5', '--tree-height was not used'],
  ['cob trace rig.s3o a.cob --frames 0 --angular usual', '--angular was not used'],
])('sandtable %s says that %s', (line, warning) => {
  put('a.bos', 'F() { return 1; }');
  put('a.cob', fixture('cob/walk-cycle.cob').bytes);
  put('rig.s3o', fixture('cob/rig.s3o').bytes);
  const { status, stderr } = run(line);
  expect([status, stderr.match(/-\S+ was (not used|given more than once)/g)]).toEqual([0, [warning]]);
});
