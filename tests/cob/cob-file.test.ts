import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { disassemble, readCob, writeCob } from '../../src/cob/core';
import { build, compileBos } from '../support/bos';
import { expectGracefulOnDamage } from '../support/damage';
import { fixture, fixturePath, jsonAt } from '../support/files';

const name = fc.string({ unit: fc.integer({ min: 1, max: 255 }).map((code) => String.fromCharCode(code)) });
const word = fc.oneof(fc.integer(), fc.nat(9), fc.constantFrom(0x10001000, 0x10021001, 0x10062000, 0x10064000));
const programs = fc
  .tuple(fc.array(fc.tuple(name, fc.array(word))), fc.array(name), fc.nat(500))
  .map(([bodies, pieceNames, staticCount]) => {
    const code = [];
    const functions = bodies.map(([name, words]) => ({
      name,
      start: code.push(...words) - words.length,
      length: words.length,
    }));
    return { functions, pieceNames, staticCount, code: Int32Array.from(code) };
  });

function expectFullListing(program) {
  const { text, lineAt } = disassemble(program);
  const lines = text.split('\n');
  expect(lineAt).toHaveLength(program.code.length);
  // A line starts with the index of its first word.
  expect([...lineAt].map((line) => parseInt(lines[line - 1]))).toEqual([...lineAt].map((line) => lineAt.indexOf(line)));
}

describe('a .cob file', () => {
  it.each(jsonAt(fixturePath('cob/jobs.json')))('of $name has the bytes that BARScriptCompiler wrote', ({ name }) => {
    expect(writeCob(compileBos(fixture(`cob/${name}.bos`)))).toEqual(fixture(`cob/${name}.cob`).bytes);
  });

  it('reads back as it was written', () =>
    fc.assert(
      fc.property(
        programs,
        (program) => void expect(readCob({ name: 'a.cob', bytes: writeCob(program) })).toEqual(program),
      ),
    ));

  it('that is damaged is refused by name, or can be listed', () =>
    expectGracefulOnDamage(fixture('cob/call-script.cob'), (file) => expectFullListing(readCob(file)), 1000));

  it.each([
    [0, 700, 'Its version reads 700'],
    [4, 2 ** 30, 'claims 1073741824 functions'],
    [12, 2 ** 30, 'the code would take bytes'],
    [16, -1, 'claims -1 statics'],
  ])('with byte %i set to %i is refused before anything is allocated', (at, value, message) => {
    const file = fixture('cob/spin.cob');
    new DataView(file.bytes.buffer).setInt32(at, value, true);
    expect(() => readCob(file)).toThrow(message);
  });
});

describe('a listing', () => {
  it('names functions, pieces, axes, labels and callees', () => {
    const { program } = build(
      'piece base, gun; Idle() {} Go(a) { while (a) { turn gun to z-axis 5 now; call-script Idle(); } }',
    );
    expect(disassemble(program).text).toBe(`// pieces: base, gun
// statics: 0

Idle:

Go:
       0  create-local
  L1:
       1  push-local      local0
       3  jump-if-zero    L2
       5  push-constant   5
       7  turn-now        gun z-axis
      10  call-script     Idle (0)
      13  jump            L1
  L2:
      15  push-constant   0
      17  return
`);
  });

  it('shows a banner as data, and is back in step at the next function', () => {
    const code = Int32Array.of(0x21216948, 0x10021001, 0x10065000);
    const { text } = disassemble({
      code,
      functions: [{ name: 'F', start: 2, length: 1 }],
      pieceNames: [],
      staticCount: 0,
    });
    expect(text).toMatch(/0 {2}data +21216948 10021001 {2}\/\/ Hi!!\.{4}\n\nF:\n +2 {2}return/);
  });

  it('gives every word of any program a line', () => fc.assert(fc.property(programs, expectFullListing)));
});
