// Breakpoints in the gutter, and the line that a break stands at.
import { RangeSet, StateEffect, StateField, type EditorState, type Extension } from '@codemirror/state';
import { Decoration, EditorView, GutterMarker, keymap, lineNumberMarkers, lineNumbers } from '@codemirror/view';

class BreakpointMarker extends GutterMarker {
  override elementClass = 'cm-breakpoint';
}
const BREAKPOINT = new BreakpointMarker();
const STOPPED_LINE = Decoration.line({ class: 'cm-present' });

/** Lines count from 1. */
export const setLineMarks = StateEffect.define<{
  breakpointLines: readonly number[];
  stoppedLine: number | undefined;
}>();

const startsOf = ({ doc }: EditorState, lines: readonly (number | undefined)[]): number[] =>
  lines.flatMap((line) => (line && line <= doc.lines ? doc.line(line).from : []));

const marks = StateField.define({
  create: () => ({ breakpointLines: RangeSet.empty as RangeSet<GutterMarker>, stoppedLine: Decoration.none }),
  update({ breakpointLines, stoppedLine }, { changes, effects, state }) {
    const set = effects.find((effect) => effect.is(setLineMarks))?.value;
    if (!set) return { breakpointLines: breakpointLines.map(changes), stoppedLine: stoppedLine.map(changes) };
    return {
      breakpointLines: RangeSet.of(
        startsOf(state, set.breakpointLines).map((at) => BREAKPOINT.range(at)),
        true,
      ),
      stoppedLine: Decoration.set(startsOf(state, [set.stoppedLine]).map((at) => STOPPED_LINE.range(at))),
    };
  },
  provide: (field) => [
    lineNumberMarkers.from(field, ({ breakpointLines }) => breakpointLines),
    EditorView.decorations.from(field, ({ stoppedLine }) => stoppedLine),
  ],
});

export function lineMarks(toggleBreakpoint: (line: number) => void): Extension {
  function toggleAt({ state }: EditorView, at: number): boolean {
    toggleBreakpoint(state.doc.lineAt(at).number);
    return true;
  }
  return [
    marks,
    lineNumbers({ domEventHandlers: { mousedown: (view, { from }) => toggleAt(view, from) } }),
    keymap.of([{ key: 'F9', run: (view) => toggleAt(view, view.state.selection.main.head) }]),
  ];
}
