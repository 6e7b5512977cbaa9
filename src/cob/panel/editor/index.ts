// The script's text lives in the level. The editor shows it and sends edits back, so undo and autosave are the usual ones.
import { setDiagnostics, type Diagnostic as Squiggle } from '@codemirror/lint';
import { Annotation, EditorState, type Text } from '@codemirror/state';
import { EditorView, type ViewUpdate } from '@codemirror/view';
import { decodeText } from '../../../common/text';
import {
  editSource,
  fileInEditor,
  notify,
  unitInFocus,
  updateBench,
  type Gesture,
  type State,
  type Store,
} from '../../../store';
import { changeBetween, editorBasics } from '../../../ui/code-editor';
import { buildOf, isSameLine, wordsOfLine, type SourceLine, type UnitBuild } from '../../core';
import { problemsOf, type Problem } from '../workbench/problems';
import { bosLanguage } from './language';
import { lineMarks, setLineMarks } from './line-marks';

/** A longer pause in typing begins another undo step. */
const PAUSE_MS = 1000;
const fromStore = Annotation.define<true>();

export interface ScriptEditor {
  readonly show: (state: State) => void;
  readonly reveal: (place: SourceLine) => void;
  /** Below the line that the cursor is on. */
  readonly insertLines: (lines: readonly string[]) => void;
}

function buildIn(state: State): UnitBuild | undefined {
  const type = unitInFocus(state)?.unit.type;
  return type && buildOf(type);
}

/** A problem in an include or a macro shows here at the line that led to it. */
function squigglesOf(problems: readonly Problem[], fileName: string, doc: Text): Squiggle[] {
  return problems.flatMap(({ severity, message, hint, places }): Squiggle | [] => {
    const place = places.find(({ file }) => file === fileName);
    if (!place || place.line > doc.lines) return [];
    const line = doc.line(place.line);
    const from = Math.min(line.from + (place.column ? place.column - 1 : line.text.search(/\S|$/)), line.to);
    const where = place === places[0] ? '' : `${places[0]!.file}:${places[0]!.line}: `;
    return {
      severity,
      from,
      to: place.length ? Math.min(from + place.length, line.to) : line.to,
      message: `${where}${message}\n${hint}`.trim(),
    };
  });
}

export function createScriptEditor(store: Store, parent: HTMLElement): ScriptEditor {
  let typing: { gesture: Gesture; atMs: number } | undefined;
  let shown: { key: string; content: unknown; marks: string } | undefined;
  const fileName = (): string => fileInEditor(store.getState())?.name ?? '';

  function toggleStop(line: number): void {
    const [{ breakpoints }, build, place] = [
      store.getState().ui.bench,
      buildIn(store.getState()),
      { file: fileName(), line },
    ];
    const others = breakpoints.filter((other) => !isSameLine(other, place));
    if (others.length < breakpoints.length) updateBench(store, { breakpoints: others });
    else if (build && !build.isStale && wordsOfLine(build.rig, place).length === 0)
      notify(store, 'info', `Line ${line} has no code to stop at.`);
    else updateBench(store, { breakpoints: [...breakpoints, place] });
  }

  function onUpdate({ docChanged, transactions, changes, startState, state }: ViewUpdate): void {
    if (!docChanged) return;
    const moved = (place: SourceLine): SourceLine =>
      place.file !== fileName() || place.line > startState.doc.lines
        ? place
        : { ...place, line: state.doc.lineAt(changes.mapPos(startState.doc.line(place.line).from, 1)).number };
    if (state.doc.lines !== startState.doc.lines)
      updateBench(store, { breakpoints: store.getState().ui.bench.breakpoints.map(moved) });
    if (transactions.some((transaction) => transaction.annotation(fromStore))) return;
    const isTyped = transactions.every(
      (transaction) => transaction.isUserEvent('input.type') || transaction.isUserEvent('delete'),
    );
    const gesture = isTyped && typing && performance.now() - typing.atMs < PAUSE_MS ? typing.gesture : Symbol();
    editSource(store, state.doc.toString(), gesture);
    typing = isTyped ? { gesture, atMs: performance.now() } : undefined;
  }

  const language = bosLanguage(() => buildIn(store.getState()));
  const view = new EditorView({ parent });

  function showText(state: State): void {
    const [file, build] = [fileInEditor(state), buildIn(state)];
    const key = `${unitInFocus(state)?.index} ${file?.name}`;
    if (!file || (shown?.key === key && shown.content === file)) return;
    const doc = build?.listing ?? decodeText(file.bytes);
    const isSameFile = shown?.key === key;
    shown = { key, content: file, marks: '' };
    if (isSameFile) {
      const change = changeBetween(view.state.doc.toString(), doc);
      if (change)
        view.dispatch({
          changes: change,
          selection: { anchor: change.from + change.insert.length },
          scrollIntoView: true,
          annotations: fromStore.of(true),
        });
      return;
    }
    const extensions = [
      lineMarks(toggleStop),
      editorBasics(file.name),
      language,
      EditorState.readOnly.of(build?.listing !== undefined),
      EditorView.updateListener.of(onUpdate),
    ];
    view.setState(EditorState.create({ doc, extensions }));
  }

  function show(state: State): void {
    showText(state);
    const [name, at] = [fileName(), state.sim.take?.breaks[0]?.place];
    const stops = state.ui.bench.breakpoints.flatMap(({ file, line }) => (file === name ? line : []));
    const marks = { stops, present: at?.file === name ? at.line : undefined };
    const squiggles = squigglesOf(problemsOf(state), name, view.state.doc);
    if (!shown || shown.marks === (shown.marks = JSON.stringify([marks, squiggles]))) return;
    view.dispatch(setDiagnostics(view.state, squiggles), { effects: setLineMarks.of(marks) });
  }

  // An undo must reach the text before the next key does.
  store.subscribe(
    ({ level }) => level.cob,
    () => showText(store.getState()),
  );

  return {
    show,
    reveal({ file, line }) {
      updateBench(store, { fileName: file });
      show(store.getState());
      const { from, text } = view.state.doc.line(Math.min(line, view.state.doc.lines));
      view.dispatch({
        selection: { anchor: from + text.search(/\S|$/) },
        effects: EditorView.scrollIntoView(from, { y: 'center' }),
      });
    },
    insertLines(lines) {
      const { to, text } = view.state.doc.lineAt(view.state.selection.main.head);
      const indent = `${/^\s*/.exec(text)![0]}${text.trimEnd().endsWith('{') ? '\t' : ''}`;
      const insert = lines.map((line) => `\n${indent}${line}`).join('');
      view.dispatch({ changes: { from: to, insert }, selection: { anchor: to + insert.length }, scrollIntoView: true });
      view.focus();
    },
  };
}
