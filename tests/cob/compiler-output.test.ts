import { describe, expect, it } from 'vitest';
import { BOS_KEYWORDS, buildBos, CALL_INS, canonicalCallIn, detectLinearConstant } from '../../src/cob/core';
import { build } from '../support/bos';
import { fixture, textFile } from '../support/files';

const PUSH = 0x10021001;
const LOCAL = 0x10021002;
const STATIC = 0x10021004;
const CREATE = 0x10022000;
const STORE_STATIC = 0x10023004;
const LESS = 0x10051000;
const OR = 0x10058000;
const RETURN = 0x10065000;
const JUMP_IF_ZERO = 0x10066000;
const codeOf = (source, options) => [...build(source, options).program.code];

describe('like Scriptor, the compiler', () => {
  it.each([
    ['leaves an empty function empty', 'F() {}', []],
    ['ends any other with a return', 'F(a) {}', [CREATE, PUSH, 0, RETURN]],
    ['gives a bare return a fresh local', 'F() { return; }', [CREATE, RETURN]],
    ['adds no return after a conditional one', 'F() { if (1) return 2; }', [PUSH, 1, JUMP_IF_ZERO, 7, PUSH, 2, RETURN]],
    [
      'groups a chain of ORs to the right after a comparison',
      'F(a) { return a OR a < 1 OR 2; }',
      [CREATE, LOCAL, 0, LOCAL, 0, PUSH, 1, LESS, PUSH, 2, OR, OR, RETURN],
    ],
  ])('%s', (_, source, code) => expect(codeOf(source)).toEqual(code));

  it('puts an assignment outside functions where nothing runs it', () => {
    const { program } = build('static-var a; a = 9; F() { return a; }');
    expect([...program.code]).toEqual([PUSH, 9, STORE_STATIC, 0, STATIC, 0, RETURN]);
    expect(program.functions).toEqual([{ name: 'F', start: 4, length: 3 }]);
  });

  it('keeps the capitals of names', () => expect(build('piece LeftLeg;').program.pieceNames).toEqual(['LeftLeg']));
});

describe('the constants', () => {
  it.each([
    ['[2]', {}, 131072],
    ['[2]', { linear: 163840 }, 327680],
    ['<90>', {}, 16380],
    ['<90>', { angular: 'exact' }, 16384],
    ['<-1>', { angular: 'exact' }, -182],
  ])('make %s with %j into %i', (value, options, units) =>
    expect(codeOf(`F() { return ${value}; }`, options)[1]).toBe(units),
  );

  const script = (...lengths) =>
    `piece p; F() { ${lengths.map((length) => `move p to x-axis ${length} now;`).join(' ')} }`;
  const detect = (source, older, linear) =>
    detectLinearConstant(textFile('unit.bos', source), build(older, { linear }).program);

  it.each([65536, 163840])('of a .cob are found to be %i, even after edits', (linear) => {
    // [2.5] with one constant is [1] with the other.
    const older = script('[1]', '[2.5]', '[-3]', '[7]');
    expect(detect(older, older, linear)).toBe(linear);
    expect(detect(`${script('[9]', '[1]', '[2.5]', '[-3]')} G() { sleep 1; }`, older, linear)).toBe(linear);
  });

  it('are not guessed without evidence', () => {
    expect(detect(script('[0]', '163840'), script('[0]', '163840'), 163840)).toBeUndefined();
    expect(detect(script('[1]', '[2]'), script('[11]', '[12]'), 163840)).toBeUndefined();
    expect(detect('broken', script('[1]'), 163840)).toBeUndefined();
  });
});

describe('a build', () => {
  const includes = { 'lib.h': '#define NAP sleep 1;\nHelp(a, B) {\n  var c;\n}' };

  it('maps every word to its line, and a macro to where it is used', () => {
    const { sourceMap } = build('static-var Busy;\n#include "lib.h"\nF() {\n  while (1)\n    NAP\n}', { includes });
    const places = [...sourceMap.lineAt].map((line, word) => `${sourceMap.files[sourceMap.fileAt[word]]}:${line}`);
    const runs = [['lib.h:2', 2], ['lib.h:3', 1], ['lib.h:4', 3], ['unit.bos:4', 4], ['unit.bos:5', 3], ['unit.bos:4', 2], ['unit.bos:6', 3]]; // prettier-ignore
    expect(places).toEqual(runs.flatMap(([place, words]) => Array(words).fill(place)));
    expect(sourceMap).toMatchObject({
      staticNames: ['Busy'],
      localNames: [['a', 'B', 'c'], []],
      parameterCounts: [2, 0],
    });
  });

  it('lists names and includes even when it fails', () => {
    const result = build('#include "lib.h"\n#include "sub\\gone.h"\npiece Base;\nF() { move }\nstatic-var s;\nG() {', {
      includes,
    });
    expect(result.program).toBeUndefined();
    expect(result.includes.map(({ name }) => name)).toEqual(['lib.h']);
    expect(result.missingIncludes).toEqual(['sub/gone.h']);
    expect(result.names).toMatchObject({ pieces: ['Base'], statics: ['s'], functions: ['Help', 'F', 'G'] });
    expect(result.names.macros).toContain('NAP');
  });

  const text = new TextDecoder().decode(fixture('cob/walk-cycle.bos').bytes);
  it.each([
    ['UTF-16', Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['a byte order mark and CR alone', Buffer.from(`\ufeff${text.replaceAll('\n', '\r')}`)],
    ['Windows-1252 and Ctrl+Z', Buffer.from(`// caf\xe9\r\n${text}\x1a`, 'latin1')],
    ['no-break spaces', Buffer.from(text.replaceAll(' ', '\xa0'))],
  ])('gives the same program from a file with %s', (_, bytes) => {
    expect(buildBos({ name: 'unit.bos', bytes }).program.code).toEqual(build(text).program.code);
  });
});

describe('the vocabulary', () => {
  it.each([
    ['create', 'Create'],
    ['AIMWEAPON32', 'AimWeapon32'],
    ['aimfromtertiary', 'AimFromTertiary'],
    ['SetSFXOccupy', 'setSFXoccupy'],
    ['moverate1', 'MoveRate1'],
    ['AimWeapon33', undefined],
    ['MoveRate4', undefined],
    ['SweetSpot', undefined],
  ])('spells the call-in %s as %s', (name, spelling) => expect(canonicalCallIn(name)).toBe(spelling));

  it('has call-ins that compile without a warning, and the keywords', () => {
    const source = CALL_INS.map(({ name, parameters }) => `${name}(${parameters}) { return 0; }`).join('\n');
    expect(build(source).diagnostics).toEqual([]);
    expect(BOS_KEYWORDS).toEqual(expect.arrayContaining(['wait-for-turn', 'static-var', 'z-axis', 'while', 'rand']));
  });
});
