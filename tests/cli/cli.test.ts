import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { sandtable } from '../support/cli';
import { fixturePath, jsonAt } from '../support/files';
import { w3eBytes } from '../support/w3e';
import { w3xBytes } from '../support/w3x';

const folder = mkdtempSync(join(tmpdir(), 'sandtable-'));
afterAll(() => rmSync(folder, { recursive: true }));
const put = (name, content) => writeFileSync(join(folder, name), content);
const text = (name) => readFileSync(join(folder, name), 'utf8');
const run = (...args) => sandtable(folder, ...args);

const PEAK = w3eBytes({
  columns: 5,
  rows: 3,
  vertex: (column, row) => ({ ground: column === 1 && row === 1 ? 240 : 0 }),
});
put('peak.w3e', PEAK);
put('cut.w3e', PEAK.subarray(0, 60));

describe('terrain commands', () => {
  it('info gives size and heights in metres', () => {
    expect(JSON.parse(run('info', 'peak.w3e').stdout)).toEqual({
      columns: 5,
      rows: 3,
      cellMeters: 2,
      minMeters: 0,
      maxMeters: 3.75,
      meanMeters: 0.25,
    });
  });

  it('fly gives Warcraft units and map coordinates for a Warcraft file, and metres for others', () => {
    expect(run('fly', 'peak.w3e').stdout).toBe(
      'column,row,x,y,ground,fly\n1,1,-128,-384,240,240\n3,1,128,-384,0,120\n',
    );
    expect(run('convert', 'peak.w3e', 'peak.ASC')).toMatchObject({ status: 0, stdout: '', stderr: '' });
    expect(text('peak.ASC')).toBe(
      'ncols 5\nnrows 3\nxllcorner -5\nyllcorner -3\ncellsize 2\nNODATA_value -9999\n0 0 0 0 0\n0 3.75 0 0 0\n0 0 0 0 0\n',
    );
    expect(run('fly', 'peak.ASC').stdout).toBe('column,row,x,y,ground,fly\n1,1,-2,0,3.75,3.75\n3,1,2,0,0,1.875\n');
  });

  it('fly takes the engine model, which differs from the article where its two axes tie', () => {
    const heights = { '1,3': 128, '5,3': 256, '3,1': 256 };
    put(
      'tie.w3e',
      w3eBytes({ columns: 7, rows: 7, vertex: (column, row) => ({ ground: heights[`${column},${row}`] ?? 0 }) }),
    );
    const middle = (...flags) => /^3,3,.*,(.*)$/m.exec(run('fly', 'tie.w3e', ...flags).stdout)[1];
    expect([middle(), middle('--model', 'article'), middle('--model', 'engine')]).toEqual(['192', '192', '224']);
    expect(middle('--model', 'engine', '--maximize-radius', '0')).toBe('0');
    expect(
      [
        ['--model', 'dragon'],
        ['--smooth-levels', '2'],
      ].map((flags) => run('fly', 'tie.w3e', ...flags).status),
    ).toEqual([2, 2]);
  });

  it('convert scales a RAW by --range, --cell and --size, and states what it guessed', () => {
    put('strip.r16', Buffer.from(Uint16Array.of(0, 13_107, 26_214, 39_321, 52_428, 65_535).buffer));
    const { stderr } = run('convert', 'strip.r16', 'strip.asc', '--range', '-10,40', '--cell', '0.5', '--size', '3x2');
    expect(stderr).toBe('strip.r16: guessed little-endian, the north row first.\n');
    expect(text('strip.asc')).toMatch(/cellsize 0.5\n.*\n-10 0 10\n20 30 40\n$/);
    expect(run('convert', 'strip.r16', 'strip.asc', '--size', '3x3')).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('needs 9 heights'),
    });

    expect(run('convert', 'strip.asc', 'again.r16', '--range', '-10,40').stderr).toBe(
      'again.r16: Size 3 × 2; Cell 0.5 m; Heights -10 to 40 m; First row north.\n',
    );
    expect(readFileSync(join(folder, 'again.r16'))).toEqual(readFileSync(join(folder, 'strip.r16')));
    run('convert', 'strip.asc', 'finer.asc', '--size', '5x3');
    expect(text('finer.asc')).toMatch(/cellsize 0.25\n.*\n-10 -5 0 5 10\n5 10 15 20 25\n/);
  });

  it.each(['png', 'tif', 'r32'])(
    'convert takes heights through .%s, with the libraries that the built command loads',
    (extension) => {
      put('square.asc', 'ncols 2\nnrows 2\ncellsize 2\n0 12.5\n12.5 12.5');
      run('convert', 'square.asc', `square.${extension}`);
      expect(JSON.parse(run('info', `square.${extension}`).stdout)).toMatchObject({
        cellMeters: 2,
        maxMeters: 12.5,
        meanMeters: 9.375,
      });
    },
  );

  it('convert gives a map archive back, and a preset its figures', async () => {
    const map = await w3xBytes({ 'war3map.w3e': PEAK });
    put('peak.w3x', map);
    run('convert', 'peak.w3x', 'again.w3x');
    expect(readFileSync(join(folder, 'again.w3x')).equals(map)).toBe(true);
    expect(run('convert', 'peak.w3x', 'peak.raw', '--preset', 'unity').stderr).toContain(
      'Resolution 33; Byte Order Windows',
    );
  });

  it.each([
    ['--range', '5,1'],
    ['--range', '5'],
    ['--cell', '0'],
    ['--size', '9'],
    ['--preset', 'doom'],
  ])('convert refuses %s %s as bad usage', (...flags) => {
    expect(run('convert', 'peak.w3e', 'no.png', ...flags).status).toBe(2);
  });

  it('convert takes a map through a level file and back unchanged', () => {
    run('convert', 'peak.w3e', 'peak.sandtable');
    run('convert', 'peak.sandtable', 'again.w3e');
    expect(new Uint8Array(readFileSync(join(folder, 'again.w3e')))).toEqual(PEAK);
  });

  it('a failed convert leaves the old output as it was', () => {
    put('kept.asc', 'precious');
    expect(run('convert', 'cut.w3e', 'kept.asc').status).toBe(1);
    expect(text('kept.asc')).toBe('precious');
  });
});

