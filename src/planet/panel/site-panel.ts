// Choosing a place, and making it the level.
import { flyGlobe, moveSite, notify, planetOf, watch, type GlobeGoal, type Store } from '../../store';
import { button, element, setText } from '../../ui/dom';
import { reportFailure } from '../../ui/notices';
import { addRow, bindParams } from '../../ui/panel';
import { cellMetersOf, type Location, type Planet, type Site } from '../core';
import { createPlanetPanel, distanceInWords, isOnPlanet } from './controls';
import { makeLevelHere } from './jobs';
import { reliefInWords } from './survey-rows';
import { keepAnswered, withCrew, type Hand } from './workers';

/** About a metre, and as much as the fields show. */
const rounded = (degrees: number): number => Number(degrees.toFixed(5));

async function goTo(
  store: Store,
  find: (hand: Hand, planet: Planet, site: Site) => Promise<Location | undefined>,
): Promise<void> {
  const state = store.getState();
  const found = await withCrew(store, 'Searching', ({ hire }) => find(hire(), planetOf(state), state.ui.planet.site));
  if (!found) return void notify(store, 'info', 'No coast was found: this planet is all land or all sea.');
  moveSite(store, {
    latitudeDegrees: rounded(found.latitudeDegrees),
    longitudeDegrees: rounded(found.longitudeDegrees),
  });
  flyGlobe(store, 'site');
}

function createMakeButton(store: Store): HTMLElement {
  const make = button({
    label: 'Make level here',
    help: 'Replace the terrain with this square of the planet. Undo brings yours back.',
    run() {
      make.disabled = true;
      reportFailure(
        store,
        makeLevelHere(store).finally(() => (make.disabled = false)),
      );
    },
  });
  return Object.assign(make, { className: 'make' });
}

export function addSitePanel(store: Store): void {
  const panel = createPlanetPanel(store, 'Level from the planet');
  bindParams(panel, store, ['planet.latitude', 'planet.longitude', 'planet.size', 'planet.resolution']);
  const cells = element('span');
  const ground = element('span');
  addRow(panel, 'help facts', cells, ground);
  watch(
    store,
    ({ ui }) => cellMetersOf(ui.planet.site),
    (meters) => setText(cells, `${distanceInWords(meters)} cells`),
  );
  keepAnswered(store, {
    dependsOn: (state) => (isOnPlanet(state) ? [planetOf(state), state.ui.planet.site] : []),
    ask: (hand, state) => hand.surveySite(planetOf(state), state.ui.planet.site),
    show(survey) {
      const isWet = planetOf(store.getState()).ocean.isPresent && survey.seaShare > 0;
      setText(ground, `${reliefInWords(survey)}${isWet ? `, ${Math.round(100 * survey.seaShare)}% sea` : ''}`);
    },
    showFault: () => setText(ground, ''),
  });

  const search = (label: string, help: string, find: Parameters<typeof goTo>[1]): HTMLElement =>
    button({ label, help, run: () => reportFailure(store, goTo(store, find)) });
  const flight = (label: string, help: string, goal: GlobeGoal): HTMLElement =>
    button({ label, help, run: () => flyGlobe(store, goal) });
  addRow(
    panel,
    'calls',
    search('Nearest coast', 'Move the place to a coast near it, and fly there', (hand, planet, site) =>
      hand.findCoast(planet, site),
    ),
    search(
      'High peak',
      'Move the place to the highest ground that a search finds, and fly there',
      async (hand, planet) => (await hand.surveyPlanet(planet)).highest,
    ),
    flight('Fly down', 'Fly down to the chosen place', 'site'),
    flight('Back to orbit', 'See the whole planet', 'orbit'),
    createMakeButton(store),
  );
}
