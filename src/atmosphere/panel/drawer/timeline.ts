// The seven values over the latest stretch of script, with what is still to come.
import { Pause, Play, SkipBack } from 'lucide';
import { TICKS_PER_SECOND } from '../../../common/clock';
import { formatDecimal, formatFixed } from '../../../common/text';
import { haveSameItems } from '../../../common/memo';
import { lookOf, scrubScripts, setParam, type State, type Store } from '../../../store';
import { button, element, setText } from '../../../ui/dom';
import { horizonOf, isUnderWay, timelineOf, type LookKey, type Timeline } from '../../core';
import { stretchedSvg, type Pane } from './pane';

const ROWS: readonly (readonly [key: LookKey, label: string, decimals: number])[] = [
  ['start', 'Start', 5],
  ['end', 'End', 5],
  ['red', 'Red', 3],
  ['green', 'Green', 3],
  ['blue', 'Blue', 3],
  ['farUnits', 'Far', 0],
  ['fovDegrees', 'FOV', 2],
];

/** Each value fills its own row. It holds until the frame before the next change. */
function pathOf(
  { firstFrame, lastFrame, changes }: Timeline,
  key: LookKey,
): { path: string; min: number; max: number } {
  const own = changes.filter(({ look }, index) => look[key] !== changes[index - 1]?.look[key]);
  const [min, max] = own.reduce(
    ([low, high], { look }) => [Math.min(low, look[key]), Math.max(high, look[key])],
    [Infinity, -Infinity],
  );
  const across = (frame: number): string => ((frame - firstFrame) / Math.max(lastFrame - firstFrame, 1)).toFixed(5);
  const down = (value: number): string => (max > min ? (max - value) / (max - min) : 0.5).toFixed(3);
  const steps = own.map(({ frame, look }, index) =>
    index === 0 ? `M0 ${down(look[key])}` : `H${across(frame - 1)}L${across(frame)} ${down(look[key])}`,
  );
  return { path: own.length > 0 ? `${steps.join('')}H1` : '', min, max };
}

export function createTimeline(store: Store): Pane {
  let made: { timeline: Timeline; from: readonly unknown[] } | undefined;
  const rows = ROWS.map(([key, label, decimals]) => {
    const [svg, path] = stretchedSvg('curve');
    const value = element('span', 'value');
    const span = element('small');
    return {
      key,
      decimals,
      path: path!,
      value,
      span,
      root: element('div', `row ${key}`, element('span', '', label), value, element('div', '', svg), span),
    };
  });
  const scrubber = Object.assign(element('input'), {
    type: 'range',
    ariaLabel: 'Frame of the scripts',
    title: 'Drag to scrub',
  });
  scrubber.addEventListener('input', () => scrubScripts(store, scrubber.valueAsNumber));
  const readout = element('span', 'readout');
  const seconds = element('span', 'muted');
  const rewind = (): void => scrubScripts(store, store.getState().sim.run.firstFrame);
  function play(): void {
    if (!isUnderWay(store.getState().sim.run)) rewind();
    setParam(store, 'clock.paused', false);
  }
  const buttons = {
    rewind: button({ label: 'Rewind the scripts', icon: SkipBack, isIconOnly: true, run: rewind }),
    play: button({ label: 'Play the scripts', icon: Play, isIconOnly: true, run: play }),
    pause: button({
      label: 'Pause the scripts',
      icon: Pause,
      isIconOnly: true,
      run: () => setParam(store, 'clock.paused', true),
    }),
  };

  function plot({ level: { atmosphere }, sim: { run } }: State): Timeline {
    const from = [run.orders, run.program, run.firstFrame, horizonOf(run), atmosphere];
    if (made && haveSameItems(made.from, from)) return made.timeline;
    made = { timeline: timelineOf(run, atmosphere), from };
    for (const { key, decimals, path, span, root } of rows) {
      const { path: steps, min, max } = pathOf(made.timeline, key);
      path.setAttribute('d', steps);
      root.classList.toggle('steady', !(max > min));
      setText(span, max > min ? `${formatDecimal(min, decimals)} to ${formatDecimal(max, decimals)}` : '');
    }
    return made.timeline;
  }

  return {
    root: element(
      'div',
      'pane values-over-time',
      element('div', 'rows', ...rows.map(({ root }) => root), scrubber),
      element('div', 'actions', ...Object.values(buttons), readout, seconds),
    ),
    show(state) {
      const { firstFrame, lastFrame } = plot(state);
      const look = lookOf(state);
      const { run } = state.sim;
      const frame = Math.max(run.machine.frame - firstFrame, 0);
      const frames = lastFrame - firstFrame;
      for (const { key, decimals, value } of rows) setText(value, formatDecimal(look[key], decimals));
      Object.assign(scrubber, { min: firstFrame, max: lastFrame, value: run.machine.frame, hidden: frames === 0 });
      const isPlaying = !state.ui.isPaused && isUnderWay(run);
      [buttons.play.hidden, buttons.pause.hidden] = [isPlaying, !isPlaying];
      buttons.play.disabled = buttons.rewind.disabled = frames === 0;
      setText(readout, frames > 0 ? `Frame ${frame}${lastFrame === horizonOf(run) ? '' : ` of ${frames}`}` : '');
      setText(
        seconds,
        frames > 0 ? `· ${formatFixed(frame / TICKS_PER_SECOND, 2)} s` : 'A ramp or a sleep shows here over time.',
      );
    },
  };
}
