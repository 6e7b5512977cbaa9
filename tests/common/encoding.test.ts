import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { decodeExactly, encodeMarkedUtf16 } from '../../src/common/encoding';

const ASCII = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
/** Bytes 0x80 to 0x9F, from the WHATWG Encoding Standard's index. All others are as in Latin-1. */
const WINDOWS_ROWS = '€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8dŽ\x8f\x90‘’“”•–—˜™š›œ\x9džŸ';
const HIGH = [...WINDOWS_ROWS, ...Array.from({ length: 96 }, (_, index) => String.fromCharCode(0xa0 + index))];
const WINDOWS_1252 = [...ASCII, ...HIGH];

const windows1252 = (text) => Buffer.from([...text].map((letter) => WINDOWS_1252.indexOf(letter)));
const utf8 = (text) => Buffer.from(text);
const utf16le = (text) => Buffer.from(text, 'utf16le');
const utf16be = (text) => utf16le(text).swap16();

const stringOf = (letters, maxLength) => fc.string({ unit: fc.constantFrom(...letters), maxLength, size: 'max' });
const joined = (...parts) => fc.tuple(...parts).map((texts) => texts.join(''));
// A zero in the first two bytes means UTF-16, so every text here starts with two other characters.
const opening = joined(fc.constantFrom(...'a{-/ \né'), fc.constantFrom(...'a"-/\r'));
const unicode = fc.oneof(stringOf([...WINDOWS_1252, ...'馬Ā🐎\ufeff\ufffd'], 200), fc.string({ unit: 'binary' }));
const ctrlZ = fc.constantFrom('', '\x1a');

/** The file opens as `text`, saves to the same bytes, and saves an edit in the same form. */
function expectRoundTrip(save, text) {
  const bytes = new Uint8Array(save(text));
  const opened = decodeExactly(bytes);
  expect(opened.text).toBe(text);
  expect(opened.encode(text, true)).toEqual(bytes);
  expect(opened.encode(`€ ${text}`, true)).toEqual(new Uint8Array(save(`€ ${text}`)));
}

function expectAllRoundTrip(encode, texts) {
  const property = fc.property(texts, ctrlZ, (text, end) => {
    fc.pre(end !== '' || !text.endsWith('\x1a'));
    expectRoundTrip((edited) => encode(edited + end), text);
  });
  fc.assert(property, { numRuns: 300 });
}

describe.each([
  ['UTF-8', utf8],
  ['UTF-16LE', utf16le],
  ['UTF-16BE', utf16be],
])('%s', (_, encode) => {
  const marked = (text) => encode(`\ufeff${text}`);

  it('keeps its text and bytes with a byte order mark', () => expectAllRoundTrip(marked, unicode));
  it('keeps its text and bytes without one', () => expectAllRoundTrip(encode, joined(opening, unicode)));
  it.each(['a', 'é', '{}', '\n', 'é\nb', 'a\x1bé', 'ab\0'])('reads the very short file %j', (text) => {
    expectRoundTrip(encode, text);
    expectRoundTrip(marked, text);
  });
  it('reads a byte order mark alone as empty', () => expectRoundTrip(marked, ''));
});

describe('Windows-1252', () => {
  // An accent before a space is never valid UTF-8, which would take precedence.
  const accent = fc.constantFrom(...HIGH).map((letter) => ` ${letter} `);

  it('keeps its text and bytes with one high byte', () =>
    expectAllRoundTrip(windows1252, joined(opening, stringOf(ASCII, 500), accent, stringOf(ASCII, 500))));
  it('keeps its text and bytes with many', () =>
    expectAllRoundTrip(windows1252, joined(opening, stringOf(HIGH, 500), accent)));
  it('reads each high byte as a file of its own', () => HIGH.forEach((text) => expectRoundTrip(windows1252, text)));
  it('is recognised by one letter at the end of a long file', () =>
    expect(decodeExactly(Buffer.from(`${'1 2 3\n'.repeat(200_000)}é`, 'latin1')).text.slice(-3)).toBe('3\né'));
  it('becomes UTF-8 when an edit needs it, with a byte order mark on request', () => {
    const { encode } = decodeExactly(windows1252('é\x1a'));
    expect(Buffer.from(encode('é馬', false))).toEqual(utf8('é馬\x1a'));
    expect(Buffer.from(encode('é馬', true))).toEqual(utf8('\ufeffé馬\x1a'));
  });
});

it.each(['', 'plain'])('saves an edit to the ASCII file %j as UTF-8', (text) => expectRoundTrip(utf8, text));

it('shows where UTF-16 is cut in the middle of a character', () =>
  expect(decodeExactly(utf16le('\ufeffabc').subarray(0, -1)).text).toBe('ab\ufffd'));

it('writes marked UTF-16 little-endian', () => expect([...encodeMarkedUtf16('é')]).toEqual([0xff, 0xfe, 0xe9, 0]));
