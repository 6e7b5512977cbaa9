import { formatDecimal } from '../../common/text';
import { watch, type Store } from '../../store';
import { WARCRAFT_UNITS_PER_METER } from '../../terrain/core';
import { element, setText } from '../../ui/dom';
import { addRow, bindParams, createPanel } from '../../ui/panel';
import { FLIGHT_PARAMS, FULL_LIFT_CELLS, LIFT_COLOURS } from '../core';

export function addFlightPanel(store: Store): void {
  const panel = createPanel(store, 'Fly height', 'sculpt');
  bindParams(panel, store, ['fly.labels', 'fly.nodes']);

  const [ramp, full] = [element('span', 'ramp'), element('span')];
  ramp.style.background = `linear-gradient(to right, ${LIFT_COLOURS.join()})`;
  const legend = addRow(panel, 'legend', element('span', '', 'Lift 0'), ramp, full);
  watch(
    store,
    ({ ui }) => ui.showsFlyNodes,
    (isShown) => (legend.hidden = !isShown),
  );
  watch(
    store,
    ({ level }) => level.terrain.cellMeters * FULL_LIFT_CELLS,
    (meters) => {
      setText(full, `${formatDecimal(meters * WARCRAFT_UNITS_PER_METER, 0)} u · ${formatDecimal(meters, 1)} m`);
    },
  );

  bindParams(
    panel.addFolder('Flyers').close(),
    store,
    FLIGHT_PARAMS.map(({ id }) => id),
  );
}
