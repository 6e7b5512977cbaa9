import type GUI from 'lil-gui';
import { FLIGHT_PURPOSES } from '../../common/purpose';
import { hasThingTool, isPlacing } from '../../placement/model';
import { selectedOfKind, suits, updateUi, watch, type State, type Store } from '../../store';
import { commandButton } from '../../ui/command-button';
import { chooser } from '../../ui/dom';
import type { PageContext } from '../../ui/page';
import { addRow, bindParams, showWhile } from '../../ui/panel';
import { addChoice } from '../../ui/rows';
import {
  DOWNLOAD_FLY_GRID,
  EDIT_ROUTE,
  EXPERIMENT_COMMANDS,
  FLYER_KIND,
  flyerInFocus,
  holdsHeight,
  NO_FLYER,
} from '../model';
import { COPY_JASS } from './copy-jass';
import { isProfileShown } from './profile-card';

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

function addFlyerRows(panel: GUI, context: PageContext): void {
  const { store } = context;
  const hasFlyer = (state: State): boolean => flyerInFocus(state) !== undefined;
  showWhile(store, hasFlyer, [
    addChoice(panel, 'Flyer', flyerChooser(store)),
    ...bindParams(panel, store, ['flyer.height', 'flyer.speed', 'flyer.holds']),
  ]);
  showWhile(store, holdsHeight, bindParams(panel, store, ['flyer.hold']));
  showWhile(store, hasFlyer, [
    ...bindParams(panel, store, ['fly.profile', 'fly.foot']),
    addRow(panel, 'calls', commandButton(context, EDIT_ROUTE), commandButton(context, COPY_JASS)),
  ]);
  showWhile(store, (state) => !hasFlyer(state), [addRow(panel, 'help', NO_FLYER)]);
}

/** In Place mode the panel makes way again for the rows of another tool, or of another selection. */
function leads(state: State): boolean {
  const isAboutFlyer = hasThingTool(state.ui) && selectedOfKind(state, FLYER_KIND) !== undefined;
  return isProfileShown(state) && (isAboutFlyer || !isPlacing(state));
}

export function addFlightPanel(context: PageContext): void {
  const { store, panels } = context;
  const isShown = ({ level }: State): boolean =>
    suits({ purposes: FLIGHT_PURPOSES }, level) || level.flight.flyers.length > 0;
  const panel = panels.add({ title: 'Fly height', order: 50, leadsWhile: leads, isShown });
  bindParams(panel, store, ['fly.model']);
  const engineRows = bindParams(panel, store, ['fly.maximizeRadius', 'fly.smoothLevels', 'fly.treeHeight']);
  showWhile(store, ({ level, ui }) => level.flight.rules.model === 'engine' || ui.showsModelGap, engineRows);
  bindParams(panel, store, ['overlay.lurches']);
  addFlyerRows(panel, context);

  const experiments = panel.addFolder("The article's experiments").close();
  const downloadGrid = commandButton(context, DOWNLOAD_FLY_GRID);
  downloadGrid.className = 'plain';
  addRow(experiments, 'calls', ...EXPERIMENT_COMMANDS.map((command) => commandButton(context, command)), downloadGrid);
}
