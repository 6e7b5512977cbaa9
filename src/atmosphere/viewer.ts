import { SunMedium } from 'lucide';
import { linearScale, type NumberParam, type SliderScale } from '../common/params';
import { formatFixed } from '../common/text';
import { getParam, paramOf, setParam, watch, type State, type Store } from '../store';
import { button, element } from '../ui/dom';
import { sliderRow, type ViewerPage } from '../ui/viewer';
import { metersTo } from './core';
import { lookOf } from './model';
import { clockTimeOf, dayAsGradient } from './panel/day';
import { shown } from './shown';

/** All that the sheet changes. Setting the fog or the FOV leaves clear view, so that comes last. */
const IDS = ['sky.hour', 'fog.start', 'frustum.fov', 'view.clear'];
const FOV_DEGREES = { min: 20, max: 110 };
/** The slider stops this far along the way to the fog's end, past which the fog would be inverted. */
const LAST_START_SHARE = 0.98;

function timeRow(store: Store): HTMLElement {
  const describe = ({ level }: State): string => clockTimeOf(level.atmosphere.hour);
  const row = sliderRow(store, { id: 'sky.hour', label: 'Time of day', describe, steps: 24 * 12 });
  row.style.setProperty('--track', dayAsGradient());
  return row;
}

function fovRow(store: Store): HTMLElement {
  const row = sliderRow(store, {
    id: 'frustum.fov',
    label: 'Field of view',
    describe: (state) => `${formatFixed(lookOf(state).fovDegrees, 0)}°`,
    scaleOf: () => linearScale(FOV_DEGREES.min, FOV_DEGREES.max),
    steps: FOV_DEGREES.max - FOV_DEGREES.min,
  });
  // In the editor a new FOV brings the fog back. A reader would take that for a fault.
  let wasClear = false;
  row.addEventListener('input', () => (wasClear = store.getState().ui.clearView), { capture: true });
  row.addEventListener('input', () => setParam(store, 'view.clear', wasClear));
  return row;
}

function fogRows(store: Store): HTMLElement[] {
  const start = paramOf(store, 'fog.start') as NumberParam<State>;
  const opening = lookOf(store.getState());
  function scaleOf(state: State): SliderScale {
    const whole = (start.slider as (state: State) => SliderScale)(state);
    const reach = Math.max(LAST_START_SHARE * whole.toTravel(opening.end), whole.toTravel(opening.start)) || 1;
    return {
      toTravel: (value) => whole.toTravel(value) / reach,
      fromTravel: (travel) => whole.fromTravel(travel * reach),
    };
  }
  function describe(state: State): string {
    const meters = metersTo(lookOf(state), 'start');
    return `${formatFixed(meters, meters < 10 ? 1 : 0)} m`;
  }
  const slider = sliderRow(store, { id: start.id, label: 'Fog begins at', describe, scaleOf });
  const box = Object.assign(element('input'), { type: 'checkbox', role: 'switch' });
  box.addEventListener('change', () => setParam(store, 'view.clear', !box.checked));
  watch(
    store,
    ({ ui }) => ui.clearView,
    (isClear) => {
      box.checked = !isClear;
      slider.classList.toggle('is-off', isClear);
    },
  );
  return [element('label', 'switch', 'Fog', box), slider];
}

function resetButton(store: Store): HTMLElement {
  const opening = IDS.map((id) => [id, getParam(store, id)] as const);
  const reset = button({
    label: 'Back to how it was sent',
    run: () => opening.forEach(([id, value]) => setParam(store, id, value)),
  });
  reset.className = 'quiet';
  watch(
    store,
    () => opening.every(([id, value]) => getParam(store, id) === value),
    (isAsSent) => (reset.disabled = isAsSent),
  );
  return reset;
}

export const viewer: ViewerPage = {
  ...shown,
  offer: ({ store }) => ({
    dock: [
      {
        label: 'Light and fog',
        help: 'Try another time of day, fog or field of view',
        icon: SunMedium,
        order: 40,
        sheet: element('div', 'rows', timeRow(store), ...fogRows(store), fovRow(store), resetButton(store)),
      },
    ],
  }),
};
