import type GUI from 'lil-gui';
import { memoByIdentity } from '../../common/memo';
import {
  flyGlobe,
  moveSite,
  openPlanet,
  planetOf,
  presetPlanet,
  updatePlanetUi,
  watch,
  type PlanetPreset,
  type Store,
} from '../../store';
import { chooser, element } from '../../ui/dom';
import { addRow, showWhile } from '../../ui/panel';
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
  ice: { site: at(2.9133, 73.9954) },
  alien: { site: at(21.4457, 96.8416) },
  'surface-pos': {
    site: at(0, 38),
    drawer: 'section',
    lesson:
      'The colour is a clone of the height. Read at Surface Pos, in the north, it follows the peaks. At World Position, in the south, it does not.',
  },
  latitude: {
    site: at(30, 0),
    drawer: 'graph',
    lesson:
      'Bands of 15°: true latitude in the west, and Vector element 2 rescaled in the east, which gives 45° where the truth is 30°.',
  },
};

/** The same for equal planets, in whatever order their nodes were stored. */
const fingerprintOf = memoByIdentity((planet: Planet) =>
  JSON.stringify({ ...planet, nodes: Object.entries(planet.nodes).sort(([a], [b]) => (a < b ? -1 : 1)) }),
);

function openPreset(store: Store, name: PlanetPreset): void {
  const { site, drawer } = SHOWINGS[name];
  openPlanet(store, presetPlanet(name));
  moveSite(store, site);
  if (drawer) updatePlanetUi(store, { drawer });
  flyGlobe(store, 'orbit');
}

export function addPresetRows(panel: GUI, store: Store): void {
  const list = chooser('Planet preset', (name) => openPreset(store, name as PlanetPreset));
  const presets = (Object.keys(SHOWINGS) as PlanetPreset[]).map((name) => ({ name, ...presetPlanet(name) }));
  const options = presets.map(({ name, planet }) => [name, planet.name] as const);
  list.root.title = 'Start from a built-in planet. Undo brings yours back.';
  watch(store, planetOf, (planet) => {
    const same = presets.find((preset) => fingerprintOf(preset.planet) === fingerprintOf(planet));
    const isEdited = options.some(([, label]) => label === planet.name);
    if (same) list.show(options, same.name);
    else list.show([['', `${planet.name}${isEdited ? ' (edited)' : ''}`], ...options], '');
  });
  addRow(panel, 'readout', element('span', '', 'Preset'), list.root);
  for (const { name, planet } of presets) {
    const { lesson } = SHOWINGS[name];
    if (lesson) showWhile(store, (state) => planetOf(state).name === planet.name, [addRow(panel, 'help', lesson)]);
  }
}
