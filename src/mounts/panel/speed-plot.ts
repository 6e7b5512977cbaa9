import { TICKS_PER_SECOND } from '../../common/clock';
import type { State } from '../../store';
import { createPlot, PLOT_AXIS, PLOT_GRID } from '../../ui/plot';
import { MOVING_MODES, SPEED_HISTORY_TICKS, tuningOf } from '../core';

const CURVE = '#f2c16b';
const SECONDS = Array.from(
  { length: SPEED_HISTORY_TICKS },
  (_, index) => (index + 1 - SPEED_HISTORY_TICKS) / TICKS_PER_SECOND,
);

/** Speed over the last seconds, against the top speed of each mode. Returns what redraws it. */
export function createSpeedPlot(holder: HTMLElement, current: () => State): () => void {
  const topSpeeds = (): number[] => MOVING_MODES.map((mode) => tuningOf(current().level.mounts.tables).topSpeed[mode]);
  const plot = createPlot(holder, {
    padding: [8, 18, 0, 0],

    scales: {
      x: { time: false },
      y: { range: (_, min, max) => [Math.min(min, 0), Math.max(max, ...topSpeeds()) * 1.06] },
    },
    axes: [
      {
        ...PLOT_AXIS,
        size: 22,
        gap: 2,
        grid: PLOT_GRID,
        values: (_, splits) => splits.map((at) => (at ? `${at} s` : 'now')),
      },
      {
        ...PLOT_AXIS,
        size: 76,
        grid: { stroke: 'rgba(255, 255, 255, 0.22)', width: 1, dash: [4, 4] },
        splits: () => [0, ...topSpeeds()],
        values: (_, splits) => splits.map((speed, index) => `${MOVING_MODES[index - 1] ?? ''} ${speed}`),
      },
    ],
    series: [{}, { stroke: CURVE, width: 2, fill: 'rgba(242, 193, 107, 0.14)', points: { show: false } }],
  });

  return () => {
    const { tick, mount } = current().sim;
    plot.setData([SECONDS, SECONDS.map((_, index) => mount.speedHistory[(tick + 1 + index) % SPEED_HISTORY_TICKS]!)]);
  };
}
