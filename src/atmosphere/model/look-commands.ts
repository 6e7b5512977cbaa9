// The commands of the panel: placing the fog, its colour, the FOV and the scenery.
import { Crosshair, Pipette } from 'lucide';
import { setParam, type Command } from '../../store';
import { CUTSCENE_FOV_DEGREES, fogColourUnder, ONI_FRUSTUM } from '../core';
import { lookOf, setFogColour } from './look';
import { hasScenery, levelGroundUnderScenery, removeScenery, standInScenery } from './scenery';
import { updateAtmosphereUi } from './state';

const IN_SCENERY = 'Fog and frustum › Scenery';

export const PLACE_PLANE_COMMANDS = (['start', 'end'] as const).map((plane): Command => ({
  id: `atmosphere.place.${plane}`,
  label: `Place fog ${plane}`,
  help: `Then click the ground where the fog should ${plane}`,
  icon: Crosshair,
  isOn: ({ ui }) => ui.atmosphere.placing === plane,
  run({ store }) {
    const { placing } = store.getState().ui.atmosphere;
    updateAtmosphereUi(store, { placing: placing === plane ? null : plane });
  },
}));

const STOP_PLACING: Command = {
  id: 'atmosphere.stopPlacing',
  label: 'Stop placing the fog',
  help: 'Leave the start and the end of the fog where they are',
  group: 'Tool in hand',
  keys: ['Escape'],
  // Placing goes before whatever the mode would do with the key.
  priority: 2,
  when: ({ ui }) => ui.atmosphere.placing !== null,
  run: ({ store }) => updateAtmosphereUi(store, { placing: null }),
};

export const COLOUR_FROM_SKY: Command = {
  id: 'atmosphere.colourFromSky',
  label: 'Fog colour from the sky',
  help: "Take the fog's colour from the sky's horizon",
  icon: Pipette,
  run: ({ store }) => setFogColour(store, fogColourUnder(store.getState().level.atmosphere)),
};

function fovCommand(name: string, label: string, help: string, degrees: number): Command {
  return {
    id: `atmosphere.fov.${name}`,
    label,
    help: `${help}: gs_fov_set(${degrees})`,
    place: 'Fog and frustum › FOV for wide screens',
    isOn: (state) => lookOf(state).fovDegrees === degrees,
    run: ({ store }) => setParam(store, 'frustum.fov', degrees),
  };
}

export const FOV_COMMANDS: readonly Command[] = [
  ...Object.entries(CUTSCENE_FOV_DEGREES).map(([aspect, degrees]) =>
    fovCommand(aspect, `On ${aspect}`, `On a ${aspect} screen`, degrees),
  ),
  fovCommand('restore', 'Restore 45°', "Oni's own", ONI_FRUSTUM.fovDegrees),
];

export const OPEN_SCENERY: Command = {
  id: 'atmosphere.openScenery',
  label: 'Open a glTF or an OBJ…',
  help: 'A street or a room to judge the fog in, with its materials and pictures',
  place: IN_SCENERY,
  run: ({ chooseFiles }) => chooseFiles(),
};

export const STAND_IN_SCENERY: Command = {
  id: 'atmosphere.standInScenery',
  label: 'Stand in the scenery',
  help: 'Put the camera inside it, at eye height',
  place: IN_SCENERY,
  when: hasScenery,
  run: ({ store }) => standInScenery(store),
};

export const LEVEL_UNDER_SCENERY: Command = {
  id: 'atmosphere.levelUnderScenery',
  label: 'Level ground under the scenery',
  help: 'Bring the ground to its floor, and clear the trees there',
  place: IN_SCENERY,
  when: hasScenery,
  run: ({ store }) => levelGroundUnderScenery(store),
};

export const REMOVE_SCENERY: Command = {
  id: 'atmosphere.removeScenery',
  label: 'Remove the scenery',
  help: 'Take the scenery out of the level',
  place: IN_SCENERY,
  when: hasScenery,
  run: ({ store }) => removeScenery(store),
};

export const LOOK_COMMANDS: readonly Command[] = [
  ...PLACE_PLANE_COMMANDS,
  STOP_PLACING,
  COLOUR_FROM_SKY,
  ...FOV_COMMANDS,
  OPEN_SCENERY,
  STAND_IN_SCENERY,
  LEVEL_UNDER_SCENERY,
  REMOVE_SCENERY,
];
