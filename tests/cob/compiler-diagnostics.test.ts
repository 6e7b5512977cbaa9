import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { buildBos, formatDiagnostic } from '../../src/cob/core';
import { InputError } from '../../src/common/errors';
import { build, compileBos } from '../support/bos';
import { runsFor } from '../support/damage';
import { fixture, textFile } from '../support/files';

const messagesOf = (source, options) => build(source, options).diagnostics.map(formatDiagnostic);
/** The body is on line 3, and sound code follows it. */
const inFunction = (body) =>
  `piece base, turret; static-var busy;\nF(a) {\n${body}\nsleep 1;\n}\nG(a, b) { return 0; }`;

describe('one fault gives one error, with its place and a hint', () => {
  it.each([
    ['move base to x-axis [1];', '3:24: expected "now" or "speed", but found ";".', 'move PIECE to'],
    ['move base to x-axis [1] sped [1];', '3:25: expected "now" or "speed"', 'Did you mean speed?'],
    ['hide base', '3:10: a ";" is missing here.', 'semicolon'],
    ['hide turet; show turet;', '3:6: "turet" is not in the script\'s piece list.', 'Did you mean turret?'],
    ['hide busy;', '3:6: "busy" is not in', 'cannot be chosen at run time'],
    ['bsuy = 1;', '3:1: "bsuy" is not a variable.', 'Did you mean busy?'],
    ['a = G(1, 2);', '3:5: "G" is not a variable', 'call-script'],
    ['G(1, 2);', '3:1: expected a statement', 'call-script G'],
    ['start-script Nothing();', '3:14: there is no function "Nothing".', 'Define it'],
    ['wait-for-trun base around x-axis;', '3:1: expected a statement', 'Did you mean wait-for-turn?'],
    ['whiel (a) { sleep 1; }', '3:1: expected a statement', 'Did you mean while?'],
    ['if (a = 1) { sleep 1; } else { sleep 2; }', '3:7: expected ")"', '=='],
    ['if ((a) { sleep 1; } else sleep 2;', '3:9: expected ")"', 'if (CONDITION)'],
    ['for (a = 0; a < 3; a++) { sleep 1; }', '3:20: expected an assignment', '++name'],
    ['a++;', '3:1: expected a statement', '++a;'],
    ['a += 2;', '3:1: expected a statement', 'a = a +'],
    ['a = -a;', '3:5: BOS has no minus', '0 - value'],
    ['a = [1,5];', '3:7: expected "]"', 'with a point'],
    ['a = <0.5.0>;', '3:6: "0.5.0" is not a number.', 'one point'],
    ['a = 4294967296;', '3:5: this number does not fit', '2147483647'],
    ['a = −1;', '3:5: expected a value', 'U+2212'],
    ['var b = 1; b = 2;', '3:7: var cannot give a value.', 'two steps'],
    ['var b c; c = b;', '3:7: expected "," before "c".', 'var a, b;'],
    ['var A;', '3:5: "A" is declared twice.', 'unit.bos:2'],
    ['if (a) {', '2:1: F is never closed.', 'before G, on line 6'],
    ['}', '4:1: expected piece, static-var or a function', '"}" too many'],
    ['/* oops', '3:1: this comment is never closed.', '*/'],
    ['#ifdef X', '3:2: this #ifdef has no #endif.', 'Add #endif'],
    ['#defien X 1\na = X;', '3:2: "#defien" is not a directive.', 'Did you mean #define?'],
    ['#define M(x) sleep x;\nM(1, 2)', '4:1: M takes 1 argument, not 2.', '#define M'],
    ['#include "gone.h"\nNAP(SHATTER) a = HEALTH;', '3:10: cannot find "gone.h"', '-I'],
  ])('%s', (body, start, hint) => {
    const { diagnostics, program } = build(inFunction(body));
    expect(program).toBeUndefined();
    expect(diagnostics.map(formatDiagnostic)).toEqual([expect.stringContaining(`unit.bos:${start}`)]);
    expect(diagnostics[0].hint).toContain(hint);
  });
});

