import { unmetNeed, type ParamValue } from '../common/params';
import { v } from '../common/schema';
import { paramOf } from './params';
import { OVERLAY_PARAMS } from './params/overlays';
import { TOOL_IDS } from './params/tools';
import { setParam } from './set-param';
import type { State, Store } from './store';

const VERSION = 2;
const VIEWPOINT_IDS = ['camera.x', 'camera.y', 'camera.z', 'camera.yaw', 'camera.pitch', 'view.clear'];
const SETTING_IDS = [
  // Typing a height switches `typed` on, so those are restored last.
  ...TOOL_IDS.toSorted((a, b) => Number(a.endsWith('.typed')) - Number(b.endsWith('.typed'))),
  ...OVERLAY_PARAMS.map(({ id }) => id),
  ...['view.quality', 'view.hint', 'fly.nodes', 'fly.labels', 'fly.foot'],
];

export interface Preferences {
  readonly version: number;
  readonly values: Readonly<Record<string, ParamValue>>;
}

/** The part of `ui` that outlives a reload, by parameter id. */
export function preferencesOf(state: State): Preferences {
  const editing: State = { ...state, ui: { ...state.ui, mode: 'sculpt' } };
  const entries = [...VIEWPOINT_IDS, ...SETTING_IDS].map((id) => [id, paramOf(id).read(editing)] as const);
  return { version: VERSION, values: Object.fromEntries(entries) };
}

/** In version 1 the four brushes shared their settings. */
function fromVersion1(values: Record<string, unknown>): Record<string, unknown> {
  const shared = ['raise', 'lower', 'smooth', 'flatten'].flatMap((tool) =>
    ['radius', 'strength', 'falloff'].map((key) => [`tool.${tool}.${key}`, values[`brush.${key}`]] as const),
  );
  return { ...values, ...Object.fromEntries(shared) };
}

/** A value that is missing or out of range keeps its default. The viewpoint belongs to the autosaved level. */
export function restorePreferences(store: Store, stored: unknown, withViewpoint: boolean): void {
  if (!v.is(v.object({ version: v.picklist([1, VERSION]), values: v.record(v.string(), v.unknown()) }), stored)) return;
  const values = stored.version === 1 ? fromVersion1(stored.values) : stored.values;
  for (const id of withViewpoint ? [...VIEWPOINT_IDS, ...SETTING_IDS] : SETTING_IDS) {
    if (!unmetNeed(paramOf(id), values[id])) setParam(store, id, values[id]);
  }
}
