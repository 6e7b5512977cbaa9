import { within } from '../../common/params';
import { FLIGHT_PURPOSES } from '../../common/purpose';
import { groundFigure, lengthInWords, levelParam, type Mechanic } from '../../store';
import {
  fitFlightSim,
  FLIGHT_SECTION,
  flyHeightAt,
  placeFlyersOn,
  RULE_PARAMS,
  tickFlight,
  type Flight,
  type FlightSim,
} from '../core';
import { EXPLANATION_CARD, LURCH_CARD, PROFILE_CARD } from './cards';
import { DOWNLOAD_FLY_GRID, EDIT_ROUTE, EXPERIMENT_COMMANDS } from './commands';
import { MOUNTAIN_PASS, STOCK_FLIGHT } from './examples';
import { FLY_GRID_EXPORTER, JASS_LIBRARY_EXPORTER, LUA_LIBRARY_EXPORTER } from './exporters';
import { MAP_WITH_LIBRARY_EXPORTER } from './map-with-library';
import { ALL_FLYER_PARAMS } from './flyer-params';
import { keepLurchesListed, LURCH_LIMIT } from './lurches';
import { APPLY_MEND, SOLVE_MEND, WIDEN_MEND } from './mend';
import { airspaceOf, INITIAL_FLIGHT_UI } from './state';
import { keepOverlaysSuited, OVERLAY_COMMANDS, PREFERENCE_IDS, SWITCH_PARAMS, TOGGLE_PROFILE } from './switches';
import { FLYER_KIND } from './things';
import { EXPLAIN_TOOL, LURCH_TOOL } from './tools';

export { EXPLANATION_CARD, LURCH_CARD, PROFILE_CARD } from './cards';
export { DOWNLOAD_FLY_GRID, EDIT_ROUTE, EXPERIMENT_COMMANDS } from './commands';
export { openExperiment } from './experiments';
export { JASS_LIBRARY_EXPORTER, libraryRequest } from './exporters';
export { holdsHeight, presentHeightUnits } from './flyer-params';
export { goToLurch, LURCH_LIMIT, lurchLimitOf } from './lurches';
export { APPLY_MEND, keepMendProposed, mendToApply, proposalIn, proposeMend, WIDEN_MEND } from './mend';
export { mendInWords, percentOf } from './mend-words';
export { airspaceOf, flyerInFocus, NO_FLYER } from './state';
export { OVERLAY_COMMANDS } from './switches';
export { FLYER_KIND } from './things';
export { isExplainToolInHand, isLurchToolInHand } from './tools';

export const mechanic: Mechanic<Flight, FlightSim> = {
  key: 'flight',
  label: 'Fly height',
  section: FLIGHT_SECTION,
  initial: () => STOCK_FLIGHT,
  contents: ({ flight }) => [{ id: 'flyers', label: 'Flyers', names: flight.flyers.map(({ name }) => name) }],
  onNewGround: (flight, change, level) => (change.kind === 'moved' ? flight : placeFlyersOn(level.terrain, flight)),

  sim: {
    fit: (old, level) => fitFlightSim(old ?? [], level.flight),
    tick: (patrols, { level }) => tickFlight(patrols, level.flight),
  },
  ui: INITIAL_FLIGHT_UI,
  fitUi: (ui) => ({ ...ui, explainedNode: null, mendArea: null, lurchReport: null }),
  withoutMarks: (ui) => ({ ...ui, explainedNode: null, mendArea: null }),
  follow(store) {
    keepOverlaysSuited(store);
    keepLurchesListed(store);
  },

  params: [
    ...RULE_PARAMS.map((param) => levelParam('flight', within<Flight, 'rules'>('rules', param))),
    ...SWITCH_PARAMS,
    LURCH_LIMIT,
    ...ALL_FLYER_PARAMS,
  ],
  preferenceIds: [...PREFERENCE_IDS, LURCH_LIMIT.id],
  aidParamIds: ['overlay.sheet', 'overlay.lift', 'overlay.difference', 'overlay.lurches', 'fly.nodes', 'fly.foot'],
  tools: [EXPLAIN_TOOL, LURCH_TOOL],
  commands: [
    ...OVERLAY_COMMANDS,
    TOGGLE_PROFILE,
    EDIT_ROUTE,
    ...EXPERIMENT_COMMANDS,
    DOWNLOAD_FLY_GRID,
    APPLY_MEND,
    WIDEN_MEND,
  ],
  things: [FLYER_KIND],
  exporters: [MAP_WITH_LIBRARY_EXPORTER, FLY_GRID_EXPORTER, JASS_LIBRARY_EXPORTER, LUA_LIBRARY_EXPORTER].map(
    (exporter) => ({
      ...exporter,
      purposes: FLIGHT_PURPOSES,
    }),
  ),
  examples: [MOUNTAIN_PASS],
  figures: [
    {
      ...groundFigure('Fly', 30, (place, level) => lengthInWords(level, flyHeightAt(airspaceOf(level), place))),
      purposes: FLIGHT_PURPOSES,
    },
  ],
  cards: [PROFILE_CARD, EXPLANATION_CARD, LURCH_CARD],
  jobs: [SOLVE_MEND],
  probe: (level, place) => ({ fly: flyHeightAt(airspaceOf(level), place) }),
};
