import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { InputError } from '../../src/common/errors';
import { parseJson } from '../../src/common/schema';
import { parseJsonTree } from '../../src/mounts/core/data-table/json-tree';
import { textFile } from '../support/files';

const parse = (text) => parseJson(textFile('a.json', text));

describe('a mistake in JSON', () => {
  it.each([
    ['[1,\r\n]', 'the JSON has "]" where a value belongs'],
    ['{"a":1,\n}', 'the JSON has "}" where a quoted key belongs'],
    ['{\r"a" 1}', 'the JSON has "1}" where a colon belongs'],
    ['[1\n2]', 'the JSON has "2]" where a comma belongs'],
    ['[\n1', 'the JSON ends where a closing ] belongs'],
    ['{\n"a":1', 'the JSON ends where a closing } belongs'],
    ['{}\n{}', 'the JSON has "{}" where the end of the file belongs'],
    ['[\n// one\n1]', 'JSON may not have comments'],
    ['[\n"a\n"]', 'a JSON string is not closed on its line'],
    ['[\n"C:\\maps"]', 'a JSON string has a bad escape; a backslash is written \\\\'],
    ['[\n"a\tb"]', 'a JSON string has a tab or another control character that is not escaped'],
    ['[\nNaN]', 'the JSON has "NaN", which is not a number, true, false, null or a string in double quotes'],
    ['[\n1.]', 'the JSON has "1.", which is not a number, true, false, null or a string in double quotes'],
  ])('is named with its file, line and cause: %j', (text, cause) => {
    expect(() => parse(text)).toThrow(new InputError(`a.json:2: this is not valid JSON (${cause}).`));
    expect(() => parseJsonTree('a.json', text)).toThrow(new InputError(`a.json: line 2: ${cause}.`));
  });

  it('does not overflow the stack', () =>
    expect(() => parse('['.repeat(100_000))).toThrow('a.json:1: this is not valid JSON (over 500 brackets are open'));

  it('is refused exactly when JSON.parse refuses it', () => {
    const pieces = fc.constantFrom(...'[]{},:"\\/-+.e01 \n\t\v\f\xa0\u2028', 'true', '"a"', '\\u00', '/**/', '');
    const property = fc.property(fc.json({ maxDepth: 2 }), fc.nat(), fc.nat(1), pieces, (json, place, cut, piece) => {
      const at = place % (json.length + 1);
      const text = json.slice(0, at) + piece + json.slice(at + cut);
      try {
        JSON.parse(text);
      } catch {
        expect(() => parseJsonTree('a.json', text)).toThrow(InputError);
        expect(() => parse(text)).toThrow(InputError);
        return;
      }
      const { start, end } = parseJsonTree('a.json', text);
      expect(text.slice(start, end)).toBe(text.trim());
    });
    fc.assert(property, { numRuns: 3000 });
  });
});

describe('a JSON tree', () => {
  it('keeps places, the spelling of numbers and repeated keys', () => {
    expect(parseJsonTree('', '{"a": 1.50, "a": ["\\n", true, null]}').children).toMatchObject([
      { key: { text: 'a', start: 1, end: 4 }, kind: 'number', text: '1.50', start: 6, end: 10 },
      {
        key: { text: 'a', start: 12, end: 15 },
        kind: 'array',
        start: 17,
        end: 35,
        children: [
          { key: undefined, kind: 'string', text: '\n', start: 18, end: 22 },
          { kind: 'boolean', text: 'true' },
          { kind: 'null', text: 'null' },
        ],
      },
    ]);
  });

  it('may be 32 deep, and no deeper', () => {
    const nested = (depth) => '['.repeat(depth) + ']'.repeat(depth);
    expect(parseJsonTree('a.json', nested(32)).end).toBe(64);
    expect(() => parseJsonTree('a.json', nested(33))).toThrow('a.json: line 1: a table may have at most 32 levels');
  });

  it('may have 2,000,000 values, and no more', () => {
    const zeros = (count) => `[0${',0'.repeat(count - 1)}]`;
    expect(parseJsonTree('a.json', zeros(1_999_999)).children.length).toBe(1_999_999);
    expect(() => parseJsonTree('a.json', zeros(2_000_000))).toThrow('at most 2,000,000 JSON values');
  });
});
