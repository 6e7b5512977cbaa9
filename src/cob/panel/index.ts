// The Unit panel of Script mode.
import { formatFixed } from '../../common/text';
import { nameOfThing, watch, type State, type Store } from '../../store';
import { commandButton } from '../../ui/command-button';
import { chooser } from '../../ui/dom';
import type { PageContext } from '../../ui/page';
import { addReadout, addRow, bindParams, showWhile } from '../../ui/panel';
import { addChoice } from '../../ui/rows';
import { ELMOS_PER_METER } from '../core';
import {
  CHOOSE_GAME_UNIT,
  footSlideOf,
  hasLuaScript,
  hasUnit,
  isScriptMode,
  MATCH_SPEED,
  OPEN_GAME,
  ORDER_COMMANDS,
  REMOVE_UNIT,
  SCRIPT_MODE,
  takeOf,
  UNIT_THING,
  unitInFocus,
  updateBench,
} from '../model';
import { callRow } from './call-row';

function unitChooser(store: Store): HTMLElement {
  const list = chooser('Unit', (index) => updateBench(store, { unitIndex: Number(index) }));
  function show(): void {
    const state = store.getState();
    const names = state.level.cob.units.map(
      (item, index) => [String(index), nameOfThing(state.level, { kind: UNIT_THING, index, item })] as const,
    );
    list.show(names, String(unitInFocus(state)?.index));
  }
  watch(store, ({ level }) => level.cob, show);
  watch(store, ({ ui }) => ui.bench.unitIndex, show);
  return list.root;
}

function slideInWords(state: State): string {
  const slide = footSlideOf(state);
  if (!slide) return takeOf(state)?.sim.isMoving ? 'No step seen' : 'Shows once it walks';
  const centimeters = (100 * slide.elmosPerStep) / ELMOS_PER_METER;
  return `${formatFixed(slide.elmosPerStep, 1)} e · ${formatFixed(centimeters, 0)} cm a step`;
}

export function addUnitPanel(context: PageContext): void {
  const { store, panels } = context;
  const panel = panels.add({
    title: 'Unit',
    order: 30,
    opensIn: SCRIPT_MODE.id,
    isShown: ({ ui }) => isScriptMode(ui),
  });
  const rows = [
    addChoice(panel, 'Unit', unitChooser(store)),
    addRow(panel, 'calls chips', ...ORDER_COMMANDS.map((command) => commandButton(context, command))),
    addRow(panel, 'call', ...callRow(context)),
    ...bindParams(panel, store, ['bench.horse', 'unit.speed', 'bench.trails']),
    addReadout(panel, store, 'Feet slide', slideInWords),
    addRow(panel, 'calls wide', commandButton(context, MATCH_SPEED)),
  ];
  const more = panel.addFolder('Look, ranks and engine').close();
  bindParams(more, store, [
    'unit.team',
    'unit.upright',
    'unit.altitude',
    'unit.count',
    'bench.severity',
    'bench.follow',
    'unit.engine',
  ]);
  showWhile(store, (state) => !hasLuaScript(state), bindParams(more, store, ['unit.linear', 'unit.angular']));
  const noUnit = addRow(panel, 'help', "There is no unit. Drop a unit's files here, or add one in Place mode.");
  const remove = commandButton(context, REMOVE_UNIT);
  const fromGame = commandButton(context, CHOOSE_GAME_UNIT);
  addRow(panel, 'calls', commandButton(context, OPEN_GAME), remove, fromGame);

  showWhile(store, hasUnit, [...rows, more.domElement, remove]);
  showWhile(store, (state) => !hasUnit(state), [noUnit]);
  showWhile(store, ({ ui }) => ui.bench.game !== null, [fromGame]);
}
