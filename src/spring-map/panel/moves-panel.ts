// The Spring map panel: the two switches, the move class that both are for, and the overlay's legend.
import type GUI from 'lil-gui';
import { isLayingOut, updateUi, watch, type State, type Store } from '../../store';
import { commandButton } from '../../ui/command-button';
import { chooser, element, setText } from '../../ui/dom';
import type { PageContext } from '../../ui/page';
import { addRow, bindParams, showWhile } from '../../ui/panel';
import { EVERY_MODE } from '../../ui/panels';
import { canJudgeMoves, STOCK_MOVE_CLASSES, VERDICT_COLOURS, type Reach } from '../core';
import {
  listedClassIn,
  MOVE_COMMANDS,
  moveClassesIn,
  reachFollowerOf,
  showsMovesIn,
  SPRING_MAP_LABEL,
  SPRING_PURPOSES,
} from '../model';

export const TOO_LARGE = 'This level is larger than any Spring map, so its ground cannot be judged.';
const OWN_NUMBERS = 'own';

const needsClass = ({ ui }: State): boolean => ui.showsMoves || ui.showsFairness;

function addClassChooser(panel: GUI, store: Store): HTMLElement {
  const classes = chooser('Move class', (index) => {
    const moveClass = moveClassesIn(store.getState())[Number(index)];
    if (moveClass) updateUi(store, { moveClass });
  });
  function show(): void {
    const state = store.getState();
    const all = moveClassesIn(state);
    const listed = listedClassIn(state);
    const options = all.map(({ name }, index): [string, string] => [
      String(index),
      index < STOCK_MOVE_CLASSES.length ? name : `${name} · ${state.ui.gameMoveClasses!.source}`,
    ]);
    if (listed) classes.show(options, String(all.indexOf(listed)));
    else classes.show([...options, [OWN_NUMBERS, 'Your own numbers']], OWN_NUMBERS);
  }
  watch(store, ({ ui }) => ui.moveClass, show);
  store.subscribe(({ ui }) => ui.gameMoveClasses, show);
  classes.root.title = "Open a game, or its movedefs.lua or moveinfo.tdf, to get the game's own classes.";
  // Keys would otherwise go on choosing in the list instead of reaching the tools.
  classes.root.addEventListener('change', () => classes.root.matches(':hover') && classes.root.blur());
  return addRow(panel, 'choice', element('span', '', 'Move class'), classes.root);
}

function percentOf(share: number): string {
  return share > 0 && share < 0.005 ? '<1%' : `${Math.round(100 * share)}%`;
}

function addLegend(panel: GUI, store: Store): HTMLElement {
  const reachIn = reachFollowerOf(store);
  function entry(verdict: keyof typeof VERDICT_COLOURS, describe: (state: State) => string): HTMLElement {
    const item = element('li', verdict);
    item.style.setProperty('--swatch', VERDICT_COLOURS[verdict]);
    watch(store, describe, (text) => {
      setText(item, text);
      item.hidden = text === '';
    });
    return item;
  }
  function shareEntry(verdict: keyof Reach['shares'], label: string, leastStarts: number): HTMLElement {
    return entry(verdict, (state) => {
      const reach = state.level.springMap.starts.length >= leastStarts && reachIn(state);
      return reach ? `${label}: ${percentOf(reach.shares[verdict])}` : '';
    });
  }
  const depthLabels = { ground: 'Too deep', hover: '', ship: 'Land, or too shallow' };
  const legend = element(
    'ul',
    'verdicts',
    entry('tooSteep', ({ ui }) => (ui.moveClass.kind === 'ship' ? '' : 'Too steep')),
    entry('wrongDepth', ({ ui }) => depthLabels[ui.moveClass.kind]),
    shareEntry('open', 'Open', 0),
    shareEntry('cutOff', 'Cut off', 1),
    shareEntry('partlyCutOff', 'Only some starts get there', 2),
  );
  return addRow(panel, 'legend', legend);
}

export function addMovesPanel(context: PageContext): void {
  const { store, panels } = context;
  const panel = panels.add({
    title: SPRING_MAP_LABEL,
    order: 15,
    opensIn: EVERY_MODE,
    purposes: SPRING_PURPOSES,
    isShown: isLayingOut,
  });
  addRow(panel, 'calls', ...MOVE_COMMANDS.map((command) => commandButton(context, command)));
  showWhile(store, needsClass, [addClassChooser(panel, store)]);
  const usesNumberBut = (kind: string) => (state: State) => state.ui.showsMoves && state.ui.moveClass.kind !== kind;
  showWhile(store, usesNumberBut('ship'), bindParams(panel, store, ['moves.maxSlope']));
  showWhile(store, usesNumberBut('hover'), bindParams(panel, store, ['moves.waterDepth']));
  showWhile(store, showsMovesIn, [addLegend(panel, store)]);
  showWhile(store, ({ level, ui }) => ui.showsMoves && !canJudgeMoves(level.terrain), [
    addRow(panel, 'help', TOO_LARGE),
  ]);
  // Colours that a key has switched on need their legend in sight.
  store.subscribe(showsMovesIn, (isShown) => isShown && panel.open());
}
