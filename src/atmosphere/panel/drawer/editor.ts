import type { CompletionContext, CompletionResult } from '@codemirror/autocomplete';
import { StreamLanguage, type StringStream } from '@codemirror/language';
import { setDiagnostics } from '@codemirror/lint';
import { lineNumbers } from '@codemirror/view';
import { decodeText } from '../../../common/text';
import type { Store } from '../../../store';
import { createCodeEditor } from '../../../ui/code-editor';
import { BSL_KEYWORDS, type Program, type Span } from '../../core';
import { editScript, scriptInEditor, scriptProblemsIn } from '../../model';
import { GAME_NAMES, namesIn } from './names';

export interface BslEditor {
  readonly show: () => void;
  readonly reveal: (at: Span, takesFocus: boolean) => void;
}

/** The commands that take effect here stand out from those that are skipped. */
function readToken(stream: StringStream, state: { depth: number }, { functions }: Program): string | null {
  if (stream.match(/^#.*/)) return 'comment';
  if (stream.match(/^"[^"]*"?/)) return 'string';
  if (stream.match(/^(f(?=\d)|-)?(\d+\.?\d*|\.\d+)\b/)) return 'number';
  if (!stream.match(/^\w+/)) {
    const symbol = stream.next();
    state.depth = Math.max(state.depth + Number(symbol === '{') - Number(symbol === '}'), 0);
    return null;
  }
  const word = stream.current();
  if (BSL_KEYWORDS.has(word)) return 'keyword';
  return GAME_NAMES.some(({ name }) => name === word) ? 'typeName' : functions.has(word) ? 'labelName' : null;
}

function complete(context: CompletionContext, program: Program): CompletionResult | null {
  const word = context.matchBefore(/(?<![\w.])[a-z_]\w*/i);
  if ((!word && !context.explicit) || context.matchBefore(/#.*/)) return null;
  const options = [
    ...namesIn(program).map(({ name, signature, help }) => ({
      label: name,
      detail: /\(.*/.exec(signature)?.[0] ?? '',
      info: help,
    })),
    ...[...BSL_KEYWORDS].map((label) => ({ label })),
  ];
  return { from: word?.from ?? context.pos, options, validFor: /^\w*$/ };
}

export function createBslEditor(store: Store, parent: HTMLElement): BslEditor {
  const program = (): Program => store.getState().sim.atmosphere.program;
  const language = StreamLanguage.define<{ depth: number }>({
    name: 'bsl',
    startState: () => ({ depth: 0 }),
    token: (stream, state) => readToken(stream, state, program()),
    indent: ({ depth }, after, { unit }) => unit * Math.max(depth - Number(after.startsWith('}')), 0),
    languageData: {
      commentTokens: { line: '#' },
      indentOnInput: /^\s*\}$/,
      autocomplete: (context: CompletionContext) => complete(context, program()),
    },
  });
  const editor = createCodeEditor(parent, (text, gesture) => editScript(store, text, gesture));
  let marked: { file: unknown; problems: unknown } | undefined;

  function showText(): void {
    const file = scriptInEditor(store.getState());
    if (file)
      editor.showText({
        key: file.name,
        label: file.name,
        content: file,
        text: () => decodeText(file.bytes),
        extensions: [lineNumbers(), language],
      });
  }

  function show(): void {
    showText();
    const file = scriptInEditor(store.getState());
    const problems = scriptProblemsIn(store.getState());
    const { state } = editor.view;
    if (marked && marked.file === file && marked.problems === problems) return;
    marked = { file, problems };
    const squiggles = problems
      .filter(({ at }) => at.file === file?.name && at.line <= state.doc.lines)
      .map(({ severity, message, at }) => {
        const line = state.doc.line(at.line);
        const from = Math.min(line.from + at.column - 1, line.to);
        return { severity, message, from, to: Math.min(from + at.length, line.to) };
      });
    editor.view.dispatch(setDiagnostics(state, squiggles));
  }

  // An undo must reach the text before the next key does.
  store.subscribe(({ level }) => level.atmosphere.scripts, showText);
  return {
    show,
    reveal({ line, column }, takesFocus) {
      const { view } = editor;
      show();
      editor.revealLine(line);
      const { from, to } = view.state.doc.lineAt(view.state.selection.main.head);
      view.dispatch({ selection: { anchor: Math.min(from + column - 1, to) } });
      if (takesFocus) view.focus();
    },
  };
}
