// BOS for the editor: colours, indenting and completion.
import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { StreamLanguage, type StringStream } from '@codemirror/language';
import { BOS_KEYWORDS, CALL_INS, type UnitBuild } from '../../core';

const KEYWORDS = new Set(BOS_KEYWORDS);
const WORD = new RegExp(
  String.raw`^(?:(?:${BOS_KEYWORDS.filter((word) => word.includes('-')).join('|')})\b|[a-z_]\w*)`,
  'i',
);
const BEFORE_A_PIECE = /\b(move|turn|spin|stop-spin|show|hide|explode|from|cache|dont-\w+|wait-for-\w+)\s+$/i;

interface Lexing {
  isInComment: boolean;
  depth: number;
}

function readToken(stream: StringStream, state: Lexing, isPiece: (word: string) => boolean): string | null {
  if (state.isInComment || stream.match('/*')) {
    state.isInComment = !stream.match(/^.*?\*\//);
    if (state.isInComment) stream.skipToEnd();
    return 'comment';
  }
  if (stream.match(/^\/\/.*/)) return 'comment';
  if (stream.match(/^#\s*\w+/)) return 'meta';
  if (stream.match(/^"[^"]*"?/)) return 'string';
  if (stream.match(/^(<\s*-?[\d.]+\s*>|\[\s*-?[\d.]+\s*\]|0x[\da-f]+|\d[\d.]*)/i)) return 'number';
  // In a disassembly, the word after an address is the instruction.
  if (/^\s*\d+\s+$/.test(stream.string.slice(0, stream.pos)) && stream.match(/^[a-z-]+/)) return 'keyword';
  if (!stream.match(WORD)) {
    const symbol = stream.next();
    state.depth = Math.max(state.depth + Number(symbol === '{') - Number(symbol === '}'), 0);
    return null;
  }
  const word = stream.current().toLowerCase();
  if (isPiece(word)) return 'typeName';
  if (KEYWORDS.has(word)) return word.endsWith('-axis') ? 'atom' : 'keyword';
  if (/^[A-Z][A-Z\d_]+$/.test(stream.current())) return 'macroName';
  return stream.match(/^\s*\(/, false) ? 'labelName' : null;
}

function completions(labels: readonly string[], detail: string, boost = 0): Completion[] {
  return labels.map((label) => ({ label, detail, boost }));
}

/** What may come next depends on the word before: a piece, an axis, a function, or anything. */
function complete(context: CompletionContext, build: UnitBuild | undefined): CompletionResult | null {
  const word = context.matchBefore(/[a-z_][\w-]*/i);
  if (!build || (!word && !context.explicit)) return null;
  const from = word?.from ?? context.pos;
  const before = context.state.sliceDoc(context.state.doc.lineAt(from).from, from);
  if (before.includes('//')) return null;
  const { pieces, statics, functions, macros } = build.names;
  const undeclared = build.rig.model.pieces
    .map(({ name }) => name)
    .filter((name) => !pieces.some((piece) => piece.toLowerCase() === name.toLowerCase()));
  const ofPieces = [...completions(pieces, 'piece', 1), ...completions(undeclared, 'piece of the model', -1)];
  const callIns = CALL_INS.filter(({ name }) => !functions.includes(name)).map(({ name, parameters, help }) => ({
    label: name,
    detail: 'call-in',
    info: help,
    apply: `${name}(${parameters.join(', ')})`,
  }));
  const choices: [RegExp, Completion[]][] = [
    [BEFORE_A_PIECE, ofPieces],
    [/\b(move|turn)\s+\w+\s+to\s+$|\b(around|along)\s+$/i, completions(['x-axis', 'y-axis', 'z-axis'], '')],
    [/-script\s+$/i, completions(functions, 'function')],
  ];
  const general = [
    ...completions(BOS_KEYWORDS, ''),
    ...ofPieces,
    ...completions(statics, 'static'),
    ...completions(macros, 'macro', -1),
    ...(before === '' ? callIns : []),
  ];
  return { from, options: choices.find(([pattern]) => pattern.test(before))?.[1] ?? general, validFor: /^[\w-]*$/ };
}

export function bosLanguage(latestBuild: () => UnitBuild | undefined): StreamLanguage<Lexing> {
  const isPiece = (word: string): boolean =>
    latestBuild()?.names.pieces.some((name) => name.toLowerCase() === word) ?? false;
  return StreamLanguage.define<Lexing>({
    name: 'bos',
    startState: () => ({ isInComment: false, depth: 0 }),
    token: (stream, state) => readToken(stream, state, isPiece),
    indent: ({ depth }, after, { unit }) => unit * Math.max(depth - Number(after.startsWith('}')), 0),
    languageData: {
      commentTokens: { line: '//', block: { open: '/*', close: '*/' } },
      indentOnInput: /^\s*\}$/,
      autocomplete: (context: CompletionContext) => complete(context, latestBuild()),
    },
  });
}
