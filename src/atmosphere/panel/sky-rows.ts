// The rows for the sun and the clouds.
import type GUI from 'lil-gui';
import type { Store } from '../../store';
import { NumberControl } from '../../ui/number-control';
import { bindParams } from '../../ui/panel';
import { skyOf, STOCK_ATMOSPHERE } from '../core';

function clockTimeOf(hour: number): string {
  const minutes = Math.round(60 * hour);
  return `${Math.floor(minutes / 60)}:${String(minutes % 60).padStart(2, '0')}`;
}

/** The colours of a day from midnight to midnight, dim enough to read white text on. */
function dayAsGradient(): string {
  const stops = Array.from({ length: 49 }, (_, halfHours) => {
    const { horizon, zenith } = skyOf({ ...STOCK_ATMOSPHERE, hour: halfHours / 2 });
    const isWarm = horizon[0] > horizon[2];
    return `rgb(${(isWarm ? horizon : zenith).map((share) => Math.round(170 * share)).join(' ')})`;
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
