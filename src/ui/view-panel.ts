import { qualityInEffect, type Quality, type Store } from '../store';
import { addReadout, bindParams, createPanel } from './panel';

export function addViewPanel(store: Store, deviceQuality: Quality): void {
  const panel = createPanel(store, 'View and clock');
  bindParams(panel, store, ['view.quality']);
  addReadout(panel, store, 'In effect', ({ ui }) => {
    const quality = qualityInEffect(ui, deviceQuality);
    return `${quality[0]!.toUpperCase()}${quality.slice(1)}${deviceQuality === 'low' ? ', on software WebGL' : ''}`;
  });
  bindParams(panel, store, ['clock.rate']);
  addReadout(panel, store, 'Tick', ({ sim }) => String(sim.tick));
}
