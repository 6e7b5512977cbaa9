import type uPlot from 'uplot';
import { WARCRAFT_UNITS_PER_METER, type LengthUnit } from '../../terrain/core';
import { element } from '../../ui/dom';
import { createPlot, PLOT_AXIS, PLOT_GRID } from '../../ui/plot';
import { clearanceOf, lurchInWords, type Flyer, type Lurch, type Profile, type ProfileSample } from '../core';

export interface ProfilePlot {
  /** `lengthUnit` is for the way flown. Heights are always in Warcraft units. */
  show(flyer: Flyer, profile: Profile, showsFoot: boolean, travelledMeters: number, lengthUnit: LengthUnit): void;
}

const toBottom = (plot: uPlot): number => plot.scales.y?.min ?? 0;
const line = (stroke: string, width: number, more: uPlot.Series = {}): uPlot.Series => ({
  stroke,
  width,
  points: { show: false },
  ...more,
});

/** In the order that they are drawn. The colours of those with a key are also in flight.css. */
const CURVES: readonly [uPlot.Series, (sample: ProfileSample, showsFoot: boolean) => number | null][] = [
  [line('#4d9fe0', 1, { fill: '#2a6aa8', fillTo: toBottom }), (sample) => sample.surfaceMeters],
  [line('#8fbf62', 1.5, { fill: '#3d5636', fillTo: toBottom }), (sample) => sample.groundMeters],
  [line('#ffb62e', 1.5), (sample) => sample.naturalMeters],
  [line('#8ec5ff', 1.5, { dash: [5, 4] }), (sample, showsFoot) => (showsFoot ? sample.footMeters : null)],
  [line('#ffffff', 2), (sample) => sample.pathMeters],
  [line('#ff4d42', 4), (sample) => (clearanceOf(sample) < 0 ? sample.pathMeters : null)],
];

/** Where a flag's words may stand. The first is best: the open air before a climb, and behind a drop. */
const SIDES = { climb: ['before', 'over', 'after'], drop: ['after', 'over', 'before'] };

const touches = (a: DOMRect, b: DOMRect): boolean =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

/** The steepest flags come first. One that finds no room for its words keeps only its dot. */
function arrangeFlags(flags: HTMLElement, lurches: readonly Lurch[], room: DOMRect): void {
  const taken: DOMRect[] = [];
  for (const [index, { slope }] of lurches.entries()) {
    const flag = flags.children[index]!;
    const fits = SIDES[slope > 0 ? 'climb' : 'drop'].some((side) => {
      flag.className = `flag ${side}`;
      const area = flag.getBoundingClientRect();
      return area.left >= room.left && area.right <= room.right && !taken.some((other) => touches(area, other));
    });
    if (fits) taken.push(flag.getBoundingClientRect());
    else flag.className = 'flag bare';
  }
}

export function createProfilePlot(holder: HTMLElement): ProfilePlot {
  const flags = element('div');
  const head = element('span', 'playhead');
  let shown: { profile: Profile; showsFoot: boolean; lengthUnit: LengthUnit } | undefined;
  const withUnit = (unit: () => string) => (_: uPlot, splits: number[]) =>
    splits.map((value) => `${value.toLocaleString('en')} ${unit()}`);
  const plot = createPlot(holder, {
    padding: [6, 22, 0, 0],
    scales: {
      x: { time: false },
      y: { range: (_, min, max) => [min - 0.06 * (max - min) - 8, max + 0.24 * (max - min) + 8] },
    },
    axes: [
      {
        ...PLOT_AXIS,
        size: 22,
        gap: 2,
        space: 80,
        grid: PLOT_GRID,
        values: withUnit(() => shown?.lengthUnit.symbol ?? ''),
      },
      { ...PLOT_AXIS, size: 62, space: 24, grid: PLOT_GRID, values: withUnit(() => 'u') },
    ],
    series: [{}, ...CURVES.map(([series]) => series)],
  });
  plot.over.append(flags, head);
  const arrange = (): void => arrangeFlags(flags, shown?.profile.lurches ?? [], plot.over.getBoundingClientRect());
  new ResizeObserver(arrange).observe(plot.over);

  /** In shares of the plot, so that it holds at any size. */
  function pin(mark: HTMLElement, travelledMeters: number, meters: number): HTMLElement {
    const share = (value: number, { min, max }: uPlot.Scale = {}): string =>
      `${(100 * (value - min!)) / (max! - min!)}%`;
    mark.style.left = share(travelledMeters * shown!.lengthUnit.perMeter, plot.scales.x);
    mark.style.bottom = share(meters * WARCRAFT_UNITS_PER_METER, plot.scales.y);
    return mark;
  }

  return {
    show(flyer, profile, showsFoot, travelledMeters, lengthUnit) {
      const { samples, lurches } = profile;
      if (shown?.profile !== profile || shown.showsFoot !== showsFoot) {
        shown = { profile, showsFoot, lengthUnit };
        const inUnits = (meters: number | null): number | null => meters && meters * WARCRAFT_UNITS_PER_METER;
        plot.batch(() => {
          plot.setData([
            samples.map((sample) => sample.travelledMeters * lengthUnit.perMeter),
            ...CURVES.map(([, heightOf]) => samples.map((sample) => inUnits(heightOf(sample, showsFoot)))),
          ]);
        });
        flags.replaceChildren(
          ...lurches.map((lurch) => {
            const { pathMeters, naturalMeters } = lurch.sample;
            return pin(
              element('span', 'flag', lurchInWords(lurch, flyer)),
              lurch.sample.travelledMeters,
              flyer.holdUnits === null ? pathMeters : naturalMeters,
            );
          }),
        );
        arrange();
      }
      const lapMeters = samples.at(-1)!.travelledMeters;
      const now = samples[Math.round(((travelledMeters % lapMeters) / lapMeters || 0) * (samples.length - 1))]!;
      pin(head, now.travelledMeters, now.pathMeters);
    },
  };
}
