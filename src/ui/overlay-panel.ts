import type GUI from 'lil-gui';
import { formatDecimal } from '../common/text';
import { DIFFERENCE_COLOURS, FULL_DIFFERENCE_CELLS, FULL_LIFT_CELLS, LIFT_COLOURS } from '../flight/core';
import { contourMetersOf, OVERLAY_SWITCHES, paramOf, toggleParam, watch, type State, type Store } from '../store';
import { SLOPE_COLOURS, WARCRAFT_UNITS_PER_METER } from '../terrain/core';
import { element, setText } from './dom';
import { addReadout, addRow, bindParams, showWhile } from './panel';
import { toggleButton } from './toggle-button';

const SWITCH_IDS = [...Object.keys(OVERLAY_SWITCHES).map((name) => `overlay.${name}`), 'fly.nodes', 'fly.labels'];

const inUnits = ({ level }: State, cells: number): string =>
  `${formatDecimal(cells * level.terrain.cellMeters * WARCRAFT_UNITS_PER_METER, 0)} u`;

function addLegend(
  panel: GUI,
  store: Store,
  colours: readonly string[],
  describe: (state: State) => string,
): HTMLElement {
  const low = element('span');
  const ramp = element('span', 'ramp');
  const high = element('span');
  ramp.style.background = `linear-gradient(to right, ${colours.join()})`;
  watch(store, describe, (ends) => [low, high].forEach((end, index) => setText(end, ends.split('|')[index]!)));
  return addRow(panel, 'legend', low, ramp, high);
}

export function addOverlayPanel(panel: GUI, store: Store): void {
  const chips = SWITCH_IDS.map(paramOf).map(({ id, label, help, read }) =>
    toggleButton(store, (state) => read(state) === true, { label, help, run: () => toggleParam(store, id) }),
  );
  addRow(panel, 'calls chips', ...chips);

  showWhile(store, ({ ui }) => ui.overlays.contours, bindParams(panel, store, ['overlay.contourInterval']));
  showWhile(store, ({ ui }) => ui.overlays.contours && ui.overlays.contourMeters === 0, [
    addReadout(panel, store, '', (state) => `Fitted: every ${contourMetersOf(state)} m`),
  ]);
  const slopeStops = [...SLOPE_COLOURS.slice(0, -2), `${SLOPE_COLOURS.at(-2)!} 80%`, `${SLOPE_COLOURS.at(-1)!} 80%`];
  showWhile(store, ({ ui }) => ui.overlays.slope, [
    ...bindParams(panel, store, ['overlay.steepLimit']),
    addLegend(panel, store, slopeStops, ({ ui }) => `Slope 0°|over ${ui.overlays.steepDegrees}°`),
  ]);
  showWhile(store, ({ ui }) => ui.overlays.lift || ui.showsFlyNodes, [
    addLegend(panel, store, LIFT_COLOURS, (state) => `Lift 0|${inUnits(state, FULL_LIFT_CELLS)}`),
  ]);
  const gapStops = [DIFFERENCE_COLOURS.lower, '#6b6f6a', DIFFERENCE_COLOURS.higher];
  showWhile(store, ({ ui }) => ui.overlays.difference, [
    addLegend(
      panel,
      store,
      gapStops,
      (state) => `Engine −${inUnits(state, FULL_DIFFERENCE_CELLS)}|+${inUnits(state, FULL_DIFFERENCE_CELLS)}`,
    ),
  ]);
}
