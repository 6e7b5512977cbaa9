// The commands that find a place on the planet, and make it the level.
import { notify, type Command, type Store } from '../../../store';
import type { Location } from '../../core';
import { makeLevelHere } from '../cut';
import { FIND_COAST, SURVEY_PLANET } from '../jobs';
import { IN_PLANET_MODE } from '../mode';
import { planetOf, siteOf } from '../state';
import { flyGlobe, moveSite } from '../ui-changes';

/** To about a metre, which is as much as the fields show. */
const rounded = (degrees: number): number => Number(degrees.toFixed(5));

function goTo(store: Store, { latitudeDegrees, longitudeDegrees }: Location): void {
  moveSite(store, { latitudeDegrees: rounded(latitudeDegrees), longitudeDegrees: rounded(longitudeDegrees) });
  flyGlobe(store, 'site');
}

export const NEAREST_COAST: Command = {
  id: 'planet.nearestCoast',
  label: 'Nearest coast',
  help: 'Move the site to a coast near it, and fly there',
  ...IN_PLANET_MODE,
  async run({ store, runJob }) {
    const coast = await runJob('Searching', FIND_COAST, [planetOf(store.getState()), siteOf(store.getState())]);
    if (coast) goTo(store, coast);
    else notify(store, 'info', 'No coast was found: this planet is all land or all sea.');
  },
};

export const HIGH_PEAK: Command = {
  id: 'planet.highPeak',
  label: 'High peak',
  help: 'Move the site to the highest ground that a search finds, and fly there',
  ...IN_PLANET_MODE,
  async run({ store, runJob }) {
    const { highest } = await runJob('Searching', SURVEY_PLANET, [planetOf(store.getState())]);
    goTo(store, highest);
  },
};

export const MAKE_LEVEL: Command = {
  id: 'planet.makeLevel',
  label: 'Make level here',
  help: 'Replace the terrain with this square of the planet. Undo brings yours back.',
  ...IN_PLANET_MODE,
  when: ({ ui }) => !ui.planet.isCutting,
  run: makeLevelHere,
};

export const SITE_COMMANDS: readonly Command[] = [NEAREST_COAST, HIGH_PEAK, MAKE_LEVEL];
