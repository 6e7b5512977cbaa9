// Play, step, scrub and loop, with a mark for each order that the unit was given.
import { ChevronFirst, ChevronLeft, ChevronRight, Eraser, Pause, Play, Repeat } from 'lucide';
import { formatFixed, parseDecimal } from '../../../common/text';
import {
  continueBench,
  dropOrdersAt,
  newTake,
  seekBench,
  updateBench,
  updateUi,
  type State,
  type Store,
} from '../../../store';
import { button, element, setText } from '../../../ui/dom';
import { toggleButton } from '../../../ui/toggle-button';
import { FRAMES_PER_SECOND, lastFrameFor, type Order, type Take } from '../../core';
import { setLoopEnd } from '../loop';
import type { Pane } from './pane';

/** The timeline grows by this much at a time, so that its marks stand still. */
const SPAN_STEP_FRAMES = 300;

function orderInWords(order: Order): string {
  if (order.kind === 'call') return `${order.name}(${order.args.join(', ')})`;
  if (order.kind === 'job') return order.job ? { attack: 'attack', work: 'construct' }[order.job.kind] : 'cease';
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

export function createTransport(store: Store): Pane {
  const frame = (): number => store.getState().sim.take?.sim.frame ?? 0;
  const control = (label: string, help: string, icon: typeof Play, run: () => void): HTMLButtonElement =>
    button({ label, help, icon, isIconOnly: true, run });
  const play = control('Play', 'Play, or go on from a break (Space)', Play, () => continueBench(store, 'play'));
  const pause = control('Hold', 'Pause (Space)', Pause, () => updateUi(store, { isPaused: true }));
  const slider = Object.assign(element('input'), { type: 'range', ariaLabel: 'Timeline', title: 'Drag to scrub' });
  slider.addEventListener('input', () => seekBench(store, slider.valueAsNumber));
  const played = element('div', 'played');
  const looped = element('div', 'looped');
  const marks = element('div', 'marks');
  const readout = element('span', 'readout');
  const ends = (['from', 'to'] as const).map((end) => {
    const input = Object.assign(element('input'), {
      type: 'text',
      inputMode: 'numeric',
      ariaLabel: `Loop ${end}`,
      title: `Loop ${end} this frame. Also ${end === 'from' ? '[' : ']'}.`,
    });
    input.addEventListener('change', () => setLoopEnd(store, end, Math.round(parseDecimal(input.value)) || 0));
    return input;
  });
  function toggleLoop(): void {
    const from = Math.max(frame() - 2 * FRAMES_PER_SECOND, 0);
    const to = Math.max(frame(), 2 * FRAMES_PER_SECOND);
    updateBench(store, { loop: store.getState().ui.bench.loop ? null : [from, to] });
  }
  const root = element(
    'footer',
    'transport',
    control('To the start', 'Back to Create (Home)', ChevronFirst, () => seekBench(store, 0)),
    control('Frame back', 'One frame back (,)', ChevronLeft, () => seekBench(store, frame() - 1)),
    play,
    pause,
    control('Frame on', 'One frame on, or to the next break (.)', ChevronRight, () => continueBench(store, 'step')),
    readout,
    element('div', 'timeline', played, looped, slider, marks),
    ...ends,
    toggleButton(store, ({ ui }) => ui.bench.loop !== null, {
      label: 'Loop',
      help: 'Loop a range of frames',
      icon: Repeat,
      isIconOnly: true,
      run: toggleLoop,
    }),
    button({
      label: 'New take',
      help: 'Forget the orders, and start from Create',
      icon: Eraser,
      run: () => newTake(store),
    }),
  );
  let marked = '';

  function show({ ui }: State, take: Take): void {
    const { sim, frames, orders } = take;
    const { loop } = ui.bench;
    const span = Math.min(
      SPAN_STEP_FRAMES * Math.max(Math.ceil(Math.max(frames.length - 1, loop?.[1] ?? 0) / SPAN_STEP_FRAMES), 1),
      lastFrameFor(sim.rig),
    );
    const percent = (count: number): string => `${(100 * count) / span}%`;
    [play.hidden, pause.hidden, looped.hidden] = [!ui.isPaused, ui.isPaused, !loop];
    Object.assign(slider, { max: span, value: sim.frame });
    setText(readout, `Frame ${sim.frame} · ${formatFixed(sim.frame / FRAMES_PER_SECOND, 2)} s`);
    played.style.width = percent(frames.length - 1);
    if (loop) Object.assign(looped.style, { left: percent(loop[0]), width: percent(loop[1] - loop[0]) });
    for (const [index, input] of ends.entries()) {
      input.hidden = !loop;
      if (document.activeElement !== input) input.value = String(loop?.[index] ?? '');
    }
    const key = JSON.stringify([
      span,
      [...orders].flatMap(([at, given]) => given.flatMap(({ kind }) => (kind === 'retarget' ? [] : [at, kind]))),
    ]);
    if (marked !== (marked = key)) marks.replaceChildren(...orderMarks(store, take, span));
  }
  return { root, show };
}
