// Speed over time, on a band for each mode. Import it lazily, since it brings uPlot.
import type uPlot from 'uplot';
import { createPlot, PLOT_AXIS, PLOT_GRID } from '../../../ui/plot';
import { MOVING_MODES, type Tuning } from '../../core';
import { MODE_COLOURS } from './pane';

const BAND_ALPHA = '17';

export interface Curve {
  readonly stroke: string;
  readonly width: number;
  readonly dash?: number[];
}

export type ShowCurves = (tuning: Tuning | undefined, seconds: number[], speeds: (number | null)[][]) => void;

export function createSpeedChart(holder: HTMLElement, curves: readonly Curve[]): ShowCurves {
  let tops: number[] = [];
  function drawBands(plot: uPlot): void {
    tops.forEach((top, index) => {
      const upper = plot.valToPos(top, 'y', true);
      const lower = plot.valToPos(tops[index - 1] ?? 0, 'y', true);
      plot.ctx.fillStyle = `${MODE_COLOURS[MOVING_MODES[index]!]}${BAND_ALPHA}`;
      plot.ctx.fillRect(plot.bbox.left, upper, plot.bbox.width, lower - upper);
    });
  }
  const plot = createPlot(holder, {
    padding: [8, 14, 0, 0],
    hooks: { drawAxes: [drawBands] },
    scales: { x: { time: false }, y: { range: (_, min, max) => [Math.min(min, 0), Math.max(max, ...tops, 1) * 1.06] } },
    axes: [
      { ...PLOT_AXIS, size: 22, gap: 2, grid: PLOT_GRID, values: (_, splits) => splits.map((at) => `${at} s`) },
      {
        ...PLOT_AXIS,
        size: 78,
        grid: PLOT_GRID,
        splits: () => [0, ...tops],
        values: (_, splits) => splits.map((speed, index) => `${MOVING_MODES[index - 1] ?? ''} ${Math.round(speed)}`),
      },
    ],
    series: [{}, ...curves.map((curve) => ({ ...curve, points: { show: false } }))],
  });
  return (tuning, seconds, speeds) => {
    tops = tuning ? MOVING_MODES.map((mode) => tuning.topSpeed[mode]) : [];
    plot.setData([seconds, ...speeds]);
  };
}
