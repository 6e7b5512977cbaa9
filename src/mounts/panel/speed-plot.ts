import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { TICKS_PER_SECOND } from '../../common/clock';
import type { State } from '../../store';
import { MOVING_MODES, SPEED_HISTORY_TICKS, tuningOf } from '../core';

const [INK, GRID, CURVE] = ['#b4bcc8', 'rgba(255, 255, 255, 0.07)', '#f2c16b'];
const FONT = '11px system-ui, sans-serif';
const SECONDS = Array.from(
  { length: SPEED_HISTORY_TICKS },
  (_, index) => (index + 1 - SPEED_HISTORY_TICKS) / TICKS_PER_SECOND,
);

/** Speed over the last seconds, against the top speed of each mode. Returns what redraws it. */
export function createSpeedPlot(holder: HTMLElement, current: () => State): () => void {
  const topSpeeds = (): number[] => MOVING_MODES.map((mode) => tuningOf(current().level.mounts.tables).topSpeed[mode]);
  const axis = { stroke: INK, font: FONT, ticks: { show: false } };
  const size = (): { width: number; height: number } => ({ width: holder.clientWidth, height: holder.clientHeight });
  const plot = new uPlot(
    {
      ...size(),
      padding: [8, 18, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: {
        x: { time: false },
        y: { range: (_, min, max) => [Math.min(min, 0), Math.max(max, ...topSpeeds()) * 1.06] },
      },
      axes: [
        {
          ...axis,
          size: 22,
          gap: 2,
          grid: { stroke: GRID, width: 1 },
          values: (_, splits) => splits.map((at) => (at ? `${at} s` : 'now')),
        },
        {
          ...axis,
          size: 76,
          grid: { stroke: 'rgba(255, 255, 255, 0.22)', width: 1, dash: [4, 4] },
          splits: () => [0, ...topSpeeds()],
          values: (_, splits) => splits.map((speed, index) => `${MOVING_MODES[index - 1] ?? ''} ${speed}`),
        },
      ],
      series: [{}, { stroke: CURVE, width: 2, fill: 'rgba(242, 193, 107, 0.14)', points: { show: false } }],
    },
    [[], []],
    holder,
  );
  new ResizeObserver(() => {
    if (holder.clientWidth > 0) plot.setSize(size());
  }).observe(holder);

  return () => {
    const { tick, mount } = current().sim;
    plot.setData([SECONDS, SECONDS.map((_, index) => mount.speedHistory[(tick + 1 + index) % SPEED_HISTORY_TICKS]!)]);
  };
}
