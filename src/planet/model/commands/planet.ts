// The commands of the Planet panel.
import { ChartSpline, Dices, Plus, Trash2, Workflow } from 'lucide';
import { setParam, type Command } from '../../../store';
import { CLOUD_INDICES, PLANET_LIMITS, SEED_RANGE, withAnotherCloudLayer } from '../../core';
import { editPlanet } from '../edits';
import { IN_PLANET_MODE } from '../mode';
import type { PlanetDrawer } from '../planet-ui';
import { planetOf, showsDrawer } from '../state';
import { toggleDrawer } from '../ui-changes';

function randomSeed(): number {
  return 1 + (crypto.getRandomValues(new Uint32Array(1))[0]! % SEED_RANGE.max);
}

export const ROLL_SEED: Command = {
  id: 'planet.roll',
  label: 'Random seed',
  keywords: 'roll the randomize shuffle reroll generate',
  help: 'Another world of the same kind',
  icon: Dices,
  ...IN_PLANET_MODE,
  run: ({ store }) => setParam(store, 'planet.seed', randomSeed()),
};

/** It enters Planet mode by itself, so that from another mode it opens a drawer that was left open, and never closes it. */
function drawerCommand(drawer: PlanetDrawer, details: Pick<Command, 'label' | 'help' | 'icon'>): Command {
  return {
    id: `planet.${drawer}`,
    ...details,
    isOn: (state) => showsDrawer(state, drawer),
    run: ({ store }) => toggleDrawer(store, drawer),
  };
}

export const DRAWER_COMMANDS = [
  drawerCommand('graph', { label: 'Graph', help: 'Edit the function graph that makes this planet', icon: Workflow }),
  drawerCommand('section', {
    label: 'Cross-section',
    help: 'See how World Position and Surface Pos differ, in a slice through the site',
    icon: ChartSpline,
  }),
];

export const ADD_CLOUD_LAYER: Command = {
  id: 'planet.addCloudLayer',
  label: 'Add a cloud layer',
  help: `A planet can have ${PLANET_LIMITS.clouds}`,
  icon: Plus,
  ...IN_PLANET_MODE,
  when: (state) => planetOf(state).clouds.length < PLANET_LIMITS.clouds,
  run: ({ store }) => editPlanet(store, 'Add a cloud layer', withAnotherCloudLayer),
};

/** By the index of the layer. */
export const REMOVE_CLOUD_LAYER = CLOUD_INDICES.map((index): Command => {
  const label = `Remove cloud layer ${index + 1}`;
  return {
    id: `planet.removeCloudLayer${index + 1}`,
    label,
    help: label,
    icon: Trash2,
    ...IN_PLANET_MODE,
    when: (state) => index < planetOf(state).clouds.length,
    run: ({ store }) =>
      editPlanet(store, label, (planet) => ({ ...planet, clouds: planet.clouds.toSpliced(index, 1) })),
  };
});

export const OPEN_PLANET: Command = {
  id: 'planet.open',
  label: 'Open planet…',
  help: 'Open a planet file. Dropping one works too.',
  ...IN_PLANET_MODE,
  run: ({ chooseFiles }) => chooseFiles(),
};

export const PLANET_COMMANDS: readonly Command[] = [
  ROLL_SEED,
  ...DRAWER_COMMANDS,
  ADD_CLOUD_LAYER,
  ...REMOVE_CLOUD_LAYER,
  OPEN_PLANET,
];
