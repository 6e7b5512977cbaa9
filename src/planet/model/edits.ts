// Edits of the level's planet. `name` is that of the undo step.
import { editPart, enterMode, type Gesture, type Opening, type Store } from '../../store';
import type { Planet, PlanetDocument } from '../core';
import { levelPlanetOf, PLANET_MODE_ID, planetOf, type LevelPlanet } from './state';
import { updatePlanetUi, withChanges } from './ui-changes';

export function editLevelPlanet(store: Store, name: string, changes: Partial<LevelPlanet>, gesture?: Gesture): void {
  editPart(store, name, 'planet', (part) => withChanges(part, changes), gesture);
}

export function editPlanet(store: Store, name: string, change: (planet: Planet) => Planet, gesture?: Gesture): void {
  editLevelPlanet(store, name, { definition: change(planetOf(store.getState())) }, gesture);
}

/** The terrain stays, but no longer lies on the globe. `show` goes on from there. */
export function planetOpening(document: PlanetDocument, show: (store: Store) => void): Opening {
  const planet = levelPlanetOf(document);
  return {
    apply: (level) => ({ ...level, planet }),
    show(store) {
      updatePlanetUi(store, { nodeId: null });
      enterMode(store, PLANET_MODE_ID);
      show(store);
    },
  };
}
