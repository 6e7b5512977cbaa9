// The seven values over the latest stretch of script, with what is still to come.
import { TICKS_PER_SECOND } from '../../../common/clock';
import { haveSameItems } from '../../../common/memo';
import { formatDecimal, formatFixed } from '../../../common/text';
import type { State } from '../../../store';
import { commandButton } from '../../../ui/command-button';
import { element, setText } from '../../../ui/dom';
import { numberField } from '../../../ui/number-field';
import type { PageContext } from '../../../ui/page';
import { framesIn, timelineLimitOf, timelineOf, type LookKey, type Timeline } from '../../core';
import { isPlaying, lookOf, PAUSE_SCRIPTS, PLAY_SCRIPTS, REWIND_SCRIPTS, scrubScripts } from '../../model';
import { stretchedSvg, type Pane } from './pane';
import { createTimelineZoom } from './timeline-zoom';

const ROWS: readonly (readonly [key: LookKey, label: string, decimals: number])[] = [
  ['start', 'Start', 5],
  ['end', 'End', 5],
  ['red', 'Red', 3],
  ['green', 'Green', 3],
  ['blue', 'Blue', 3],
  ['farUnits', 'Far', 0],
  ['fovDegrees', 'FOV', 2],
];

/** One value's curve, across in frames and down from 0 to 1. A value holds until the frame before its next change. */
function pathOf(
  { firstFrame, lastFrame, changes }: Timeline,
  key: LookKey,
): { path: string; min: number; max: number } {
  const ofKey = changes.filter(({ look }, index) => look[key] !== changes[index - 1]?.look[key]);
  const [min, max] = ofKey.reduce(
    ([low, high], { look }) => [Math.min(low, look[key]), Math.max(high, look[key])],
    [Infinity, -Infinity],
  );
  const down = (value: number): string => (max > min ? (max - value) / (max - min) : 0.5).toFixed(4);
  const steps = ofKey.map(({ frame, look }, index) =>
    index === 0 ? `M${firstFrame} ${down(look[key])}` : `H${frame - 1}L${frame} ${down(look[key])}`,
  );
  return { path: ofKey.length > 0 ? `${steps.join('')}H${Math.max(lastFrame, firstFrame + 1)}` : '', min, max };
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
      svg,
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
  const zoom = createTimelineZoom(scrubber, () => show(store.getState()));
  const frameField = numberField(store, {
    quantity: {
      label: 'Frame',
      isWhole: true,
      min: 0,
      get max() {
        return framesIn(plot(store.getState()));
      },
    },
    read: ({ sim: { atmosphere: run } }) => Math.max(run.machine.frame - run.firstFrame, 0),
    write: (frame) => scrubScripts(store, plot(store.getState()).firstFrame + frame),
  });
  Object.assign(frameField.input, { ariaLabel: 'Go to frame', title: 'Type a frame, and press Enter' });
  const length = element('span');
  const readout = element('label', 'readout', 'Frame', frameField.input, length);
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

  function show(state: State): void {
    const timeline = plot(state);
    const look = lookOf(state);
    const run = state.sim.atmosphere;
    const frame = Math.max(run.machine.frame - timeline.firstFrame, 0);
    const frames = framesIn(timeline);
    const view = zoom.show(timeline, run.machine.frame);
    for (const { key, decimals, value, svg } of rows) {
      setText(value, formatDecimal(look[key], decimals));
      svg.setAttribute('viewBox', `${view.firstFrame} 0 ${Math.max(framesIn(view), 1)} 1`);
    }
    Object.assign(scrubber, {
      min: view.firstFrame,
      max: view.lastFrame,
      value: run.machine.frame,
      hidden: frames === 0,
    });
    scrubber.classList.toggle('out-of-view', scrubber.valueAsNumber !== run.machine.frame);
    play.hidden = isPlaying(state);
    pause.hidden = !isPlaying(state);
    readout.hidden = frames === 0;
    frameField.show();
    setText(length, timeline.lastFrame === timelineLimitOf(run) ? '' : `of ${frames}`);
    setText(
      seconds,
      frames > 0 ? `· ${formatFixed(frame / TICKS_PER_SECOND, 2)} s` : 'A ramp or a sleep shows here over time.',
    );
  }

  return {
    root: element(
      'div',
      'pane values-over-time',
      element('div', 'rows', ...rows.map(({ root }) => root), scrubber),
      element('div', 'actions', rewind, play, pause, readout, seconds, zoom.root),
    ),
    show,
  };
}
