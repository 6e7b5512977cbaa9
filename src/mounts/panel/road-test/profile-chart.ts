// Height, speed and endurance by distance. Import it lazily, since it brings uPlot.
import type uPlot from 'uplot';
import { clamp } from '../../../common/maths';
import { element } from '../../../ui/dom';
import { createPlot, PLOT_AXIS, PLOT_GRID } from '../../../ui/plot';
import { FULL_ENDURANCE, topSpeedOf, type Flag } from '../../core';
import { SPEED_COLOURS, type RoadReport } from '../../model';

/** A flat road is drawn flat, and not as its slightest bumps. */
const LEAST_HEIGHT_RANGE_METERS = 10;
const HEADROOM = 1.08;
/** A flag's number needs this share of the plot's width. One that has no room is left out. */
const NUMBER_SHARE = 0.045;

export interface ProfileChart {
  show(report: RoadReport, markedMeters: number | null): void;
}

function speedGradient({ ctx, bbox }: uPlot): CanvasGradient {
  const bottom = bbox.top + bbox.height || 0;
  const gradient = ctx.createLinearGradient(0, bottom, 0, bottom - (bbox.height / HEADROOM || 0));
  for (const [band, colour] of SPEED_COLOURS.entries())
    gradient.addColorStop(band / (SPEED_COLOURS.length - 1), colour);
  return gradient;
}

function numbersOf(flags: readonly Flag[], lengthMeters: number): HTMLElement[] {
  let freeShare = 0;
  return flags.flatMap(({ kind, meters }, index) => {
    const share = Math.max(meters / lengthMeters, freeShare);
    if (share > Math.min(meters / lengthMeters + NUMBER_SHARE, 1)) return [];
    freeShare = share + NUMBER_SHARE;
    const number = element('b', `flag-number flag-${kind}`, String(index + 1));
    number.style.left = `${100 * share}%`;
    return number;
  });
}

export function createProfileChart(holder: HTMLElement, mark: (meters: number | null) => void): ProfileChart {
  const numbers = element('div');
  const marker = element('span', 'marker');
  let shown: RoadReport | undefined;
  const sprint = (): number => (shown ? topSpeedOf(shown.run.plan.tuning, 'Sprint') : 1);
  const points = { show: false };
  // The colours of height and endurance are also in the key, in road-test.css.
  const plot = createPlot(holder, {
    padding: [16, 12, 0, 0],
    scales: {
      x: { time: false },
      y: { range: () => [0, HEADROOM * sprint()] },
      height: { range: (_, min, max) => [min - 1, min + 1.5 * Math.max(max - min, LEAST_HEIGHT_RANGE_METERS)] },
      endurance: { range: [0, 1.25 * FULL_ENDURANCE] },
    },
    axes: [
      {
        ...PLOT_AXIS,
        size: 18,
        gap: 2,
        space: 70,
        grid: PLOT_GRID,
        values: (_, splits) => splits.map((at) => `${at} m`),
      },
      { ...PLOT_AXIS, size: 34, gap: 3, space: 22, grid: PLOT_GRID },
    ],
    series: [
      {},
      {
        scale: 'height',
        stroke: '#7d8a9c',
        fill: '#4a556680',
        fillTo: ({ scales }) => scales.height?.min ?? 0,
        points,
      },
      { scale: 'endurance', stroke: '#c9a6ff', width: 1.25, dash: [4, 3], points },
      { scale: 'y', stroke: speedGradient, width: 2, points },
    ],
  });
  plot.over.append(numbers, marker);
  plot.over.addEventListener('pointermove', ({ clientX }) => {
    const { left, width } = plot.over.getBoundingClientRect();
    if (shown) mark(clamp((clientX - left) / width, 0, 1) * shown.run.track.lengthMeters);
  });
  plot.over.addEventListener('pointerleave', () => mark(null));

  return {
    show(report, markedMeters) {
      const { track, samples } = report.run;
      if (report !== shown) {
        shown = report;
        plot.setData([
          track.stations.map(({ meters }) => meters),
          report.run.points.map(({ y }) => y),
          samples.map((sample) => sample?.endurance ?? null),
          samples.map((sample) => sample?.metersPerSecond ?? null),
        ]);
        numbers.replaceChildren(...numbersOf(report.flags, track.lengthMeters));
      }
      marker.hidden = markedMeters === null;
      marker.style.left = `${100 * clamp((markedMeters ?? 0) / track.lengthMeters, 0, 1)}%`;
    },
  };
}
