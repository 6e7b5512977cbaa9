// Play, step, scrub and loop, with a mark for each order that the unit was given.
import { formatFixed } from '../../../common/text';
import type { State, Store } from '../../../store';
import { commandButton, commandNamed } from '../../../ui/command-button';
import { button, element, setText } from '../../../ui/dom';
import { watchKeyCaps, withKeys } from '../../../ui/key-names';
import { numberField, type NumberField } from '../../../ui/number-field';
import type { PageContext } from '../../../ui/page';
import { FRAMES_PER_SECOND, lastFrameFor, type Order, type Take } from '../../core';
import {
  dropOrdersAt,
  FRAME_BACK,
  FRAME_ON,
  HOLD,
  LOOP,
  LOOP_ENDS,
  NEW_TAKE,
  PLAY,
  seekBench,
  setLoopEnd,
  TO_START,
} from '../../model';
import type { Pane } from './pane';

/** The timeline grows by this much at a time, so that its marks stand still. */
const SPAN_STEP_FRAMES = 300;
/** A frame past the end of the take stands for its last. */
const MAX_TYPED_FRAME = 1_000_000;

function orderInWords(order: Order): string {
  if (order.kind === 'call') return `${order.name}(${order.args.join(', ')})`;
  if (order.kind === 'task') return order.task ? { attack: 'attack', work: 'construct' }[order.task.kind] : 'cease';
  return 'isOn' in order ? `${order.kind} ${order.isOn ? 'on' : 'off'}` : order.kind;
}

function orderMarks(store: Store, { orders }: Take, span: number): HTMLElement[] {
  return [...orders].flatMap(([frame, given]) => {
    const words = given
      .filter(({ kind }) => kind !== 'retarget')
      .map(orderInWords)
      .join(', ');
    if (words === '' || frame > span) return [];
    const label = `Frame ${frame}: ${words}`;
    const mark = button({
      label,
      help: `${label}. Click to take it back.`,
      isIconOnly: true,
      run: () => dropOrdersAt(store, frame),
    });
    mark.style.left = `${(100 * frame) / span}%`;
    return mark;
  });
}

/** The frames that the timeline covers. */
function spanOf({ ui }: State, { sim, frames }: Take): number {
  const furthestFrame = Math.max(frames.length - 1, ui.bench.loop?.[1] ?? 0);
  const steps = Math.max(Math.ceil(furthestFrame / SPAN_STEP_FRAMES), 1);
  return Math.min(SPAN_STEP_FRAMES * steps, lastFrameFor(sim.rig));
}

function loopEndField(store: Store, end: 'from' | 'to'): NumberField {
  const label = `Loop ${end}`;
  const field = numberField(store, {
    quantity: { label, unit: 'frames', min: 0, max: MAX_TYPED_FRAME, isWhole: true },
    read: ({ ui }) => ui.bench.loop?.[end === 'from' ? 0 : 1] ?? NaN,
    write: (frame) => setLoopEnd(store, end, frame),
  });
  field.input.ariaLabel = label;
  watchKeyCaps(store, (caps) => (field.input.title = withKeys(LOOP_ENDS[end].help, LOOP_ENDS[end], caps)));
  return field;
}

export function createTransport(context: PageContext): Pane {
  const { store } = context;
  const iconOnly = { isIconOnly: true };
  // The key that pauses the clock does the work of both.
  const { keys } = commandNamed(context, 'clock.paused');
  const play = commandButton(context, PLAY, { ...iconOnly, keys });
  const hold = commandButton(context, HOLD, { ...iconOnly, keys });
  const slider = Object.assign(element('input'), { type: 'range', ariaLabel: 'Timeline', title: 'Drag to scrub' });
  slider.addEventListener('input', () => seekBench(store, slider.valueAsNumber));
  const played = element('div', 'played');
  const looped = element('div', 'looped');
  const marks = element('div', 'marks');
  const readout = element('span', 'readout');
  const loopEnds = [loopEndField(store, 'from'), loopEndField(store, 'to')];
  const root = element(
    'footer',
    'transport',
    commandButton(context, TO_START, { ...iconOnly, label: 'To the start' }),
    commandButton(context, FRAME_BACK, iconOnly),
    play,
    hold,
    commandButton(context, FRAME_ON, iconOnly),
    readout,
    element('div', 'timeline', played, looped, slider, marks),
    ...loopEnds.map(({ input }) => input),
    commandButton(context, LOOP, iconOnly),
    commandButton(context, NEW_TAKE),
  );
  let shownMarksKey = '';

  function showMarks(take: Take, span: number): void {
    const marked = [...take.orders].flatMap(([frame, orders]) =>
      orders.flatMap(({ kind }) => (kind === 'retarget' ? [] : [frame, kind])),
    );
    const key = JSON.stringify([span, marked]);
    if (key === shownMarksKey) return;
    shownMarksKey = key;
    marks.replaceChildren(...orderMarks(store, take, span));
  }

  function show(state: State, take: Take): void {
    const { isPaused, bench } = state.ui;
    const { loop } = bench;
    const { frame } = take.sim;
    const span = spanOf(state, take);
    const percent = (frames: number): string => `${(100 * frames) / span}%`;
    play.hidden = !isPaused;
    hold.hidden = isPaused;
    Object.assign(slider, { max: span, value: frame });
    setText(readout, `Frame ${frame} · ${formatFixed(frame / FRAMES_PER_SECOND, 2)} s`);
    played.style.width = percent(take.frames.length - 1);
    looped.hidden = !loop;
    if (loop) Object.assign(looped.style, { left: percent(loop[0]), width: percent(loop[1] - loop[0]) });
    for (const field of loopEnds) {
      field.input.hidden = !loop;
      field.show();
    }
    showMarks(take, span);
  }
  return { root, show };
}
