// The look that all plots share. Import it lazily, since it brings uPlot.
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';

export const PLOT_AXIS = { stroke: '#b4bcc8', font: '11px system-ui, sans-serif', ticks: { show: false } };
export const PLOT_GRID = { stroke: 'rgba(255, 255, 255, 0.07)', width: 1 };

/** It keeps the size of its holder. */
export function createPlot(holder: HTMLElement, options: Omit<uPlot.Options, 'width' | 'height'>): uPlot {
  const size = (): { width: number; height: number } => ({ width: holder.clientWidth, height: holder.clientHeight });
  const plot = new uPlot(
    { ...size(), legend: { show: false }, cursor: { show: false }, ...options },
    options.series.map(() => []) as unknown as uPlot.AlignedData,
    holder,
  );
  new ResizeObserver(() => {
    if (holder.clientWidth > 0) plot.setSize(size());
  }).observe(holder);
  return plot;
}
