import type GUI from 'lil-gui';
import { Bot, Box, Eraser, Flag, Bird, MousePointer2, Ruler, Target, Trees } from 'lucide';
import { counted, formatFixed } from '../../common/text';
import {
  deleteSelected,
  duplicateSelected,
  nameOfThing,
  rideFromSelected,
  routeOf,
  selectedIn,
  watch,
  type State,
  type Store,
} from '../../store';
import { WARCRAFT_UNITS_PER_METER } from '../../terrain/core';
import { button, setText } from '../../ui/dom';
import { addHelp, addReadout, addRow, bindParams, showWhile, type PanelActions } from '../../ui/panel';
import { addToolRail } from '../../ui/tool-rail';
import { measure, PLACE_TOOLS, type Measurement, type PlaceTool } from '../core';

const ICONS = {
  select: MousePointer2,
  flyer: Bird,
  unit: Bot,
  start: Flag,
  box: Box,
  scatter: Trees,
  erase: Eraser,
  tape: Ruler,
  dummy: Target,
};
const TAPE_ROWS = {
  levelMeters: 'On the map',
  straightMeters: 'Straight',
  walkedMeters: 'Over the ground',
  riseMeters: 'Rise',
};

const withTool =
  (...tools: PlaceTool[]) =>
  ({ ui }: State): boolean =>
    tools.includes(ui.place.tool);

function tapeFigure({ level, ui }: State, key: keyof Measurement): string {
  if (!ui.tape || ui.mode !== 'place') return '';
  const meters = measure(level.terrain, ...ui.tape)[key];
  return `${formatFixed(meters, 2)} m · ${formatFixed(meters * WARCRAFT_UNITS_PER_METER, 0)} u`;
}

export function addPlacePanel(panel: GUI, store: Store, { keyboard }: PanelActions): void {
  addToolRail(store, keyboard, { mode: 'place', paramId: 'place.tool', tools: PLACE_TOOLS, icons: ICONS });
  addHelp(panel, store, ({ ui }) => PLACE_TOOLS[ui.place.tool].help);
  showWhile(
    store,
    withTool('scatter'),
    bindParams(panel, store, ['scatter.kind', 'scatter.radius', 'scatter.spacing', 'scatter.scale']),
  );
  showWhile(store, withTool('erase'), bindParams(panel, store, ['erase.radius']));
  showWhile(store, withTool('scatter', 'erase'), [
    ...bindParams(panel, store, ['brush.symmetry']),
    addReadout(panel, store, 'On the level', ({ level }) =>
      counted(level.placement.props.length, 'tree or rock', 'trees and rocks'),
    ),
  ]);
  const tapeRows = Object.entries(TAPE_ROWS).map(([key, label]) =>
    addReadout(panel, store, label, (state) => tapeFigure(state, key as keyof Measurement)),
  );
  showWhile(store, (state) => withTool('tape')(state) && state.ui.tape !== null, tapeRows);

  const kindIn = (state: State): string | undefined =>
    withTool('scatter', 'erase', 'tape')(state) ? undefined : selectedIn(state)?.kind;
  const rows = [
    addReadout(panel, store, 'Selected', (state) => {
      const selected = selectedIn(state);
      return selected ? nameOfThing(state.level, selected) : '';
    }),
    ...bindParams(panel, store, ['selection.east', 'selection.south', 'selection.heading']),
  ];
  showWhile(
    store,
    (state) => kindIn(state) === 'box',
    bindParams(panel, store, ['selection.width', 'selection.depth', 'selection.height']),
  );
  showWhile(store, (state) => kindIn(state) === 'flyer', bindParams(panel, store, ['flyer.height', 'flyer.speed']));
  showWhile(store, (state) => kindIn(state) === 'dummy', bindParams(panel, store, ['selection.giant']));
  const routeHelp = addRow(
    panel,
    'help',
    'Drag a white point to move it, or a small one to add a point. The blue one turns the whole route.',
  );
  showWhile(store, (state) => kindIn(state) === 'flyer' || kindIn(state) === 'unit', [routeHelp]);

  const remove = button({ label: 'Delete', help: 'Delete (Del)', run: () => deleteSelected(store) });
  const ride = button({ label: 'Ride from here', run: () => rideFromSelected(store) });
  rows.push(
    addRow(
      panel,
      'calls',
      button({ label: 'Duplicate', help: 'Duplicate (Ctrl+D)', run: () => duplicateSelected(store) }),
      remove,
      ride,
    ),
  );
  showWhile(store, (state) => kindIn(state) !== undefined, rows);
  showWhile(store, (state) => kindIn(state) === 'start', [ride]);
  function deletesPoint(state: State): boolean {
    const selected = selectedIn(state);
    return selected !== undefined && routeOf(selected.item)?.[selected.routePoint ?? -1] !== undefined;
  }
  watch(store, deletesPoint, (isPoint) =>
    setText(remove.querySelector('span')!, (remove.ariaLabel = isPoint ? 'Delete point' : 'Delete')),
  );
}
