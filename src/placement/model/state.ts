import type { Place } from '../../common/maths';
import { updateUi, type Store } from '../../store';
import { INITIAL_PLACE_SETTINGS, type Placement, type PlaceSettings } from '../core';

export interface PlacementUi {
  readonly place: PlaceSettings;
  readonly tape: readonly [Place, Place] | null;
}

declare module '../../store/state' {
  interface Level {
    readonly placement: Placement;
  }
  interface UiState extends PlacementUi {}
}

export const INITIAL_PLACEMENT_UI: PlacementUi = { place: INITIAL_PLACE_SETTINGS, tape: null };

export function updatePlaceSettings(store: Store, changes: Partial<PlaceSettings>): void {
  updateUi(store, { place: { ...store.getState().ui.place, ...changes } });
}
