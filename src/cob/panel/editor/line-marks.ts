// Breakpoints in the gutter, and the line that a break stands at.
import { RangeSet, StateEffect, StateField, type EditorState, type Extension } from '@codemirror/state';
import { Decoration, EditorView, GutterMarker, keymap, lineNumberMarkers, lineNumbers } from '@codemirror/view';

class Stop extends GutterMarker {
  override elementClass = 'cm-breakpoint';
}
const STOP = new Stop();
const PRESENT = Decoration.line({ class: 'cm-present' });

/** Lines count from 1. */
export const setLineMarks = StateEffect.define<{ stops: readonly number[]; present: number | undefined }>();

const startsOf = ({ doc }: EditorState, lines: readonly (number | undefined)[]): number[] =>
  lines.flatMap((line) => (line && line <= doc.lines ? doc.line(line).from : []));

const marks = StateField.define({
  create: () => ({ stops: RangeSet.empty as RangeSet<GutterMarker>, present: Decoration.none }),
  update({ stops, present }, { changes, effects, state }) {
    const set = effects.find((effect) => effect.is(setLineMarks))?.value;
    if (!set) return { stops: stops.map(changes), present: present.map(changes) };
    return {
      stops: RangeSet.of(
        startsOf(state, set.stops).map((at) => STOP.range(at)),
        true,
      ),
      present: Decoration.set(startsOf(state, [set.present]).map((at) => PRESENT.range(at))),
    };
  },
  provide: (field) => [
    lineNumberMarkers.from(field, ({ stops }) => stops),
    EditorView.decorations.from(field, ({ present }) => present),
  ],
});

export function lineMarks(toggleStop: (line: number) => void): Extension {
  function toggleAt({ state }: EditorView, at: number): boolean {
    toggleStop(state.doc.lineAt(at).number);
    return true;
  }
  return [
    marks,
    lineNumbers({ domEventHandlers: { mousedown: (view, { from }) => toggleAt(view, from) } }),
    keymap.of([{ key: 'F9', run: (view) => toggleAt(view, view.state.selection.main.head) }]),
  ];
}
