import { qualityInEffect } from '../store';
import type { PageContext } from './page';
import { addReadout, bindParams } from './panel';

export function addViewPanel({ store, panels, deviceQuality }: PageContext): void {
  const panel = panels.add({ title: 'Quality', order: 80 });
  bindParams(panel, store, ['view.quality']);
  addReadout(panel, store, 'In effect', ({ ui }) => {
    const quality = qualityInEffect(ui, deviceQuality);
    return `${quality[0]!.toUpperCase()}${quality.slice(1)}${deviceQuality === 'low' ? ', on software WebGL' : ''}`;
  });
  bindParams(panel, store, ['clock.rate']);
  addReadout(panel, store, 'Tick', ({ sim }) => String(sim.tick));
}
