import type { NamedBytes } from '../../../common/bytes';
import { quoted } from '../../../common/errors';
import { decodeText } from '../../../common/text';
import { Cursor } from './cursor';
import { constant, evaluateConstant, parseExpression } from './expressions';
import { Macros } from './macros';
import { describe, failAt, tokenise, type Token } from './tokens';

/** Finds the file that `#include` names, or returns undefined. */
export type FindInclude = (path: string, includingFile: string) => NamedBytes | undefined;

const MAX_INCLUDE_DEPTH = 32;
const MAX_INCLUDES = 1000;
const MAX_SOURCE_BYTES = 4 << 20;

interface Branch {
  readonly opener: Token;
  isLive: boolean;
  /** Whether an earlier branch ran, or the whole block is skipped. */
  isSettled: boolean;
}

function macroName(directive: Token, [name]: readonly Token[]): Token {
  if (name?.kind !== 'word') failAt(directive, `#${directive.text} needs a name.`);
  return name;
}

function holds(directive: Token, words: readonly Token[], macros: Macros): boolean {
  if (/def$/i.test(directive.text))
    return macros.has(macroName(directive, words).text) !== /ndef$/i.test(directive.text);
  const resolved = words.flatMap((word, index): Token[] => {
    const isAsked =
      words[index - 1]?.text === 'defined' || (words[index - 1]?.text === '(' && words[index - 2]?.text === 'defined');
    if (isAsked && word.kind === 'word') return [{ ...word, kind: 'number', text: macros.has(word.text) ? '1' : '0' }];
    return word.text === 'defined' ? [] : [word];
  });
  const cursor = new Cursor([...macros.expand(resolved), { ...directive, kind: 'end', text: 'the end of the line' }]);
  const value = evaluateConstant(parseExpression(cursor, () => constant(0)));
  if (value === undefined || cursor.peek().kind !== 'end') failAt(directive, 'this condition is not a constant.');
  return value !== 0;
}

/** Handles #if and its family. Returns false for any other directive. */
function branchOn(directive: Token, words: readonly Token[], branches: Branch[], macros: Macros): boolean {
  const name = directive.text.toLowerCase();
  if (['if', 'ifdef', 'ifndef'].includes(name)) {
    branches.push({ opener: directive, isLive: false, isSettled: branches.at(-1)?.isLive === false });
  } else if (!['elif', 'else', 'endif'].includes(name)) return false;
  const branch = branches.at(-1) ?? failAt(directive, `#${name} has no #if before it.`);
  if (name === 'endif') branches.pop();
  else {
    branch.isLive = !branch.isSettled && (name === 'else' || holds(directive, words, macros));
    branch.isSettled ||= branch.isLive;
  }
  return true;
}

export function preprocess(main: NamedBytes, findInclude: FindInclude): Token[] {
  const macros = new Macros();
  const runs: Token[][] = [];
  let includes = 0;

  function obey(directive: Token, words: readonly Token[], depth: number): void {
    const name = directive.text.toLowerCase();
    if (name === 'define') macros.define(macroName(directive, words), words.slice(1));
    else if (name === 'undef') macros.forget(macroName(directive, words).text);
    else if (name === 'include') {
      const path = words.map((word) => word.text).join('').slice(1, -1); // prettier-ignore
      if (depth >= MAX_INCLUDE_DEPTH || ++includes > MAX_INCLUDES)
        failAt(directive, `${quoted(path)} is included without end.`);
      readFile(
        findInclude(path, directive.file) ?? failAt(directive, `cannot find ${quoted(path)} to include.`),
        depth + 1,
      );
    } else failAt(directive, `${describe(directive)} is not a directive.`);
  }

  /** Returns the file's end mark. */
  function readFile({ name, bytes }: NamedBytes, depth: number): Token {
    if (bytes.length > MAX_SOURCE_BYTES)
      failAt(tokenise(name, '')[0]!, `a script may have at most ${MAX_SOURCE_BYTES >> 20} MiB.`);
    const tokens = tokenise(name, decodeText(bytes));
    const branches: Branch[] = [];
    const isDirective = ({ startsLine, text }: Token): boolean => startsLine && text === '#';
    for (let start = 0, end = 1; tokens[start]!.kind !== 'end'; start = end++) {
      const isLine = isDirective(tokens[start]!);
      while (!(isLine ? tokens[end]!.startsLine : isDirective(tokens[end]!) || tokens[end]!.kind === 'end')) end++;
      const isLive = branches.at(-1)?.isLive !== false;
      if (isLine) {
        const [directive, ...words] = tokens.slice(start + 1, end);
        if (directive && !branchOn(directive, words, branches, macros) && isLive) obey(directive, words, depth);
      } else if (isLive) runs.push(macros.expand(tokens.slice(start, end)));
    }
    if (branches[0]) failAt(branches[0].opener, 'this #if has no #endif.');
    return tokens.at(-1)!;
  }

  const end = readFile(main, 0);
  return [...runs.flat(), end];
}
