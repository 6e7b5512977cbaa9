import { Bird } from 'lucide';
import { FLIGHT_PURPOSES } from '../../common/purpose';
import { ovalRoute } from '../../common/route';
import { selectedOfKind, updateUi, type Level, type ThingKind } from '../../store';
import { MAX_FLYERS, STOCK_FLYERS, type Flyer } from '../core';
import { presentPose } from './state';

const NEW_ROUTE_RADIUS_CELLS = 12;

/** The stock names in turn, and then the same with a number. */
function unusedName({ flight }: Level): string {
  const usedNames = new Set(flight.flyers.map(({ name }) => name));
  for (let round = 1; ; round++) {
    const names = STOCK_FLYERS.map(({ name }) => (round === 1 ? name : `${name} ${round}`));
    const unused = names.find((name) => !usedNames.has(name));
    if (unused) return unused;
  }
}

export const FLYER_KIND: ThingKind<Flyer> = {
  id: 'flyer',
  noun: 'Flyer',
  order: 2,
  tool: { key: '2', icon: Bird, help: 'Click to add a flyer and its patrol.', keywords: 'dragon bird aircraft flying' },
  purposes: FLIGHT_PURPOSES,
  limit: MAX_FLYERS,
  isAirborne: true,
  radiusMeters: 4,
  paramIds: ['flyer.height', 'flyer.speed'],
  list: ({ flight }) => flight.flyers,
  withList: (level, flyers) => ({ ...level, flight: { ...level.flight, flyers } }),
  create(level, stance) {
    const stock = STOCK_FLYERS[level.flight.flyers.length % STOCK_FLYERS.length]!;
    const radiusMeters = NEW_ROUTE_RADIUS_CELLS * level.terrain.cellMeters;
    const route = ovalRoute(stance, radiusMeters, radiusMeters, 180).filter((_, index) => index % 2 === 0);
    return { ...stock, name: unusedName(level), route };
  },
  copy: (level, original) => ({ ...original, name: unusedName(level) }),
  nameOf: (_, { name }) => name,
  shownAt: presentPose,
  onSelect(store, index) {
    const state = store.getState();
    // Grabbing the selected flyer again must not reopen a profile that was closed.
    const isSelectedAlready = selectedOfKind(state, FLYER_KIND) !== undefined && state.ui.flyerIndex === index;
    if (!isSelectedAlready) updateUi(store, { flyerIndex: index, showsProfile: true });
  },
};
