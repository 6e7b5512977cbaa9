// Holds the places of the lab's plots, and what they are to show, until the code that draws them has loaded.
import type { Loader } from '../../../ui/loader';
import { isRiding } from '../../model';
import type { Curve, ShowCurves } from './speed-chart';

export type AddSpeedPlot = (holder: HTMLElement, label: string, curves: readonly Curve[]) => ShowCurves;

interface Plot {
  readonly holder: HTMLElement;
  readonly curves: readonly Curve[];
  latest?: Parameters<ShowCurves>;
  draw?: ShowCurves;
}

/** All the plots must be added straight away, before the first ride. */
export function createSpeedPlotter(loader: Loader): AddSpeedPlot {
  const plots: Plot[] = [];
  loader.onFirstUse('The speed plot', isRiding, async () => {
    const { createSpeedChart } = await import('./speed-chart');
    for (const plot of plots) {
      plot.draw = createSpeedChart(plot.holder, plot.curves);
      if (plot.latest) plot.draw(...plot.latest);
    }
  });

  return (holder, label, curves) => {
    const plot: Plot = { holder, curves };
    plots.push(plot);
    Object.assign(holder, { role: 'img', ariaLabel: label });
    return (...data) => {
      plot.latest = data;
      plot.draw?.(...data);
    };
  };
}
