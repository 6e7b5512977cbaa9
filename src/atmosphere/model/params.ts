import { clamp } from '../../common/maths';
import { field, logScale, resetTo, toggle, within, type NumberParam, type Param } from '../../common/params';
import { updateUi, type State, type Store, type UiState } from '../../store';
import { horizontalFovDegrees, LOOK_KEYS, LOOK_PARAMS, metersTo, PRESETS, type LookKey } from '../core';
import { COLOUR_CHANNELS, isOverridden, lookOf, releaseOverrides } from './look';
import { SCENERY_PARAMS } from './scenery-params';
import { SKY_PARAMS } from './sky-params';
import { INITIAL_ATMOSPHERE_UI, withAtmosphere, type AtmosphereUi } from './state';

const CUSTOM = 'custom';

/** It reads the value in effect, which may be a script's, and writes the level's. */
function lookParam({ key, read, write, slider, initialIn, ...rest }: (typeof LOOK_PARAMS)[number]): NumberParam<State> {
  return {
    ...(rest as Omit<typeof rest, 'restore' | 'waitsForEnter'>),
    // A value that the user's script has set is no edit, so it shows no reset.
    initialIn: (state) => (key && isOverridden(state, key) ? read : initialIn)?.(lookOf(state)),
    ...(key && { waitsForEnter: (state) => isOverridden(state, key) }),
    read: (state) => read(lookOf(state)),
    ...(write &&
      key && { write: (state, value) => withAtmosphere(state, { [key]: write(lookOf(state), value)[key] }) }),
    ...(slider !== undefined && { slider: slider && ((state) => slider(lookOf(state))) }),
  };
}

/** Several presets have the same values, so the one that was last chosen is tried first. */
function presetIn(state: State): string {
  const now: Record<string, unknown> = { ...state.level.atmosphere, ...lookOf(state) };
  const fits = (name: string): boolean =>
    PRESETS.has(name) && Object.entries(PRESETS.get(name)!.values).every(([key, value]) => now[key] === value);
  return [state.ui.atmosphere.preset, ...PRESETS.keys()].find(fits) ?? CUSTOM;
}

const UI_PARAMS: readonly Param<AtmosphereUi>[] = [
  toggle(
    'fog.planes',
    'Fog planes',
    'Lines where the start, half fog, the end and the far plane cut the scene.',
    'showsPlanes',
  ),
  toggle(
    'fog.figures',
    'Figures',
    'People 1.8 m tall at marked distances. They keep ahead of the camera.',
    'showsFigures',
  ),
  toggle('frustum.guides', 'Frame guides', 'The sides of the picture on 4:3, 16:10 and 16:9 screens.', 'showsGuides'),
  {
    kind: 'number',
    id: 'frustum.outsideMeters',
    label: 'Depth in view',
    help: 'How much of the frustum the view from outside takes in.',
    unit: 'm',
    keepsMeters: true,
    min: 2,
    max: 100_000,
    decimals: 0,
    initial: INITIAL_ATMOSPHERE_UI.outsideMeters,
    slider: () => logScale(5, 2000),
    ...field<AtmosphereUi, 'outsideMeters'>('outsideMeters'),
  },
  {
    kind: 'number',
    id: 'fog.transitionFrames',
    label: 'Transition',
    help: 'How long a copied transition takes, at 60 frames to the second.',
    unit: 'frames',
    min: 1,
    max: 36_000,
    decimals: 0,
    initial: INITIAL_ATMOSPHERE_UI.transitionFrames,
    slider: () => logScale(6, 1200),
    read: (ui) => ui.transitionFrames,
    write: (ui, frames) => ({ ...ui, transitionFrames: Math.round(frames) }),
  },
];

const FROM_OUTSIDE: Param<State> = {
  kind: 'switch',
  id: 'frustum.outside',
  label: 'From outside',
  help: 'Look at the camera and its frustum from the side.',
  initial: INITIAL_ATMOSPHERE_UI.isOutside,
  read: ({ ui }) => ui.atmosphere.isOutside,
  write(state, isOutside) {
    // Start with a depth that takes in the whole of the fog's gradient.
    const look = lookOf(state);
    const meters = Math.min(metersTo(look, 'far'), 2.5 * metersTo(look, 'half'));
    const outsideMeters = clamp(Math.round(meters), 5, 2000);
    return { ...state, ui: { ...state.ui, atmosphere: { ...state.ui.atmosphere, isOutside, outsideMeters } } };
  },
};

export const ATMOSPHERE_PARAMS: readonly Param<State>[] = [
  ...LOOK_PARAMS.map(lookParam),
  ...SCENERY_PARAMS,
  ...UI_PARAMS.map((param) =>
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
  ...SKY_PARAMS,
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
  if (id === 'fog.followsSky') return COLOUR_CHANNELS;
  return LOOK_PARAMS.flatMap((param) => (param.id === id && param.key) || []);
}

/** A value that the user sets takes over from a script's, and leaves clear view so that it can be seen. */
export function onParamSet(store: Store, id: string): void {
  const keys = lookKeysOf(id);
  if (keys.length === 0) return;
  releaseOverrides(store, keys);
  updateUi(store, { clearView: false });
}
