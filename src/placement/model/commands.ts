import { clamp, wrapAngle } from '../../common/maths';
import { select, selectAll, setParam, switchCommand, toggleParam, type Command, type State } from '../../store';
import { PROP_PLACING_SCALES, withField } from '../core';
import { propsIn } from './extent';
import { hasPlaceTool, hasThingTool, PLACE_MODE } from './mode';
import { asProp, groupsOf, PROP, propThings } from './prop';
import {
  changeSelected,
  deleteSelected,
  duplicateSelected,
  flagProps,
  flagVerb,
  isRoutePointSelected,
  pickableIn,
  selectSameKinds,
  turnSelected,
  type PropFlag,
} from './selection-edits';
import { SELECTION_TILT_PARAM } from './selection-params';
import { updatePlaceSettings } from './state';
import { canScale, canTurn, lifted, scaled, withPropsChanged } from './transform';

const TURN_DEGREES = 15;
const SCALE_FACTOR = 1.1;
const LIFT_METERS = 0.25;

const modes = [PLACE_MODE.id];
export const hasSelection = ({ ui }: State): boolean => hasThingTool(ui) && ui.selection.length > 0;
const hasPropTool = ({ ui }: State): boolean => hasPlaceTool(ui, PROP.id);

const ON_SELECTION = { modes, when: hasSelection };
export const ON_SELECTED_PROPS = {
  modes,
  when: (state: State) => hasSelection(state) && propsIn(state.ui.selection).length > 0,
};

function turnCommand(side: 'left' | 'right', keys: string[], byDegrees: number): Command {
  return {
    id: `selection.turn.${side}`,
    label: `Turn ${side}`,
    help: `Turn the selection, or the prop in hand, ${TURN_DEGREES}° to the ${side}`,
    modes,
    keys,
    repeats: true,
    row: 'turn',
    hint: { text: 'turn' },
    when: (state) => (hasSelection(state) && canTurn(state.ui.selection)) || hasPropTool(state),
    run({ store }) {
      const state = store.getState();
      const propHeading = wrapAngle(state.ui.place.propHeading + byDegrees, 360);
      if (hasPropTool(state)) updatePlaceSettings(store, { propHeading });
      else turnSelected(store, byDegrees);
    },
  };
}

function scaleCommand(label: string, keys: string[], factor: number): Command {
  return {
    id: `selection.${label.toLowerCase()}`,
    label,
    help: `${label} the selection, or the prop in hand`,
    keywords: 'scale size',
    modes,
    keys,
    repeats: true,
    row: 'turn',
    when: (state) => (hasSelection(state) && state.ui.selection.some(canScale)) || hasPropTool(state),
    run({ store }) {
      const state = store.getState();
      const propScale = clamp(state.ui.place.propScale * factor, PROP_PLACING_SCALES.min, PROP_PLACING_SCALES.max);
      if (hasPropTool(state)) updatePlaceSettings(store, { propScale });
      else changeSelected(store, 'Scale', (things, level) => scaled(level, things, factor));
    },
  };
}

function liftCommand(label: string, key: string, byMeters: number): Command {
  return {
    ...ON_SELECTED_PROPS,
    id: `selection.${label.toLowerCase()}Props`,
    label,
    help: `${label} the selected props by ${LIFT_METERS} m`,
    keys: [key],
    repeats: true,
    row: 'lift',
    run: ({ store }) => changeSelected(store, label, (things) => lifted(propsIn(things), byMeters)),
  };
}

/** One for the selection, which flips the flag, and one that clears it all over the level. */
function flagCommands(flag: PropFlag, key: string, help: string): Command[] {
  const isOn = ({ ui }: State): boolean => propsIn(ui.selection).every((thing) => asProp(thing)![flag]);
  const count = flag === 'isHidden' ? 'hiddenCount' : 'lockedCount';
  const set = flagVerb(flag, true);
  const clear = flagVerb(flag, false);
  return [
    {
      ...ON_SELECTED_PROPS,
      id: `selection.${set.toLowerCase()}`,
      label: set,
      labelIn: (state) => (ON_SELECTED_PROPS.when(state) && isOn(state) ? clear : set),
      help,
      keys: [key],
      row: 'flags',
      run: ({ store }) => flagProps(store, store.getState().ui.selection, flag, !isOn(store.getState())),
    },
    {
      id: `props.${clear.toLowerCase()}All`,
      label: `${clear} all props`,
      help: `${clear} every prop on the level`,
      modes,
      when: ({ level }) => [...groupsOf(level.placement.props).values()].some((group) => group[count] > 0),
      run: ({ store }) => flagProps(store, propThings(store.getState().level), flag, false),
    },
  ];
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

export const DROP: Command = {
  ...ON_SELECTED_PROPS,
  id: 'selection.drop',
  label: 'Put on the ground',
  help: 'Stand the selected props on the ground, and let them follow it',
  keywords: 'drop floor',
  keys: ['End'],
  row: 'ground',
  run: ({ store }) =>
    changeSelected(store, 'Put down', (things) =>
      withPropsChanged(propsIn(things), (prop) =>
        withField(withField(prop, 'liftMeters', undefined), 'fixedMeters', undefined),
      ),
    ),
};

export const PLACE_COMMANDS: readonly Command[] = [
  turnCommand('left', ['['], -TURN_DEGREES),
  turnCommand('right', [']'], TURN_DEGREES),
  scaleCommand('Shrink', ['-'], 1 / SCALE_FACTOR),
  scaleCommand('Grow', ['=', '+'], SCALE_FACTOR),
  liftCommand('Raise', 'PageUp', LIFT_METERS),
  liftCommand('Lower', 'PageDown', -LIFT_METERS),
  DROP,
  switchCommand(SELECTION_TILT_PARAM, { ...ON_SELECTED_PROPS, label: 'Tilt', keys: ['KeyT'], row: 'ground' }),
  DUPLICATE,
  DELETE,
  ...flagCommands('isHidden', 'KeyH', 'Hide the selected props, or show them again'),
  ...flagCommands('isLocked', 'KeyU', 'Keep the selected props from being picked, moved or erased, or free them again'),
  {
    id: 'place.snap',
    label: 'Snap',
    help: 'Snap places to the grid, and headings to the angle',
    modes,
    keys: ['KeyP'],
    row: 'ground',
    paramId: 'place.snap',
    isOn: ({ ui }) => ui.place.snaps,
    run: ({ store }) => toggleParam(store, 'place.snap'),
  },
  {
    id: 'selection.all',
    label: 'Select all',
    help: 'Select all that is neither locked nor hidden',
    modes,
    keys: ['Mod+KeyA'],
    row: 'select',
    run({ store }) {
      setParam(store, 'place.tool', 'select');
      selectAll(store, pickableIn(store.getState()));
    },
  },
  {
    ...ON_SELECTION,
    id: 'selection.sameKind',
    label: 'Select all of this kind',
    help: 'Select everything of the same kind as the selection',
    keywords: 'similar',
    run: ({ store }) => selectSameKinds(store),
  },
  {
    id: 'selection.clear',
    label: 'Deselect',
    keywords: 'select nothing none clear selection',
    help: 'Let go of the selection, or put the Prop tool away',
    modes,
    keys: ['Escape'],
    row: 'select',
    when: (state) => hasSelection(state) || hasPropTool(state),
    run: ({ store }) => (hasPropTool(store.getState()) ? setParam(store, 'place.tool', 'select') : select(store, null)),
  },
];
