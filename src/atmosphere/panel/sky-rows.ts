// The rows for the sun and the clouds.
import type GUI from 'lil-gui';
import type { Store } from '../../store';
import { NumberControl } from '../../ui/number-control';
import { bindParams } from '../../ui/panel';
import { skyOf, STOCK_ATMOSPHERE } from '../core';

const DIMMED = [135, 130, 160];

function clockTimeOf(hour: number): string {
  const minutes = Math.round(60 * hour);
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`;
}

/** The colours of a day from midnight to midnight, dim enough to read white text on. */
function dayAsGradient(): string {
  const stops = Array.from({ length: 25 }, (_, hour) => {
    const { horizon } = skyOf({ ...STOCK_ATMOSPHERE, hour });
    return `rgb(${horizon.map((share, channel) => Math.round(share * DIMMED[channel]!)).join(' ')})`;
  });
  return `linear-gradient(to right, ${stops.join(', ')})`;
}

export function addTimeOfDay(panel: GUI, store: Store): void {
  const [control] = bindParams(panel, store, ['sky.hour']);
  if (!(control instanceof NumberControl)) return;
  control.showInSlider(({ level }) => clockTimeOf(level.atmosphere.hour));
  control.domElement.classList.add('time-of-day');
  control.domElement.style.setProperty('--day', dayAsGradient());
}
