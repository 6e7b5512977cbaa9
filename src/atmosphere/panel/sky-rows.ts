// The rows for the sun and the clouds.
import type GUI from 'lil-gui';
import type { Store } from '../../store';
import { NumberControl } from '../../ui/number-control';
import { bindParams } from '../../ui/panel';
import { clockTimeOf, dayAsGradient } from './day';

export function addTimeOfDay(panel: GUI, store: Store): void {
  const [control] = bindParams(panel, store, ['sky.hour']);
  if (!(control instanceof NumberControl)) return;
  control.showInSlider(({ level }) => clockTimeOf(level.atmosphere.hour));
  control.domElement.classList.add('time-of-day');
  control.domElement.style.setProperty('--day', dayAsGradient());
}
