import type GUI from 'lil-gui';
import { formatFixed } from '../../common/text';
import {
  continueBench,
  giveOrder,
  nameOfThing,
  removeUnitInFocus,
  seekBench,
  setParam,
  unitInFocus,
  updateBench,
  watch,
  type State,
  type Store,
} from '../../store';
import { button, chooser } from '../../ui/dom';
import { onFirstUse } from '../../ui/on-first-use';
import { addReadout, addRow, bindParams, showWhile, type PanelActions } from '../../ui/panel';
import { addChoice } from '../../ui/rows';
import { ELMOS_PER_METER, latestGait, SPEED_RANGE, type Gait } from '../core';
import { setLoopEnd } from './loop';
import { callRow, orderButtons } from './orders';
import { offerUnitList } from './unit-list';

const isOpen = ({ ui }: State): boolean => ui.mode === 'script';
const slideOf = ({ sim }: State): Gait['slide'] => (sim.take ? latestGait(sim.take)?.slide : undefined);

function unitChooser(store: Store): HTMLElement {
  const list = chooser('Unit', (index) => updateBench(store, { unitIndex: Number(index) }));
  function show(): void {
    const state = store.getState();
    const names = state.level.cob.units.map(
      (_, index) => [String(index), nameOfThing(state.level, { kind: 'unit', index })] as const,
    );
    list.show(names, String(unitInFocus(state)?.index));
  }
  watch(store, ({ level }) => level.cob, show);
  watch(store, ({ ui }) => ui.bench.unitIndex, show);
  return list.root;
}

function slideInWords(state: State): string {
  const slide = slideOf(state);
  if (!slide) return state.sim.take?.sim.isMoving ? 'No step seen' : 'Shows once it walks';
  return `${formatFixed(slide.elmosPerStep, 1)} e · ${formatFixed((100 * slide.elmosPerStep) / ELMOS_PER_METER, 0)} cm a step`;
}

function matchButton(store: Store): HTMLElement {
  const speedOf = (state: State): number => Number((slideOf(state)?.matchingElmosPerSecond ?? 0).toFixed(1));
  const made = button({
    label: 'Match speed to feet',
    help: 'Set the speed at which the feet slide least',
    run: () => setParam(store, 'unit.speed', speedOf(store.getState())),
  });
  watch(
    store,
    (state) => speedOf(state) > 0 && speedOf(state) <= SPEED_RANGE.max,
    (isKnown) => (made.disabled = !isKnown),
  );
  return made;
}

function bindKeys(store: Store, { keyboard }: PanelActions): void {
  const when = (): boolean => isOpen(store.getState());
  const frame = (): number => store.getState().sim.take?.sim.frame ?? 0;
  keyboard.bind({ keys: [',', '<'], when, repeats: true, run: () => seekBench(store, frame() - 1) });
  keyboard.bind({ keys: ['.', '>'], when, repeats: true, run: () => continueBench(store, 'step') });
  keyboard.bind({ keys: ['Home'], when, run: () => seekBench(store, 0) });
  keyboard.bind({ keys: ['[', 'BracketLeft'], when, run: () => setLoopEnd(store, 'from', frame()) });
  keyboard.bind({ keys: [']', 'BracketRight'], when, run: () => setLoopEnd(store, 'to', frame()) });
}

export function addUnitPanel(panel: GUI, store: Store, actions: PanelActions): void {
  const fromGame = button({
    label: "Game's units…",
    help: 'Choose another unit of the game that was opened',
    run: () => updateBench(store, { isChoosing: true }),
  });
  const folder = button({
    label: 'Open a game…',
    help: "Choose a game's folder. Open takes a unit's files, or a zip.",
    run: actions.chooseFolder,
  });
  const remove = button({ label: 'Remove unit', help: 'Take it off the level', run: () => removeUnitInFocus(store) });
  showWhile(store, ({ ui }) => ui.bench.game !== null, [fromGame]);

  const rows = [
    addChoice(panel, 'Unit', unitChooser(store)),
    addRow(panel, 'calls chips', ...orderButtons(store)),
    addRow(panel, 'call', ...callRow(store)),
    ...bindParams(panel, store, ['bench.horse', 'unit.speed', 'bench.trails']),
    addReadout(panel, store, 'Feet slide', slideInWords),
    addRow(panel, 'calls wide', matchButton(store)),
  ];
  const more = panel.addFolder('Look, ranks and compiler').close();
  bindParams(more, store, [
    'unit.team',
    'unit.upright',
    'unit.count',
    'bench.severity',
    'bench.follow',
    'unit.linear',
    'unit.angular',
  ]);
  showWhile(store, (state) => unitInFocus(state) !== undefined, [...rows, more.domElement, remove]);
  showWhile(store, (state) => !unitInFocus(state), [
    addRow(panel, 'help', "There is no unit. Drop a unit's files here, or add one in Place mode."),
  ]);
  addRow(panel, 'calls', folder, remove, fromGame);

  store.subscribe(
    ({ ui }) => ui.bench.tracksHorse,
    () => {
      const { sim, ui } = store.getState();
      if (!ui.bench.tracksHorse && ui.bench.target && sim.take?.sim.job && !sim.take.sim.patrols)
        giveOrder(store, { kind: 'retarget', target: ui.bench.target });
    },
  );
  bindKeys(store, actions);
  offerUnitList(store);
  onFirstUse(store, 'The workbench', isOpen, async () => (await import('./workbench')).addWorkbench(store, actions));
}
