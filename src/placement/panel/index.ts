import type GUI from 'lil-gui';
import { counted, formatFixed } from '../../common/text';
import { chosenTool, nameOfThing, routeOf, selectedIn, type Selected, type State, type Store } from '../../store';
import { WARCRAFT_UNITS_PER_METER } from '../../terrain/core';
import { commandButton } from '../../ui/command-button';
import type { PageContext } from '../../ui/page';
import { addHelp, addReadout, addRow, bindParams, showWhile } from '../../ui/panel';
import { measure, type Measurement } from '../core';
import { DELETE, DUPLICATE, hasPlaceTool, hasThingTool, isPlacing, PLACE_MODE } from '../model';

const TAPE_ROWS = {
  levelMeters: 'On the map',
  straightMeters: 'Straight',
  walkedMeters: 'Over the ground',
  riseMeters: 'Rise',
};
const ROUTE_HELP = 'Drag a white point to move it, or a small one to add a point. The blue one turns the whole route.';

const withTool =
  (...tools: string[]) =>
  ({ ui }: State): boolean =>
    hasPlaceTool(ui, ...tools);

function tapeFigure({ level, ui }: State, key: keyof Measurement): string {
  if (!ui.tape || !hasPlaceTool(ui, 'tape')) return '';
  const meters = measure(level.terrain, ...ui.tape)[key];
  return `${formatFixed(meters, 2)} m · ${formatFixed(meters * WARCRAFT_UNITS_PER_METER, 0)} u`;
}

function addToolRows(panel: GUI, store: Store): void {
  const scatterRows = bindParams(panel, store, ['scatter.kind', 'scatter.radius', 'scatter.spacing', 'scatter.scale']);
  showWhile(store, withTool('scatter'), scatterRows);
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
}

/** What every thing has, and then what its kind describes. */
function addSelectionRows(panel: GUI, context: PageContext): void {
  const { store } = context;
  const shownIn = (state: State): Selected | undefined => (hasThingTool(state.ui) ? selectedIn(state) : undefined);
  const describe = (state: State): string => {
    const selected = shownIn(state);
    return selected ? nameOfThing(state.level, selected) : '';
  };
  const commonRows = [
    addReadout(panel, store, 'Selected', describe),
    ...bindParams(panel, store, ['selection.east', 'selection.south', 'selection.heading']),
  ];
  const buttons = [commandButton(context, DUPLICATE), commandButton(context, DELETE)];
  for (const kind of store.getState().registry.things) {
    const kindButtons = (kind.commandIds ?? []).map((id) => commandButton(context, id));
    const kindRows = bindParams(panel, store, kind.paramIds ?? []);
    showWhile(store, (state) => shownIn(state)?.kind === kind, [...kindRows, ...kindButtons]);
    buttons.push(...kindButtons);
  }
  function hasRoute(state: State): boolean {
    const selected = shownIn(state);
    return selected !== undefined && routeOf(selected.item) !== undefined;
  }
  showWhile(store, hasRoute, [addRow(panel, 'help', ROUTE_HELP)]);
  showWhile(store, (state) => shownIn(state) !== undefined, [...commonRows, addRow(panel, 'calls', ...buttons)]);
}

export function addPlacePanel(context: PageContext): void {
  const { store, panels } = context;
  const panel = panels.add({ title: 'Place', order: 20, opensIn: PLACE_MODE.id, isShown: isPlacing });
  addHelp(panel, store, (state) => (isPlacing(state) && chosenTool(state)?.help) || '');
  addToolRows(panel, store);
  addSelectionRows(panel, context);
}
