import { messageOf } from '../../common/errors';
import { formatFixed } from '../../common/text';
import { notify, watch, type State, type Store } from '../../store';
import { byId, element, setText } from '../../ui/dom';
import { CENTIMETERS_PER_METER, currentMode, FULL_ENDURANCE, tuningOf } from '../core';

/** Speed, modes and endurance, beside the plot. It is open while riding, and loads the plot on the first ride. */
export function addRideDrawer(store: Store): void {
  const [speed, metric, modes, endurance] = [
    element('strong'),
    element('span'),
    element('div', 'modes'),
    element('meter'),
  ];
  Object.assign(endurance, { max: FULL_ENDURANCE, ariaLabel: 'Endurance' });
  const gauges = [element('div', 'speed', speed, ' cm/s'), metric, modes, element('label', '', 'Endurance', endurance)];
  const holder = Object.assign(element('div', 'plot'), {
    role: 'img',
    ariaLabel: 'Speed over the last twelve seconds',
  });
  const drawer = Object.assign(element('section', 'card ride', element('div', 'gauges', ...gauges), holder), {
    ariaLabel: 'The ride',
  });
  byId('drawer').append(drawer);

  let redrawPlot: (() => void) | undefined;
  let loading: Promise<unknown> | undefined;
  async function loadPlot(): Promise<void> {
    redrawPlot = (await import('./speed-plot')).createSpeedPlot(holder, store.getState);
    redrawPlot();
  }

  function show({ level, sim }: State): void {
    const { speedCmPerSecond, target, endurance: left, isExhausted } = sim.mount.motion;
    const current = currentMode(tuningOf(level.mounts.tables), speedCmPerSecond);
    setText(speed, formatFixed(speedCmPerSecond, 0));
    setText(metric, `${formatFixed(speedCmPerSecond / CENTIMETERS_PER_METER, 1)} m/s`);
    setText(modes, `${current === target ? current : `${current} → ${target}`}${isExhausted ? ', winded' : ''}`);
    endurance.value = left;
    redrawPlot?.();
  }

  watch(
    store,
    ({ ui, simRevision }) => (ui.mode === 'ride' ? simRevision : null),
    (revision) => {
      drawer.hidden = revision === null;
      if (drawer.hidden) return;
      loading ??= loadPlot().catch((error: unknown) =>
        notify(store, 'error', `The speed plot did not load: ${messageOf(error)}`),
      );
      show(store.getState());
    },
  );
}
