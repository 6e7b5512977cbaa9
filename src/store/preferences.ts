import { unmetNeed, type ParamValue } from '../common/params';
import { v } from '../common/schema';
import { setCardHeight } from './card-heights';
import { paramOf, setParam } from './params';
import type { Registry } from './registry';
import type { State } from './state';
import type { Store } from './store';

const VERSION = 3;
/** The mode is restored last, because entering a close-up frames its subject in the room that the cards leave. */
const VIEWPOINT_IDS = ['camera.x', 'camera.y', 'camera.z', 'camera.yaw', 'camera.pitch', 'view.clear', 'mode'];
const storedSchema = v.object({
  version: v.picklist([1, 2, VERSION]),
  values: v.record(v.string(), v.unknown()),
  // Since version 3.
  cardHeights: v.optional(v.record(v.string(), v.unknown())),
});

export interface Preferences {
  readonly version: number;
  readonly values: Readonly<Record<string, ParamValue>>;
  readonly cardHeights: Readonly<Record<string, number>>;
}

function preferenceIdsOf({ mechanics }: Registry, withViewpoint: boolean): string[] {
  const ofMechanics = mechanics.flatMap(({ preferenceIds = [] }) => preferenceIds);
  return [...ofMechanics, 'view.quality', 'view.hint', ...(withViewpoint ? VIEWPOINT_IDS : [])];
}

/** The part of `ui` that outlives a reload. The values go by parameter id. */
export function preferencesOf(state: State): Preferences {
  const { registry, ui } = state;
  // The mode and the camera to keep are the editor's, even during a ride or on the planet.
  const editing: State = { ...state, ui: { ...ui, mode: ui.editMode } };
  const entries = preferenceIdsOf(registry, true).map((id) => [id, registry.params.get(id)!.read(editing)] as const);
  return { version: VERSION, values: Object.fromEntries(entries), cardHeights: ui.cardHeights };
}

/** A value that is missing or out of range keeps its default. The viewpoint belongs to the autosaved level. */
export function restorePreferences(store: Store, stored: unknown, withViewpoint: boolean): void {
  if (!v.is(storedSchema, stored)) return;
  const { registry } = store.getState();
  const values = registry.mechanics.reduce(
    (migrated, mechanic) => mechanic.migratePreferences?.(migrated, stored.version) ?? migrated,
    stored.values,
  );
  for (const [cardId, share] of Object.entries(stored.cardHeights ?? {})) {
    if (typeof share === 'number') setCardHeight(store, cardId, share);
  }
  for (const id of preferenceIdsOf(registry, withViewpoint)) {
    if (!unmetNeed(paramOf(store, id), values[id])) setParam(store, id, values[id]);
  }
}
