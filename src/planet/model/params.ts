import { within, type Param } from '../../common/params';
import { levelParam, uiParam, type State } from '../../store';
import { PLANET_PARAMS } from '../core';
import { GLOBE_PARAMS, INITIAL_GLOBE_UI, type GlobeUi } from './globe-ui';
import { INITIAL_PLANET_UI, PLANET_UI_PARAMS } from './planet-ui';
import type { LevelPlanet } from './state';

export const INITIAL_UI = { planet: INITIAL_PLANET_UI, globe: INITIAL_GLOBE_UI };

export function globeParam(param: Param<GlobeUi>): Param<State> {
  return uiParam(INITIAL_UI, within<typeof INITIAL_UI, 'globe'>('globe', param));
}

export const PARAMS: readonly Param<State>[] = [
  ...PLANET_PARAMS.map((param) => levelParam('planet', within<LevelPlanet, 'definition'>('definition', param))),
  ...GLOBE_PARAMS.map(globeParam),
  ...PLANET_UI_PARAMS.map((param) => uiParam(INITIAL_UI, within<typeof INITIAL_UI, 'planet'>('planet', param))),
];
