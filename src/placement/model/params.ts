// The parameters of Place mode.
import { field, within, type Param } from '../../common/params';
import { toolChoices, uiParam, type State, type Tool } from '../../store';
import { radiusScale, stockRadiusOn } from '../../terrain/model';
import { ADDS_TO_SELECTION_PARAM, PLACE_SETTING_PARAMS, type PlaceSettings } from '../core';
import { PLACE_MODE } from './mode';
import { SELECTION_PARAMS } from './selection-params';
import { INITIAL_PLACEMENT_UI, type PlacementUi } from './state';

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
  return [...[toolParam, ...PLACE_SETTING_PARAMS, ADDS_TO_SELECTION_PARAM].map(settingParam), ...SELECTION_PARAMS];
}
