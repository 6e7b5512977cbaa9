// The seven values over the latest stretch of script, with what is still to come.
import { TICKS_PER_SECOND } from '../../../common/clock';
import { haveSameItems } from '../../../common/memo';
import { formatDecimal, formatFixed } from '../../../common/text';
import type { State } from '../../../store';
import { commandButton } from '../../../ui/command-button';
import { element, setText } from '../../../ui/dom';
import type { PageContext } from '../../../ui/page';
import { timelineLimitOf, timelineOf, type LookKey, type Timeline } from '../../core';
import { isPlaying, lookOf, PAUSE_SCRIPTS, PLAY_SCRIPTS, REWIND_SCRIPTS, scrubScripts } from '../../model';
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

/** One value's curve, stretched to the height of its row. A value holds until the frame before its next change. */
function pathOf(
  { firstFrame, lastFrame, changes }: Timeline,
  key: LookKey,
): { path: string; min: number; max: number } {
  const ofKey = changes.filter(({ look }, index) => look[key] !== changes[index - 1]?.look[key]);
  const [min, max] = ofKey.reduce(
    ([low, high], { look }) => [Math.min(low, look[key]), Math.max(high, look[key])],
    [Infinity, -Infinity],
  );
  const across = (frame: number): string => ((frame - firstFrame) / Math.max(lastFrame - firstFrame, 1)).toFixed(5);
  const down = (value: number): string => (max > min ? (max - value) / (max - min) : 0.5).toFixed(3);
  const steps = ofKey.map(({ frame, look }, index) =>
    index === 0 ? `M0 ${down(look[key])}` : `H${across(frame - 1)}L${across(frame)} ${down(look[key])}`,
  );
  return { path: ofKey.length > 0 ? `${steps.join('')}H1` : '', min, max };
}

export function createTimeline(context: PageContext): Pane {
  const { store } = context;
  let plotted: { timeline: Timeline; inputs: readonly unknown[] } | undefined;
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
  const rewind = commandButton(context, REWIND_SCRIPTS, { isIconOnly: true });
  const play = commandButton(context, PLAY_SCRIPTS, { isIconOnly: true });
  const pause = commandButton(context, PAUSE_SCRIPTS, { isIconOnly: true });

  /** Replaying the run is slow, so the curves are drawn again only when what they depend on has changed. */
  function plot({ level: { atmosphere }, sim: { atmosphere: run } }: State): Timeline {
    const inputs = [run.orders, run.program, run.firstFrame, timelineLimitOf(run), atmosphere];
    if (plotted && haveSameItems(plotted.inputs, inputs)) return plotted.timeline;
    plotted = { timeline: timelineOf(run, atmosphere), inputs };
    for (const { key, decimals, path, span, root } of rows) {
      const { path: steps, min, max } = pathOf(plotted.timeline, key);
      path.setAttribute('d', steps);
      root.classList.toggle('steady', !(max > min));
      setText(span, max > min ? `${formatDecimal(min, decimals)} to ${formatDecimal(max, decimals)}` : '');
    }
    return plotted.timeline;
  }

  return {
    root: element(
      'div',
      'pane values-over-time',
      element('div', 'rows', ...rows.map(({ root }) => root), scrubber),
      element('div', 'actions', rewind, play, pause, readout, seconds),
    ),
    show(state) {
      const { firstFrame, lastFrame } = plot(state);
      const look = lookOf(state);
      const run = state.sim.atmosphere;
      const frame = Math.max(run.machine.frame - firstFrame, 0);
      const frames = lastFrame - firstFrame;
      for (const { key, decimals, value } of rows) setText(value, formatDecimal(look[key], decimals));
      Object.assign(scrubber, { min: firstFrame, max: lastFrame, value: run.machine.frame, hidden: frames === 0 });
      play.hidden = isPlaying(state);
      pause.hidden = !isPlaying(state);
      setText(readout, frames > 0 ? `Frame ${frame}${lastFrame === timelineLimitOf(run) ? '' : ` of ${frames}`}` : '');
      setText(
        seconds,
        frames > 0 ? `· ${formatFixed(frame / TICKS_PER_SECOND, 2)} s` : 'A ramp or a sleep shows here over time.',
      );
    },
  };
}
