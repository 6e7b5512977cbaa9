// The simple panel: a few sliders that drive the graph, for people who never open it.
import type GUI from 'lil-gui';
import { ChartSpline, Dices, Workflow } from 'lucide';
import { planetOf, setParam, updatePlanetUi, type Store } from '../../store';
import { button, type ButtonSpec } from '../../ui/dom';
import { addRow, showWhile } from '../../ui/panel';
import { toggleButton } from '../../ui/toggle-button';
import { DIALS, hasDial, SEED_RANGE, type PlanetUi } from '../core';
import { createPlanetPanel } from './controls';
import { bindPlanetParams } from './preset-resets';
import { addPresetRows } from './presets';
import { addSurveyRows } from './survey-rows';

export function addWorldPanel(store: Store): GUI {
  const panel = createPlanetPanel(store, 'Planet');
  addPresetRows(panel, store);

  const [seed] = bindPlanetParams(panel, store, ['planet.seed']);
  const roll = (): void => setParam(store, 'planet.seed', Math.ceil(Math.random() * SEED_RANGE.max));
  const dice = button({ label: 'Roll', help: 'Another world of the same kind', icon: Dices, run: roll });
  seed!.$widget.querySelector('.track')!.append(Object.assign(dice, { className: 'roll' }));

  for (const dial of DIALS)
    showWhile(store, (state) => hasDial(planetOf(state), dial), bindPlanetParams(panel, store, [`planet.${dial}`]));
  const hint = `Constants named ${new Intl.ListFormat('en-GB').format(DIALS)} in the graph get sliders here.`;
  showWhile(store, (state) => !DIALS.some((dial) => hasDial(planetOf(state), dial)), [addRow(panel, 'help', hint)]);
  bindPlanetParams(panel, store, ['planet.fourth']);
  addSurveyRows(panel, store);

  const drawerButton = (drawer: PlanetUi['drawer'], spec: Omit<ButtonSpec, 'run'>): HTMLElement =>
    toggleButton(store, ({ ui }) => ui.planet.drawer === drawer, {
      ...spec,
      run: () => updatePlanetUi(store, { drawer: store.getState().ui.planet.drawer === drawer ? null : drawer }),
    });
  addRow(
    panel,
    'calls',
    drawerButton('graph', { label: 'Graph', help: 'Edit the function graph that makes this planet', icon: Workflow }),
    drawerButton('section', {
      label: 'Cross-section',
      help: 'See how World Position and Surface Pos differ, in a slice through the chosen place',
      icon: ChartSpline,
    }),
  );
  return panel;
}
