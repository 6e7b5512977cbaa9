// An example level for each mechanic, each shown the way that it is best tried.
import { withCaps } from '../common/key-places';
import type { Stance } from '../common/maths';
import { generateTerrain, type Recipe, type Terrain } from '../terrain/core';
import { loadLevel } from './load-level';
import { enterFirstMode } from './modes';
import type { Registry } from './registry';
import type { Level } from './state';
import { closeCards, updateUi, type Store } from './store';

export interface Example {
  readonly id: string;
  /** Its line in the menu, such as "Terrain: Lakeside". */
  readonly label: string;
  /** A sentence on what to try first. A letter key stands in square brackets. */
  readonly invitation: string;
  /** An example that has files of its own imports them here, on first use. */
  level(registry: Registry): Level | Promise<Level>;
  /** Sets the mode, the camera and the cards. The app is as on a first visit when this is called. */
  show?(store: Store): void;
}

/** Ground for an example: 256 m of flat meadow, but for what the recipe says. */
export function exampleGround(recipe: Partial<Recipe>): Terrain {
  return generateTerrain({
    columns: 129,
    rows: 129,
    cellMeters: 2,
    landform: 'flat',
    seed: 1,
    reliefMeters: 0,
    climate: 'meadow',
    ...recipe,
  });
}

/**
 * Sets other mechanics' things in an example, by the ids of their kinds: an empty list to leave them out, or where
 * they stand. A kind that no mechanic has is passed over, so an example needs no mechanic but its own.
 */
export function withThingsSet({ things }: Registry, level: Level, lists: Record<string, readonly Stance[]>): Level {
  return things.reduce((result, kind) => {
    const items = lists[kind.id]?.map((stance) => kind.create(result, stance));
    return items ? kind.withList(result, items) : result;
  }, level);
}

export async function showExample(store: Store, example: Example): Promise<void> {
  const { registry } = store.getState();
  const level = await example.level(registry);
  const invitation = withCaps(example.invitation, store.getState().ui.keyCaps);
  const announcement = `${level.name}. ${invitation} Undo brings your level back.`;
  const { camera, returnCamera, clearView } = registry.initialUi;
  enterFirstMode(store);
  closeCards(store);
  loadLevel(store, `Open ${level.name}`, level, announcement, 'example');
  updateUi(store, { camera, returnCamera, clearView });
  example.show?.(store);
}
