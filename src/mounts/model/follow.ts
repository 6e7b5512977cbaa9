// What follows by itself from a change in the state.
import { withCaps } from '../../common/key-places';
import { closeCards, notify, type DrawerCard, type Store } from '../../store';
import { lookAhead } from './riding';
import { followSharedRates } from './shared-rates';
import { isRiding, updateRide } from './state';

/** Folded, the lab keeps only its line of gauges, and leaves room for another card. */
export const LAB_CARD: DrawerCard = {
  id: 'ride.lab',
  isOpen: (state) => isRiding(state) && state.ui.ride.tab !== 'none',
  close: (store) => updateRide(store, { tab: 'none' }),
};

function onModeChange(store: Store): void {
  const state = store.getState();
  const isDrawerTaken = state.registry.cards.some((card) => card !== LAB_CARD && card.isOpen(state));
  if (isRiding(state) && isDrawerTaken) LAB_CARD.close(store);
  lookAhead(store);
}

export function followRide(store: Store): void {
  followSharedRates(store);
  store.subscribe(isRiding, () => onModeChange(store));
  store.subscribe(
    ({ sim }) => sim.mounts.ride.refusal,
    (refusal) => refusal && notify(store, 'info', withCaps(refusal.text, store.getState().ui.keyCaps)),
  );
  // Two cards would fill the view, so the one that opens last stays.
  store.subscribe(
    ({ ui }) => ui.ride.tab,
    () => LAB_CARD.isOpen(store.getState()) && closeCards(store, LAB_CARD.id),
  );
}
