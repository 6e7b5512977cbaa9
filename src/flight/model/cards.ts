import { isLayingOut, updateUi, type DrawerCard } from '../../store';

export const PROFILE_CARD: DrawerCard = {
  id: 'flight.profile',
  isOpen: (state) => state.ui.showsProfile && isLayingOut(state),
  close: (store) => updateUi(store, { showsProfile: false }),
};

export const EXPLANATION_CARD: DrawerCard = {
  id: 'flight.explanation',
  isOpen: (state) => state.ui.explainedNode !== null && isLayingOut(state),
  close: (store) => updateUi(store, { explainedNode: null }),
};

export const LURCH_CARD: DrawerCard = {
  id: 'flight.lurches',
  isOpen: (state) => state.ui.showsLurches && isLayingOut(state),
  close: (store) => updateUi(store, { showsLurches: false }),
};
