// Lists every parameter, from the cores and the screen, under its id.
import { BENCH_PARAMS } from '../../cob/core';
import type { CameraPose } from '../../common/camera';
import { InputError } from '../../common/errors';
import { field, logScale, resetTo, toggle, within, type NumberParam, type Param } from '../../common/params';
import { RULE_PARAMS, type Flight } from '../../flight/core';
import {
  cellParams,
  CENTIMETERS_PER_METER,
  CONTROL_PARAMS,
  FULL_ENDURANCE,
  RIDE_UI_PARAMS,
  type Mounts,
} from '../../mounts/core';
import { PLANET_PARAMS, PLANET_UI_PARAMS, type World } from '../../planet/core';
import { TERRAIN_PARAMS } from '../../terrain/core';
import { cameraOf } from '../camera';
import { STOCK_TABLES } from '../example/stock';
import { GLOBE_PARAMS } from '../globe-ui';
import type { Level } from '../level';
import type { State } from '../store';
import { INITIAL_UI, type EditMode, type UiState } from '../ui-state';
import { ATMOSPHERE_PARAMS } from './atmosphere';
import { OVERLAY_PARAMS } from './overlays';
import { THING_PARAMS } from './things';
import { TOOL_PARAMS } from './tools';
import { UNIT_PARAMS } from './units';

const LEVEL_PARAMS: readonly Param<Level>[] = [
  ...TERRAIN_PARAMS.map((param) => within<Level, 'terrain'>('terrain', param)),
  ...RULE_PARAMS.map((param) => within<Level, 'flight'>('flight', within<Flight, 'rules'>('rules', param))),
  ...CONTROL_PARAMS.map((param) => within<Level, 'mounts'>('mounts', within<Mounts, 'controls'>('controls', param))),
  ...PLANET_PARAMS.map((param) => within<Level, 'world'>('world', within<World, 'planet'>('planet', param))),
  ...cellParams(STOCK_TABLES).map((param) =>
    within<Level, 'mounts'>('mounts', within<Mounts, 'tables'>('tables', param)),
  ),
];

const UI_PARAMS: readonly Param<UiState>[] = [
  ...GLOBE_PARAMS.map((param) => within<UiState, 'globe'>('globe', param)),
  ...OVERLAY_PARAMS,
  ...BENCH_PARAMS.map((param) => within<UiState, 'bench'>('bench', param)),
  ...RIDE_UI_PARAMS.map((param) => within<UiState, 'ride'>('ride', param)),
  ...PLANET_UI_PARAMS.map((param) => within<UiState, 'planet'>('planet', param)),
  toggle('view.clear', 'Clear view', "Leave out the level's fog and far plane, for editing. Also V.", 'clearView'),
  toggle(
    'fly.nodes',
    'Fly nodes',
    'A marker on every odd vertex, coloured by how much the surroundings lift it. Also N.',
    'showsFlyNodes',
  ),
  toggle('view.hint', 'First hint', 'The three things to try, at the next start.', 'showsHint'),
  toggle('fly.labels', 'Labels', 'Ground, natural and total height beside each flyer. Also L.', 'showsFlyerLabels'),
  toggle('fly.profile', 'Profile', "One lap of the flyer's route, seen from the side. Also Z.", 'showsProfile'),
  toggle(
    'fly.foot',
    'Foot unit',
    'A foot unit with the same fly height follows the ground itself, as in the article.',
    'showsFootUnit',
  ),
  toggle('clock.paused', 'Paused', 'Stop the clock. Also Space.', 'isPaused'),
  {
    kind: 'number',
    id: 'clock.rate',
    label: 'Clock rate',
    help: 'Slow motion. A tick is 1/60 s of game time at any rate.',
    unit: '×',
    min: 0.05,
    max: 2,
    decimals: 2,
    initial: 1,
    slider: () => logScale(0.05, 2),
    ...field<UiState, 'clockRate'>('clockRate'),
  },
  {
    kind: 'choice',
    id: 'mode',
    label: 'Mode',
    help: 'What the mouse and keys do.',
    choices: { sculpt: 'Sculpt', place: 'Place', script: 'Script', ride: 'Ride', planet: 'Planet' },
    read: (ui) => ui.mode,
    write: (ui, mode) =>
      mode === 'ride' || mode === 'planet'
        ? { ...ui, mode }
        : { ...ui, mode: mode as EditMode, editMode: mode as EditMode, path: mode === 'sculpt' ? ui.path : null },
  },
  {
    kind: 'choice',
    id: 'view.quality',
    label: 'Quality',
    help: 'Detail of ground, shadows and grass. Automatic is Low on software WebGL, and otherwise High.',
    choices: { auto: 'Automatic', low: 'Low', medium: 'Medium', high: 'High' },
    read: (ui) => ui.quality,
    write: (ui, quality) => ({ ...ui, quality: quality as UiState['quality'] }),
  },
];

function cameraParam(name: string, key: keyof CameraPose, unit: string, limit: number): NumberParam<State> {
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
      if (state.ui.mode === 'ride') throw new InputError(`camera.${name} follows the horse while riding.`);
      return { ...state, ui: { ...state.ui, camera: { ...state.ui.camera, [key]: value } } };
    },
  };
}

const STATE_PARAMS: readonly Param<State>[] = [
  ...LEVEL_PARAMS.map((param) => within<State, 'level'>('level', param)),
  ...UI_PARAMS.map((param) => within<State, 'ui'>('ui', resetTo(INITIAL_UI, param))),
  ...ATMOSPHERE_PARAMS,
  ...TOOL_PARAMS,
  ...THING_PARAMS,
  ...UNIT_PARAMS,
  ...(['x', 'y', 'z'] as const).map((axis) => cameraParam(axis, axis, 'm', 1e10)),
  cameraParam('yaw', 'yawDegrees', '°', 36_000),
  cameraParam('pitch', 'pitchDegrees', '°', 90),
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
    read: ({ sim }) => sim.mount.ride.motion.speedCmPerSecond,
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
    read: ({ sim }) => sim.mount.ride.motion.endurance,
  },
];

export const PARAMS: ReadonlyMap<string, Param<State>> = new Map(STATE_PARAMS.map((param) => [param.id, param]));

export function paramOf(id: string): Param<State> {
  const param = PARAMS.get(id);
  if (!param) throw new InputError(`There is no parameter "${id}".`);
  return param;
}
