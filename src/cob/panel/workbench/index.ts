// The drawer of Script mode: the editor, the inspectors beside it and the timeline below.
import { enterFirstMode, type State } from '../../../store';
import { createCard } from '../../../ui/card';
import { commandButton } from '../../../ui/command-button';
import { element, setText } from '../../../ui/dom';
import type { PageContext } from '../../../ui/page';
import type { BreakpointHit, Take } from '../../core';
import { isScriptMode, TAB_COMMANDS, takeOf, updateBench, WORKBENCH_HEIGHT, type BenchTab } from '../../model';
import { createScriptEditor } from '../editor';
import { createHeader } from './header';
import { createLogPane } from './log-pane';
import type { Pane } from './pane';
import { createPiecesPane } from './pieces-pane';
import { createPlotPane } from './plot-pane';
import { createThreadsPane } from './threads-pane';
import { createTransport } from './transport';

export function addWorkbench(context: PageContext): void {
  const { store } = context;
  const editorRoot = element('div', 'editor');
  const editor = createScriptEditor(store, editorRoot);
  const panes: Record<BenchTab, Pane> = {
    pieces: createPiecesPane(context),
    threads: createThreadsPane(editor.reveal),
    plot: createPlotPane(store),
    log: createLogPane(editor.goToProblem),
  };
  const header = createHeader(context);
  const transport = createTransport(context);
  let shownHit: BreakpointHit | undefined;

  function revealNewHit({ breaks: [hit] }: Take): void {
    if (hit === shownHit) return;
    shownHit = hit;
    if (!hit) return;
    editor.reveal(hit.place);
    updateBench(store, { tab: 'threads' });
  }

  function carryOutRequests({ ui }: State): void {
    const { lineToReveal } = ui.bench;
    if (lineToReveal) {
      updateBench(store, { lineToReveal: null });
      editor.goToProblem(lineToReveal);
    }
  }

  function show(state: State): void {
    const take = takeOf(state);
    if (!take) return;
    const { bench } = state.ui;
    setText(card.title, take.sim.unit.type.name);
    for (const [tab, pane] of Object.entries(panes)) pane.root.hidden = tab !== bench.tab;
    editor.show(state);
    for (const part of [header, panes[bench.tab], transport]) part.show(state, take);
    revealNewHit(take);
    carryOutRequests(state);
  }

  const card = createCard(store, {
    className: 'workbench',
    label: 'Workbench',
    heightId: WORKBENCH_HEIGHT.id,
    isOpen: (state) => isScriptMode(state.ui) && !state.ui.sheet.isOpen && takeOf(state) !== null,
    dependsOn: ({ simRevision, ui }) => [simRevision, ui.bench, ui.isPaused],
    show,
    close: () => enterFirstMode(store),
  });
  // The card is shown once a frame, and a key pressed before then would miss the editor.
  store.subscribe(
    ({ ui }) => ui.bench.lineToReveal,
    (place) => {
      if (place && !card.root.hidden) carryOutRequests(store.getState());
    },
  );
  const tabs = element('nav', '', ...TAB_COMMANDS.map((command) => commandButton(context, command)));
  card.root.style.height = `var(--card-height, ${100 * WORKBENCH_HEIGHT.usualShare}vh)`;
  card.note.replaceWith(...header.controls);
  card.body.append(editorRoot, element('div', 'inspector', tabs, ...Object.values(panes).map(({ root }) => root)));
  card.root.append(transport.root);
}
