// The drawer of Script mode: the editor, the inspectors beside it and the timeline below.
import { Download, FilePlus2 } from 'lucide';
import { clamp } from '../../../common/maths';
import { counted } from '../../../common/text';
import {
  exportedFrames,
  fileInEditor,
  setParam,
  sourcesOf,
  updateBench,
  watch,
  type State,
  type Store,
} from '../../../store';
import { createCard } from '../../../ui/card';
import { button, chooser, element, menuButton, setText } from '../../../ui/dom';
import { followDrag } from '../../../ui/drag';
import type { PanelActions } from '../../../ui/panel';
import { toggleButton } from '../../../ui/toggle-button';
import { BENCH_TABS, buildOf, type BenchUi, type Break, type Take } from '../../core';
import { createScriptEditor } from '../editor';
import { createLogPane } from './log-pane';
import { placeInWords, type Pane } from './pane';
import { createPiecesPane } from './pieces-pane';
import { createPlotPane } from './plot-pane';
import { problemsOf } from './problems';
import { createThreadsPane } from './threads-pane';
import { createTransport } from './transport';

const SHARE_RANGE = { min: 0.25, max: 0.85 };

function statusOf(state: State, { sim: { unit }, breaks }: Take): [text: string, tone: string] {
  const { isStale, listing } = buildOf(unit.type);
  const problems = problemsOf(state);
  const { name } = unit.type.script;
  const [first] = problems;
  if (breaks[0])
    return [
      `Stopped before ${placeInWords(breaks[0].place, name)}${breaks.length > 1 ? `, with ${breaks.length - 1} more in this frame` : ''}`,
      'warning',
    ];
  if (isStale && first)
    return [
      `${placeInWords(first.places[0], name)}: ${first.message}${unit.type.lastGood ? ' The last good script runs on.' : ''}`,
      'error',
    ];
  if (first) return [`${counted(problems.length, 'warning')}. ${first.message}`, 'warning'];
  return [listing === undefined ? 'Compiled' : 'It has no source, so this is its disassembly', ''];
}

function createExports(download: (format: string) => void): Pane {
  const [source, compiled, animation] = (['source', 'cob', 'animation'] as const).map((kind) =>
    button({ label: kind, run: () => download(kind) }),
  ) as [HTMLButtonElement, HTMLButtonElement, HTMLButtonElement];
  const rename = (item: HTMLElement, label: string): void =>
    setText(item.querySelector('span')!, (item.ariaLabel = item.title = label));
  return {
    root: menuButton(
      { label: 'Export unit', help: 'Its source, its .cob, or its frames as a .glb', icon: Download },
      source,
      compiled,
      animation,
    ),
    show(state, take) {
      const { listing, isStale } = buildOf(take.sim.unit.type);
      [source.hidden, compiled.disabled] = [listing !== undefined, isStale];
      rename(source, `The source (${fileInEditor(state)?.name ?? ''})`);
      rename(compiled, 'Compiled for the engine (.cob)');
      rename(animation, `Frames ${exportedFrames(state, take).join(' to ')}, animated (.glb)`);
    },
  };
}

function createGrip(store: Store): HTMLElement {
  const grip = Object.assign(element('div', 'grip'), {
    role: 'separator',
    ariaLabel: "The workbench's height",
    tabIndex: 0,
  });
  const share = (): number => store.getState().ui.bench.drawerShare;
  const resize = (to: number): void => updateBench(store, { drawerShare: clamp(to, SHARE_RANGE.min, SHARE_RANGE.max) });
  watch(store, share, (now) => (grip.ariaValueNow = String(Math.round(100 * now))));
  grip.addEventListener('pointerdown', (press) => {
    const start = share();
    followDrag(grip, press, ({ clientY }) => resize(start + (press.clientY - clientY) / innerHeight));
  });
  grip.addEventListener('keydown', ({ key }) =>
    resize(share() + 0.05 * (Number(key === 'PageUp') - Number(key === 'PageDown'))),
  );
  return grip;
}

export function addWorkbench(store: Store, { download, chooseFiles }: PanelActions): void {
  const holder = element('div', 'editor');
  const editor = createScriptEditor(store, holder);
  const { reveal, insertLines } = editor;
  const panes: Record<BenchUi['tab'], Pane> = {
    pieces: createPiecesPane(store, insertLines),
    threads: createThreadsPane(reveal),
    plot: createPlotPane(store),
    log: createLogPane(reveal),
  };
  const tabs = Object.entries(BENCH_TABS).map(([tab, label]) =>
    toggleButton(store, ({ ui }) => ui.bench.tab === tab, {
      label,
      run: () => updateBench(store, { tab: tab as BenchUi['tab'] }),
    }),
  );
  const files = chooser('File', (fileName) => updateBench(store, { fileName }));
  const exports = createExports(download);
  const transport = createTransport(store);
  const add = button({
    label: 'Add files',
    help: 'Add the textures or includes that it lacks',
    icon: FilePlus2,
    run: chooseFiles,
  });
  function showProblems(): void {
    const place = problemsOf(store.getState())[0]?.places[0];
    updateBench(store, { tab: 'log' });
    if (place) reveal(place);
  }
  const status = button({ label: 'Status', run: showProblems });
  let shownBreak: Break | undefined;

  function show(state: State): void {
    const { take } = state.sim;
    const { bench } = state.ui;
    if (!take) return;
    const { type } = take.sim.unit;
    const [text, tone] = statusOf(state, take);
    const file = fileInEditor(state) ?? type.script;
    card.root.style.height = `${100 * bench.drawerShare}vh`;
    setText(card.title, type.name);
    setText(status.querySelector('span')!, text);
    Object.assign(status, { className: `status ${tone}`, title: text });
    files.show(
      [...new Set([...sourcesOf(type), file].map(({ name }) => name))].map((name) => [name, name]),
      file.name,
    );
    add.hidden = buildOf(type).missing.length === 0;
    for (const [tab, pane] of Object.entries(panes)) pane.root.hidden = tab !== bench.tab;
    editor.show(state);
    for (const pane of [panes[bench.tab], exports, transport]) pane.show(state, take);
    if (shownBreak === (shownBreak = take.breaks[0]) || !shownBreak) return;
    reveal(shownBreak.place);
    updateBench(store, { tab: 'threads' });
  }

  const card = createCard(store, {
    className: 'workbench',
    label: 'Workbench',
    isOpen: ({ ui, sim }) => ui.mode === 'script' && sim.take !== null,
    dependsOn: ({ simRevision, ui }) => [simRevision, ui.bench, ui.isPaused],
    show,
    close: () => setParam(store, 'mode', 'sculpt'),
  });
  card.note.replaceWith(files.root, status, add, exports.root);
  card.body.append(
    holder,
    element('div', 'inspector', element('nav', '', ...tabs), ...Object.values(panes).map(({ root }) => root)),
  );
  card.root.append(transport.root, createGrip(store));
}
