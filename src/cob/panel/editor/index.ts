import { setDiagnostics, type Diagnostic as Squiggle } from '@codemirror/lint';
import { EditorState, type Text } from '@codemirror/state';
import { EditorView, type ViewUpdate } from '@codemirror/view';
import { decodeText } from '../../../common/text';
import { notify, type State, type Store } from '../../../store';
import { createCodeEditor } from '../../../ui/code-editor';
import {
  buildOf,
  hasCodeOnLine,
  isLuaScript,
  isSameLine,
  wordsOfLine,
  type SourceLine,
  type UnitBuild,
} from '../../core';
import {
  editSource,
  fileInEditor,
  problemsOf,
  takeOf,
  typeInFocus,
  unitInFocus,
  updateBench,
  type Problem,
  type ProblemPlace,
} from '../../model';
import { bosLanguage } from './language';
import { lineMarks, setLineMarks } from './line-marks';
import { luaLanguage } from './lua-language';

export interface ScriptEditor {
  readonly show: (state: State) => void;
  readonly reveal: (place: SourceLine) => void;
  /** Reveals a problem, and puts the focus and the cursor on it so that the user can type at once. */
  readonly goToProblem: (place: ProblemPlace) => void;
}

function buildIn(state: State): UnitBuild | undefined {
  const type = typeInFocus(state);
  return type && buildOf(type);
}

function canStopAt(state: State, place: SourceLine): boolean {
  const build = buildIn(state);
  if (!build || build.isStale) return true;
  return build.rig.lua ? hasCodeOnLine(fileInEditor(state)!, place.line) : wordsOfLine(build.rig, place).length > 0;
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
  let shownMarksKey = '';
  const fileName = (): string => fileInEditor(store.getState())?.name ?? '';

  function toggleBreakpoint(line: number): void {
    const { breakpoints } = store.getState().ui.bench;
    const place = { file: fileName(), line };
    const others = breakpoints.filter((other) => !isSameLine(other, place));
    if (others.length < breakpoints.length) updateBench(store, { breakpoints: others });
    else if (!canStopAt(store.getState(), place)) notify(store, 'info', `Line ${line} has no code to stop at.`);
    else updateBench(store, { breakpoints: [...breakpoints, place] });
  }

  function moveBreakpoints({ docChanged, changes, startState, state }: ViewUpdate): void {
    if (!docChanged) return;
    const moved = (place: SourceLine): SourceLine =>
      place.file !== fileName() || place.line > startState.doc.lines
        ? place
        : { ...place, line: state.doc.lineAt(changes.mapPos(startState.doc.line(place.line).from, 1)).number };
    if (state.doc.lines !== startState.doc.lines)
      updateBench(store, { breakpoints: store.getState().ui.bench.breakpoints.map(moved) });
  }

  const bos = bosLanguage(() => buildIn(store.getState()));
  const lua = luaLanguage(() => buildIn(store.getState()));
  const editor = createCodeEditor(parent, (text, gesture) => editSource(store, text, gesture));
  const { view } = editor;

  function showText(state: State): void {
    const file = fileInEditor(state);
    const listing = buildIn(state)?.listing;
    if (!file) return;
    const extensions = [
      lineMarks(toggleBreakpoint),
      isLuaScript(typeInFocus(state)!.script) ? lua : bos,
      EditorState.readOnly.of(listing !== undefined),
      EditorView.updateListener.of(moveBreakpoints),
    ];
    const key = `${unitInFocus(state)?.index} ${file.name}`;
    const text = (): string => listing ?? decodeText(file.bytes);
    const isReplaced = editor.showText({ key, label: file.name, content: file, text, extensions });
    if (isReplaced) shownMarksKey = '';
  }

  function show(state: State): void {
    showText(state);
    const name = fileName();
    const hit = takeOf(state)?.breaks[0]?.place;
    const breakpointLines = state.ui.bench.breakpoints.flatMap(({ file, line }) => (file === name ? line : []));
    const marks = { breakpointLines, stoppedLine: hit?.file === name ? hit.line : undefined };
    const squiggles = squigglesOf(problemsOf(state), name, view.state.doc);
    const marksKey = JSON.stringify([marks, squiggles]);
    if (marksKey === shownMarksKey) return;
    shownMarksKey = marksKey;
    view.dispatch(setDiagnostics(view.state, squiggles), { effects: setLineMarks.of(marks) });
  }

  // An undo must reach the text before the next key does.
  store.subscribe(
    ({ level }) => level.cob,
    () => showText(store.getState()),
  );

  function reveal({ file, line }: SourceLine): void {
    updateBench(store, { fileName: file });
    show(store.getState());
    editor.revealLine(line);
  }

  return {
    show,
    reveal,
    goToProblem(place) {
      reveal(place);
      const { from, to } = view.state.doc.lineAt(view.state.selection.main.head);
      if (place.column) view.dispatch({ selection: { anchor: Math.min(from + place.column - 1, to) } });
      view.focus();
    },
  };
}
