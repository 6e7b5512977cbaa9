// Edits of the level's planet. `name` is that of the undo step.
import { editPart, enterMode, type Gesture, type Store } from '../../store';
import type { Planet, PlanetDocument } from '../core';
import { levelPlanetOf, PLANET_MODE_ID, planetOf, type LevelPlanet } from './state';
import { updatePlanetUi, withChanges } from './ui-changes';

export function editLevelPlanet(store: Store, name: string, changes: Partial<LevelPlanet>, gesture?: Gesture): void {
  editPart(store, name, 'planet', (part) => withChanges(part, changes), gesture);
}

export function editPlanet(store: Store, name: string, change: (planet: Planet) => Planet, gesture?: Gesture): void {
  editLevelPlanet(store, name, { definition: change(planetOf(store.getState())) }, gesture);
}

export function showOpenedPlanet(store: Store): void {
  updatePlanetUi(store, { nodeId: null });
  enterMode(store, PLANET_MODE_ID);
}

/** One undo step. The terrain stays, but no longer lies on the globe. */
export function openPlanet(store: Store, document: PlanetDocument): void {
  editLevelPlanet(store, `Open ${document.planet.name}`, levelPlanetOf(document));
  showOpenedPlanet(store);
}
