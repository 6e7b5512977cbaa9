import type { Place } from '../../common/maths';
import { updateUi, type Store } from '../../store';
import { INITIAL_PLACE_SETTINGS, type Placement, type PlaceSettings } from '../core';

/** Which of a Warcraft map's markers show. */
export type MarkerSwitches = Readonly<
  Record<'units' | 'starts' | 'doodads' | 'destructables' | 'regions' | 'bounds' | 'labels', boolean>
>;

export interface PlacementUi {
  readonly markers: MarkerSwitches;
  readonly place: PlaceSettings;
  readonly tape: readonly [Place, Place] | null;
}

declare module '../../store/state' {
  interface Level {
    readonly placement: Placement;
  }
  interface UiState extends PlacementUi {}
}

export const INITIAL_PLACEMENT_UI: PlacementUi = {
  markers: { units: true, starts: true, doodads: true, destructables: true, regions: true, bounds: true, labels: true },
  place: INITIAL_PLACE_SETTINGS,
  tape: null,
};

export function updatePlaceSettings(store: Store, changes: Partial<PlaceSettings>): void {
  updateUi(store, { place: { ...store.getState().ui.place, ...changes } });
}
