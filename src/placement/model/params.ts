// The parameters of Place mode's tools, and of whatever is selected.
import { InputError } from '../../common/errors';
import { field, logScale, within, type NumberParam, type Param } from '../../common/params';
import {
  movedItem,
  selectedIn,
  selectedOfKind,
  stanceOf,
  toolChoices,
  uiParam,
  withItem,
  type State,
  type Tool,
} from '../../store';
import { radiusScale, stockRadiusOn } from '../../terrain/model';
import { BOX_METERS_RANGE, SCATTER_PARAMS, type PlaceSettings } from '../core';
import { BOX, DEFAULT_BOX_SIZE } from './box';
import { PLACE_MODE } from './mode';
import { INITIAL_PLACEMENT_UI, type PlacementUi } from './state';

type Details = Pick<NumberParam<State>, 'help' | 'unit' | 'min' | 'max' | 'decimals' | 'slider'>;

const POSITION: Details = {
  help: "From the level's centre.",
  unit: 'm',
  min: -1e9,
  max: 1e9,
  decimals: 2,
  slider: false,
};
const HEADING: Details = { help: 'Clockwise from north.', unit: '°', min: -180, max: 180, decimals: 0 };

function stanceParam(label: string, key: 'x' | 'z' | 'headingDegrees', details: Details): Param<State> {
  return {
    kind: 'number',
    id: `selection.${label.toLowerCase()}`,
    label,
    initial: 0,
    ...details,
    read(state) {
      const selected = selectedIn(state);
      return selected ? stanceOf(selected.item)[key] : 0;
    },
    write(state, value) {
      const selected = selectedIn(state);
      if (!selected) throw new InputError('Nothing is selected.');
      const item = movedItem(state.level, selected.item, { ...stanceOf(selected.item), [key]: value });
      return { ...state, level: withItem(state.level, selected, item) };
    },
  };
}

function boxParam(label: string, key: keyof typeof DEFAULT_BOX_SIZE): Param<State> {
  return {
    kind: 'number',
    id: `selection.${label.toLowerCase()}`,
    label,
    help: 'The square handles on the box change it too.',
    unit: 'm',
    ...BOX_METERS_RANGE,
    initial: DEFAULT_BOX_SIZE[key],
    decimals: 2,
    slider: () => logScale(0.5, 200),
    read: (state) => selectedOfKind(state, BOX)?.item[key] ?? 0,
    write(state, value) {
      const selected = selectedOfKind(state, BOX);
      if (!selected) throw new InputError('No box is selected.');
      return { ...state, level: withItem(state.level, selected, { ...selected.item, [key]: value }) };
    },
  };
}

/** A radius has a slider and a reset that suit the level's ground. */
function settingParam(setting: Param<PlaceSettings>): Param<State> {
  const param = uiParam(INITIAL_PLACEMENT_UI, within<PlacementUi, 'place'>('place', setting));
  if (param.kind !== 'number' || !param.id.endsWith('.radius')) return param;
  const initialIn = ({ level }: State): number => stockRadiusOn(param.initial!, level.terrain);
  return { ...param, slider: radiusScale, initialIn };
}

export function placementParams(tools: readonly Tool[]): Param<State>[] {
  const toolParam: Param<PlaceSettings> = {
    kind: 'choice',
    id: 'place.tool',
    label: 'Tool',
    help: 'What the left button does in Place mode.',
    choices: toolChoices(tools, PLACE_MODE.id),
    ...field<PlaceSettings, 'tool'>('tool'),
  };
  return [
    ...[toolParam, ...SCATTER_PARAMS].map(settingParam),
    stanceParam('East', 'x', POSITION),
    stanceParam('South', 'z', POSITION),
    stanceParam('Heading', 'headingDegrees', HEADING),
    boxParam('Width', 'widthMeters'),
    boxParam('Depth', 'depthMeters'),
    boxParam('Height', 'heightMeters'),
  ];
}
