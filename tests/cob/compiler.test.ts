import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { bindRig, readCob, readS3o } from '../../src/cob/core';
import { compileBos } from '../support/bos';
import { expectGracefulOnDamage } from '../support/damage';
import { fixture, fixturePath, jsonAt, textFile } from '../support/files';
import { traceUnit } from '../support/trace';

const model = readS3o(fixture('cob/rig.s3o'));
const compile = (source, includes = {}) =>
  compileBos(textFile('unit.bos', source), (path) => includes[path] && textFile(path, includes[path]));
const run = (source, frames = 0, includes = {}) =>
  traceUnit(bindRig(compile(source, includes), model), frames, []).frames;
const printed = (source, includes) => run(source, 0, includes)[0].prints.map(([value]) => value);

describe('BOS', () => {
  it('computes any expression as wrapping 32-bit integers, with only the parentheses that precedence needs', () => {
    const truth = (holds) => BigInt(holds);
    const loosestFirst = [
      { XOR: (a, b) => truth(!a !== !b) },
      { '||': (a, b) => truth(!!a || !!b), or: (a, b) => truth(!!a || !!b) },
      { '&&': (a, b) => truth(!!a && !!b), AND: (a, b) => truth(!!a && !!b) },
      { '|': (a, b) => a | b },
      { '^': (a, b) => a ^ b },
      { '&': (a, b) => a & b },
      { '==': (a, b) => truth(a === b), '!=': (a, b) => truth(a !== b) },
      {
        '<': (a, b) => truth(a < b),
        '<=': (a, b) => truth(a <= b),
        '>': (a, b) => truth(a > b),
        '>=': (a, b) => truth(a >= b),
      },
      { '+': (a, b) => a + b, '-': (a, b) => a - b },
      { '*': (a, b) => a * b, '/': (a, b) => (b ? a / b : 1000n), '%': (a, b) => (b ? a % b : 0n) },
    ];
    const operators = loosestFirst.flatMap((group, level) =>
      Object.entries(group).map(([text, apply]) => ({ text, apply, level })),
    );
    const atom = (source, value) => ({ source, value: BigInt(value), level: Infinity });
    const within = ({ source, level }, needed) => (level < needed ? `(${source})` : source);
    const small = fc.integer({ min: -3, max: 3 });
    const { tree } = fc.letrec((tie) => ({
      tree: fc.oneof(
        { maxDepth: 5 },
        fc.oneof(
          fc.oneof(small, fc.integer()).map((value) => atom(String(value), value)),
          small.map((value) => atom(`<${value}>`, value * 182)),
          small.map((value) => atom(`[${value}]`, value * 65536)),
        ),
        tie('tree').map((inner) => atom(`!${within(inner, Infinity)}`, !inner.value)),
        {
          weight: 6,
          arbitrary: fc
            .tuple(tie('tree'), fc.constantFrom(...operators), tie('tree'))
            .map(([a, { text, apply, level }, b]) => ({
              source: `${within(a, level)} ${text} ${within(b, level + 1)}`,
              value: BigInt.asIntN(32, apply(a.value, b.value)),
              level,
            })),
        },
      ),
    }));
    const property = fc.property(tree, ({ source, value }) => {
      expect(printed(`Create() { get 81(${source}); }`), source).toEqual([Number(value)]);
    });
    fc.assert(property, { numRuns: 500 });
  });

  it('has for loops, ++ and --', () => {
    expect(printed('Create() { var i; for (i = 3; i > 0; --i) get 81(i); ++i; get 81(i); }')).toEqual([3, 2, 1, 1]);
  });

  it('takes a long chain of else-ifs', () => {
    const chain = Array.from({ length: 400 }, (_, n) => `if (a == ${n}) get 81(${n * 2});`).join(' else ');
    expect(printed(`Create() { var a; a = 350; ${chain} }`)).toEqual([700]);
  });

  it('reserves no keyword, and minds no capitals', () => {
    const source =
      'PIECE emit, speed; Create() { VAR x, axis, sleep; x = 5; axis = 2; sleep = x - axis; Turn speed TO Y - Axis sleep NOW; GET 81(Sleep + speed); }';
    expect(printed(source)).toEqual([4]);
  });

  it.each([
    ['0xFFFFFFFF', -1],
    ['1.9', 1],
    ['[-.8]', -52428],
    ['<0.999>', 181],
    ['<90>==16380', 1],
    ['3--2', 5],
    ['get UNKNOWN_UNIT_VALUE(133)(-4)', 4],
  ])('reads %s as %i', (source, value) => expect(printed(`Create() { get 81(${source}); }`)).toEqual([value]));

  it.each([
    ['#define A B\n#define B(x) x + 1', 'A(2)', 3],
    ['#define CAT(a, b) a ## b\n#define N12 7', 'CAT(N, 12)', 7],
    ['#define CAT(a, b) a##b\n#define JOIN(a, b) CAT(a, b)\n#define N 4', 'JOIN(N, N)', 44],
    ['#define NONE() 5\n#define P (2)', 'NONE() * P', 10],
    ['static-var a;\n#define a (a + 6)', 'a', 6],
    ['#define N 1\n#undef N\n#ifdef N\n#error no\n#elif 2 > 1\n#define N 8\n#else\n#nonsense\n#endif', 'N', 8],
    ['#if 0\n#if 1\n#define N 1\n#else\n#define N 2\n#endif\n#endif\n#ifndef N\n#define N 3\n#endif', 'N', 3],
  ])('preprocesses as C does (%#)', (header, use, value) =>
    expect(printed(`${header}\nCreate() { get 81(${use}); }`)).toEqual([value]),
  );

  it('lets guarded headers include each other', () => {
    const includes = {
      'a.h': '#ifndef A\n#define A 1\n#include "b.h"\n#endif',
      'b.h': '#pragma once\n#include "a.h"\nstatic-var b;',
    };
    expect(printed('#include "a.h"\n#include <b.h>\nCreate() { get 81(A + b); }', includes)).toEqual([1]);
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
