import type GUI from 'lil-gui';
import { memoByIdentity } from '../../common/memo';
import { applyOpenings, reportFailure, watch, type Context, type State } from '../../store';
import { chooser } from '../../ui/dom';
import { addRow, showWhile } from '../../ui/panel';
import { resetButton } from '../../ui/reset';
import { addChoice } from '../../ui/rows';
import type { Location, Planet } from '../core';
import {
  flyGlobe,
  INITIAL_PLANET_UI,
  moveSite,
  planetOf,
  planetOpening,
  updatePlanetUi,
  type PlanetDrawer,
} from '../model';
import { presetPlanet, type PlanetPreset } from '../model/presets';
import { presetOf, PRESETS } from './preset-resets';

/** How a preset is first shown. */
interface Introduction {
  readonly site: Location;
  readonly drawer?: PlanetDrawer;
  readonly lesson?: string;
}

const at = (latitudeDegrees: number, longitudeDegrees: number): Location => ({ latitudeDegrees, longitudeDegrees });

const INTRODUCTIONS: Readonly<Record<PlanetPreset, Introduction>> = {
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

/** Choosing a preset says plainly enough that the planet is to go, so edits are kept as a checkpoint unasked. */
function openPreset(context: Context, name: PlanetPreset): Promise<void> {
  const { site, drawer } = INTRODUCTIONS[name];
  const document = presetPlanet(name);
  const opening = planetOpening(document, (store) => {
    moveSite(store, site);
    if (drawer) updatePlanetUi(store, { drawer });
    flyGlobe(store, 'orbit');
  });
  return applyOpenings({ ...context, askToReplace: () => Promise.resolve(true) }, document.planet.name, [opening]);
}

/** The preset that the planet is, or '' once it differs. */
function chosenIn(state: State): string {
  const preset = presetOf(state);
  return preset && fingerprintOf(preset.planet) === fingerprintOf(planetOf(state)) ? preset.name : '';
}

export function addPresetRows(panel: GUI, context: Context): void {
  const { store } = context;
  function write(name: string): void {
    if (name) reportFailure(store, openPreset(context, name as PlanetPreset));
  }
  const list = chooser('Planet preset', write);
  const options = PRESETS.map(({ name, planet }) => [name, planet.name] as const);
  list.root.title = 'Start from a built-in planet. Undo brings yours back.';
  watch(store, planetOf, (planet) => {
    const state = store.getState();
    if (chosenIn(state)) list.show(options, chosenIn(state));
    else list.show([['', `${planet.name}${presetOf(state) ? ' (edited)' : ''}`], ...options], '');
  });
  const initialIn = (state: State): string | undefined => presetOf(state)?.name;
  const inWords = (name: string): string => options.find(([value]) => value === name)![1];
  addChoice(panel, 'Preset', list.root, resetButton(store, { read: chosenIn, write, initialIn }, inWords));
  for (const { name } of PRESETS) {
    const { lesson } = INTRODUCTIONS[name];
    if (lesson) showWhile(store, (state) => presetOf(state)?.name === name, [addRow(panel, 'help', lesson)]);
  }
}
