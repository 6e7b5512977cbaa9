// An example level for each mechanic, each shown the way that it is best tried. Import it lazily.
import streetMtl from '../../../assets/oni/street.mtl?raw';
import streetObj from '../../../assets/oni/street.obj?raw';
import streetBsl from '../../../assets/oni/street_main.bsl?raw';
import { BLANK_ATMOSPHERE, PRESETS } from '../../atmosphere/core';
import { lookingAt } from '../../common/camera';
import { ovalRoute } from '../../common/route';
import { encodeText } from '../../common/text';
import { STOCK_FLYERS, STOCK_RULES } from '../../flight/core';
import { generateTerrain, type Recipe, type Terrain } from '../../terrain/core';
import { frameLevel } from '../camera';
import { withTerrain, type Level } from '../level';
import { showAtmosphereTab } from '../look';
import { loadLevel } from '../open';
import { standInScenery } from '../scenery';
import { updateUi, type Store } from '../store';
import { INITIAL_UI, type UiState } from '../ui-state';
import type { ExampleName } from './example-names';
import { exampleLevel, stockLevel } from './example-level';

interface Example {
  level(): Level;
  readonly invitation: string;
  readonly ui?: Partial<UiState>;
  show?(store: Store): void;
}

const file = (name: string, text: string): { name: string; bytes: Uint8Array } => ({ name, bytes: encodeText(text) });
const NO_FLYERS = { flyers: [], rules: STOCK_RULES };

function land(recipe: Partial<Recipe>): Terrain {
  return generateTerrain({
    columns: 129,
    rows: 129,
    cellMeters: 2,
    landform: 'flat',
    seed: 1,
    reliefMeters: 0,
    climate: 'meadow',
    ...recipe,
  });
}

function levelOn(name: string, terrain: Terrain): Level {
  return withTerrain(stockLevel(terrain), name, terrain);
}

function pass(): Level {
  const level = levelOn('Mountain pass', land({ landform: 'mountains', seed: 5, reliefMeters: 48 }));
  const flyer = { ...STOCK_FLYERS[0], flyHeightUnits: 400, route: ovalRoute({ x: 0, z: 0 }, 85, 55, 200) };
  return { ...level, flight: { flyers: [flyer], rules: STOCK_RULES }, cob: { units: [] } };
}

function street(): Level {
  const level = levelOn('Night street', land({ climate: 'ash' }));
  const files = [file('street.obj', streetObj), file('street.mtl', streetMtl)];
  const scenery = { files, size: { x: 40, y: 18.2, z: 220 }, x: 0, y: 0.05, z: 0, metersPerUnit: 1, headingDegrees: 0 };
  return {
    ...level,
    flight: NO_FLYERS,
    cob: { units: [] },
    mounts: { ...level.mounts, start: { x: 2.6, z: 68, headingDegrees: 345 } },
    atmosphere: { ...BLANK_ATMOSPHERE, sky: 'night', scripts: [file('street_main.bsl', streetBsl)], scenery },
  };
}

function tiltyard(): Level {
  const level = exampleLevel();
  const dummies = [0, 1, 2, 3, 4, 5].map((index) => ({
    x: -70 + 16 * index,
    z: 132 + 3 * (index % 2),
    headingDegrees: 270,
    isGiant: index === 5,
  }));
  const mounts = { ...level.mounts, start: { x: -90, z: 133, headingDegrees: 90 }, dummies };
  return { ...level, name: 'Tiltyard', mounts, atmosphere: { ...level.atmosphere, ...PRESETS.get('dusk')!.values } };
}

const EXAMPLES: Readonly<Record<ExampleName, Example>> = {
  terrain: { level: exampleLevel, invitation: 'Drag on the ground to sculpt it.' },
  flight: {
    level: pass,
    invitation: 'Sculpt under the route, and the profile follows.',
    ui: { showsProfile: true, clearView: true, camera: lookingAt({ x: 20, y: 150, z: 230 }, { x: 25, y: -25, z: 0 }) },
  },
  script: {
    level: () => ({
      ...levelOn('Proving ground', land({ landform: 'hills', reliefMeters: 7, climate: 'desert' })),
      flight: NO_FLYERS,
    }),
    invitation: "Change a number in the walker's script.",
    show(store) {
      frameLevel(store);
      updateUi(store, { mode: 'script', editMode: 'script' });
    },
  },
  fog: {
    level: street,
    invitation: 'Its script rolls a fog bank in.',
    show(store) {
      standInScenery(store);
      showAtmosphereTab(store, 'timeline');
    },
  },
  ride: { level: tiltyard, invitation: 'W runs, Shift sprints, Q draws a weapon.', ui: { mode: 'ride' } },
  planet: {
    level: () => ({ ...exampleLevel(), name: 'New world' }),
    invitation: 'Fly down to a coast, and make it the level.',
    ui: { mode: 'planet' },
  },
};

export function showExample(store: Store, name: ExampleName): void {
  const example = EXAMPLES[name];
  const level = example.level();
  const { camera, returnCamera, clearView, mode, editMode, showsProfile, atmosphere } = INITIAL_UI;
  updateUi(store, { mode, editMode, showsProfile, atmosphere });
  // A script's far plane may be 7 m, and an example is there to be seen.
  loadLevel(store, level, `${level.name}. ${example.invitation} Undo brings your level back.`, ['fovDegrees']);
  updateUi(store, { camera, returnCamera, clearView, ...example.ui });
  example.show?.(store);
}
