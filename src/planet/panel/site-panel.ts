// Choosing a place, and making it the level.
import { watch } from '../../store';
import { commandButton } from '../../ui/command-button';
import { element, setText } from '../../ui/dom';
import type { PageContext } from '../../ui/page';
import { addRow, bindParams } from '../../ui/panel';
import { cellMetersOf } from '../core';
import {
  distanceInWords,
  FLY_TO_ORBIT,
  FLY_TO_SITE,
  HIGH_PEAK,
  isOnPlanet,
  MAKE_LEVEL,
  NEAREST_COAST,
  PLANET_MODE_ID,
  planetOf,
  siteOf,
  SURVEY_SITE,
} from '../model';
import { createPlanetPanel } from './create-panel';
import type { Readouts } from './readouts';
import { reliefInWords } from './survey-rows';

export function addSitePanel(context: PageContext, readouts: Readouts): void {
  const { store } = context;
  const panel = createPlanetPanel(context, { title: 'Level from the planet', order: 92, opensIn: PLANET_MODE_ID });
  bindParams(panel, store, ['planet.latitude', 'planet.longitude', 'planet.size', 'planet.resolution']);
  const cells = element('span');
  const ground = element('span');
  addRow(panel, 'help facts', cells, ground);
  watch(
    store,
    (state) => cellMetersOf(siteOf(state)),
    (meters) => setText(cells, `${distanceInWords(meters)} cells`),
  );
  readouts.add({
    job: SURVEY_SITE,
    argumentsIn: (state) => (isOnPlanet(state) ? [planetOf(state), siteOf(state)] : undefined),
    show(survey, [planet]) {
      const isWet = planet.ocean.isPresent && survey.seaShare > 0;
      setText(ground, `${reliefInWords(survey)}${isWet ? `, ${Math.round(100 * survey.seaShare)}% sea` : ''}`);
    },
    showFault: () => setText(ground, ''),
  });

  const make = commandButton(context, MAKE_LEVEL);
  make.className = 'make';
  addRow(
    panel,
    'calls',
    commandButton(context, NEAREST_COAST),
    commandButton(context, HIGH_PEAK),
    commandButton(context, FLY_TO_SITE, { label: 'Fly down' }),
    commandButton(context, FLY_TO_ORBIT),
    make,
  );
}
