// The atmosphere's drawer. Each tab shows one or two panes side by side.
import { showAtmosphereTab, updateAtmosphereUi, updateRide, watch, type State, type Store } from '../../../store';
import { createCard } from '../../../ui/card';
import { element } from '../../../ui/dom';
import type { PanelActions } from '../../../ui/panel';
import { toggleButton } from '../../../ui/toggle-button';
import '../../../ui/styles/atmosphere.css';
import { ATMOSPHERE_TABS, type AtmosphereTab } from '../../core';
import { keepAndStopButtons } from '../shared';
import { createConsole } from './console';
import { createCopyPane } from './copy';
import { createFunctionList } from './functions';
import type { Pane } from './pane';
import { createRuler } from './ruler';
import { createScriptsPane } from './scripts';
import { createTimeline } from './timeline';

const isOpen = ({ ui }: State): boolean => ui.atmosphere.tab !== 'none' && ui.mode !== 'script' && ui.mode !== 'planet';

export function addAtmosphereDrawer(store: Store, actions: PanelActions): void {
  const scripts = createScriptsPane(store, actions);
  const ruler = createRuler(store);
  const prompt = createConsole(store, scripts.reveal);
  const timeline = createTimeline(store);
  const copy = createCopyPane(store);
  const functions = createFunctionList(store, scripts.reveal);
  const layouts: Record<AtmosphereTab | 'none', readonly Pane[]> = {
    none: [],
    ruler: [ruler],
    console: [prompt, timeline],
    scripts: [scripts, functions],
    timeline: [timeline, functions],
    copy: [copy],
  };
  const panes = [ruler, prompt, scripts, timeline, functions, copy];

  function show(state: State): void {
    const { tab } = state.ui.atmosphere;
    card.root.dataset.tab = tab;
    for (const pane of panes) pane.root.hidden = !layouts[tab].includes(pane);
    for (const pane of layouts[tab]) pane.show(state);
  }

  const card = createCard(store, {
    className: 'atmosphere',
    label: 'Fog, frustum and BSL',
    isOpen,
    dependsOn: ({ level, sim: { run }, ui }) => [
      level.atmosphere,
      run,
      run.orders,
      run.machine.frame,
      run.machine.overrides,
      ui.atmosphere,
      ui.isPaused,
    ],
    show,
    close: () => updateAtmosphereUi(store, { tab: 'none' }),
  });
  const tabs = (Object.keys(ATMOSPHERE_TABS) as AtmosphereTab[]).map((tab) =>
    toggleButton(store, ({ ui }) => ui.atmosphere.tab === tab, {
      label: ATMOSPHERE_TABS[tab],
      run: () => updateAtmosphereUi(store, { tab }),
    }),
  );
  card.title.replaceWith(element('nav', '', ...tabs));
  card.note.after(element('div', 'actions', ...keepAndStopButtons(store)));
  card.body.append(...panes.map(({ root }) => root));

  // Not in the next frame, or the first letters typed would be taken for shortcuts.
  function focusConsole(): void {
    card.root.hidden = false;
    show(store.getState());
    prompt.focus();
  }
  watch(
    store,
    ({ ui }) => ui.atmosphere.tab,
    (tab) => tab === 'console' && isOpen(store.getState()) && focusConsole(),
  );
  // The console may be the drawer's tab already, in view or behind the workbench.
  actions.keyboard.bind({
    keys: ['/'],
    priority: 1,
    when: () => store.getState().ui.mode !== 'planet',
    run() {
      showAtmosphereTab(store, 'console');
      focusConsole();
    },
  });
  // With the ride's lab it would fill the view, so the one that opens last stays.
  store.subscribe(
    (state) => state.ui.mode === 'ride' && isOpen(state),
    (isCrowded) => isCrowded && updateRide(store, { tab: 'none' }),
  );
  store.subscribe(
    ({ ui }) => ui.ride.tab,
    (tab) => tab !== 'none' && store.getState().ui.mode === 'ride' && updateAtmosphereUi(store, { tab: 'none' }),
  );
}
