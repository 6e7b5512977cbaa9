import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { bindRig, compileBos, readCob, readS3o, traceUnit } from '../../src/cob/core';
import { fixture, fixturePath, jsonAt, textFile } from '../support/files';
import { expectGracefulOnDamage } from '../support/terrain';

const model = readS3o(fixture('cob/rig.s3o'));
const compile = (source, includes = {}) =>
  compileBos(textFile('unit.bos', source), (path) => includes[path] && textFile(path, includes[path]));
const run = (source, frames = 0, includes = {}) =>
  traceUnit(bindRig(compile(source, includes), model), frames, []).frames;
const printed = (source, includes) => run(source, 0, includes)[0].prints.map(([value]) => value);

describe('BOS', () => {
  it('computes any expression as wrapping 32-bit integers', () => {
    const operators = {
      '+': (a, b) => a + b,
      '-': (a, b) => a - b,
      '*': (a, b) => a * b,
      '&': (a, b) => a & b,
      '/': (a, b) => (b ? a / b : 1000n),
    };
    const { tree } = fc.letrec((tie) => ({
      tree: fc.oneof(
        { maxDepth: 5 },
        fc.integer().map((value) => [String(value), BigInt(value)]),
        fc
          .tuple(tie('tree'), fc.constantFrom(...Object.keys(operators)), tie('tree'))
          .map(([a, operator, b]) => [
            `(${a[0]} ${operator} ${b[0]})`,
            BigInt.asIntN(32, operators[operator](a[1], b[1])),
          ]),
      ),
    }));
    fc.assert(fc.property(tree, ([source, value]) => printed(`Create() { get 81(${source}); }`)[0] === Number(value)));
  });

  it('has if and else, with or without braces', () => {
    expect(printed('Create() { if (0) get 81(1); else if (2 > 1) { get 81(2); } else get 81(3); get 81(4); }')).toEqual(
      [2, 4],
    );
  });

  it('has macros with parameters, conditions and includes', () => {
    const source =
      '#include "twice.h"\n#if defined(TWICE) && !NOTHING\n#define N 3\n#else\n#define N 9\n#endif\nCreate() { get 81(TWICE(TWICE(N))); }';
    expect(printed(source, { 'twice.h': '#define TWICE(x) \\\r\n ((x) * 2) // doubled' })).toEqual([12]);
  });

  it.each([
    [
      'piece base;\nCreate() {\n  move base to x-axis [1];\n}',
      'unit.bos:3:26: expected "now" or "speed", but found ";".',
    ],
    ['Create() { hide ghost; }', 'unit.bos:1:17: "ghost" is not in the script\'s piece list.'],
    ['Create() { start-script Nothing(); }', 'unit.bos:1:25: there is no function "Nothing".'],
    ['#define BAD nobody\nCreate() { sleep BAD; }', 'unit.bos:2:18: "nobody" is not a variable'],
    ['', 'unit.bos: the file is empty.'],
    ['Create() {', 'unit.bos:1:11: expected a statement, but found the end of the file.'],
    ['#include "gone.h"', 'cannot find "gone.h"'],
    ['#include "self.h"', 'included without end'],
    [`Create() { sleep ${'('.repeat(5000)}; }`, 'nested more than 200 deep'],
    [
      `${Array.from({ length: 40 }, (_, n) => `#define M${n} M${n + 1} M${n + 1}\n`).join('')}M0`,
      'a macro grows without end',
    ],
  ])('names the place and the cause of an error (%#)', (source, message) => {
    expect(() => compile(source, { 'self.h': '#include "self.h"' })).toThrow(message);
  });

  it.each(['while (TRUE) {}', 'while (TRUE) sleep -1;', 'call-script Spin();', 'while (TRUE) start-script Tick();'])(
    'stops a thread that runs away, and the rest goes on: %s',
    (body) => {
      const frames = run(
        `Spin() { ${body} } Tick() { sleep 0; get 81(7); } Create() { start-script Spin(); start-script Tick(); }`,
        4,
      );
      expect(frames.flatMap((frame) => frame.errors ?? [])).toEqual([
        expect.stringContaining('so the thread was stopped (in Spin)'),
      ]);
      expect(frames.flatMap((frame) => frame.prints ?? [])).toContainEqual([7, 0, 0, 0]);
    },
  );
});

describe('the readers', () => {
  it('give the piece tree that the rig was built from', () => {
    const pieces = model.pieces.map(({ name, parent, offset, triangles }) => [
      name,
      model.pieces[parent]?.name ?? null,
      [...offset],
      triangles.length,
    ]);
    expect(pieces).toEqual(
      jsonAt(fixturePath('cob/rig.json')).pieces.map(({ name, parent, offset }) => [name, parent, offset, 36]),
    );
  });

  it('refuse a piece that is its own child', () => {
    const file = fixture('cob/rig.s3o');
    const view = new DataView(file.bytes.buffer);
    const root = view.getInt32(36, true);
    view.setInt32(view.getInt32(root + 8, true), root, true);
    expect(() => readS3o(file)).toThrow('appears twice in the piece tree');
  });

  it('take a damaged model or refuse it by name', () => expectGracefulOnDamage(fixture('cob/rig.s3o'), readS3o));
  it('take a damaged source or refuse it by name', () =>
    expectGracefulOnDamage(fixture('cob/aim-weapon.bos'), compileBos));
  it('run damaged bytecode safely or refuse it by name', () =>
    expectGracefulOnDamage(fixture('cob/call-script.cob'), (file) => traceUnit(bindRig(readCob(file), model), 6, [])));
});
