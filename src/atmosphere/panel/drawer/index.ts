// The atmosphere's card in the drawer. Each tab shows one or two panes side by side.
import { watch, type State } from '../../../store';
import { createCard } from '../../../ui/card';
import { commandButton } from '../../../ui/command-button';
import { element } from '../../../ui/dom';
import type { PageContext } from '../../../ui/page';
import { closeDrawer, DRAWER_LABEL, isDrawerShown, TAB_COMMANDS, type AtmosphereTab } from '../../model';
import { keepAndStopButtons } from '../keep-and-stop';
import { createConsole } from './console';
import { createCopyPane } from './copy';
import { createFunctionList } from './functions';
import type { Pane } from './pane';
import { createRuler } from './ruler';
import { createScriptsPane } from './scripts';
import { createTimeline } from './timeline';

const TAB_LABELS: Readonly<Record<AtmosphereTab, string>> = {
  ruler: 'Ruler',
  console: 'Console',
  scripts: 'Scripts',
  timeline: 'Timeline',
  copy: 'As BSL',
};

/** The panel has buttons for the same commands, but only a tab lights up. */
function tabButton(context: PageContext, tab: AtmosphereTab): HTMLElement {
  const made = commandButton(context, TAB_COMMANDS[tab], { label: TAB_LABELS[tab], isTextOnly: true });
  watch(
    context.store,
    ({ ui }) => ui.atmosphere.tab === tab,
    (isChosen) => {
      made.ariaPressed = String(isChosen);
    },
  );
  return made;
}

export function addAtmosphereDrawer(context: PageContext): void {
  const { store } = context;
  const scripts = createScriptsPane(context);
  const ruler = createRuler(store);
  const consolePane = createConsole(store);
  const timeline = createTimeline(context);
  const copy = createCopyPane(context);
  const functions = createFunctionList(context);
  const layouts: Record<AtmosphereTab | 'none', readonly Pane[]> = {
    none: [],
    ruler: [ruler],
    console: [consolePane, timeline],
    scripts: [scripts, functions],
    timeline: [timeline, functions],
    copy: [copy],
  };
  const panes = [ruler, consolePane, scripts, timeline, functions, copy];

  function show(state: State): void {
    const { tab } = state.ui.atmosphere;
    card.root.dataset.tab = tab;
    for (const pane of panes) pane.root.hidden = !layouts[tab].includes(pane);
    for (const pane of layouts[tab]) pane.show(state);
  }

  const card = createCard(store, {
    className: 'atmosphere',
    label: DRAWER_LABEL,
    heightId: 'atmosphere',
    isOpen: isDrawerShown,
    dependsOn: ({ level, sim: { atmosphere: run }, ui }) => [
      level.atmosphere,
      run,
      run.orders,
      run.machine.frame,
      run.machine.overrides,
      ui.atmosphere,
      ui.isPaused,
    ],
    show,
    close: () => closeDrawer(store),
  });
  const tabs = (Object.keys(TAB_LABELS) as AtmosphereTab[]).map((tab) => tabButton(context, tab));
  card.title.replaceWith(element('nav', '', ...tabs));
  card.note.after(element('div', 'actions', ...keepAndStopButtons(context)));
  card.body.append(...panes.map(({ root }) => root));

  store.subscribe(
    ({ ui }) => ui.atmosphere.focusRequest,
    (request) => {
      if (!request) return;
      // This cannot wait for the next frame, or the first letters typed would be taken for shortcuts.
      card.root.hidden = false;
      show(store.getState());
      consolePane.focus();
    },
  );
}
