import type uPlot from 'uplot';
import { haveSameItems } from '../../../common/memo';
import { formatDecimal } from '../../../common/text';
import type { Store } from '../../../store';
import { chooser, element, setText } from '../../../ui/dom';
import { createPlot, PLOT_AXIS, PLOT_GRID } from '../../../ui/plot';
import { channelOf, CHANNELS_PER_PIECE, channelValue, mostActiveChannel, type Take } from '../../core';
import { updateBench } from '../../model';
import type { Pane } from './pane';

const SHOWN_FRAMES = 120;
/** Where the plot chooses for itself, it judges by the take's first second, and then stays put. */
const JUDGED_FRAMES = 30;
const CHANNELS = Array.from(
  { length: CHANNELS_PER_PIECE },
  (_, channel) => [String(channel), `${channelOf(channel).verb} ${'xyz'[channel % 3]!}-axis`] as const,
);

/** One channel of one piece, over the loop or the frames around the present. */
export function createPlotPane(store: Store): Pane {
  const pieces = chooser('Piece', (piece) => updateBench(store, { piece: Number(piece) }));
  const channels = chooser('Axis', (channel) =>
    updateBench(store, { piece: pieces.root.selectedIndex, plotChannel: Number(channel) }),
  );
  const holder = element('div', 'plot');
  const readout = element('span', 'readout');
  const axis = { ...PLOT_AXIS, grid: PLOT_GRID };
  let plot: uPlot | undefined;
  let judged: { inputs: readonly unknown[]; channel: number } | undefined;

  function mostActiveIn({ sim, frames }: Take, piece: number | null): number {
    const first = frames.slice(0, JUDGED_FRAMES);
    const inputs = [sim.rig.model, piece, ...first];
    if (!judged || !haveSameItems(judged.inputs, inputs))
      judged = { inputs, channel: mostActiveChannel(sim.rig.model, first, piece) };
    return judged.channel;
  }

  return {
    root: element('div', 'pane plotting', element('div', 'actions', pieces.root, channels.root, readout), holder),
    show({ ui: { bench } }, take) {
      const { sim, frames } = take;
      const { model } = take.sim.rig;
      const channel =
        bench.piece !== null && bench.plotChannel !== null
          ? CHANNELS_PER_PIECE * bench.piece + bench.plotChannel
          : mostActiveIn(take, bench.piece);
      pieces.show(
        model.pieces.map(({ name }, piece) => [String(piece), name]),
        String(channelOf(channel).piece),
      );
      channels.show(CHANNELS, String(channel % CHANNELS_PER_PIECE));
      plot ??= createPlot(holder, {
        scales: {
          x: { time: false },
          y: { range: (_, min, max) => [min - 0.1 * (max - min || 10), max + 0.1 * (max - min || 10)] },
        },
        axes: [
          { ...axis, size: 24, incrs: [1, 2, 5, 10, 30, 60, 150, 300, 900, 3000] },
          { ...axis, size: 42 },
        ],
        series: [
          {},
          { stroke: '#f2c16b', width: 2, points: { show: false } },
          { stroke: '#fff', points: { show: true, size: 9, fill: '#fff' } },
        ],
      });
      const end = Math.max(Math.min(sim.frame + SHOWN_FRAMES / 2, frames.length - 1), SHOWN_FRAMES);
      const [from, to] = bench.loop ?? [end - SHOWN_FRAMES, end];
      const shownFrames = Array.from({ length: to - from + 1 }, (_, index) => from + index);
      const valueAt = (frame: number): number | null =>
        frames[frame] ? channelValue(model, frames[frame], channel) : null;
      plot.setData([
        shownFrames,
        shownFrames.map(valueAt),
        shownFrames.map((frame) => (frame === sim.frame ? valueAt(frame) : null)),
      ]);
      setText(
        readout,
        `${formatDecimal(valueAt(sim.frame) ?? 0, 2)}${channelOf(channel).verb === 'move' ? ' elmos' : '°'}`,
      );
    },
  };
}
