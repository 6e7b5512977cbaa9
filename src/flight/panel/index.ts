import type GUI from 'lil-gui';
import { messageOf } from '../../common/errors';
import { counted } from '../../common/text';
import {
  airspaceOf,
  flyerInFocus,
  FLY_GRID_EXTENSION,
  notify,
  openExperiment,
  presentHeightUnits,
  select,
  setParam,
  updateUi,
  watch,
  type Store,
} from '../../store';
import { button, chooser, offerDownload } from '../../ui/dom';
import { addRow, bindParams, showWhile, type PanelActions } from '../../ui/panel';
import { addChoice } from '../../ui/rows';
import { correctionsAsJass, EXPERIMENTS, type ExperimentName } from '../core';
import { addExplanationCard } from './explanation-card';
import { addProfileCard } from './profile-card';

function flyerChooser(store: Store): HTMLElement {
  const list = chooser('Flyer', (index) => updateUi(store, { flyerIndex: Number(index) }));
  function show(): void {
    const state = store.getState();
    list.show(
      state.level.flight.flyers.map(({ name }, index) => [String(index), name]),
      String(flyerInFocus(state)?.index),
    );
  }
  watch(store, ({ level }) => level.flight, show);
  watch(store, ({ ui }) => ui.flyerIndex, show);
  return list.root;
}

async function copyJass(store: Store): Promise<void> {
  const state = store.getState();
  const flyer = flyerInFocus(state)?.flyer;
  if (!flyer) return;
  const holdUnits = presentHeightUnits(state);
  const { text, points, negatives } = correctionsAsJass(airspaceOf(state.level), flyer, holdUnits);
  const download = { label: 'Download', run: () => offerDownload(new Blob([text]), 'route.j') };
  try {
    await navigator.clipboard.writeText(text);
    notify(store, 'info', `Copied ${counted(points, 'point')} as JASS, to keep ${flyer.name} at ${holdUnits} u.`);
  } catch (error) {
    notify(store, 'error', `The browser would not copy the JASS: ${messageOf(error)}`, download);
  }
  if (negatives > 0)
    notify(
      store,
      'warning',
      `At ${counted(negatives, 'point')} the fly surface is above ${holdUnits} u, so the fly height there is negative.`,
    );
}

function editRoute(store: Store): void {
  setParam(store, 'mode', 'place');
  setParam(store, 'place.tool', 'select');
  select(store, { kind: 'flyer', index: flyerInFocus(store.getState())?.index ?? 0 });
}

export function addFlightPanel(panel: GUI, store: Store, actions: PanelActions): void {
  const [, ...engineOnly] = bindParams(panel, store, [
    'fly.model',
    'fly.maximizeRadius',
    'fly.smoothLevels',
    'fly.treeHeight',
  ]);
  showWhile(store, ({ level, ui }) => level.flight.rules.model === 'engine' || ui.overlays.difference, engineOnly);

  const flyerRows = [
    addChoice(panel, 'Flyer', flyerChooser(store)),
    ...bindParams(panel, store, ['flyer.height', 'flyer.speed', 'flyer.holds']),
  ];
  showWhile(
    store,
    (state) => (flyerInFocus(state)?.flyer.holdUnits ?? null) !== null,
    bindParams(panel, store, ['flyer.hold']),
  );
  flyerRows.push(
    ...bindParams(panel, store, ['fly.profile', 'fly.foot']),
    addRow(
      panel,
      'calls',
      button({ label: 'Edit route', help: 'Move its points in Place mode', run: () => editRoute(store) }),
      button({
        label: 'Copy JASS',
        help: 'Copy the fly heights that would keep it at its present absolute height',
        run: () => void copyJass(store),
      }),
    ),
  );
  showWhile(store, (state) => flyerInFocus(state) !== undefined, flyerRows);
  showWhile(store, (state) => !flyerInFocus(state), [
    addRow(panel, 'help', 'There is no flyer. Add one in Place mode.'),
  ]);

  addRow(panel, 'help', "The article's experiments");
  const scenes = (Object.keys(EXPERIMENTS) as ExperimentName[]).map((name) =>
    button({ label: EXPERIMENTS[name].label, help: EXPERIMENTS[name].finding, run: () => openExperiment(store, name) }),
  );
  const grid = button({
    label: 'Grid as CSV',
    help: 'Download the fly height of every node',
    run: () => actions.download(FLY_GRID_EXTENSION),
  });
  addRow(panel, 'calls', ...scenes, Object.assign(grid, { className: 'plain' }));

  addExplanationCard(store);
  addProfileCard(store);
}