describe('cob trace', () => {
  it("prints the engine's shape", () => {
    const calls = ['--call', 'QueryWeapon1:-1@10', '--call', 'TwoOut:1,2@12', '--call', 'Absent@14'];
    const { stdout } = run(
      'cob',
      'trace',
      fixturePath('cob/rig.s3o'),
      fixturePath('cob/call-script.bos'),
      '--frames',
      '30',
      ...calls,
    );
    expect(JSON.parse(stdout)).toEqual(jsonAt(fixturePath('cob/call-script.trace.json')));
  });

  it('finds includes whatever their letter case', () => {
    mkdirSync(join(folder, 'Inc'));
    put('Inc/VALUES.H', '#define PRINT 81');
    put('unit.bos', '#include "inc\\values.h"\nCreate() { get PRINT(5); }');
    const { stdout } = run('cob', 'trace', fixturePath('cob/rig.s3o'), 'unit.bos', '--frames', '0');
    expect(JSON.parse(stdout).frames[0].prints).toEqual([[5, 0, 0, 0]]);
  });
});

describe('ride', () => {
  put(
    'ride.json',
    JSON.stringify({
      version: 1,
      ticks: 90,
      input: [
        { tick: 0, x: 0, y: 1, sprint: false },
        { tick: 80, x: 0, y: 0, sprint: false },
      ],
    }),
  );

  it('prints ticks 0 to the last, each entry holding until the next', () => {
    const lines = run('ride', 'ride.json').stdout.trim().split('\n');
    expect(lines).toHaveLength(92);
    expect([0, 1, 31, 61].map((line) => lines[line])).toEqual([
      'tick,speed,current,target,heading,x,z,endurance',
      '0,0,Stationary,Stationary,0,0,0,100',
      '30,250,Walk,Run,0,0,-0.625,100',
      '60,600,Run,Run,0,0,-2.75,100',
    ]);
    expect([lines[81], lines[91]]).toEqual([
      expect.stringMatching(/^80,750,Run,Run,/),
      expect.stringMatching(/^90,650,Run,Stationary,/),
    ]);
  });

  it('takes another saddle', () => {
    put('saddles.csv', `${readFileSync('assets/mounts/SaddleTable.csv', 'utf8')}Pony,,100,200,300,1,1,Horse_Fast\n`);
    expect(run('ride', 'ride.json', '--saddles', 'saddles.csv', '--saddle', 'pony').stdout).toContain(
      '\n80,200,Run,Run,',
    );
  });
});

describe('failures', () => {
  it.each([
    [1, ['info', 'cut.w3e'], /^cut\.w3e: .*cut short/],
    [1, ['fly', 'gone.w3e'], /^gone\.w3e: cannot read it: there is no such file/],
    [1, ['ride', 'peak.w3e'], /^peak\.w3e.*not valid JSON/],
    [1, ['convert', 'peak.w3e', 'nowhere/out.asc'], /^nowhere\/out\.asc: cannot write it/],
    [1, ['cut.w3e', '--no-open'], /^cut\.w3e: /],
    [2, ['info'], /missing required argument/],
    [2, ['infoo', 'peak.w3e'], /unknown command 'infoo'/],
    [2, ['convert', 'peak.w3e', 'out.xyz'], /must end in one of/],
    [2, ['cob', 'trace', 'a.s3o', 'a.bos', '--frames', 'ten'], /whole number/],
    [2, ['cob', 'trace', 'a.s3o', 'a.bos', '--frames', '1', '--call', 'Aim(1)'], /Name:arg,arg@frame/],
    [2, ['--port', '70000'], /whole number/],
  ])('exit with %i and no stack trace: %j', (status, args, message) => {
    const result = run(...args);
    expect(result).toMatchObject({ status, stdout: '', stderr: expect.stringMatching(message) });
    expect(result.stderr).not.toMatch(/^\s+at /m);
  });
});

describe('help', () => {
  function helpOf(...words) {
    const { stdout, status } = run(...words, '--help');
    const below = [...(stdout.split('\nCommands:')[1] ?? '').split('\n\n')[0].matchAll(/^ {2}(?!help)(\w+)/gm)];
    return [{ words, stdout, status }, ...below.flatMap(([, word]) => helpOf(...words, word))];
  }

  it('of every command ends in an example of that command', () => {
    const pages = helpOf();
    expect(pages.map(({ words }) => words.join(' '))).toEqual(expect.arrayContaining(['', 'fly', 'cob', 'cob trace']));
    for (const { words, stdout, status } of pages)
      expect([status, stdout]).toEqual([0, expect.stringMatching(`\nExamples?:\n  sandtable ${words.join(' ')}`)]);
  });
});
