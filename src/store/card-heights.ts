// The heights of the drawer's cards.
import { clamp } from '../common/maths';
import { updateUi, type Store } from './store';

/** As shares of the window's height. */
export const CARD_HEIGHT_RANGE = { min: 0.15, max: 0.85 };

/** Without a share, the card goes back to its usual height. */
export function setCardHeight(store: Store, cardId: string, share?: number): void {
  const others = Object.entries(store.getState().ui.cardHeights).filter(([id]) => id !== cardId);
  const own = share === undefined ? {} : { [cardId]: clamp(share, CARD_HEIGHT_RANGE.min, CARD_HEIGHT_RANGE.max) };
  updateUi(store, { cardHeights: { ...Object.fromEntries(others), ...own } });
}