describe('errors', () => {
  it('come several at once, in order', () => {
    const source = 'F() {\n call-script Gone();\n sleep 1\n move;\n}\nG( {\n sleep ];\n}';
    expect(build(source).diagnostics.map(({ line }) => line)).toEqual([2, 3, 4, 6, 7]);
    expect(() => compileBos(textFile('unit.bos', source))).toThrow(InputError);
  });

  it('stop at 50', () => expect(build(`F() {${'\nsleep ];'.repeat(80)} }`).diagnostics).toHaveLength(50));

  it('are traced through macros and includes', () => {
    const includes = { 'a.h': '#define BAD nobody\n#include "b.h"', 'b.h': 'F() {\n  sleep BAD;\n}' };
    const [error] = build('\n#include "a.h"', { includes }).diagnostics;
    expect(error).toMatchObject({ severity: 'error', file: 'a.h', line: 1, column: 13, length: 6 });
    expect(formatDiagnostic(error).split('\n').slice(2)).toEqual([
      '  in the macro BAD, from b.h:2:9',
      '  in the include "b.h", from a.h:2:10',
      '  in the include "a.h", from unit.bos:2:10',
    ]);
  });

  it('put a missing semicolon behind the macro that ends the line', () =>
    expect(messagesOf('#define TIME 100\nF() {\n sleep TIME\n}')).toEqual([expect.stringMatching(/^unit.bos:3:12: /)]));

  const doubling = (count) => Array.from({ length: count }, (_, n) => `#define M${n} M${n + 1} M${n + 1}\n`).join('');
  it.each([
    ['', 'the file is empty'],
    ['#include "self.h"', 'included without end'],
    ['#include "big.h"\n'.repeat(9), 'passes the limit of 4 MiB'],
    [`F() { sleep ${'('.repeat(5000)}; }`, 'nested more than 200 deep'],
    [`F() ${'{'.repeat(5000)}`, 'nested more than 200 deep'],
    [`#if ${'!'.repeat(5000)}1\n#endif`, 'nested more than 200 deep'],
    [`${doubling(40)}M0`, 'a macro grows without end'],
    [`${doubling(40)}#define M40\nM0`, 'a macro grows without end'],
    ['#define F(x) x(x)\nF(F)', 'a macro grows without end'],
    [`#define F(x) x\n${'F('.repeat(500)}1${')'.repeat(500)}`, 'nested more than 100 deep'],
  ])('refuse the absurd in one message (%#)', (source, message) => {
    const includes = { 'self.h': '#include "self.h"\n#include "self.h"', 'big.h': ' '.repeat(1 << 19) };
    expect(messagesOf(source, { includes })).toEqual([expect.stringContaining(message)]);
  });

  it('say so when given a compiled script', () =>
    expect(buildBos(fixture('cob/spin.cob')).diagnostics).toMatchObject([{ message: 'this is not text.' }]));

  it('or a program come back from any mangled source, and never an exception', () => {
    const words = new TextDecoder().decode(fixture('cob/aim-weapon.bos').bytes).split(/(?=\W)/);
    const junk = fc.constantFrom(
      ...'{ } ( ) ; , < > [ ] = - ## " /* \\ \0 é else if for get var piece F'.split(' ').map((word) => ` ${word} `),
      ...['define F(x) x##x', 'define F', 'if', 'if (', 'else', 'endif', 'include "h"', ''].map(
        (line) => `\n#${line}\n`,
      ),
      '',
    );
    const edits = fc.array(fc.tuple(fc.nat(words.length), fc.nat(6), junk), { minLength: 1, maxLength: 8 });
    const property = fc.property(edits, (changes) => {
      const mangled = changes.reduce((parts, [at, count, word]) => parts.toSpliced(at, count, word), words).join('');
      const { program, diagnostics } = build(mangled, { includes: { h: mangled } });
      expect(program === undefined).toBe(diagnostics.some(({ severity }) => severity === 'error'));
      for (const { line, column, hint } of diagnostics) expect(Math.min(line, column, hint.length)).toBeGreaterThan(0);
    });
    fc.assert(property, runsFor(300));
  });
});

describe('warnings', () => {
  const pieces = 'piece base, turret; static-var busy;\n';

  it.each([
    ['create() { sleep 1; }', /2:1: warning: the engine never calls create.\n.*Write Create/],
    ['StopMoving() {} Killed() { sleep 1; }', /StopMoving is empty, so the engine runs on into Killed/],
    ['F() { if (busy) return 1; }', /F runs on into the code after it/],
    ['busy = 1;', /outside a function never runs/],
    ['F(a, b) { start-script F(1, 2); }', /2:24: warning: .* 2 arguments in reverse/],
    ['F() { while (TRUE) { hide base; } }', /2:7: warning: this loop never pauses/],
    ['F() { while (busy) start-script G(); } G() { sleep 1; busy = 0; }', /never pauses/],
    ['F() { while (get 17) call-script G(); } G() { call-script G(); return 0; }', /never pauses/],
    ['F(a, b) { while (a < 3) ++b; }', /never pauses/],
    ['F() { spin base around y-axis speed 1; } G() { wait-for-turn base around y-axis; }', /2:48: warning: base spins/],
    [
      'F() { turn base to y-axis 1 speed 1; spin base around y-axis speed 1; wait-for-turn base around y-axis; }',
      /spins/,
    ],
    ['F() { turn base to y-axis <9> speed <0.001>; }', /2:31: warning: at a speed of 0/],
    ['F() { move base to y-axis [40000] now; }', /wraps to -1673527296/],
  ])('flag %s', (source, message) => {
    expect(build(pieces + source).program).toBeDefined();
    expect(messagesOf(pieces + source)).toEqual([expect.stringMatching(message)]);
  });

  it.each([
    'activate() { sleep 1; } Create() { call-script activate(); }',
    'Helper() {} F(a, b) { call-script F(1, 2); start-script F(1); }',
    'F() { if (busy) return 1; else return 2; }',
    'F(i) { while (i < 9) ++i; for (i = 0; i < 9; ++i) hide base; while (FALSE) {} while (rand(0, 1)) {} }',
    'F() { while (TRUE) call-script G(); } G() { call-script H(); } H() { wait-for-move base along x-axis; }',
    'F() { while (busy) call-script G(); } G() { busy = busy - 1; }',
    'F() { while (TRUE) { if (busy) return 0; ++busy; } while (!get 18) set 18 to 1; }',
    'F() { spin base around y-axis speed 0; turn base to y-axis 1 speed 1; wait-for-turn base around y-axis; }',
    'F() { move base to y-axis [1] now; move base to y-axis [1] speed [0]; }',
  ])('leave alone %s', (source) => expect(messagesOf(pieces + source)).toEqual([]));

  it('name a piece that the model lacks, in any case', () => {
    expect(messagesOf(pieces, { modelPieces: ['BASE', 'turret1'] })).toEqual([
      'unit.bos:1:13: warning: the model has no piece "turret".\n  Did you mean turret1?',
    ]);
  });
});
