import type GUI from 'lil-gui';
import { watch, type State, type Store } from '../../store';
import { commandButton } from '../../ui/command-button';
import { element, setText } from '../../ui/dom';
import type { PageContext } from '../../ui/page';
import { addReadout, addRow, bindParams, showWhile } from '../../ui/panel';
import { lengthUnitOf, SLOPE_COLOURS } from '../core';
import { contourMetersOf, OVERLAY_COMMANDS } from '../model';
import type { GroundOverlay, Legend } from '../page-extensions';

const SLOPE_LEGEND: Legend = {
  // The last fifth of the ramp stands for ground past the limit.
  colours: [...SLOPE_COLOURS.slice(0, -2), ...SLOPE_COLOURS.slice(-2).map((colour) => `${colour} 80%`)],
  isShown: ({ ui }) => ui.overlays.slope,
  lowLabel: () => 'Slope 0°',
  highLabel: ({ ui }) => `over ${ui.overlays.steepDegrees}°`,
};

function fittedIntervalInWords(state: State): string {
  const { symbol, perMeter } = lengthUnitOf(state.level);
  return `Fitted: every ${contourMetersOf(state) * perMeter} ${symbol}`;
}

function addLegend(panel: GUI, store: Store, legend: Legend): void {
  function label(describe: (state: State) => string): HTMLElement {
    const span = element('span');
    watch(store, describe, (text) => setText(span, text));
    return span;
  }
  const ramp = element('span', 'ramp');
  ramp.style.background = `linear-gradient(to right, ${legend.colours.join()})`;
  showWhile(store, legend.isShown, [addRow(panel, 'legend', label(legend.lowLabel), ramp, label(legend.highLabel))]);
  // Colours that a key has switched on need their legend in sight.
  store.subscribe(legend.isShown, (isShown) => isShown && panel.open());
}

export function addOverlayPanel(context: PageContext, added: readonly GroundOverlay[]): void {
  const { store, panels } = context;
  const panel = panels.add({ title: 'Overlays', order: 40 });
  const commands = [...OVERLAY_COMMANDS, ...added.flatMap((overlay) => overlay.commands)];
  addRow(panel, 'calls chips', ...commands.map((command) => commandButton(context, command)));

  showWhile(store, ({ ui }) => ui.overlays.contours, bindParams(panel, store, ['overlay.contourInterval']));
  showWhile(store, ({ ui }) => ui.overlays.contours && ui.overlays.contourMeters === 0, [
    addReadout(panel, store, '', fittedIntervalInWords),
  ]);
  showWhile(store, ({ ui }) => ui.overlays.slope, bindParams(panel, store, ['overlay.steepLimit']));
  for (const legend of [SLOPE_LEGEND, ...added.flatMap(({ legends }) => legends)]) addLegend(panel, store, legend);
}
