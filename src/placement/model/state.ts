import type { Place } from '../../common/maths';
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
