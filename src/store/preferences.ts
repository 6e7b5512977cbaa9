import { unmetNeed, type ParamValue } from '../common/params';
import { v } from '../common/schema';
import { paramOf } from './params';
import { setParam } from './set-param';
import type { State, Store } from './store';

const VERSION = 1;
const VIEWPOINT_IDS = ['camera.x', 'camera.y', 'camera.z', 'camera.yaw', 'camera.pitch', 'view.clear'];
const SETTING_IDS = [
  'brush.tool',
  'brush.radius',
  'brush.strength',
  'brush.falloff',
  'view.quality',
  'fly.nodes',
  'fly.labels',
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

/** A value that is missing or out of range keeps its default. The viewpoint belongs to the autosaved level. */
export function restorePreferences(store: Store, stored: unknown, withViewpoint: boolean): void {
  if (!v.is(v.object({ version: v.literal(VERSION), values: v.record(v.string(), v.unknown()) }), stored)) return;
  for (const id of withViewpoint ? [...VIEWPOINT_IDS, ...SETTING_IDS] : SETTING_IDS) {
    if (!unmetNeed(paramOf(id), stored.values[id])) setParam(store, id, stored.values[id]);
  }
}
