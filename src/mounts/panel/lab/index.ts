// The card under a ride: gauges, and the tuning lab's four panes.
import { watch, type State } from '../../../store';
import { commandButton } from '../../../ui/command-button';
import { byId, element } from '../../../ui/dom';
import { makeResizable } from '../../../ui/drawer';
import type { PageContext } from '../../../ui/page';
import { LAB_TABS, type LabTab } from '../../core';
import { FOLD_LAB, isRiding, labTabCommand } from '../../model';
import { createGauges } from './gauges';
import type { Pane } from './pane';
import { createReplayPane } from './replay';
import { createSpeedPane } from './speed';
import { createSpeedPlotter } from './speed-plot';
import { createStickPane } from './stick';
import { createTablesPane } from './tables';

export function addLab(context: PageContext): void {
  const { store, loader } = context;
  const addSpeedPlot = createSpeedPlotter(loader);
  const panes: Record<LabTab, Pane> = {
    speed: createSpeedPane(store, addSpeedPlot),
    tables: createTablesPane(context),
    stick: createStickPane(store),
    replay: createReplayPane(context, addSpeedPlot),
  };
  const gauges = createGauges();
  const tabs = (Object.keys(LAB_TABS) as LabTab[]).map((tab) =>
    commandButton(context, labTabCommand(tab), { label: LAB_TABS[tab] }),
  );
  const fold = commandButton(context, FOLD_LAB, { isIconOnly: true });
  const header = element('header', '', ...gauges.elements, element('nav', '', ...tabs, fold));
  const card = element('section', 'card ride', header, ...Object.values(panes).map(({ root }) => root));
  card.ariaLabel = 'The ride';
  byId('drawer').append(card);
  makeResizable(store, card, 'lab');

  function show(state: State | null): void {
    card.hidden = !state;
    if (!state) return;
    card.dataset.tab = state.ui.ride.tab;
    gauges.show(state);
    for (const [tab, pane] of Object.entries(panes)) {
      pane.root.hidden = tab !== state.ui.ride.tab;
      if (!pane.root.hidden) pane.show(state);
    }
  }
  watch(store, (state) => (isRiding(state) ? state : null), show);
}
