// The look and keys that all code editors share. Import it lazily, since it brings CodeMirror.
import { acceptCompletion, autocompletion } from '@codemirror/autocomplete';
import { defaultKeymap, indentWithTab } from '@codemirror/commands';
import { bracketMatching, HighlightStyle, indentOnInput, indentUnit, syntaxHighlighting } from '@codemirror/language';
import { highlightSelectionMatches, searchKeymap } from '@codemirror/search';
import { Annotation, EditorState, Prec, type Extension } from '@codemirror/state';
import {
  drawSelection,
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  tooltips,
  type ViewUpdate,
} from '@codemirror/view';
import { tags } from '@lezer/highlight';
import type { Gesture } from '../store';

/** A longer pause in typing begins another undo step. */
const PAUSE_MS = 1000;
const fromStore = Annotation.define<true>();

const COLOURS = HighlightStyle.define([
  { tag: tags.comment, color: '#8793a3', fontStyle: 'italic' },
  { tag: tags.keyword, color: '#c9a6ff' },
  { tag: tags.atom, color: '#ff9e94' },
  { tag: [tags.number, tags.string], color: '#f2c16b' },
  { tag: tags.typeName, color: '#8fdca0' },
  { tag: tags.labelName, color: '#82c6ff' },
  { tag: [tags.meta, tags.macroName], color: '#6fd6d0' },
]);

const THEME = EditorView.theme(
  {
    '&': { height: '100%', background: '#141820' },
    '&.cm-focused': { outline: '1px solid #f2c16b66' },
    '.cm-scroller': { font: 'var(--code-font)', scrollbarWidth: 'thin', scrollbarColor: 'var(--hover) transparent' },
    '.cm-gutters': { border: 0, color: '#7b8696', background: '#141820', cursor: 'pointer' },
    '.cm-lineNumbers .cm-gutterElement': { padding: '0 6px 0 12px' },
    '.cm-breakpoint': { borderRadius: '0 9px 9px 0', color: '#fff', background: '#c8403a' },
    '.cm-activeLine': { background: '#ffffff09' },
    '.cm-line.cm-present': { background: '#f2c16b38' },
    '.cm-selectionMatch': { background: '#ffffff18' },
    '.cm-tooltip': {
      border: '1px solid var(--line)',
      borderRadius: '6px',
      color: 'var(--text)',
      background: 'var(--raised)',
    },
    '.cm-tooltip-autocomplete > ul': { font: 'var(--code-font) !important' },
    '.cm-tooltip-autocomplete ul li[aria-selected]': { color: 'var(--on-accent)', background: 'var(--accent)' },
    '.cm-diagnostic': { maxWidth: '520px' },
    '.cm-searchMatch': { background: '#f2c16b30' },
    '.cm-searchMatch-selected': { background: '#f2c16b30', outline: '1px solid var(--accent)' },
    '.cm-panels': { color: 'var(--muted)', background: 'var(--surface)' },
    '.cm-panel.cm-search': { padding: '3px 26px 3px 6px' },
    '.cm-panel.cm-search label': { display: 'inline-flex', alignItems: 'center', gap: '2px', fontSize: '11px' },
    '.cm-panel.cm-search [name=close]': { width: '22px', height: '26px', fontSize: '16px' },
    '.cm-search [name=select], .cm-panel.cm-search label:has([name=word])': { display: 'none' },
    '.cm-textfield, .cm-button, .cm-button:active': {
      height: '22px',
      padding: '0 8px',
      border: 0,
      borderRadius: '5px',
      font: 'inherit',
      color: 'var(--text)',
      background: 'var(--raised)',
    },
  },
  { dark: true },
);

/** There is no history among them: undo belongs to the store. Esc and then Tab leaves the editor. */
function editorBasics(label: string): Extension {
  return [
    THEME,
    syntaxHighlighting(COLOURS),
    [drawSelection(), highlightActiveLine(), highlightSpecialChars(), highlightSelectionMatches(), bracketMatching()],
    [indentUnit.of('\t'), indentOnInput(), autocompletion({ icons: false }), tooltips({ parent: document.body })],
    Prec.high(keymap.of([{ key: 'Tab', run: acceptCompletion }])),
    keymap.of([...defaultKeymap, ...searchKeymap, indentWithTab]),
    EditorView.contentAttributes.of({ 'aria-label': label, tabindex: '0' }),
  ];
}

/** The one smallest replacement that turns a text into another, so that the cursor and the marks outside it stay. */
function changeBetween(before: string, after: string): { from: number; to: number; insert: string } | undefined {
  if (before === after) return undefined;
  let from = 0;
  let kept = 0;
  const shared = Math.min(before.length, after.length);
  while (from < shared && before[from] === after[from]) from++;
  while (kept < shared - from && before.at(-1 - kept) === after.at(-1 - kept)) kept++;
  return { from, to: before.length - kept, insert: after.slice(from, after.length - kept) };
}

export interface ShownText {
  /** Another key is another document. */
  readonly key: string;
  readonly label: string;
  /** The text is read again only when this has another identity. */
  readonly content: unknown;
  text(): string;
  readonly extensions: Extension;
}

export interface CodeEditor {
  readonly view: EditorView;
  /** Whether anything changed. */
  showText(text: ShownText): boolean;
  revealLine(line: number): void;
}

/** The text lives in the level. The editor shows it and sends edits back, so undo and autosave are the usual ones. */
export function createCodeEditor(parent: HTMLElement, onEdit: (text: string, gesture: Gesture) => void): CodeEditor {
  const view = new EditorView({ parent });
  let typing: { gesture: Gesture; atMs: number } | undefined;
  let shown: ShownText | undefined;

  function onUpdate({ docChanged, transactions, state }: ViewUpdate): void {
    if (!docChanged || transactions.some((transaction) => transaction.annotation(fromStore))) return;
    const isTyped = transactions.every((change) => change.isUserEvent('input.type') || change.isUserEvent('delete'));
    const gesture = isTyped && typing && performance.now() - typing.atMs < PAUSE_MS ? typing.gesture : Symbol();
    onEdit(state.doc.toString(), gesture);
    typing = isTyped ? { gesture, atMs: performance.now() } : undefined;
  }

  return {
    view,
    showText(next) {
      const isSameFile = shown?.key === next.key;
      if (isSameFile && shown?.content === next.content) return false;
      shown = next;
      const doc = next.text();
      const extensions = [next.extensions, editorBasics(next.label), EditorView.updateListener.of(onUpdate)];
      const change = isSameFile && changeBetween(view.state.doc.toString(), doc);
      if (!isSameFile) view.setState(EditorState.create({ doc, extensions }));
      if (!change) return true;
      const selection = { anchor: change.from + change.insert.length };
      view.dispatch({ changes: change, selection, scrollIntoView: true, annotations: fromStore.of(true) });
      return true;
    },
    revealLine(line) {
      const { from, text } = view.state.doc.line(Math.min(line, view.state.doc.lines));
      view.dispatch({
        selection: { anchor: from + text.search(/\S|$/) },
        effects: EditorView.scrollIntoView(from, { y: 'center' }),
      });
    },
  };
}
