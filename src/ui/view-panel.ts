import { pixelRatioOf } from '../render/quality';
import { qualityInEffect } from '../store';
import type { PageContext } from './page';
import { addReadout, bindParams } from './panel';

export function addViewPanel({ store, panels, deviceQuality }: PageContext): void {
  const panel = panels.add({ title: 'Quality', order: 80 });
  bindParams(panel, store, ['view.quality']);
  addReadout(panel, store, 'In effect', ({ ui }) => {
    const quality = qualityInEffect(ui, deviceQuality);
    const name = `${quality[0]!.toUpperCase()}${quality.slice(1)}`;
    if (deviceQuality === 'low') return `${name}, on software WebGL`;
    const percent = Math.round((100 * pixelRatioOf(ui, quality, true)) / devicePixelRatio);
    return percent < 100 ? `${name}, ${percent}% resolution` : name;
  });
  bindParams(panel, store, ['clock.rate']);
  addReadout(panel, store, 'Tick', ({ sim }) => String(sim.tick));
}
