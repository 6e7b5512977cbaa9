import type GUI from 'lil-gui';
import { qualityInEffect, type Quality, type Store } from '../store';
import { addReadout, bindParams } from './panel';

export function addViewPanel(panel: GUI, store: Store, deviceQuality: Quality): void {
  bindParams(panel, store, ['view.quality']);
  addReadout(panel, store, 'In effect', ({ ui }) => {
    const quality = qualityInEffect(ui, deviceQuality);
    return `${quality[0]!.toUpperCase()}${quality.slice(1)}${deviceQuality === 'low' ? ', on software WebGL' : ''}`;
  });
  bindParams(panel, store, ['clock.rate']);
  addReadout(panel, store, 'Tick', ({ sim }) => String(sim.tick));
}
