import type GUI from 'lil-gui';
import { nameOfThing, routeOf, selectedIn, watch, type Selected, type State } from '../../store';
import { commandButton } from '../../ui/command-button';
import { setText } from '../../ui/dom';
import type { PageContext } from '../../ui/page';
import { addRow, bindParams, showWhile } from '../../ui/panel';
import {
  asProp,
  canTurn,
  DELETE,
  DUPLICATE,
  editableIn,
  hasSelection,
  propsIn,
  SELECTION_PLACE_PARAMS,
} from '../model';

const ROUTE_HELP = 'Drag a white point to move it, or a small one to add a point. The blue one turns the whole route.';

const canEdit = (state: State): boolean => hasSelection(state) && editableIn(state.ui.selection).length > 0;
const canEditProps = (state: State): boolean => canEdit(state) && propsIn(editableIn(state.ui.selection)).length > 0;
/** A Warcraft map has no place for a tree's tilt, or for a fly-over height that is not its type's. */
const canEditFreeProps = (state: State): boolean =>
  canEdit(state) && propsIn(editableIn(state.ui.selection)).some((thing) => asProp(thing)!.mapType === undefined);
const singleIn = (state: State): Selected | undefined => (canEdit(state) ? selectedIn(state) : undefined);

function titleOf(state: State): string {
  if (!hasSelection(state)) return '';
  const { selection } = state.ui;
  const protectedCount = selection.length - editableIn(selection).length;
  const single = selectedIn(state);
  if (single) return `${nameOfThing(state.level, single)}${protectedCount > 0 ? ' is locked or hidden' : ''}`;
  const others = protectedCount > 0 ? `, ${protectedCount.toLocaleString('en')} locked or hidden` : '';
  return `${selection.length.toLocaleString('en')} selected${others}`;
}

/** What every thing has, then what props have, and then what the kind of a single thing describes. */
export function addSelectionRows(panel: GUI, context: PageContext): void {
  const { store } = context;
  const { params, things } = store.getState().registry;
  const title = addRow(panel, 'selection-title');
  watch(store, titleOf, (text) => setText(title, text));
  showWhile(store, hasSelection, [title]);
  showWhile(store, canEdit, bindParams(panel, store, SELECTION_PLACE_PARAMS));
  const hasHeading = (state: State): boolean => canEdit(state) && canTurn(state.ui.selection);
  showWhile(store, hasHeading, bindParams(panel, store, ['selection.heading']));
  showWhile(store, canEditProps, bindParams(panel, store, ['selection.size', 'selection.lift']));
  showWhile(
    store,
    canEditFreeProps,
    bindParams(panel, store, ['selection.tilt', 'selection.solid', 'selection.hasFlyOver']),
  );
  const hasFlyOver = (state: State): boolean =>
    canEditFreeProps(state) && params.get('selection.hasFlyOver')!.read(state) === true;
  showWhile(store, hasFlyOver, bindParams(panel, store, ['selection.flyOver']));

  const buttons = [commandButton(context, DUPLICATE), commandButton(context, DELETE)];
  for (const kind of things) {
    const kindButtons = (kind.commandIds ?? []).map((id) => commandButton(context, id));
    const kindRows = bindParams(panel, store, kind.paramIds ?? []);
    showWhile(store, (state) => singleIn(state)?.kind === kind, [...kindRows, ...kindButtons]);
    buttons.push(...kindButtons);
  }
  function hasRoute(state: State): boolean {
    const single = singleIn(state);
    return single !== undefined && routeOf(single.item) !== undefined;
  }
  showWhile(store, hasRoute, [addRow(panel, 'help', ROUTE_HELP)]);
  showWhile(store, canEdit, [addRow(panel, 'calls', ...buttons)]);
}
