import { memoByIdentity } from '../../common/memo';
import {
  flyGlobe,
  moveSite,
  notify,
  openPlanet,
  planetOf,
  presetPlanet,
  updatePlanetUi,
  watch,
  type PlanetPreset,
  type Store,
} from '../../store';
import { chooser } from '../../ui/dom';
import { INITIAL_PLANET_UI, type Location, type Planet, type PlanetUi } from '../core';

interface Showing {
  readonly site: Location;
  readonly drawer?: PlanetUi['drawer'];
  readonly lesson?: string;
}

const at = (latitudeDegrees: number, longitudeDegrees: number): Location => ({ latitudeDegrees, longitudeDegrees });

const SHOWINGS: Readonly<Record<PlanetPreset, Showing>> = {
  earth: { site: at(INITIAL_PLANET_UI.site.latitudeDegrees, INITIAL_PLANET_UI.site.longitudeDegrees) },
  desert: { site: at(-22.5454, -100.0038) },
  ice: { site: at(2.9162, 73.991) },
  alien: { site: at(21.4457, 96.8416) },
  'surface-pos': {
    site: at(0, 0),
    drawer: 'section',
    lesson:
      'The colour is a clone of the height texture. North of the equator it is read at Surface Pos, and lines up with the peaks. South of it, at World Position, it does not.',
  },
  latitude: {
    site: at(30, 0),
    drawer: 'graph',
    lesson:
      'Each band is 15°. The west has the true latitude, and the east rescales Vector element 2 as the tutorial does. Halfway up the axis, the truth is 30° and the rescaling gives 45°.',
  },
};

/** The same for equal planets, in whatever order their nodes were stored. */
const fingerprintOf = memoByIdentity((planet: Planet) =>
  JSON.stringify({ ...planet, nodes: Object.entries(planet.nodes).sort(([a], [b]) => (a < b ? -1 : 1)) }),
);

function openPreset(store: Store, name: PlanetPreset): void {
  const { site, drawer, lesson } = SHOWINGS[name];
  openPlanet(store, presetPlanet(name));
  moveSite(store, site);
  if (drawer) updatePlanetUi(store, { drawer });
  if (lesson) notify(store, 'warning', lesson);
  flyGlobe(store, 'orbit');
}

export function createPresetChooser(store: Store): HTMLElement {
  const list = chooser('Preset', (name) => openPreset(store, name as PlanetPreset));
  const presets = (Object.keys(SHOWINGS) as PlanetPreset[]).map((name) => ({ name, ...presetPlanet(name) }));
  const options = presets.map(({ name, planet }) => [name, planet.name] as const);
  list.root.title = 'Start from a built-in planet. Undo brings yours back.';
  watch(store, planetOf, (planet) => {
    const same = presets.find((preset) => fingerprintOf(preset.planet) === fingerprintOf(planet));
    const isEdited = options.some(([, label]) => label === planet.name);
    if (same) list.show(options, same.name);
    else list.show([['', `${planet.name}${isEdited ? ' (edited)' : ''}`], ...options], '');
  });
  return list.root;
}
