import {
  ATMOSPHERE_UI_PARAMS,
  horizontalFovDegrees,
  INITIAL_ATMOSPHERE_UI,
  LOOK_KEYS,
  LOOK_PARAMS,
  metersTo,
  PRESETS,
  SCENERY_PARAMS,
  SKIES,
  type Atmosphere,
  type LookKey,
  type Scenery,
  type SkyName,
} from '../../atmosphere/core';
import { InputError } from '../../common/errors';
import { clamp } from '../../common/maths';
import { resetTo, within, type NumberParam, type Param } from '../../common/params';
import { lookOf } from '../look';
import type { State } from '../store';
import type { UiState } from '../ui-state';

const CUSTOM = 'custom';

function withAtmosphere(state: State, changes: Partial<Atmosphere>): State {
  const { atmosphere } = state.level;
  const isSame = Object.entries(changes).every(([key, value]) => atmosphere[key as keyof Atmosphere] === value);
  return isSame ? state : { ...state, level: { ...state.level, atmosphere: { ...atmosphere, ...changes } } };
}

/** It shows the value in effect, and writes the level's. */
function inEffect({ key, read, write, slider, initialIn, ...rest }: (typeof LOOK_PARAMS)[number]): NumberParam<State> {
  return {
    ...rest,
    ...(initialIn && { initialIn: (state) => initialIn(lookOf(state)) }),
    read: (state) => read(lookOf(state)),
    ...(write &&
      key && { write: (state, value) => withAtmosphere(state, { [key]: write(lookOf(state), value)[key] }) }),
    ...(slider !== undefined && { slider: slider && ((state) => slider(lookOf(state))) }),
  };
}

/** Some levels have the same look, and then the one that was chosen keeps its name. */
function presetIn(state: State): string {
  const now: Record<string, unknown> = { ...lookOf(state), sky: state.level.atmosphere.sky };
  const fits = (name: string): boolean =>
    PRESETS.has(name) && Object.entries(PRESETS.get(name)!.values).every(([key, value]) => now[key] === value);
  return [state.ui.atmosphere.preset, ...PRESETS.keys()].find(fits) ?? CUSTOM;
}

function ofScenery({ read, write, slider, ...rest }: NumberParam<Scenery>): NumberParam<State> {
  const sceneryIn = ({ level }: State): Scenery | null => level.atmosphere.scenery;
  return {
    ...(rest as Omit<typeof rest, 'initialIn'>),
    slider: slider as Exclude<NumberParam<unknown>['slider'], undefined>,
    read: (state) => (sceneryIn(state) ? read(sceneryIn(state)!) : (rest.initial ?? 0)),
    write(state, value) {
      const scenery = sceneryIn(state);
      if (!scenery) throw new InputError(`${rest.id}: the level has no scenery. Open a glTF or an OBJ first.`);
      return withAtmosphere(state, { scenery: write!(scenery, value) });
    },
  };
}

const FROM_OUTSIDE: Param<State> = {
  kind: 'switch',
  id: 'frustum.outside',
  label: 'From outside',
  help: 'Look at the camera and its frustum from the side.',
  initial: INITIAL_ATMOSPHERE_UI.isOutside,
  read: ({ ui }) => ui.atmosphere.isOutside,
  write(state, isOutside) {
    // It begins by taking in the fog's gradient.
    const look = lookOf(state);
    const meters = Math.min(metersTo(look, 'far'), 2.5 * metersTo(look, 'half'));
    const outsideMeters = clamp(Math.round(meters), 5, 2000);
    return { ...state, ui: { ...state.ui, atmosphere: { ...state.ui.atmosphere, isOutside, outsideMeters } } };
  },
};

export const ATMOSPHERE_PARAMS: readonly Param<State>[] = [
  ...LOOK_PARAMS.map(inEffect),
  ...SCENERY_PARAMS.map(ofScenery),
  ...ATMOSPHERE_UI_PARAMS.map((param) =>
    within<State, 'ui'>('ui', within<UiState, 'atmosphere'>('atmosphere', resetTo(INITIAL_ATMOSPHERE_UI, param))),
  ),
  FROM_OUTSIDE,
  {
    kind: 'choice',
    id: 'fog.preset',
    label: 'Preset',
    help: "The fog and far plane of one of Oni's levels, or one of our own looks, with a sky to match.",
    choices: { ...Object.fromEntries([...PRESETS].map(([name, { label }]) => [name, label])), [CUSTOM]: 'Custom' },
    initial: 'daylight',
    read: presetIn,
    write: (state, preset) =>
      withAtmosphere(
        { ...state, ui: { ...state.ui, atmosphere: { ...state.ui.atmosphere, preset } } },
        PRESETS.get(preset)?.values ?? lookOf(state),
      ),
  },
  {
    kind: 'choice',
    id: 'fog.sky',
    label: 'Sky',
    help: 'The sky and its sun. As in Oni, fog does not touch it.',
    choices: Object.fromEntries(Object.entries(SKIES).map(([name, { label }]) => [name, label])),
    initial: 'day',
    read: ({ level }) => level.atmosphere.sky,
    write: (state, sky) => withAtmosphere(state, { sky: sky as SkyName }),
  },
  {
    kind: 'number',
    id: 'frustum.horizontalFov',
    label: 'Horizontal FOV',
    help: "The angle between the sides of the view, at the window's present shape.",
    unit: '°',
    min: 0,
    max: 180,
    decimals: 2,
    slider: false,
    read: (state) => horizontalFovDegrees(lookOf(state).fovDegrees, state.ui.aspect),
  },
];

/** Which of the seven values a parameter sets. */
export function lookKeysOf(id: string): readonly LookKey[] {
  if (id === 'fog.preset') return LOOK_KEYS.filter((key) => key !== 'fovDegrees');
  return LOOK_PARAMS.flatMap((param) => (param.id === id && param.key) || []);
}
