// The predicted curves with the ridden one over them, and each mode's figures.
import { TICKS_PER_SECOND } from '../../../common/clock';
import { clamp } from '../../../common/maths';
import { memoByIdentity } from '../../../common/memo';
import { formatFixed } from '../../../common/text';
import type { State, Store } from '../../../store';
import { element, setText } from '../../../ui/dom';
import { numberField } from '../../../ui/number-field';
import {
  figuresOf,
  MAX_TRACE_TICKS,
  MOVING_MODES,
  activeSaddleOf,
  predictedSpeed,
  SECONDS_TO_TOP_RANGE,
  sprintSecondsOf,
  withSecondsToTop,
  type MovingMode,
  type Tuning,
} from '../../core';
import { editTables, tablesIn } from '../../model';
import { MODE_COLOURS, RIDDEN_COLOUR, type Pane } from './pane';
import type { AddSpeedPlot } from './speed-plot';

const LEAST_SECONDS = 8;
const HEADINGS = {
  'Time to top': 'From rest to the top speed. Type the time that you want, and the rates follow.',
  Over: 'The distance from rest to the top speed',
  'Stops in': 'From the top speed, once the rider lets go',
  'Turn radius': 'Of a full lean turn at the top speed',
};

const inUnit = (value: number, unit: string): string =>
  Number.isFinite(value) ? `${formatFixed(value, 1)} ${unit}` : 'never';

/** Each mode is asked for from rest, and let go in time to stop before the plot ends. */
const predictionOf = memoByIdentity((tuning: Tuning) => {
  const { start, stop } = figuresOf(tuning, 'Sprint');
  const span = clamp(Math.ceil(start.seconds + stop.seconds + 2), LEAST_SECONDS, MAX_TRACE_TICKS / TICKS_PER_SECOND);
  const seconds = Array.from({ length: span * TICKS_PER_SECOND + 1 }, (_, tick) => tick / TICKS_PER_SECOND);
  const release = Math.max(Math.floor(span - stop.seconds - 0.3), span / 2);
  return {
    seconds,
    speeds: MOVING_MODES.map((mode) => seconds.map((at) => predictedSpeed(tuning, mode, at, release))),
  };
});

function createModeRow(store: Store, mode: MovingMode): { root: HTMLElement; show(tuning: Tuning | undefined): void } {
  function read(state: State): number {
    const { tuning } = activeSaddleOf(tablesIn(state));
    return tuning ? figuresOf(tuning, mode).start.seconds : NaN;
  }
  function write(seconds: number): void {
    editTables(store, `Change the time to ${mode} speed`, (tables) => withSecondsToTop(tables, mode, seconds));
  }
  const quantity = { label: 'Time to top', unit: 's', ...SECONDS_TO_TOP_RANGE };
  const field = numberField(store, { quantity, read, write }, (seconds) => formatFixed(seconds, 2));
  const time = Object.assign(field.input, {
    ariaLabel: `Seconds to ${mode} speed`,
    title: 'From rest. Type a time, and the rates follow.',
  });
  const cells = [element('td'), element('td'), element('td')];
  function show(tuning: Tuning | undefined): void {
    const figures = tuning && figuresOf(tuning, mode);
    time.disabled = !figures;
    field.show();
    const meters = figures ? [figures.start.meters, figures.stop.meters, figures.turnRadiusMeters] : [];
    cells.forEach((cell, index) => setText(cell, figures ? inUnit(meters[index]!, 'm') : ''));
  }
  const root = element('tr', '', element('th', `mode-${mode}`, mode), element('td', '', time, ' s'), ...cells);
  return { root, show };
}

function sprintInWords(tuning: Tuning | undefined): string {
  if (!tuning) return '';
  const seconds = sprintSecondsOf(tuning);
  return `A sprint lasts ${seconds < Infinity ? inUnit(seconds, 's') : 'for ever'}.`;
}

export function createSpeedPane(store: Store, addSpeedPlot: AddSpeedPlot): Pane {
  const holder = element('div', 'plot');
  const sprint = element('p', 'muted');
  const rows = MOVING_MODES.map((mode) => createModeRow(store, mode));
  const headings = Object.entries(HEADINGS).map(([text, title]) => Object.assign(element('th', '', text), { title }));
  const table = element('table', '', element('tr', '', element('td'), ...headings), ...rows.map(({ root }) => root));
  const showCurves = addSpeedPlot(holder, 'Predicted speed, dashed, and the speed that was ridden', [
    ...MOVING_MODES.map((mode) => ({ stroke: MODE_COLOURS[mode], width: 1.25, dash: [4, 3] })),
    { stroke: RIDDEN_COLOUR, width: 2.5 },
  ]);
  let shown: { tuning: Tuning | undefined; trace: readonly number[]; tickCount: number } | undefined;

  return {
    root: element('div', 'pane speed-pane', holder, element('div', 'mode-figures', table, sprint)),
    show({ level, sim }) {
      const { tuning } = activeSaddleOf(level.mounts.tables);
      const { trace } = sim.mounts;
      if (!shown || tuning !== shown.tuning) {
        for (const row of rows) row.show(tuning);
        setText(sprint, `Dashed is predicted. ${sprintInWords(tuning)}`);
      } else if (trace === shown.trace && trace.length === shown.tickCount) return;
      shown = { tuning, trace, tickCount: trace.length };
      const { seconds, speeds } = tuning
        ? predictionOf(tuning)
        : { seconds: [0, LEAST_SECONDS], speeds: MOVING_MODES.map(() => [0, 0]) };
      // A ride that outlasts the plot begins again at its left.
      const first = Math.max(Math.floor((trace.length - 1) / seconds.length), 0) * seconds.length;
      showCurves(tuning, seconds, [...speeds, seconds.map((_, tick) => (tuning && trace[first + tick]) ?? null)]);
    },
  };
}
