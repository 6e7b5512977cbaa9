import { select, selectedIn, type Command, type State } from '../../store';
import { hasThingTool, PLACE_MODE } from './mode';
import { deleteSelected, duplicateSelected, isRoutePointSelected, turnSelected } from './selection-edits';

const TURN_DEGREES = 15;

const ON_SELECTION = {
  modes: [PLACE_MODE.id],
  when: (state: State) => hasThingTool(state.ui) && selectedIn(state) !== undefined,
};

function turnCommand(side: 'left' | 'right', keys: string[], byDegrees: number): Command {
  return {
    ...ON_SELECTION,
    id: `selection.turn.${side}`,
    label: `Turn ${side}`,
    help: `Turn the selection ${TURN_DEGREES}° to the ${side}`,
    keys,
    repeats: true,
    row: 'turn',
    hint: { text: 'turn' },
    run: ({ store }) => turnSelected(store, byDegrees),
  };
}

export const DUPLICATE: Command = {
  ...ON_SELECTION,
  id: 'selection.duplicate',
  label: 'Duplicate',
  help: 'Put a copy beside the selection',
  keys: ['Mod+KeyD'],
  row: 'copies',
  hint: { text: 'duplicate' },
  run: ({ store }) => duplicateSelected(store),
};

export const DELETE: Command = {
  ...ON_SELECTION,
  id: 'selection.delete',
  label: 'Delete',
  labelIn: (state) => (isRoutePointSelected(state) ? 'Delete point' : 'Delete'),
  help: 'Delete the selection, or the selected point of its route',
  keys: ['Delete', 'Backspace'],
  row: 'copies',
  hint: { text: 'delete' },
  run: ({ store }) => deleteSelected(store),
};

export const PLACE_COMMANDS: readonly Command[] = [
  turnCommand('left', ['['], -TURN_DEGREES),
  turnCommand('right', [']'], TURN_DEGREES),
  DUPLICATE,
  DELETE,
  {
    ...ON_SELECTION,
    id: 'selection.clear',
    label: 'Select nothing',
    help: 'Let go of the selection',
    keys: ['Escape'],
    run: ({ store }) => select(store, null),
  },
];
