// The parameters that belong to no mechanic: the mode, the view, the camera and the clock.
import type { CameraPose } from '../common/camera';
import { InputError } from '../common/errors';
import { field, logScale, toggle, type Param } from '../common/params';
import { cameraOf } from './camera';
import { modeOf, withMode, type Mode } from './modes';
import { uiParam } from './params';
import { INITIAL_SHELL_UI, type State, type UiState } from './state';

type ShellUi = Pick<UiState, keyof typeof INITIAL_SHELL_UI>;

const shellParam = (param: Param<ShellUi>): Param<State> => uiParam<ShellUi>(INITIAL_SHELL_UI, param);

export const CLEAR_VIEW_PARAM = shellParam(
  toggle('view.clear', 'Clear view', "Leave out the level's fog and far plane, for editing.", 'clearView'),
);
export const PAUSED_PARAM = shellParam(toggle('clock.paused', 'Paused', 'Stop the clock.', 'isPaused'));

const HINT_PARAM = shellParam(
  toggle('view.hint', 'First hint', 'The three things to try, at the next start.', 'showsHint'),
);

const CLOCK_RATE_PARAM = shellParam({
  kind: 'number',
  id: 'clock.rate',
  label: 'Clock rate',
  help: 'Slow motion. A tick is 1/60 s of game time at any rate.',
  unit: '×',
  min: 0.05,
  max: 2,
  decimals: 2,
  slider: () => logScale(0.05, 2),
  ...field<ShellUi, 'clockRate'>('clockRate'),
});

const QUALITY_PARAM = shellParam({
  kind: 'choice',
  id: 'view.quality',
  label: 'Quality',
  help: 'Detail of ground, shadows and grass. Automatic picks the best that runs smoothly.',
  choices: { auto: 'Automatic', low: 'Low', medium: 'Medium', high: 'High' },
  read: (ui) => ui.quality,
  write: (ui, quality) => ({ ...ui, quality: quality as UiState['quality'] }),
});

function modeParam(modes: readonly Mode[]): Param<State> {
  return {
    kind: 'choice',
    id: 'mode',
    label: 'Mode',
    help: 'What the mouse and keys do.',
    choices: Object.fromEntries(modes.map(({ id, label }) => [id, label])),
    initial: modes[0]!.id,
    read: ({ ui }) => ui.mode,
    write: (state, mode) => ({ ...state, ui: withMode(state, mode) }),
  };
}

function cameraParam(name: string, key: keyof CameraPose, unit: string, limit: number): Param<State> {
  return {
    kind: 'number',
    id: `camera.${name}`,
    label: `Camera ${name}`,
    help: 'The camera never goes under the ground.',
    unit,
    min: -limit,
    max: limit,
    decimals: 2,
    slider: false,
    read: (state) => cameraOf(state)[key],
    write(state, value) {
      const follows = modeOf(state).camera?.follows;
      if (follows) throw new InputError(`camera.${name} follows ${follows}.`);
      return { ...state, ui: { ...state.ui, camera: { ...state.ui.camera, [key]: value } } };
    },
  };
}

export function shellParams(modes: readonly Mode[]): Param<State>[] {
  return [
    modeParam(modes),
    CLEAR_VIEW_PARAM,
    HINT_PARAM,
    QUALITY_PARAM,
    PAUSED_PARAM,
    CLOCK_RATE_PARAM,
    ...(['x', 'y', 'z'] as const).map((axis) => cameraParam(axis, axis, 'm', 1e10)),
    cameraParam('yaw', 'yawDegrees', '°', 36_000),
    cameraParam('pitch', 'pitchDegrees', '°', 90),
  ];
}
