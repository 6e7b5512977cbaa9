// Strict JSON with positions: for errors that name a line, and for edits that keep the rest of a file as it is.
import { printParseErrorCode, visit, type JSONVisitor } from 'jsonc-parser';
import { quoted } from './errors';

type ErrorName = ReturnType<typeof printParseErrorCode>;

const EXCERPT_CHARACTERS = 20;
const BAD_ESCAPE = 'a JSON string has a bad escape; a backslash is written \\\\';

const EXPECTED: Partial<Record<ErrorName, string>> = {
  ValueExpected: 'a value',
  PropertyNameExpected: 'a quoted key',
  ColonExpected: 'a colon',
  CommaExpected: 'a comma',
  CloseBraceExpected: 'a closing }',
  CloseBracketExpected: 'a closing ]',
  EndOfFileExpected: 'the end of the file',
};

const CAUSES: Partial<Record<ErrorName, string>> = {
  InvalidCommentToken: 'JSON may not have comments',
  UnexpectedEndOfString: 'a JSON string is not closed on its line',
  InvalidEscapeCharacter: BAD_ESCAPE,
  InvalidUnicode: BAD_ESCAPE,
  InvalidCharacter: 'a JSON string has a tab or another control character that is not escaped',
};

function describeError(name: ErrorName, text: string, offset: number, length: number): string {
  const cause = CAUSES[name];
  if (cause) return cause;
  const expected = EXPECTED[name];
  if (!expected) {
    const token = quoted(text.slice(offset, offset + length));
    return `the JSON has ${token}, which is not a number, true, false, null or a string in double quotes`;
  }
  if (offset >= text.length) return `the JSON ends where ${expected} belongs`;
  const excerpt = text.slice(offset, offset + EXCERPT_CHARACTERS).split(/[\r\n]/)[0]!;
  return `the JSON has ${quoted(excerpt)} where ${expected} belongs`;
}

/**
 * Calls the visitor for each part of the text in order, and throws `syntaxError`'s result at the first mistake.
 * The parser recurses, so the visitor must throw when the nesting gets too deep.
 */
export function visitJson(
  text: string,
  visitor: Omit<JSONVisitor, 'onError'>,
  syntaxError: (offset: number, cause: string) => Error,
): void {
  const onError: JSONVisitor['onError'] = (code, offset, length) => {
    throw syntaxError(offset, describeError(printParseErrorCode(code), text, offset, length));
  };
  visit(text, { ...visitor, onError }, { disallowComments: true });
}
