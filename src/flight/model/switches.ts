// The switches for what is shown of the fly surface and the flyers.
import { toggle, type Param } from '../../common/params';
import { FLIGHT_PURPOSES } from '../../common/purpose';
import {
  notify,
  purposeOf,
  setParam,
  suits,
  switchCommand,
  toggleParam,
  uiParam,
  type Command,
  type State,
  type Store,
} from '../../store';
import { overlayCommand } from '../../terrain/model';
import { flyerInFocus, INITIAL_FLIGHT_UI, NO_FLYER, type FlightUi } from './state';

function uiSwitch(id: string, label: string, help: string, key: keyof FlightUi & `shows${string}`): Param<State> {
  return uiParam(INITIAL_FLIGHT_UI, toggle<FlightUi>(id, label, help, key));
}

function surfaceSwitch(...described: Parameters<typeof uiSwitch>): Param<State> {
  return { ...uiSwitch(...described), purposes: FLIGHT_PURPOSES };
}

const SURFACE = surfaceSwitch(
  'overlay.sheet',
  'Fly surface',
  'Where a flyer with no fly height of its own would be, as a sheet.',
  'showsFlySurface',
);
const LIFT = surfaceSwitch(
  'overlay.lift',
  'Lift map',
  'How far the fly surface is above the ground or water.',
  'showsLiftMap',
);
const MODEL_GAP = surfaceSwitch(
  'overlay.difference',
  'Model gap',
  "Where the engine model differs from the article's.",
  'showsModelGap',
);
const NODES = surfaceSwitch(
  'fly.nodes',
  'Fly nodes',
  'A marker on every odd vertex, coloured by how much the surroundings lift it.',
  'showsFlyNodes',
);
const LURCHES: Param<State> = {
  ...surfaceSwitch(
    'overlay.lurches',
    'Lurches',
    'Where any flyer would climb or drop more steeply than a limit, with a list of the worst places and their causes.',
    'showsLurches',
  ),
  keywords: 'mend fix jerk bump steep flyer',
};
const LABELS = surfaceSwitch(
  'fly.labels',
  'Flyer labels',
  'Ground, natural and total height beside each flyer.',
  'showsFlyerLabels',
);
const FOOT_UNIT = uiSwitch(
  'fly.foot',
  'Foot unit',
  'A foot unit with the same fly height follows the ground itself, as in the article.',
  'showsFootUnit',
);
const PROFILE = uiSwitch('fly.profile', 'Profile', "One lap of the flyer's route, seen from the side.", 'showsProfile');

export const SWITCH_PARAMS = [SURFACE, LIFT, MODEL_GAP, NODES, LURCHES, LABELS, PROFILE, FOOT_UNIT];

export const PREFERENCE_IDS = SWITCH_PARAMS.filter((param) => param !== PROFILE && param !== LURCHES).map(
  ({ id }) => id,
);

/** Those that have a button in the Overlays panel. */
export const OVERLAY_COMMANDS: readonly Command[] = [
  overlayCommand(SURFACE, 'KeyK', 'fly surface'),
  overlayCommand(LIFT, 'KeyM', 'fly surface'),
  overlayCommand(MODEL_GAP, 'KeyJ', 'fly surface'),
  overlayCommand(NODES, 'KeyN', 'flyers'),
  overlayCommand(LABELS, 'KeyL', 'flyers'),
  switchCommand(LURCHES, { place: 'Overlays' }),
];

export const TOGGLE_PROFILE: Command = {
  ...overlayCommand(PROFILE, 'KeyZ', 'flyers'),
  label: 'Route profile',
  place: 'Fly height',
  run({ store }) {
    if (flyerInFocus(store.getState())) toggleParam(store, PROFILE.id);
    else notify(store, 'info', NO_FLYER);
  },
};

/** An overlay is switched off when its button leaves the screen. Labels hide by themselves, and so come back. */
export function keepOverlaysSuited(store: Store): void {
  store.subscribe(
    ({ level }) => purposeOf(level),
    () => {
      const { level } = store.getState();
      for (const param of SWITCH_PARAMS) if (param !== LABELS && !suits(param, level)) setParam(store, param.id, false);
    },
  );
}
