import { InputError } from '../../common/errors';
import { within, type Param } from '../../common/params';
import { levelParam, selectedOfKind, uiParam, withItem, type State, type UiState } from '../../store';
import {
  cellParams,
  CENTIMETERS_PER_METER,
  CONTROL_PARAMS,
  FULL_ENDURANCE,
  INITIAL_RIDE_UI,
  RIDE_UI_PARAMS,
  type Mounts,
} from '../core';
import { STOCK_TABLES } from './stock';
import { DUMMY, GIANT_PARAM_ID } from './things';

const GIANT_PARAM: Param<State> = {
  kind: 'switch',
  id: GIANT_PARAM_ID,
  initial: false,
  label: 'Giant',
  help: "A giant's knockback defence is too high for any mount, and it stands in the way.",
  read: (state) => selectedOfKind(state, DUMMY)?.item.isGiant ?? false,
  write(state, isGiant) {
    const selected = selectedOfKind(state, DUMMY);
    if (!selected) throw new InputError('No dummy is selected.');
    return { ...state, level: withItem(state.level, selected, { ...selected.item, isGiant }) };
  },
};

const READOUTS: readonly Param<State>[] = [
  {
    kind: 'number',
    id: 'mount.speed',
    label: 'Speed',
    help: "The mount's speed now. It is negative while backing up.",
    unit: 'cm/s',
    metric: { unit: 'm/s', perUnit: 1 / CENTIMETERS_PER_METER },
    min: -Infinity,
    max: Infinity,
    decimals: 0,
    slider: false,
    read: ({ sim }) => sim.mounts.ride.motion.speedCmPerSecond,
  },
  {
    kind: 'number',
    id: 'mount.endurance',
    label: 'Endurance',
    help: 'What the mount has left for sprinting and for taking damage.',
    unit: '',
    min: 0,
    max: FULL_ENDURANCE,
    decimals: 0,
    slider: false,
    read: ({ sim }) => sim.mounts.ride.motion.endurance,
  },
];

export const PARAMS: readonly Param<State>[] = [
  ...CONTROL_PARAMS.map((param) => levelParam('mounts', within<Mounts, 'controls'>('controls', param))),
  ...cellParams(STOCK_TABLES).map((param) => levelParam('mounts', within<Mounts, 'tables'>('tables', param))),
  ...RIDE_UI_PARAMS.map((param) =>
    uiParam({ ride: INITIAL_RIDE_UI }, within<Pick<UiState, 'ride'>, 'ride'>('ride', param)),
  ),
  GIANT_PARAM,
  ...READOUTS,
];
