// Lua for the editor: colours, indenting and completion.
import type { Completion, CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { StreamLanguage, type StringStream } from '@codemirror/language';
import type { UnitBuild } from '../../core';
import { LUA_CALL_INS, LUA_FUNCTIONS, LUA_TABLES } from './lua-names';

const KEYWORDS = `and break do else elseif end for function if in local not or repeat return then until while`.split(
  ' ',
);
const ATOMS = ['nil', 'true', 'false', 'x_axis', 'y_axis', 'z_axis'];
const OPENS_BLOCK = ['function', 'if', 'do', 'repeat', '{'];
const CLOSES_BLOCK = ['end', 'until', '}'];
const STARTS_OUTDENTED = /^\s*(?:(?:end|until|else|elseif)\b|\})/;
const TAKES_A_PIECE = String.raw`\b(?:Turn|Move|Spin|StopSpin|WaitForTurn|WaitForMove)\(\s*`;
const BEFORE_A_PIECE = new RegExp(String.raw`(?:${TAKES_A_PIECE}|\b(?:Show|Hide|EmitSfx|Explode)\(\s*)$`);
const BEFORE_AN_AXIS = new RegExp(String.raw`${TAKES_A_PIECE}[^,()]+,\s*$`);

interface Lexing {
  /** Within a long comment or string: what ends it, and its style. */
  long: { readonly end: string; readonly style: string } | null;
  depth: number;
}

function readLong(stream: StringStream, state: Lexing, { end, style }: NonNullable<Lexing['long']>): string {
  const endAt = stream.string.indexOf(end, stream.pos);
  stream.pos = endAt < 0 ? stream.string.length : endAt + end.length;
  state.long = endAt < 0 ? { end, style } : null;
  return style;
}

function readToken(stream: StringStream, state: Lexing, isPiece: (word: string) => boolean): string | null {
  if (state.long) return readLong(stream, state, state.long);
  const opening = stream.match(/^(--)?\[(=*)\[/) as RegExpMatchArray | null;
  if (opening) return readLong(stream, state, { end: `]${opening[2]!}]`, style: opening[1] ? 'comment' : 'string' });
  if (stream.match(/^--.*/)) return 'comment';
  if (stream.match(/^(?:"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'?)/)) return 'string';
  if (stream.match(/^(?:0x[\da-f]+|(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)/i)) return 'number';
  const isWord = stream.match(/^[a-z_]\w*/i) ?? false;
  if (!isWord) stream.next();
  const word = stream.current();
  state.depth = Math.max(state.depth + Number(OPENS_BLOCK.includes(word)) - Number(CLOSES_BLOCK.includes(word)), 0);
  if (!isWord) return null;
  if (KEYWORDS.includes(word)) return 'keyword';
  if (ATOMS.includes(word)) return 'atom';
  if (stream.match(/^\s*[("']/, false)) return 'labelName';
  if (isPiece(word)) return 'typeName';
  return /^[A-Z][A-Z\d_]+$/.test(word) ? 'macroName' : null;
}

const completions = (labels: readonly string[], detail = ''): Completion[] =>
  labels.map((label) => ({ label, detail }));

/** The names that the file gives to pieces, as in `local base, turret = piece('base', 'turret')`. */
function pieceVariablesIn(text: string): string[] {
  const lists = [...text.matchAll(/^[ \t]*(?:local[ \t]+)?([\w, \t]+)=\s*piece\b/gm)];
  return lists.flatMap(([, list]) => list!.match(/\w+/g) ?? []);
}

/** What may come next depends on what stands before: a piece's name, a piece, an axis, a table's field, or anything. */
function complete(context: CompletionContext, build: UnitBuild | undefined): CompletionResult | null {
  const word = context.matchBefore(/[a-z_]\w*/i);
  const from = word?.from ?? context.pos;
  const before = context.state.sliceDoc(context.state.doc.lineAt(from).from, from);
  const table = /\b(\w+)\.$/.exec(before)?.[1];
  const isInPieceName = /\bpiece\s*(?:\((?:\s*["']\w*["']\s*,)*\s*)?["']$/.test(before);
  if (!build || before.includes('--') || (!word && !table && !isInPieceName && !context.explicit)) return null;
  const result = (options: Completion[]): CompletionResult => ({ from, options, validFor: /^\w*$/ });
  if (isInPieceName)
    return result(
      completions(
        build.rig.model.pieces.map(({ name }) => name),
        'piece',
      ),
    );
  if (table === 'script') return result(LUA_CALL_INS.filter(({ label }) => !build.names.functions.includes(label)));
  if (table) return result(completions(LUA_TABLES.get(table) ?? []));
  if (BEFORE_AN_AXIS.test(before)) return result(completions(ATOMS.slice(-3)));
  const text = context.state.doc.toString();
  const pieces = completions([...new Set(pieceVariablesIn(text))], 'piece');
  if (BEFORE_A_PIECE.test(before) && pieces.length > 0) return result(pieces);
  const known = [...pieces, ...LUA_FUNCTIONS, ...completions([...KEYWORDS, ...ATOMS, 'script', ...LUA_TABLES.keys()])];
  const declared = new Set(
    [...text.matchAll(/\b(?:local|function)\s+(?:function\s+)?(\w+)/g)].map(([, name]) => name!),
  );
  for (const { label } of [...known, { label: word?.text ?? '' }]) declared.delete(label);
  return result([...known, ...completions([...declared])]);
}

export function luaLanguage(latestBuild: () => UnitBuild | undefined): StreamLanguage<Lexing> {
  const isPiece = (word: string): boolean =>
    latestBuild()?.names.pieces.some((name) => name.toLowerCase() === word.toLowerCase()) ?? false;
  return StreamLanguage.define<Lexing>({
    name: 'lua',
    startState: () => ({ long: null, depth: 0 }),
    token: (stream, state) => readToken(stream, state, isPiece),
    indent: ({ depth }, after, { unit }) => unit * Math.max(depth - Number(STARTS_OUTDENTED.test(after)), 0),
    languageData: {
      commentTokens: { line: '--', block: { open: '--[[', close: ']]' } },
      indentOnInput: /^\s*(?:end|until|else|\})$/,
      autocomplete: (context: CompletionContext) => complete(context, latestBuild()),
    },
  });
}
