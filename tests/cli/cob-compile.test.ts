import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, describe, expect, it } from 'vitest';
import { sandtable } from '../support/cli';
import { fixturePath } from '../support/files';

let folder;
beforeEach(() => void (folder = mkdtempSync(join(tmpdir(), 'sandtable-'))));
afterEach(() => rmSync(folder, { recursive: true }));

const compile = (...args) => sandtable(folder, 'cob', 'compile', ...args);
const read = (path) => readFileSync(join(folder, path));
/** The operand of the first instruction, which follows the 44 bytes of the header. */
const firstValue = (path) => read(path).readInt32LE(48);
const returning = (value) => `F() { return ${value}; }`;

function put(path, content) {
  mkdirSync(dirname(join(folder, path)), { recursive: true });
  writeFileSync(join(folder, path), content);
}

describe('cob compile', () => {
  it('writes beside the source, or into a folder that it makes', () => {
    put('in/Walk.BOS', readFileSync(fixturePath('cob/walk-cycle.bos')));
    expect(compile('in/Walk.BOS')).toMatchObject({ status: 0, stdout: '', stderr: '' });
    expect(compile('in/Walk.BOS', './in/Walk.BOS', '--out-dir', 'a/b').status).toBe(0);
    for (const path of ['in/Walk.cob', 'a/b/Walk.cob'])
      expect(read(path)).toEqual(readFileSync(fixturePath('cob/walk-cycle.cob')));
  });

  it('goes on past a file that fails, and leaves its old output', () => {
    put('bad.bos', 'F() {\n  sleep 1\n  sleep 2;\n}');
    put('bad.cob', 'old');
    put('good.bos', returning(7));
    const { status, stderr } = compile('bad.bos', 'gone.bos', 'good.bos');
    expect(status).toBe(1);
    expect(stderr).toMatch(
      /^bad.bos:2:10: a ";" is missing here.\n.*\ngone.bos: cannot read it.*\n2 of 3 scripts failed/,
    );
    expect([String(read('bad.cob')), firstValue('good.cob')]).toEqual(['old', 7]);
  });

  it('refuses two inputs with one output', () => {
    for (const path of ['a/unit.bos', 'b/unit.bos']) put(path, returning(1));
    const result = compile('a/unit.bos', 'b/unit.bos', '--out-dir', 'out');
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('would both write') });
    expect(existsSync(join(folder, 'out/unit.cob'))).toBe(false);
  });

  it('finds includes in any case, with either slash, beside the script first and then in each -I', () => {
    put('units/unit.bos', `#include "..\\COMMON/a.H"\n#include "c.h"\n${returning('A + B + C')}`);
    put('Common/A.h', '#define A 1\n#include "B.H"');
    put('one/other.h', '');
    put('two/C.h', '#define C 30');
    put('three/c.h', '#error too late');
    put('units/b.h', '#define B 20');
    expect(compile('units/unit.bos', '-I', 'one', '-I', 'two', '-I', 'three')).toMatchObject({ status: 0, stderr: '' });
    expect([48, 56, 68].map((at) => read('units/unit.cob').readInt32LE(at))).toEqual([1, 20, 30]);
  });

  it('names a -I that is no folder, and still compiles', () => {
    put('unit.bos', returning('1'));
    expect(compile('unit.bos', '-I', 'nowhere', '-I', '.', '-I', 'unit.bos')).toMatchObject({
      status: 0,
      stderr: ['nowhere', 'unit.bos']
        .map((name) => `-I ${name} has no effect, since there is no such folder.\n`)
        .join(''),
    });
  });

  it('warns when the .cob beside a script used the other linear constant', () => {
    put('unit.bos', returning('[2]'));
    expect(compile('unit.bos', '--linear', '163840').stderr).toBe('');
    expect(firstValue('unit.cob')).toBe(327680);
    expect(compile('unit.bos', '--out-dir', 'out')).toMatchObject({
      status: 0,
      stderr: expect.stringContaining('--linear 163840'),
    });
    expect(firstValue('out/unit.cob')).toBe(131072);
    expect(compile('unit.bos', '--linear', '65536').stderr).toBe('');
  });

  it.each([[[]], [['a.bos', '--linear', '100']], [['a.bos', '--angular', 'round']]])('exits with 2 for %j', (args) =>
    expect(compile(...args).status).toBe(2),
  );
});

it("cob trace takes the compiler's flags, and prints its warnings", () => {
  put('lib/print.h', '#define PRINT 81');
  put('unit.bos', '#include "print.h"\npiece ghost;\nCreate() { get PRINT([1], <90>); }');
  const flags = ['--frames', '0', '--linear', '163840', '--angular', 'exact', '-I', 'lib'];
  const { stdout, stderr } = sandtable(folder, 'cob', 'trace', fixturePath('cob/rig.s3o'), 'unit.bos', ...flags);
  expect(JSON.parse(stdout).frames[0].prints).toEqual([[163840, 16384, 0, 0]]);
  expect(stderr).toContain('unit.bos:2:7: warning: the model has no piece "ghost".');
});
